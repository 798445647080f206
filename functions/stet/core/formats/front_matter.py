"""Markdown and plain text, and Dotprompt: a body, perhaps below YAML between two lines of `---`."""

import re
from itertools import pairwise

from stet.core.formats.passages import DoesNotParse, Literal, Passage
from stet.core.formats.quoting import Quoting
from stet.core.text.spans import Span

NOT_YAML = Quoting("not YAML")

_OPENING = re.compile(r"\ufeff?---[ \t]*\r?\n")
_DOTPROMPT_OPENING = re.compile(r"\ufeff?(?:#.*\n|\r?\n)*+---[ \t]*\r?\n")
_CLOSING = re.compile(r"^---[ \t]*(?:\r?\n|\Z)", re.MULTILINE)
_ENTRY = re.compile(r"^([\w-]+):(?:[ \t]+|(?=\r?$))([^\r\n]*)", re.MULTILINE)
_FIRST_ENTRY = re.compile(r"(?:[ \t]*(?:#.*|\r)?\n)*+[\"']?[\w.-]+[\"']?:\s")


def strings(source: str) -> list[Passage]:
    """A text that only starts with a rule has no front matter."""
    opening = _OPENING.match(source)
    closing = opening and _FIRST_ENTRY.match(source, opening.end()) and _CLOSING.search(source, opening.end())
    if not opening or not closing:
        return [Passage.body(source)]
    return [*_entries(source, Span(opening.end(), closing.start())), Passage.body(source, closing.end())]


def dotprompt_body(source: str) -> list[Passage]:
    from stet.core.formats import yaml_strings

    opening = _DOTPROMPT_OPENING.match(source)
    if not opening:
        return [Passage.body(source)]
    closing = _CLOSING.search(source, opening.end())
    if not closing:
        raise DoesNotParse(source.count("\n", 0, opening.end()), "the front matter has no closing ---")
    yaml_strings.strings(source, Span(opening.end(), closing.start()))
    return [Passage.body(source, closing.end())]


def _entries(source: str, within: Span) -> list[Passage]:
    """Coding agents accept front matter that is not YAML, such as `globs: *.ts`. Each entry is then read alone."""
    from stet.core.formats import yaml_strings

    try:
        return yaml_strings.strings(source, within)
    except DoesNotParse:
        entries = list(_ENTRY.finditer(source, *within))
    passages = []
    for entry, (start, end) in zip(entries, pairwise([*map(re.Match.start, entries), within.end]), strict=True):
        try:
            passages += yaml_strings.strings(source, Span(start, end))
        except DoesNotParse:
            line = Span(*entry.span(2))
            passages.append(Passage(source, [Literal(line, line, NOT_YAML)], (entry[1],)))
    return passages
