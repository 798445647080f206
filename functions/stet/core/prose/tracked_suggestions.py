"""Suggestions that the writer has been shown, followed through whatever they type next."""

from collections.abc import Sequence
from typing import ClassVar, Self

from stet.core.guard.areas import footprint
from stet.core.guard.policy import Candidate, SuggestionType
from stet.core.text.blocks import common_length
from stet.core.text.diff import Diff
from stet.core.text.fingerprints import Fingerprint
from stet.core.text.marks import Mark, follow
from stet.core.text.spans import Edit, Span
from stet.core.text.words import word_edges

# How much of the text on each side shows that the client put a suggestion in, rather than typing something like it.
_CONTEXT = 12
_ENOUGH_CONTEXT = 3


class TrackedSuggestion(Mark):
    needs_neighbour: ClassVar[bool] = True

    id: str
    type: SuggestionType
    original: str
    suggested: str
    alternatives: tuple[str, ...] = ()
    explanation: str
    confidence: float
    is_sure: bool = False
    paragraph: str
    """The digest of the paragraph that it was offered in."""
    word_edges: tuple[bool, bool]
    """Whether it began, and ended, inside a word."""
    is_glued: bool = False
    """Typing at its edge has made it part of another word."""
    applied_at: int | None = None
    """Set once the client has put a replacement in itself. The mark is then around that, which starts this far in."""
    applied_choice: int = 0
    """Which of the `choices` that was."""

    @classmethod
    def of(cls, text: str, candidate: Candidate, offer_id: str, paragraph: str) -> Self:
        span = candidate.edit.span
        return cls.at(
            text,
            span,
            id=offer_id,
            type=candidate.type,
            original=span.of(text),
            suggested=candidate.edit.replacement,
            alternatives=candidate.alternatives,
            explanation=candidate.explanation,
            confidence=candidate.confidence,
            is_sure=candidate.is_sure,
            paragraph=paragraph,
            word_edges=word_edges(text, span),
        )

    @property
    def choices(self) -> tuple[str, ...]:
        return self.suggested, *self.alternatives

    @property
    def is_pending(self) -> bool:
        return self.is_intact and not self.is_glued and self.applied_at is None

    @property
    def undoing(self) -> Edit | None:
        """The edit that takes the suggestion out again, if the client has put it in."""
        if self.applied_at is None or not self.is_intact:
            return None
        start = self.start + self.applied_at
        return Edit(Span(start, start + len(self.choices[self.applied_choice])), self.original)

    def candidate(self, span: Span | None = None) -> Candidate:
        edit = Edit(span or self.span, self.suggested)
        return Candidate(self.type, edit, self.confidence, self.explanation, self.id, self.alternatives, self.is_sure)


def follow_offers(offers: Sequence[TrackedSuggestion], diff: Diff) -> list[TrackedSuggestion]:
    return [_reviewed(was, now, diff) for was, now in zip(offers, follow(offers, diff), strict=True)]


def _reviewed(was: TrackedSuggestion, now: TrackedSuggestion, diff: Diff) -> TrackedSuggestion:
    surroundings = Span(now.start - _CONTEXT, now.end + _CONTEXT)
    if now.is_intact and not diff.is_changed(surroundings):
        return now
    if now.applied_at is not None:
        return _taken_out_again(was, now, diff) or now
    for nth, choice in enumerate(was.choices if was.is_pending else ()):
        if applied := _where_applied(was.model_copy(update={"suggested": choice}), now, diff):
            around = footprint(diff.new, Edit(applied, choice))
            place = {"start": around.start, "end": around.end, "wording": Fingerprint.of(around.of(diff.new))}
            return was.model_copy(update={**place, "applied_at": applied.start - around.start, "applied_choice": nth})
    return now.model_copy(update={"is_glued": word_edges(diff.new, now.span) != now.word_edges})


def _taken_out_again(was: TrackedSuggestion, now: TrackedSuggestion, diff: Diff) -> TrackedSuggestion | None:
    """The offer, pending once more, if the client had put it in and the writer has undone that."""
    if was.undoing is None:
        return None
    inverse = {**was.undoing.span._asdict(), "original": was.choices[was.applied_choice], "suggested": was.original}
    span = _where_applied(was.model_copy(update=inverse), now, diff)
    if span is None:
        return None
    place = {**span._asdict(), "wording": Fingerprint.of(was.original)}
    return was.model_copy(update={**place, "applied_at": None, "applied_choice": 0})


def _where_applied(was: TrackedSuggestion, now: TrackedSuggestion, diff: Diff) -> Span | None:
    """Where the suggestion stands in place of its quote, if the client has put it in."""
    text = diff.new
    before, after = _neighbours(diff.old, was.span)

    def agreement(span: Span) -> tuple[int, int]:
        left, right = _neighbours(text, span)
        return common_length(before, left), common_length(after, right)

    def is_convincing(span: Span) -> bool:
        left, right = agreement(span)
        sides = left >= min(len(before), _ENOUGH_CONTEXT), right >= min(len(after), _ENOUGH_CONTEXT)
        # A suggestion that only removes words proves nothing by being there.
        if was.suggested in was.original:
            return all(sides)
        return all(sides) or (any(sides) and word_edges(text, span) == was.word_edges)

    reach = len(was.suggested) + 2 * _CONTEXT
    anchors = diff.position(was.start), diff.position(was.end)
    nearby = {at for anchor in anchors for at in range(max(0, anchor - reach), anchor + reach)}
    starts = (at for at in nearby if text.startswith(was.suggested, at))
    places = filter(is_convincing, (Span(start, start + len(was.suggested)) for start in sorted(starts)))
    best = max(places, key=lambda span: sum(agreement(span)), default=None)
    if best is None or not now.is_intact:
        return best
    # Both are there, as when "," became ", ". The one that fits the old neighbours better wins.
    is_untouched = agreement(now.span) == (len(before), len(after)) and before and after
    fits_better = (sum(agreement(best)), best.length) > (sum(agreement(now.span)), now.span.length)
    return best if fits_better and best.overlaps(now.span) and not is_untouched else None


def _neighbours(text: str, span: Span) -> tuple[str, str]:
    """The text on each side, both reading away from the span."""
    return text[max(0, span.start - _CONTEXT) : span.start][::-1], text[span.end : span.end + _CONTEXT]
