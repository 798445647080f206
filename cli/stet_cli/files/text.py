"""Reading and replacing users' files."""

import codecs
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO, Self

from stet.core.errors import StetError
from stet.core.importing.syntax import MAX_FILE_BYTES, around_fence, decoded, json_list, parse_json
from stet_cli.errors import CommandError

_BARE_LINE_FEED = re.compile(r"(?<!\r)\n")


@dataclass(frozen=True)
class TextFile:
    path: Path
    text: str
    has_byte_order_mark: bool

    @classmethod
    def read(cls, path: Path) -> Self:
        with path.open("rb") as file:
            return cls.read_from(file, path)

    @classmethod
    def read_from(cls, file: BinaryIO, path: Path) -> Self:
        data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise CommandError(f"{path} is larger than the {MAX_FILE_BYTES:,} bytes that the command reads.")
        with refusing_bad_files():
            text = decoded(data, path)
        return cls(path, text, data.startswith(codecs.BOM_UTF8))

    def require_writable(self) -> None:
        if not os.access(self.path, os.W_OK) or not self.path.stat().st_mode & 0o222:
            raise CommandError(f"{self.path} is read-only, so nothing can be saved in it.")

    def saved_with(self, text: str) -> Self:
        """Replaces the file, keeping its byte-order mark and its kind of line end, unless it has changed since."""
        if "\r\n" in self.text and not _BARE_LINE_FEED.search(self.text):
            text = _BARE_LINE_FEED.sub("\r\n", text)
        self.require_writable()
        replace_file(self.path, text.encode("utf-8-sig" if self.has_byte_order_mark else "utf-8"), self._require_same)
        return replace(self, text=text)

    def _require_same(self) -> None:
        if self.read(self.path) != self:
            raise CommandError(
                f"{self.path} was saved just now by another program, and is left as it is. Run this again."
            )


def replace_file(
    path: Path, data: bytes, last_check: Callable[[], None] = lambda: None, *, mode: int | None = None
) -> None:
    with replacing(path, last_check, mode=mode) as file:
        file.write(data)


@contextmanager
def replacing(
    path: Path, last_check: Callable[[], None] = lambda: None, *, mode: int | None = None
) -> Iterator[BinaryIO]:
    """A draft that takes the file's place in one step, so that a crash or Ctrl-C leaves the old file or the new.

    Its owner stays, and so do its permissions unless `mode` is given.
    """
    target = path.parent.resolve(strict=True).joinpath(path.name).resolve()
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".stet-") as folder:
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            with suppress(PermissionError):  # Only root may give a file away, and only root's writing changes much.
                os.chown(draft, target.stat().st_uid, target.stat().st_gid)
            shutil.copymode(target, draft)
        if mode is not None:
            draft.chmod(mode)
        last_check()
        draft.replace(target)


def read_text(path: Path) -> str:
    return TextFile.read(path).text


def read_json(path: Path) -> Any:
    with refusing_bad_files():
        return parse_json(read_text(path), path)


def read_json_list(path: Path, *keys: str) -> list[Any]:
    """With or without a code fence around it."""
    above, inside, _ = around_fence(read_text(path))
    with refusing_bad_files():
        return json_list(parse_json(inside or above, path), path, *keys)


@contextmanager
def refusing_bad_files() -> Iterator[None]:
    """The fault is in the user's own file, so it is shown without the API's reason."""
    try:
        yield
    except StetError as error:
        raise CommandError(error.message) from None


def with_line_ends_of(model: str, text: str) -> str:
    """Git may check a file out with other line ends, which is no change to the prompt. Mixed ends are left alone."""
    ends = [("\r\n" in each, bool(_BARE_LINE_FEED.search(each))) for each in (model, text)]
    if ends == [(False, True), (True, False)]:
        return text.replace("\r\n", "\n")
    if ends == [(True, False), (False, True)]:
        return text.replace("\n", "\r\n")
    return text
