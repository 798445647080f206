"""What this machine last pushed or pulled. It is kept outside git, so it can tell when a lock has been put back."""

import secrets
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from stet.core.schema import ApiModel
from stet_cli import folders
from stet_cli.files.text import replace_file
from stet_cli.sync.lock import Link, Lock, digest


class _Record(ApiModel):
    links: dict[str, Link] = {}
    first_pushes: dict[str, str] = {}
    """By entry: the `requestId` of a first push whose project is not in the lock yet."""


class LastSync:
    """Only a safeguard, so a home that cannot be read or written stops no command."""

    def __init__(self, lock: Lock) -> None:
        self._path: Path = folders.home() / "synced" / f"{digest(str(lock.path))[:24]}.json"
        self._record = _Record()
        with suppress(OSError, ValidationError):
            self._record = _Record.model_validate_json(self._path.read_bytes())

    def later_than(self, entry: str, link: Link) -> Link | None:
        last = self._record.links.get(entry)
        return last if last and last.project_id == link.project_id and last.version > link.version else None

    def first_push_id(self, entries: list[str]) -> str:
        """The same until the push is recorded, so that trying it again makes no second project."""
        pending = self._record.first_pushes
        request_id = next((pending[entry] for entry in entries if entry in pending), None) or secrets.token_hex(16)
        pending |= dict.fromkeys(entries, request_id)
        self._save()
        return request_id

    def record(self, links: dict[str, Link]) -> None:
        self._record.links |= links
        self._record.first_pushes = {key: each for key, each in self._record.first_pushes.items() if key not in links}
        self._save()

    def _save(self) -> None:
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self._path, self._record.model_dump_json().encode())
