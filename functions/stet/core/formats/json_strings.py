"""The string values of a JSON file."""

import json
import re

from stet.core.formats.passages import DEEPEST, DoesNotParse, Literal, Passage, too_deep
from stet.core.formats.quoting import CONTROLS, SURROGATE_PAIR, Quoting, utf16_escapes
from stet.core.text.spans import Span

_TOKEN = re.compile(r'(?P<string>"(?:[^"\\]++|\\.)*+")(?P<colon>\s*:)?|[\[\]{},]')
_ESCAPE = re.compile(rf"{SURROGATE_PAIR}|\\u[0-9a-fA-F]{{4}}|\\.")
_ESCAPED_NON_ASCII = re.compile(r"\\u(?!00[0-7])")


def _read(escape: re.Match[str]) -> str:
    return utf16_escapes(escape[0]) if escape[0][1] == "u" else str(json.loads(f'"{escape[0]}"'))


_JSON = Quoting("JSON", _ESCAPE, _read, re.compile(rf'["\\\n\t{CONTROLS}]'))
_ASCII_JSON = Quoting("JSON", _ESCAPE, _read, re.compile(r'["\\]|[^ -~]'))


def strings(source: str) -> list[Passage]:
    try:
        json.loads(source.removeprefix("\ufeff"), parse_int=str)
    except json.JSONDecodeError as error:
        raise DoesNotParse(error.lineno, error.msg.removesuffix(" at").removesuffix(" starting")) from None
    except RecursionError:
        raise too_deep(1) from None
    quoting = _ASCII_JSON if source.isascii() and _ESCAPED_NON_ASCII.search(source) else _JSON
    passages, path = [], list[str | int]()
    for token in _TOKEN.finditer(source):
        if token["colon"]:
            path[-1] = _ESCAPE.sub(_read, token["string"][1:-1])
        elif token["string"]:
            start, end = token.span()
            passages.append(Passage(source, [Literal(Span(start, end), Span(start + 1, end - 1), quoting)], (*path,)))
        elif token[0] in "[{":
            path.append(0 if token[0] == "[" else "")
            if len(path) > DEEPEST:
                raise too_deep(source.count("\n", 0, token.start()) + 1)
        elif token[0] in "]}":
            path.pop()
        elif isinstance(path[-1], int):
            path[-1] += 1
    return passages
