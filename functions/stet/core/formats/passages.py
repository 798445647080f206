"""One string of a file: its value as the program reads it, and where each of its characters is in the source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from stet.core.formats.quoting import VERBATIM, Quoting
from stet.core.formats.templates import Marker, MarkerKind
from stet.core.text.spans import Edit, Span

Path = tuple[str | int, ...]
"""The keys, names and list positions that lead to a string."""

DEEPEST = 100
_JSON_OR_NOTHING = re.compile(r'\{\s*(?:"[^"]*":[^{}]*)?\}')


class DoesNotParse(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line, self.cause = line, cause


def too_deep(line: int) -> DoesNotParse:
    return DoesNotParse(line, f"it is nested more than {DEEPEST} levels deep")


class Quotes(NamedTuple):
    opening: str
    closing: str
    quoting: Quoting


class Literal(NamedTuple):
    span: Span
    """With its quotes."""
    content: Span
    quoting: Quoting
    expressions: tuple[Span, ...] = ()
    """Such as `{name}` in an f-string. They are shown as they are written."""
    fallback: Quotes | None = None
    """The quotes that it changes to when its own cannot hold a value."""
    joined_by: str = ""
    """How the code between the last literal and this one is shown: `{name}` for `"Dear " + name + "."`."""
    joint_kind: MarkerKind | None = None
    """Where that code chooses between strings, as in `${vip ? "Be warm." : ""}`, it marks them off as blocks."""
    owns_last_break: bool = False
    """As in a YAML block, whose header says how it ends. The value is then given without its last line breaks."""


class _Stretch(NamedTuple):
    value: str
    source: Span
    is_whole: bool
    """An escape, a line break or an expression, which is kept or replaced as one."""


class SourceMap(NamedTuple):
    starts: list[int]
    ends: list[int]
    """For each character of the value."""
    unsplittable: set[int]
    """The positions in the value that are inside an expression or a run of line breaks."""


@dataclass(eq=False)
class Passage:
    source: str = field(repr=False)
    """The whole file."""
    literals: list[Literal]
    """More than one where code joins them."""
    path: Path = ()
    parsed_value: str | None = None
    """What the format's own parser read, where it gives values."""
    is_code: bool = False
    """Where it stands shows that it is no prose: it is a key, a pattern or a module's name, say."""
    label: str = ""
    is_prose: bool = True

    @classmethod
    def body(cls, source: str, start: int = 0) -> "Passage":
        span = Span(start, len(source))
        return cls(source, [Literal(span, span, VERBATIM)])

    @property
    def is_body(self) -> bool:
        return self.literals[0].quoting is VERBATIM

    @property
    def span(self) -> Span:
        return self.literals[0].span.joined(self.literals[-1].span)

    @cached_property
    def value(self) -> str:
        return self._decoded if self.parsed_value is None else self.parsed_value

    @property
    def is_mapped(self) -> bool:
        """Whether Stet reads the source as the format's own parser did. If not, it cannot place a change."""
        return self.value == self._decoded

    @cached_property
    def expressions(self) -> list[tuple[str, str]]:
        """The code inside the string: each piece as it is shown, and its source."""
        found = []
        for index, literal in enumerate(self.literals):
            if literal.joined_by:
                found.append((literal.joined_by, self.joint(index).of(self.source)))
            found += [(span.of(self.source), span.of(self.source)) for span in literal.expressions]
        return found

    @property
    def branch_markers(self) -> list[Marker]:
        kinds = enumerate(literal.joint_kind for literal in self.literals)
        return [Marker(self.value_of(self.joint(index)), kind) for index, kind in kinds if kind]

    def has_other_code_in(self, value: str) -> bool:
        """Whether a new value rewrites an expression. That would be written as text, and never be run."""
        loses_one = any(value.count(shown) < self.value.count(shown) for shown in dict(self.expressions))
        return loses_one and _filled_braces(value) >= _filled_braces(self.value)

    def joint(self, index: int) -> Span:
        """The source between the content of this literal and that of the one before."""
        return Span(self.literals[index - 1].content.end, self.literals[index].content.start)

    def literal_at(self, offset: int) -> int:
        return max(0, bisect_right(self.literals, offset, key=lambda literal: literal.content.start) - 1)

    def offset_of(self, position: int) -> int:
        """Where a character of the value is in the file."""
        if self.is_body or not self.is_mapped:
            return self.literals[0].content.start + position
        return self.source_map.starts[position]

    def position_of(self, offset: int) -> int | None:
        """The character of the value that the file has at `offset`, if it has one there."""
        if self.is_body or not self.is_mapped:
            position = offset - self.literals[0].content.start
            return position if 0 <= position < len(self.value) else None
        position = bisect_right(self.source_map.starts, offset) - 1
        return position if position >= 0 and offset < self.source_map.ends[position] else None

    def source_of(self, span: Span) -> Span:
        """An empty span goes with the character before it."""
        first = self.literals[0].content.start
        if self.is_body or not self.is_mapped:
            return span.shifted(first)
        end = self.source_map.ends[span.end - 1] if span.end else first
        return Span(self.source_map.starts[span.start] if span.length else end, end)

    def value_of(self, span: Span) -> Span:
        """The characters of the value that start in this span of the file."""
        if self.is_body or not self.is_mapped:
            return Span(*(min(len(self.value), max(0, edge - self.literals[0].content.start)) for edge in span))
        return Span(*(bisect_left(self.source_map.starts, edge) for edge in span))

    def is_requoted_by(self, edit: Edit) -> bool:
        whole = (each.fallback for each in self.literals if each.span == edit.span)
        return any(quotes and edit.replacement.startswith(quotes.opening) for quotes in whole)

    @cached_property
    def source_map(self) -> SourceMap:
        starts, ends, unsplittable = list[int](), list[int](), set[int]()
        for value, (start, end), is_whole in self._stretches():
            if is_whole:
                unsplittable.update(range(len(starts) + 1, len(starts) + len(value)))
            starts += range(start, start + len(value))
            ends += [end] * len(value) if is_whole else range(start + 1, end + 1)
        return SourceMap(starts, ends, unsplittable)

    @cached_property
    def _decoded(self) -> str:
        return "".join(stretch.value for stretch in self._stretches())

    def _stretches(self) -> Iterator[_Stretch]:
        for index, literal in enumerate(self.literals):
            if literal.joined_by:
                yield _Stretch(literal.joined_by, self.joint(index), is_whole=True)
            position, end = literal.content
            for expression in (*literal.expressions, Span(end, end)):
                if literal.quoting is not VERBATIM:
                    for found in literal.quoting.sequences.finditer(self.source, position, expression.start):
                        yield self._as_written(Span(position, found.start()))
                        yield _Stretch(literal.quoting.read(found), Span(*found.span()), is_whole=True)
                        position = found.end()
                yield self._as_written(Span(position, expression.start))
                yield _Stretch(expression.of(self.source), expression, is_whole=True)
                position = expression.end

    def _as_written(self, span: Span) -> _Stretch:
        return _Stretch(span.of(self.source), span, is_whole=False)


def _filled_braces(value: str) -> int:
    """How many braces open something that looks like an expression."""
    return _JSON_OR_NOTHING.sub("", value).rpartition("}")[0].count("{")
