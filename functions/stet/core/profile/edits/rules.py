"""A prompt's sentences, each whole even if it is wrapped. Headings, code, tables and lead-ins are left out."""

import re
from collections.abc import Iterator

from stet.core.profile.edits.outline import TAG, Line, Outline
from stet.core.text.lines import LIST_MARKER
from stet.core.text.sentences import CLOSERS, SENTENCE, STOPS
from stet.core.text.spans import Span

_OPENING_TAGS = re.compile(rf"(?:{TAG.pattern}\s*)*")
_CLOSING_TAGS = re.compile(r"(?:</[\w:.-]+>){1,9}\Z")
_LEAST_WRAPPED_LINE = 60


def rule_spans(outline: Outline) -> Iterator[Span]:
    for paragraph in _paragraphs(outline.lines):
        unwrapped = re.sub("[\r\n]", " ", paragraph.of(outline.text))
        for found in SENTENCE.finditer(unwrapped):
            opening, closing = _OPENING_TAGS.match(found[0]), _CLOSING_TAGS.search(found[0].rstrip())
            start, end = opening.end() if opening else 0, closing.start() if closing else len(found[0])
            said = found[0][start:end].rstrip()
            if any(map(str.isalnum, TAG.sub("", said))) and not said.rstrip(CLOSERS).endswith((":", "：")):
                yield Span(start, start + len(said)).shifted(paragraph.start + found.start())


def _paragraphs(lines: list[Line]) -> Iterator[Span]:
    """Each line of prose without its list marker, joined to the next where a sentence has been wrapped."""
    start = None
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if line.kind in ("text", "item"):
            if start is None:
                marker = LIST_MARKER.match(line.text)
                start = line.start + (marker.end() if marker else 0)
            if not (following and _is_wrapped(line, following)):
                yield Span(start, line.end)
                start = None


def _is_wrapped(line: Line, following: Line) -> bool:
    if following.kind != "text" or line.text.rstrip().rstrip(CLOSERS).endswith((*STOPS, ":", "：", ">")):
        return False
    return len(line.text) >= _LEAST_WRAPPED_LINE or following.text.lstrip()[0].islower() or following.depth > line.depth
