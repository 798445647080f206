"""What applied edits have left in a tracked text, for telling whether they are still whole."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass, field

from stet.core.formats.parsed_text import parsed
from stet.core.profile.history.tracked_text import Piece, TrackedText, View
from stet.core.text.lines import is_whole_lines, trimmed
from stet.core.text.sentences import ends_sentence, starts_sentence
from stet.core.text.spans import Span
from stet.core.text.words import word_edges


@dataclass
class Trace:
    indexes: list[int] = field(default_factory=list)
    """Of the pieces that the edit wrote or removed."""
    runs: int = 0
    written: int = 0
    """Its characters that are in the text, or that a later edit removed and can bring back."""
    removed: int = 0
    overwritten: bool = False
    """A later edit has removed some of its text, or the text on both sides of what it removed."""


def traces(tracked: TrackedText) -> defaultdict[str, Trace]:
    """By edit id. A run ends where the current text has a character that is not the edit's."""
    found, in_run = defaultdict[str, Trace](Trace), set[str]()
    removers: list[str] = []
    for index, piece in enumerate(tracked.pieces):
        if piece.removed_by is None:
            in_run, removers = in_run & {piece.written_by}, []
        elif piece.removed_by not in removers:
            removers.append(piece.removed_by)
        else:
            while removers[-1] != piece.removed_by:
                found[removers.pop()].overwritten = True
        for edit_id in filter(None, (piece.written_by, piece.removed_by)):
            trace, size = found[edit_id], len("".join(piece.text.split()))
            trace.indexes.append(index)
            if size or edit_id == piece.written_by or not trace.runs:  # Where removed whitespace lies is no matter.
                trace.runs += edit_id not in in_run
                in_run.add(edit_id)
            if edit_id == piece.removed_by:
                trace.removed += size
            else:
                trace.written += size
                trace.overwritten |= bool(piece.removed_by and size)
    return found


def extent(view: View, trace: Trace) -> Span:
    """From the edit's first character to its last, of those that this view shows."""
    places = view.tracked.places
    return Span(view.position_at(places[trace.indexes[0]]), view.position_at(places[trace.indexes[-1] + 1]))


def move_edges(name: str, tracked: TrackedText, edit_id: str, version: int, siblings: Set[str]) -> int:
    """The `edges` of a move's words where they were, and four more bits for those where they are."""
    pieces = list(enumerate(tracked.pieces))
    there = [index for index, each in pieces if each.written_by == edit_id and each.version != version]
    copies = [tracked.pieces[index] for index in there]
    left = [
        index
        for index, each in pieces
        if each.removed_by == edit_id and any(shares_names(each, copy) for copy in copies)
    ]
    if not there or not left:
        return 0
    bits = 0
    for shift, indexes, view in ((0, left, View(tracked, siblings)), (4, there, View(tracked, siblings - {edit_id}))):
        span = trimmed(view.text, extent(view, Trace(indexes)))
        if passage := parsed(name, view.text).string_at(span.start):
            bits |= edges(passage.value, passage.value_of(span)) << shift
    return bits


def shares_names(one: Piece, other: Piece) -> bool:
    return one.version == other.version and one.offsets.overlaps(other.offsets)


def edges(text: str, span: Span) -> int:
    """Bits for whether the words in `span` are whole words, start a sentence, end one, and are whole lines.

    Text that was added or removed as a whole line must still be one to be taken back, and so on.
    """
    words = trimmed(text, span)
    if not words.length:
        return 0
    facts = [
        not any(word_edges(text, words)),
        starts_sentence(text, words.start),
        ends_sentence(text, words.end),
        is_whole_lines(text, words),
    ]
    return sum(fact << bit for bit, fact in enumerate(facts))
