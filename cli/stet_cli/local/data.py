"""Keeps a stack's accounts and documents between runs."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import httpx

from stet_cli.api.backend import Backend
from stet_cli.errors import CommandError
from stet_cli.local.cache import locked
from stet_cli.local.project import DEFAULT_DATABASE, read_json
from stet_cli.render.layout import counted

_TARGETS = ["auth", "firestore"]


class KeptData:
    """Numbered snapshots in one folder. A new one is complete before the old one goes, so a crash spoils neither.

    The emulators' own `--export-on-exit` empties the folder it is given, even when they had not finished importing it.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._running = folder / "stet.running"

    def latest(self) -> Path | None:
        return max(self._snapshots(), default=None)

    def save(self, stack: Backend, hub: str) -> None:
        earlier = self._snapshots()
        for unfinished in self.folder.glob("stet-draft-*"):
            shutil.rmtree(unfinished)
        draft = self.folder / f"stet-draft-{uuid.uuid4().hex}"
        request = {"path": str(draft), "targets": _TARGETS}
        try:
            with stack.http(timeout=300) as http:
                http.post(f"http://{hub}/_admin/export", json=request).raise_for_status()
                if stack.database != DEFAULT_DATABASE:
                    _export_named_database(http, stack, draft)
        except httpx.HTTPError as error:
            raise self.unsaved(str(error)) from error
        # With an emulator gone, the export succeeds with what the others hold.
        if missing := set(_TARGETS).difference(read_json(draft / "firebase-export-metadata.json")):
            raise self.unsaved(f"The {min(missing).capitalize()} emulator has stopped.")
        number = int(max(earlier).name.rpartition("-")[2]) + 1 if earlier else 1
        _write_through(draft)
        draft.rename(self.folder / f"stet-snapshot-{number:08}")
        for outdated in earlier:
            shutil.rmtree(outdated)

    def unsaved(self, cause: str) -> CommandError:
        if latest := self.latest():
            kept = f"{self.folder} keeps the save of {_when(latest)}, and nothing since."
        else:
            kept = "There is no earlier save."
        return CommandError(f"The data was not saved. {kept} {cause}")

    def mark_running(self) -> None:
        self._running.touch()

    def mark_stopped(self) -> None:
        self._running.unlink(missing_ok=True)

    def notice_of_crash(self) -> str | None:
        if not self._running.exists():
            return None
        latest = self.latest()
        kept = f"Its data is the save of {_when(latest)}. Any later change is lost." if latest else "Nothing was saved."
        return f"The stack crashed or was killed last time. {kept}"

    def _snapshots(self) -> list[Path]:
        return list(self.folder.glob("stet-snapshot-" + "[0-9]" * 8))


def _when(snapshot: Path) -> str:
    saved = datetime.fromtimestamp(snapshot.stat().st_mtime, UTC)
    seconds = max(0, (datetime.now(UTC) - saved).total_seconds())
    units = {"day": 86_400, "hour": 3_600, "minute": 60}
    unit = next((name for name, length in units.items() if seconds >= length), "second")
    return f"{saved.astimezone():%Y-%m-%d %H:%M:%S}, {counted(int(seconds / units.get(unit, 1)), unit)} ago"


def _write_through(folder: Path) -> None:
    """Or a power cut could take the new snapshot after the old one has been deleted."""
    for path in [*folder.rglob("*"), folder]:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _export_named_database(http: httpx.Client, stack: Backend, draft: Path) -> None:
    """firebase-tools exports only the default database, which this stack does not use."""
    shutil.rmtree(draft / "firestore_export")
    request = {
        "database": f"projects/{stack.project_id}/databases/{stack.database}",
        "export_directory": str(draft),
        "export_name": "firestore_export",
    }
    url = f"http://{stack.emulators['firestore']}/emulator/v1/projects/{stack.project_id}:export"
    http.post(url, json=request).raise_for_status()


@contextmanager
def kept_data(folder: Path) -> Iterator[KeptData]:
    """Claims the folder, since two stacks would overwrite each other's saves."""
    with ExitStack() as claim:
        try:
            claim.enter_context(locked(folder / "stet.lock", wait=False))
        except BlockingIOError:
            raise CommandError(f"Another stack is using {folder}. Stop it, or choose a folder with --data.") from None
        yield KeptData(folder.resolve())
