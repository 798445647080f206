"""Knowing that a stack's data has changed without looking at the data, so that an idle stack does no work.

`changes.mjs` runs inside firebase-tools, and leaves a file in the stack's folder whenever there has been a change.
"""

from pathlib import Path

from stet_cli.api.backend import Backend

NODE_OPTION = f"--import={Path(__file__).with_suffix('.mjs').as_uri()}"


def report_firestore_writes(stack: Backend) -> None:
    """Adds a trigger for every document, whoever writes it, as firebase-tools adds one for a function."""
    trigger = {
        "eventType": "google.cloud.firestore.document.v1.written",
        "database": stack.database,
        "namespace": "(default)",
        "document": {"value": "{path=**}", "matchType": "PATH_PATTERN"},
    }
    url = f"http://{stack.emulators['firestore']}/emulator/v1/projects/{stack.project_id}/eventarcTrigger"
    with stack.http(timeout=60) as http:
        http.post(url, params={"eventarcTriggerId": "stet-changed"}, json=trigger).raise_for_status()


def take_change(folder: Path) -> bool:
    """Whether anything has changed since this was last true."""
    try:
        (folder / "changed").unlink()
    except FileNotFoundError:
        return False
    return True
