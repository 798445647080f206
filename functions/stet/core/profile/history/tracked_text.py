"""A text that remembers where each character came from, and what applied edits took out of it.

A *piece* is a run of characters with one origin. A piece that an edit removed stays in the list, unseen, for as long as
that edit is in effect. Below, unseen pieces are in {braces} and the pieces that an edit wrote are in [brackets]:

    Returns take 14 days.   ->   Returns take [30]{14} days.

Taking the edit back drops [30] and shows {14} again. That touches no other piece, so edits come off in any order.

A character's *name* never changes, wherever it moves. A set finds its text by name, and so never mistakes
another copy of the same words for it. A move removes its pieces, and writes them again under the same names.
A *view* is the text as it would be without some edits. A *place* counts all characters, the unseen ones too.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate, count
from typing import NamedTuple

from stet.core.text.changes import kept_blocks
from stet.core.text.lines import only_line_break
from stet.core.text.spans import Edit, Span

Name = tuple[int, int]
"""The version that wrote a character, and how many that version had written before it."""

_RUN = re.compile(r"[^\r][^\r\n]*")


class Piece(NamedTuple):
    text: str
    version: int
    offset: int = 0
    written_by: str | None = None
    removed_by: str | None = None

    @property
    def offsets(self) -> Span:
        return Span(self.offset, self.offset + len(self.text))

    def cut(self, start: int, end: int) -> "Piece":
        return Piece(self.text[start:end], self.version, self.offset + start, self.written_by, self.removed_by)


class Splice(NamedTuple):
    """One run of changed words, between two places. Splices at one place land in order of `rank`."""

    start: int
    rank: int
    end: int
    text: str
    edit_id: str
    source: Span | None = None
    """The places that a move takes this text from."""


def in_text_order(splices: Iterable[Splice]) -> list[Splice]:
    return sorted(splices, key=lambda each: (each.start, each.end > each.start, each.rank))


class TrackedText:
    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.pieces = _joined(pieces)

    @cached_property
    def current(self) -> "View":
        return View(self, ())

    @property
    def text(self) -> str:
        return self.current.text

    @cached_property
    def places(self) -> list[int]:
        """Where each piece starts, and where the last one ends."""
        return list(accumulate((len(piece.text) for piece in self.pieces), initial=0))

    def between(self, start: int, end: int) -> Iterator[Piece]:
        for index in range(bisect_right(self.places, start) - 1, bisect_left(self.places, end) if start < end else 0):
            first = self.places[index]
            yield self.pieces[index].cut(max(0, start - first), end - first)

    def spliced(self, splices: Iterable[Splice], version: int) -> "TrackedText":
        pieces, place, written = list[Piece](), 0, 0
        for start, _, end, text, edit_id, source in in_text_order(splices):
            pieces += self.between(place, start)
            for piece in self._moved(source, text, version) if source else [Piece(text, version)]:
                pieces.append(
                    piece._replace(offset=piece.offset + written * (piece.version == version), written_by=edit_id)
                )
            pieces += [each._replace(removed_by=each.removed_by or edit_id) for each in self.between(start, end)]
            place, written = end, written + len(text)
        return TrackedText([*pieces, *self.between(place, self.places[-1])])

    def _moved(self, source: Span, text: str, version: int) -> list[Piece]:
        return (
            TrackedText(each for each in self.between(*source) if not each.removed_by).rewritten(text, version).pieces
        )

    def taken_back(self, edit_ids: Container[str]) -> "TrackedText":
        kept = (piece for piece in self.pieces if piece.written_by not in edit_ids)
        return TrackedText(each._replace(removed_by=None) if each.removed_by in edit_ids else each for each in kept)

    def settled(self, edit_ids: Container[str]) -> "TrackedText":
        """The same text, from which these edits can no longer be taken back."""
        return TrackedText(piece for piece in self.pieces if piece.removed_by not in edit_ids)

    def with_line_ends_of(self, text: str, version: int) -> "TrackedText":
        """Git and editors change a whole file between LF and CRLF. Unseen pieces change too, so they still fit.

        A carriage return belongs to the edits that its line feed belongs to. It is named after all of `text`.
        """
        line_break = only_line_break(text)
        if {only_line_break(self.text), line_break} != {"\n", "\r\n"}:
            return self
        pieces, offsets = list[Piece](), count(len(text))
        for piece in self.pieces:
            for run in _RUN.finditer(piece.text):
                if line_break == "\r\n" and run[0][0] == "\n":
                    pieces.append(piece._replace(text="\r", version=version, offset=next(offsets)))
                pieces.append(piece.cut(*run.span()))
        return TrackedText(pieces)

    def rewritten(self, text: str, version: int) -> "TrackedText":
        """After a save by hand. Characters that are kept keep their origin, moved or not.

        Unseen pieces go with the text on their left, or else with that on their right, and are lost if both are gone.
        """
        old = self.current
        if text == old.text:
            return self
        blocks = sorted(kept_blocks(old.text, text), key=lambda block: block.new)
        holders = [block.in_old for block in blocks if block.in_old.of(old.text).strip(" ")]
        starts, ends = {span.start for span in holders}, {span.end for span in holders}
        pieces, position = list[Piece](), 0
        for block in blocks:
            span = block.in_old
            left, right = old.gap(span.start), old.gap(span.end)
            takes_left = span.start in starts and (span.start not in ends or old.opens_line(span.start))
            takes_right = span.end in ends and not (span.end in starts and old.opens_line(span.end))
            pieces.append(Piece(text[position : block.new], version, position))
            pieces += self.between(left.start if takes_left else left.end, right.end if takes_right else right.start)
            position = block.in_new.end
        return TrackedText([*pieces, Piece(text[position:], version, position)])


class View:
    """The text without the edits in `taken_back`. Positions count its own characters."""

    def __init__(self, tracked: TrackedText, taken_back: Container[str]) -> None:
        self.tracked = tracked
        self._taken_back = taken_back
        self._indexes = [index for index, piece in enumerate(tracked.pieces) if self._shows(piece)]
        self.pieces = [tracked.pieces[index] for index in self._indexes]
        self.starts = list(accumulate((len(piece.text) for piece in self.pieces), initial=0))
        self.text = "".join(piece.text for piece in self.pieces)

    def name_at(self, position: int) -> Name:
        index = bisect_right(self.starts, position) - 1
        return self.pieces[index].version, self.pieces[index].offset + position - self.starts[index]

    def position_of(self, name: Name) -> int | None:
        found = bisect_right(self._by_name, name, key=lambda entry: entry[0]) - 1
        if found < 0:
            return None
        (version, offset), index = self._by_name[found]
        is_inside = version == name[0] and name[1] - offset < len(self.pieces[index].text)
        return self.starts[index] + name[1] - offset if is_inside else None

    def position_at(self, place: int) -> int:
        """How many of this view's characters come before a place."""
        piece = bisect_right(self.tracked.places, place) - 1
        index = bisect_left(self._indexes, piece)
        is_shown = self._indexes[index : index + 1] == [piece]
        return self.starts[index] + (place - self.tracked.places[piece] if is_shown else 0)

    def gap(self, position: int) -> Span:
        """The places between the character before `position` and the one after it."""
        return Span(self._place(position - 1) + 1 if position else 0, self._place(position))

    def opens_line(self, position: int) -> bool:
        """Whether the unseen text here is the first words of the line that follows."""
        unseen = "".join(piece.text for piece in self.tracked.between(*self.gap(position)))
        return self._starts_line(position) and not unseen.endswith(("\n", "\r"))

    def is_current(self, span: Span) -> bool:
        """Whether this span reads the same in the current text."""
        inside = self.tracked.between(self.gap(span.start).end, self.gap(span.end).start)
        return all(self._shows(piece) == (piece.removed_by is None) for piece in inside)

    def splice(self, edit: Edit, edit_id: str, ranks: Mapping[str, int]) -> Splice:
        """An insertion goes among what its set has inserted there in order of rank, whichever was applied first.

        Inside a line it goes after unseen words, which belong with the text on their left.
        """
        rank, gap = ranks[edit_id], self.gap(edit.span.start)
        if edit.span.length:
            return Splice(gap.end, rank, self.gap(edit.span.end).start, edit.replacement, edit_id)
        first = last = end = gap.start
        for piece in self.tracked.between(*gap):
            other = ranks.get(piece.written_by or "")
            if other is not None and other > rank:
                break
            end += len(piece.text)
            first = first if other is None else end
            last = end if piece.text.strip() else max(first, last)
        place = first if self._starts_line(edit.span.start) else last
        return Splice(place, rank, place, edit.replacement, edit_id)

    def _shows(self, piece: Piece) -> bool:
        is_there = piece.removed_by is None or piece.removed_by in self._taken_back
        return is_there and piece.written_by not in self._taken_back

    def _place(self, position: int) -> int:
        index = bisect_right(self.starts, position) - 1
        if index == len(self.pieces):
            return self.tracked.places[-1]
        return self.tracked.places[self._indexes[index]] + position - self.starts[index]

    def _starts_line(self, position: int) -> bool:
        return position == 0 or self.text[position - 1] in "\r\n"

    @cached_property
    def _by_name(self) -> list[tuple[Name, int]]:
        return sorted(((piece.version, piece.offset), index) for index, piece in enumerate(self.pieces))


def _joined(pieces: Iterable[Piece]) -> list[Piece]:
    joined: list[Piece] = []
    for piece in pieces:
        last = joined[-1] if joined else None
        if last and (last.version, last.offset + len(last.text), last.written_by, last.removed_by) == piece[1:]:
            joined[-1] = last._replace(text=last.text + piece.text)
        elif piece.text:
            joined.append(piece)
    return joined
