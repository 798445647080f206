"""`.stet/`: what the commands remember about a file from run to run, in the form of `stet.core.saved_state`."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, TypeVar

from stet.core.errors import StetError
from stet_cli.errors import CommandError
from stet_cli.files.privacy import match_access, match_ignoring, mode_for_copy
from stet_cli.files.text import read_text, replace_file

T = TypeVar("T")

_ATTRIBUTES = (
    "# Each line is a record, so a merge keeps the lines of both sides.\n*.jsonl merge=union linguist-generated\n"
)


def memory_folder(file: Path) -> Path:
    """At the root of the file's repository, or else beside it."""
    file = file.resolve()
    return next((folder for folder in file.parents if (folder / ".git").exists()), file.parent) / ".stet"


class MemoryFile:
    """`.stet/prompts/docs/agent.md.jsonl` is for `docs/agent.md`. A link shares the memory of the file behind it."""

    def __init__(self, file: Path, kind: Literal["prompts", "documents"]) -> None:
        folder = memory_folder(file)
        self._file, self._root = file.resolve(), folder.parent
        self._attributes = folder / kind / ".gitattributes"
        self.path = folder / kind / f"{self._file.relative_to(self._root)}.jsonl"
        self._seen: str | None = None

    def load(self, parse: Callable[[str | None], T]) -> T:
        """`parse` gets the state, or None if there is none. A complaint about the state gains this file's name."""
        self._seen = self._read()
        try:
            return parse(self._seen)
        except StetError as error:
            if error.details.get("field") != "state":
                raise
            advice = " Restore it from git, or delete it to start with no memory." * ("damaged" in error.message)
            raise CommandError(f"{self.path}: {error.message}{advice} Nothing was changed.") from None

    def save(self, state: str) -> None:
        """What another run has saved since `load` is kept as a merge would keep it, for the next run to read."""
        there = self._read()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._attributes.exists():
            replace_file(self._attributes, _ATTRIBUTES.encode())
        match_ignoring(self.path, self._file, self._root, self._attributes.with_name(".gitignore"))
        if there != state:
            joined = state if there in (None, self._seen) else f"{there}\n{state}"
            replace_file(self.path, joined.encode(), mode=mode_for_copy(self._file, self._root))
            self._seen = state
        match_access(self.path, self._file, self._root)

    def forget(self) -> None:
        self.path.unlink(missing_ok=True)

    def _read(self) -> str | None:
        return read_text(self.path) if self.path.exists() else None
