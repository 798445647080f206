"""Lines: where they start and end, whatever line ends the text uses."""

import re

from stet.core.text.spans import Span

LINE_BREAK = re.compile(r"\r\n|\r|\n")
LIST_MARKER = re.compile(r"([ \t]*)([-*+•]|\d{1,9}[.)])([ \t]+|$)")


def line_start(text: str, position: int) -> int:
    start = text.rfind("\n", 0, position) + 1
    return max(start, text.rfind("\r", start, position) + 1)


def line_end(text: str, position: int) -> int:
    """Where the line's break begins, or the end of the text."""
    found = LINE_BREAK.search(text, position)
    return found.start() if found else len(text)


def line_break_near(text: str, position: int) -> str | None:
    """The break that ends the line at `position`, or else the line before. None if the text is one line."""
    found = LINE_BREAK.search(text, position - text.endswith("\r", 0, position))
    found = found or LINE_BREAK.search(text, max(0, line_start(text, position) - 2))
    return found[0] if found else None


def only_line_break(text: str) -> str | None:
    """The break that ends every line. None if the text is one line, or mixes them."""
    found = set(LINE_BREAK.findall(text))
    return found.pop() if len(found) == 1 else None


def with_line_breaks(text: str, line_break: str | None) -> str:
    return LINE_BREAK.sub(line_break, text) if line_break else text


def trimmed(text: str, span: Span) -> Span:
    """`span` without the whitespace at its ends."""
    inside = span.of(text)
    start = span.end - len(inside.lstrip())
    return Span(start, start + len(inside.strip()))


def is_whole_lines(text: str, span: Span) -> bool:
    """Whether nothing but whitespace shares a line with the words in `span`."""
    start, end = trimmed(text, span)
    return not (text[line_start(text, start) : start] + text[end : line_end(text, end)]).strip()
