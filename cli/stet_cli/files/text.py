"""Bytes to text, and text to JSON. Every reader starts here, so all refuse a bad file in the same words."""

import codecs
import io
import json
import os
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO, Self

from stet_cli.errors import CommandError

MAX_FILE_BYTES = 20_000_000
CODE_FENCE = re.compile(r"[ \t]*(```+|~~~+)[ \t]*\w*[ \t]*")

_SAVE_AS = 'Save it as UTF-8; in a spreadsheet, as "CSV UTF-8".'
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
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise CommandError(f"{path} is not UTF-8 text (line {line}). {_SAVE_AS}") from None
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise CommandError(f"{path} has a NUL character on line {line}, as a UTF-16 file would. {_SAVE_AS}")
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
    """In one step, so that a crash or Ctrl-C leaves the old file or the new.

    Its owner stays, and so do its permissions unless `mode` is given.
    """
    target = path.resolve()
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".stet-") as folder:
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            file.write(data)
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


def lines_of(text: str) -> list[str]:
    """Unlike `str.splitlines`, this leaves a form feed or a Unicode line separator in its line."""
    return re.split(r"\r\n?|\n", text)


def around_fence(text: str) -> tuple[str, str, str]:
    """What stands above, inside and below a code fence, in which chat assistants hand over a file.

    The inside keeps its line numbers. With no fence, everything is above.
    """
    lines = io.StringIO(text, newline="").readlines()
    fences = [index for index, line in enumerate(lines) if CODE_FENCE.fullmatch(line.rstrip("\r\n"))]
    if not fences:
        return text, "", ""
    opening, closing = fences[0], fences[-1] if len(fences) > 1 else len(lines)
    inside = "\n" * (opening + 1) + "".join(lines[opening + 1 : closing])
    return "".join(lines[:opening]), inside, "".join(lines[closing + 1 :])


def read_json(path: Path) -> Any:
    return parse_json(read_text(path), path)


def read_json_list(path: Path, *keys: str) -> list[Any]:
    """With or without a code fence around it."""
    above, inside, _ = around_fence(read_text(path))
    return json_list(parse_json(inside or above, path), path, *keys)


def json_list(value: Any, path: Path, *keys: str) -> list[Any]:
    """A list, which may also stand under any of `keys` in an object, as it does in the API."""
    if isinstance(value, list):
        return value
    lists = [value[key] for key in keys if key in value] if isinstance(value, dict) else []
    if not lists or not all(isinstance(items, list) for items in lists):
        raise CommandError(f'{path} must hold a JSON list, or an object with a list named "{keys[0]}".')
    return [item for items in lists for item in items]


def parse_json(text: str, path: Path, first_line: int = 1) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if repeated := [name for name, count in Counter(name for name, _ in pairs).items() if count > 1]:
            raise CommandError(f'{path} gives "{repeated[0]}" twice in one object. Keep one.')
        return dict(pairs)

    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise CommandError(f"{path}, {where}: this is not JSON. {error.msg}.") from None
    except (RecursionError, ValueError):
        raise CommandError(f"{path} has JSON that is nested too deeply, or a number that is too long.") from None


def simplified(name: str) -> str:
    """A heading or a field's name, without the case, spacing, numbering and punctuation in which people differ."""
    words = re.findall(r"[^\W_]+", name.casefold())
    return "".join(word for word in words if word != "and").lstrip("0123456789")
