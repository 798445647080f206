"""What the command remembers between runs: the chosen project, and the set that was last shown in each.

They are kept for each user of each backend, so that an id from one is never tried on another.
"""

from pathlib import Path

from stet.core.ids import derived_id
from stet_cli.api.client import Client
from stet_cli.files.text import replace_file
from stet_cli.folders import home


def recall(client: Client, name: str) -> str | None:
    file = _file(client, name)
    return file.read_text() if file.exists() else None


def remember(client: Client, name: str, value: str) -> None:
    file = _file(client, name)
    file.parent.mkdir(parents=True, exist_ok=True)
    replace_file(file, value.encode())


def forget(client: Client, name: str) -> None:
    _file(client, name).unlink(missing_ok=True)


def _file(client: Client, name: str) -> Path:
    backend = client.backend
    return home() / "choices" / derived_id(backend.project_id, backend.database, client.session.uid(), name)
