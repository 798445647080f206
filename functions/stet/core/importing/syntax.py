"""Bytes to text, and text to JSON. Every reader starts here, so all refuse a bad file in the same words."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any

from stet.core.errors import StetError

MAX_FILE_BYTES = 20_000_000
CODE_FENCE = re.compile(r"[ \t]*(```+|~~~+)[ \t]*\w*[ \t]*")

_NOT_BLANK = re.compile(r"\S")
_SAVE_AS = 'Save it as UTF-8; in a spreadsheet, as "CSV UTF-8".'


def bad_file(message: str) -> StetError:
    return StetError("invalidInput", message)


def decoded(data: bytes, path: PurePath) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise bad_file(f"{path} is not UTF-8 text (line {line}). {_SAVE_AS}") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise bad_file(f"{path} has a NUL character on line {line}, as a UTF-16 file would. {_SAVE_AS}")
    return text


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


def json_list(value: Any, path: PurePath, *keys: str) -> list[Any]:
    """A list, which may also stand under any of `keys` in an object, as it does in the API."""
    if isinstance(value, list):
        return value
    lists = [value[key] for key in keys if key in value] if isinstance(value, dict) else []
    if not lists or not all(isinstance(items, list) for items in lists):
        raise bad_file(f'{path} must hold a JSON list, or an object with a list named "{keys[0]}".')
    return [item for items in lists for item in items]


def parse_json(text: str, path: PurePath) -> Any:
    with _reading_json(path) as decoder:
        return decoder.decode(text)


def json_values(text: str, path: PurePath) -> dict[int, Any]:
    """Values that follow one another, each on a line or laid out over several, by the line where each starts."""
    values, line, start, end = {}, 1, 0, 0
    text = "\n".join(lines_of(text))
    with _reading_json(path) as decoder:
        while found := _NOT_BLANK.search(text, end):
            line, start = line + text.count("\n", start, found.start()), found.start()
            if line in values:
                raise json.JSONDecodeError("Extra data", text, start)
            line_end = len(text) if (line_end := text.find("\n", start)) < 0 else line_end
            try:
                values[line], end = decoder.raw_decode(text, start)
            except json.JSONDecodeError:
                if text[start:line_end].strip() not in ("{", "[") and values:  # A line that is cut off is at fault.
                    decoder.raw_decode(text[:line_end], start)
                raise
    return values


@contextmanager
def _reading_json(path: PurePath) -> Iterator[json.JSONDecoder]:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if repeated := [name for name, count in Counter(name for name, _ in pairs).items() if count > 1]:
            raise bad_file(f'{path} gives "{repeated[0]}" twice in one object. Keep one.')
        return dict(pairs)

    try:
        yield json.JSONDecoder(object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise bad_file(f"{path}, {where}: this is not JSON. {error.msg}.") from None
    except (RecursionError, ValueError):
        raise bad_file(f"{path} has JSON that is nested too deeply, or a number that is too long.") from None


def simplified(name: str) -> str:
    """A heading or a field's name, without the case, spacing, numbering and punctuation in which people differ."""
    words = re.findall(r"[^\W_]+", name.casefold())
    return "".join(word for word in words if word != "and").lstrip("0123456789")
