"""Marks: spans that follow their text through typing, cut and paste, and delete then undo.

A mark is *intact* while it covers exactly what was marked, and *edited* while at least half of that is left. After that
it is *lost*: it covers nothing, and waits to *resume* when its text comes back. With the mark in «guillemets»:

    Before                       The writer                        After
    So «we stayed in».           types elsewhere, or at its edge   So then «we stayed in» again.
    So «we stayed in».           types inside it                   So «we all stayed in».
    «We stayed in.» Rain fell.   moves it                          Rain fell. «We stayed in.»
    «We stayed in.» Rain fell.   deletes or rewrites it            Off we went. Rain fell.
    Rain fell.                   pastes it, even a little changed  Rain fell. «We stayed in!»
    «We stayed in.»              copies it                         «We stayed in.» We stayed in.
    «We stayed in.» (the copy)   then deletes the first            «(the copy)»
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from stet.core.text.diff import Diff
from stet.core.text.fingerprints import Fingerprint, find_arrivals, find_retouched, quarters_of
from stet.core.text.spans import Edit, Span
from stet.core.text.words import word_edges

# A wording shorter than this could be anywhere, so it needs a familiar neighbour, or to be the only one.
_DISTINCTIVE = 12
# A wording this long is recognised by three of its quarters.
_RECOGNISABLE = 20
_NEIGHBOUR = 8
# Typing this much inside a mark never parts it. Beyond that, an outlying piece must be a quarter as long as the gap.
_FREE_GAP = 24
_NEAREST_PLACES = 8


class LastSeen(BaseModel):
    """What a mark covered just before its text went, and what stood on each side."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    wording: Fingerprint
    before: str
    after: str
    kept: tuple[int, ...] = ()
    quarters: tuple[Fingerprint, ...] = ()


class Mark(BaseModel):
    """A span of text that is followed from save to save. Subclass it to attach meaning."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    needs_neighbour: ClassVar[bool] = False
    """Whether short text resumes only beside familiar words, for a mark that does harm in the wrong place."""

    start: int
    end: int
    wording: Fingerprint
    """What was marked."""
    kept: tuple[int, ...] = ()
    """If the writer has edited it: where the marked characters that remain start and end, counted from `start`."""
    lost: LastSeen | None = None
    """Set while the text is gone or more than half replaced. The span is then empty."""
    copy_at: int | None = None
    """Where the writer has pasted a copy of the text, to which the mark goes if the original is deleted."""

    @classmethod
    def at(cls, text: str, span: Span, **fields: Any) -> Self:
        return cls(start=span.start, end=span.end, wording=Fingerprint.of(span.of(text)), **fields)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def is_intact(self) -> bool:
        return not self.lost and not self.kept

    def covers_part_of(self, span: Span) -> bool:
        return not self.lost and self.start < span.end and span.start < self.end

    def after_edit(self, edit: Edit, text: str) -> Self:
        """This mark in `text`, the result of `edit`. It adopts an edit inside it: that is not the writer's doing."""
        mark = self
        if self.copy_at is not None:
            mark = self._moved(self.span, copy_at=edit.map(Span(self.copy_at, self.copy_at + 1)).start)
        if self.end <= edit.span.start:
            return mark
        span = edit.map(self.span)
        if self.lost:
            return mark._moved(Span(span.start, span.start))
        if self.start >= edit.span.end:
            return mark._moved(span)
        return mark._moved(span, wording=Fingerprint.of(span.of(text)), kept=())

    def as_lost(self, diff: Diff) -> Self:
        """This mark of the old text, lost in the new one however much of it is left."""
        position = diff.position(self.start)
        return self._moved(Span(position, position), kept=(), lost=_last_seen(self, diff.old), copy_at=None)

    def _moved(self, span: Span, **fields: Any) -> Self:
        if not fields and span == (self.start, self.end):
            return self
        return self.model_copy(update={"start": span.start, "end": span.end, **fields})


M = TypeVar("M", bound=Mark)


def follow(marks: Sequence[M], diff: Diff) -> list[M]:
    """The same marks in the same order, on the new text. Lost ones resume if their text has come back."""
    if diff.old == diff.new:
        return list(marks)
    steps = [_step(mark, diff) for mark in marks]
    arrivals = find_arrivals(diff, (wording for step in steps for wording in step.wanted))
    followed = [_resumed(mark, step, diff, arrivals) for mark, step in zip(marks, steps, strict=True)]

    pasted = find_arrivals(diff, (wording for mark in marks for wording in _may_be_pasted(mark, diff)))
    return [_after_paste(was, now, diff, pasted) for was, now in zip(marks, followed, strict=True)]


def follow_spans(spans: Sequence[Span], diff: Diff) -> list[Span | None]:
    """Where each span's exact text is now, or None if it has changed. An empty span needs both its neighbours."""
    old = diff.old
    widened = [span if span.length else Span(max(0, span.start - 1), min(len(old), span.end + 1)) for span in spans]
    followed = follow([Mark.at(old, span) for span in widened], diff)
    return [
        Span(*span).shifted(mark.start - wide.start) if mark.is_intact else None
        for span, wide, mark in zip(spans, widened, followed, strict=True)
    ]


class _Step(NamedTuple):
    """What the diff alone says of a mark, and the wordings that would be better evidence if they turn up."""

    span: Span
    kept: tuple[int, ...]
    is_lost: bool
    seen: LastSeen | None = None
    wanted: tuple[Fingerprint, ...] = ()


def _step(mark: Mark, diff: Diff) -> _Step:
    if mark.lost:
        position = diff.position(mark.start)
        return _Step(Span(position, position), (), True, mark.lost, (mark.wording, mark.lost.wording))

    whole = list(diff.survivors(mark.span))
    is_untouched = len(whole) == 1 and whole[0].length == mark.end - mark.start
    if is_untouched and not mark.kept:
        return _Step(whole[0], (), False)

    seen = _last_seen(mark, diff.old)
    wanted = (mark.wording, seen.wording)
    if is_untouched:
        return _Step(whole[0], mark.kept, False, seen, wanted)

    group = _main_group(sorted(whole))
    pieces = _originals_in(group, mark, diff)
    if not pieces or sum(piece.length for piece in pieces) * 2 < mark.wording.length:
        position = diff.position(mark.start)
        if mark.is_intact and mark.wording.length >= _RECOGNISABLE and not mark.needs_neighbour:
            seen = seen.model_copy(update={"quarters": quarters_of(mark.span.of(diff.old))})
        return _Step(Span(position, position), (), True, seen, wanted)
    span = pieces[0].joined(pieces[-1])
    return _Step(span, tuple(edge - span.start for piece in pieces for edge in piece), False, seen, wanted)


def _last_seen(mark: Mark, text: str) -> LastSeen:
    return LastSeen(
        wording=Fingerprint.of(mark.span.of(text)),
        before=text[max(0, mark.start - _NEIGHBOUR) : mark.start],
        after=text[mark.end : mark.end + _NEIGHBOUR],
        kept=mark.kept,
    )


def _main_group(pieces: list[Span]) -> Span:
    """The stretch that holds the most of these pieces for the least text between them."""
    best, best_score = Span(0, 0), 0.0
    group, score = best, 0.0
    for piece in pieces:
        score -= max(0, piece.start - group.end - _FREE_GAP) / 4
        group, score = (group.joined(piece), score + piece.length) if score > 0 else (piece, piece.length)
        if score > best_score:
            best, best_score = group, score
    return best


def _originals_in(group: Span, mark: Mark, diff: Diff) -> list[Span]:
    """The characters first marked that are left, so that many small saves add up to a replacement."""
    edges = mark.kept or (0, mark.end - mark.start)
    originals = (Span(start, end).shifted(mark.start) for start, end in zip(edges[::2], edges[1::2], strict=True))
    return sorted(piece for original in originals for piece in diff.survivors(original) if group.contains(piece))


def _resumed(mark: M, step: _Step, diff: Diff, arrivals: dict[Fingerprint, list[Span]]) -> M:
    if step.seen is None:
        return mark._moved(step.span)
    for wording, kept in ((mark.wording, ()), (step.seen.wording, step.seen.kept)):
        place = _best_place(arrivals.get(wording, []), step.span.start, step.seen, diff.new, mark.needs_neighbour)
        if place and (step.is_lost or place.overlaps(step.span) or _has_moved(mark, place, diff)):
            return mark._moved(place, kept=kept, lost=None)
    return mark._moved(step.span, kept=step.kept, lost=step.seen if step.is_lost else None)


def _may_be_pasted(mark: Mark, diff: Diff) -> tuple[Fingerprint, ...]:
    """What would show a copy of an intact mark's text, or a lost mark's text with a small change."""
    if mark.needs_neighbour or not _DISTINCTIVE <= mark.wording.length <= 2 * diff.longest_change:
        return ()
    if mark.lost:
        return mark.lost.quarters[::3]
    return () if mark.kept else (mark.wording,)


def _after_paste(was: Mark, now: M, diff: Diff, pasted: dict[Fingerprint, list[Span]]) -> M:
    if was.lost and now.lost and now.lost.quarters:
        if place := find_retouched(diff.new, now.lost.quarters, pasted):
            return now._moved(place, wording=Fingerprint.of(place.of(diff.new)), kept=(), lost=None)
        return now
    copy = _copy_of(was, now, diff, pasted)
    if copy and now.lost:
        return now._moved(copy, kept=(), lost=None, copy_at=None)
    copy_at = copy.start if copy else None
    return now if copy_at == now.copy_at else now._moved(now.span, copy_at=copy_at)


def _copy_of(was: Mark, now: Mark, diff: Diff, pasted: dict[Fingerprint, list[Span]]) -> Span | None:
    """A copy that has just been pasted, or the one known before if it is still there."""
    copies = pasted.get(now.wording, [])[:2] if now.is_intact and not now.needs_neighbour else []
    if was.copy_at is not None:
        start = diff.position(was.copy_at + 1) - 1
        if now.wording.stands_at(diff.new, start):
            copies.append(Span(start, start + now.wording.length))
    return next((copy for copy in copies if not now.covers_part_of(copy)), None)


def _has_moved(mark: Mark, place: Span, diff: Diff) -> bool:
    """Whether `place` is where a live mark's text went, rather than a copy of it or a twin that was there already."""
    was = mark.span.of(diff.old)
    return place.of(diff.new) == was and [piece.length for piece in diff.survivors(mark.span)] != [len(was)]


def _best_place(places: list[Span], expected: int, seen: LastSeen, text: str, needs_neighbour: bool) -> Span | None:
    def familiar_sides(place: Span) -> int:
        before = text[max(0, place.start - _NEIGHBOUR) : place.start]
        return (before == seen.before) + (text[place.end : place.end + _NEIGHBOUR] == seen.after)

    def is_plausible(place: Span) -> bool:
        if place.length >= _DISTINCTIVE or familiar_sides(place) == 2:
            return True
        if any(word_edges(text, place)):
            return False
        if needs_neighbour:
            is_same_before = seen.before.strip() and text.endswith(seen.before, 0, place.start)
            return bool(is_same_before or (seen.after.strip() and text.startswith(seen.after, place.end)))
        return familiar_sides(place) == 1 or (len(places) == 1 and place.length > 3)

    middle = bisect_left(places, (expected, 0))
    nearest = places[max(0, middle - _NEAREST_PLACES) : middle + _NEAREST_PLACES]
    return max(
        filter(is_plausible, nearest),
        key=lambda place: (familiar_sides(place), -abs(place.start - expected)),
        default=None,
    )
