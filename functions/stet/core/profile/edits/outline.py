"""The shape of a prompt: its headings, XML elements, template blocks, lists, tables and code.

Prompts are only loosely Markdown. They put lists straight inside tags, indent whole elements and use "•" as a bullet,
all of which a Markdown parser reads as something else. So each line is classed by how it starts.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from stet.core.formats.passages import Passage
from stet.core.formats.templates import Marker, markers
from stet.core.text.lines import LIST_MARKER
from stet.core.text.spans import Span

Kind = Literal["blank", "text", "item", "row", "heading", "rule", "tag", "fence", "code"]

TAG = re.compile(r"<(/?)([^\W\d][\w:.-]*)(?:\s[^<>]*)?(?<!/)>")
FENCE = re.compile(r"[ \t]*(`{3,}(?!.*`)|~{3,})")
HEADING = re.compile(r"[ \t]*#{1,6}(?:[ \t\xa0]+|$)")
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|$)")
_RULE = re.compile(r"={3,}|-{3,}|(?:[*_-] ?){3,}")
_TITLE_CHARACTERS = 200


class Line(NamedTuple):
    text: str
    start: int
    next_start: int
    kind: Kind

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def indent(self) -> str:
        return self.text[: len(self.text) - len(self.text.lstrip(" \t"))]

    @property
    def depth(self) -> int:
        return len(self.indent.expandtabs(4))

    @property
    def level(self) -> int:
        """How many # a heading starts with. It is 0 for any other line."""
        words = self.text.lstrip()
        return len(words) - len(words.lstrip("#")) if self.kind == "heading" else 0

    @property
    def introduces(self) -> bool:
        return self.text.rstrip("*_ \t").endswith((":", "："))


class Part(NamedTuple):
    """The text under one heading or directly inside one element, up to the next of either."""

    title: str | None
    span: Span


class Outline:
    def __init__(self, text: str, code_markers: Sequence[Marker] = ()) -> None:
        self.text, self._code_markers = text, code_markers

    @cached_property
    def markers(self) -> list[Marker]:
        return sorted([*markers(self.text), *self._code_markers])

    @cached_property
    def lines(self) -> list[Line]:
        """A line that starts with a template's marker is a "tag", as one that is only an XML tag is."""
        lines: list[Line] = []
        fence, marked = "", {marker.span.start for marker in self.markers}
        for found in _LINE.finditer(self.text):
            if lines and not found[0]:
                break
            marker = FENCE.match(found[1])
            if marker and (not fence or (marker[1].startswith(fence) and not found[1][marker.end() :].strip())):
                kind: Kind = "fence"
                fence = "" if fence else marker[1]
            elif not fence and found.end(1) - len(found[1].lstrip()) in marked:
                kind = "tag"
            else:
                kind = "code" if fence else _kind(found[1])
            if kind == "rule" and _is_underlined(lines, found[1]):
                lines[-1] = lines[-1]._replace(kind="heading")
            lines.append(Line(found[1], found.start(), found.end(), kind))
        return lines

    def line_number(self, position: int) -> int:
        """The index in `lines` of the line that holds `position`."""
        return bisect_right(self.lines, position, key=lambda line: line.start) - 1

    def kind_at(self, number: int) -> Kind | None:
        return self.lines[number].kind if 0 <= number < len(self.lines) else None

    def next_filled(self, number: int) -> int | None:
        """The first line below this one that is not blank."""
        return next((each for each in range(number + 1, len(self.lines)) if self.lines[each].kind != "blank"), None)

    def runs_on(self, number: int) -> bool:
        """Whether a line is the rest of a hard-wrapped sentence."""
        line = self.lines[number]
        return self.kind_at(number - 1) in ("item", "text") and line.kind == "text" and line.text.lstrip()[0].islower()

    def item_of(self, number: int) -> int | None:
        """The list item that a line is or continues."""
        while self.runs_on(number):
            number -= 1
        if self.lines[number].kind == "item":
            return number
        parent = self._parent(number)
        return parent if parent is not None and self.lines[parent].kind == "item" else None

    def outermost(self, item: int) -> int:
        while (parent := self._parent(item)) is not None and self.lines[parent].kind == "item":
            item = parent
        return item

    def _parent(self, number: int) -> int | None:
        lines, depth = self.lines, self.lines[number].depth
        above = range(number - 1 if depth else -1, -1, -1)
        return next((each for each in above if lines[each].kind != "blank" and lines[each].depth < depth), None)

    @cached_property
    def elements(self) -> list[tuple[str, Span]]:
        """Each name and extent, in order of opening. A tag with no partner, as in "Dear <name>", is only text."""
        elements, opened = [], dict[str, list[int]]()
        for tag in TAG.finditer(self.text):
            if not tag[1]:
                opened.setdefault(tag[2], []).append(tag.start())
            elif opened.get(tag[2]):
                elements.append((tag[2], Span(opened[tag[2]].pop(), tag.end())))
        return sorted(elements, key=lambda element: element[1])

    @cached_property
    def parts(self) -> list[Part]:
        """They cover the text in order."""
        events = [(line.start, "heading", _title(line.text)) for line in self.lines if line.kind == "heading"]
        for name, span in self.elements:
            line = self.lines[self.line_number(span.start)]
            if line.kind != "code" and span.start == line.start + len(line.indent):
                events += [(span.start, "open", name[:_TITLE_CHARACTERS]), (span.end, "close", "")]
        parts, titles, start = [], list[str | None]([None]), 0
        for position, event, title in [*sorted(events), (len(self.text), "heading", "")]:
            if position > start:
                parts.append(Part(titles[-1], Span(start, position)))
            start = position
            if event == "close":
                titles.pop()
            elif event == "open":
                titles.append(title)
            else:
                titles[-1] = title
        return parts or [Part(None, Span(0, 0))]

    def part_at(self, position: int) -> Part:
        return self.parts[max(0, bisect_right(self.parts, position, key=lambda part: part.span.start) - 1)]


_OUTLINES = WeakKeyDictionary[Passage, Outline]()


def outline_of(passage: Passage) -> Outline:
    if passage not in _OUTLINES:
        _OUTLINES[passage] = Outline(passage.value, passage.branch_markers)
    return _OUTLINES[passage]


def _kind(line: str) -> Kind:
    words = line.strip()
    if not words:
        return "blank"
    if _RULE.fullmatch(words):
        return "rule"
    if HEADING.match(line):
        return "heading"
    if LIST_MARKER.match(line):
        return "item"
    if words.startswith("|"):
        return "row"
    return "tag" if TAG.fullmatch(words) else "text"


def _is_underlined(before: list[Line], rule: str) -> bool:
    is_alone = bool(before) and before[-1].kind == "text" and (len(before) == 1 or before[-2].kind == "blank")
    return is_alone and rule.strip()[0] in "=-"


def _title(line: str) -> str:
    return line.strip().strip("#").strip()[:_TITLE_CHARACTERS]
