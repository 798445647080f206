"""`.stet/`: what the commands remember about a file from run to run, in the form of `stet.core.saved_state`.

Each save is a new file, and empties those that it replaces. Two branches then never change one file in two ways, so
they merge with no conflict, on GitHub too. Deleting the old file would not do: git would see two renames of it.
The files are gzipped, since records repeat much of the text and of each other.
"""

import gzip
import secrets
import zlib
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, TypeVar

from stet.core.errors import StetError
from stet.core.importing.syntax import MAX_FILE_BYTES
from stet.core.saved_state import damaged
from stet_cli.errors import CommandError
from stet_cli.files.privacy import match_access, match_ignoring, mode_for_copy, tracked_by_git
from stet_cli.files.repository import root_above
from stet_cli.files.text import read_text, replace_file

T = TypeVar("T")

_ATTRIBUTES = "*.jsonl.gz binary linguist-generated\n"


def memory_folder(file: Path) -> Path:
    """At the root of the file's repository, or else beside it."""
    folder = file.resolve().parent
    return (root_above(folder, counts_lock=False) or folder) / ".stet"


class FileMemory:
    """`.stet/prompts/docs/agent.md/` is for `docs/agent.md`. A link shares the memory of the file behind it."""

    def __init__(self, file: Path, kind: Literal["prompts", "documents"]) -> None:
        folder = memory_folder(file)
        self._file, self._root = file.resolve(), folder.parent
        self._attributes = folder / kind / ".gitattributes"
        self.folder = folder / kind / self._file.relative_to(self._root)
        self._format_1 = self.folder.with_name(f"{self.folder.name}.jsonl")
        self._seen: dict[Path, str] = {}

    def load(self, parse: Callable[[str | None], T]) -> T:
        """`parse` gets the state, or None if there is none. A complaint about the state gains its file's name."""
        self._seen = {path: state for path in self._files() if (state := _read(path))}
        try:
            return parse("\n".join(self._seen.values()) or None)
        except StetError as error:
            if error.details.get("field") != "state":
                raise
            path, message = next(self._damaged(parse), (self.folder, error.message))
            raise _refusal(path, message) from None

    def save(self, state: str) -> None:
        """What another run has saved since `load` is left as a merge would leave it, for the next run to read."""
        self._attributes.parent.mkdir(parents=True, exist_ok=True)
        if not self._attributes.exists():
            replace_file(self._attributes, _ATTRIBUTES.encode())
        for copy in (self.folder, *filter(Path.is_file, [self._format_1])):
            match_ignoring(copy, self._file, self._root, self._attributes.with_name(".gitignore"))
        if [*self._seen.values()] != [state]:
            self.folder.mkdir(parents=True, exist_ok=True)
            new = self.folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.jsonl.gz"
            replace_file(new, gzip.compress(state.encode(), mtime=0), mode=mode_for_copy(self._file, self._root))
            self._clear([*self._seen])
            self._seen = {new: state}
        for path in self._seen:
            match_access(path, self._file, self._root)

    def forget(self) -> None:
        self._clear(self._files())

    def _files(self) -> list[Path]:
        return [path for path in (self._format_1, *sorted(self.folder.glob("*.jsonl.gz"))) if path.is_file()]

    def _clear(self, paths: list[Path]) -> None:
        tracked = tracked_by_git(self._root, paths)
        for path in paths:
            if path in tracked:
                replace_file(path, b"")
            else:
                path.unlink(missing_ok=True)

    def _damaged(self, parse: Callable[[str | None], object]) -> Iterator[tuple[Path, str]]:
        for path, state in self._seen.items():
            try:
                parse(state)
            except StetError as error:
                yield path, error.message


def _read(path: Path) -> str:
    if path.suffix != ".gz":
        return read_text(path)
    try:
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            return file.read(MAX_FILE_BYTES)
    except (gzip.BadGzipFile, zlib.error, EOFError, UnicodeDecodeError):
        raise _refusal(path, damaged("it is cut short, or is not gzipped text").message) from None


def _refusal(path: Path, message: str) -> CommandError:
    advice = " Restore it from git, or delete it to start with no memory." * ("damaged" in message)
    return CommandError(f"{path}: {message}{advice} Nothing was changed.")
