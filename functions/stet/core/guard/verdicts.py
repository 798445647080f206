"""Decides which writing suggestions are offered, and gives a reason for each one that is not."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime
from typing import Literal

from stet.core.guard.areas import area_verdict
from stet.core.guard.decisions import MOST_CHURN, Replaced, churn_after
from stet.core.guard.policy import Candidate, WritingPolicy
from stet.core.guard.state import GuardState
from stet.core.text import neighbours
from stet.core.text.fingerprints import digest
from stet.core.text.hunks import change_digest, flagged_words, hunks
from stet.core.text.mark_index import MarkIndex
from stet.core.text.spans import Edit, Span

MAX_PENDING = 200
# Quotes, replacements and explanations together, so that the pending list always fits in one Firestore document.
MAX_PENDING_BYTES = 400_000

Verdict = Literal["dismissed", "iterationLimit", "reversal", "cooldown"]
Screen = Callable[[Candidate], str | None]
"""A reason against a candidate that comes before the guard's own."""


class Guard:
    """The guard of one text at one moment. `memory` holds nothing that has expired."""

    def __init__(self, text: str, memory: GuardState, policy: WritingPolicy, now: datetime) -> None:
        self.text = text
        self.policy = policy
        self.now = now
        self._areas = MarkIndex(memory.areas)
        self._dismissals = MarkIndex(memory.dismissals)
        self._replaced = MarkIndex(memory.replaced)

    def verdict(self, candidate: Candidate) -> Verdict | None:
        """What the text's history has against `candidate`: the first reason that applies."""
        if self._was_dismissed(candidate):
            return "dismissed"
        span, limit = candidate.edit.span, self.policy.limits.get(candidate.type)
        settled = area_verdict(self._areas.at(span), span, limit, self.now) if limit else None
        if settled == "iterationLimit":
            return settled
        replaced = [
            mark for mark in self._replaced.at(span) if mark.covers_part_of(span) and not mark.is_stranded(self.text)
        ]
        if self._reverses(candidate.edit, [mark for mark in replaced if not mark.has_lapsed(self.text)]):
            return "reversal"
        if limit is None:
            return "iterationLimit" if self._churns(candidate.edit) else None
        resting = (mark for mark in replaced if not mark.is_part and not mark.is_released)
        return "cooldown" if any(self.now < mark.made_at + limit.cooldown for mark in resting) else settled

    def select(
        self, candidates: Iterable[Candidate], screen: Screen = lambda _: None
    ) -> tuple[list[Candidate], Counter[str]]:
        """Those to offer, in the order of the text, and a count of the others by reason."""

        def objection(candidate: Candidate) -> str | None:
            return screen(candidate) or self.verdict(candidate)

        selection = _Selection(self.text, self.policy)
        filtered: Counter[str] = Counter()
        for candidate in sorted(candidates, key=_precedence):
            if selection.is_full:
                filtered["analysisLimit"] += 1
            elif reason := objection(candidate) or selection.objection(candidate):
                filtered[reason] += 1
            else:
                allowed = (each for each in candidate.alternatives if not objection(candidate.choosing(each)))
                selection.add(replace(candidate, alternatives=tuple(allowed)))
        return selection.offered, filtered

    def _was_dismissed(self, candidate: Candidate) -> bool:
        span = candidate.edit.span
        near = [mark for mark in self._dismissals.at(span) if mark.holds(self.text)]
        if not near:
            return False
        if change_digest(self.text, candidate.edit) in {mark.change for mark in near if mark.covers_part_of(span)}:
            return True
        near = [mark for mark in near if mark.of_fix == candidate.is_fix]
        if not candidate.is_fix:
            return any(mark.covers_part_of(span) for mark in near)
        flagged = flagged_words(self.text, candidate.edit)
        return any(mark.span in flagged for mark in near)

    def _churns(self, edit: Edit) -> bool:
        """Whether a fix changes words that fixes have changed enough."""
        near = self._replaced.at(Span(edit.span.start - neighbours.REACH, edit.span.end + neighbours.REACH))
        return bool(near) and any(churn_after(self.text, part, near) > MOST_CHURN for part in hunks(self.text, edit))

    def _reverses(self, edit: Edit, replaced: list[Replaced]) -> bool:
        changes = [edit, *hunks(self.text, edit)] if replaced else []
        return any(self._restores(change, mark) for mark in replaced for change in changes)

    def _restores(self, change: Edit, mark: Replaced) -> bool:
        """Whether `change` comes to the same as putting the previous wording back where `mark` is."""
        if change.span.end < mark.start or mark.end < change.span.start:
            return False
        region = change.span.joined(mark.span)
        outcome = Edit(change.span.shifted(-region.start), change.replacement).apply(region.of(self.text))
        before, after = self.text[region.start : mark.start], self.text[mark.end : region.end]
        if not (outcome.startswith(before) and outcome.endswith(after)):
            return False
        return digest(outcome[len(before) : len(outcome) - len(after)]) == mark.previous


class _Selection:
    """The candidates chosen so far, in the order of the text, and what room they leave."""

    def __init__(self, text: str, policy: WritingPolicy) -> None:
        self.offered: list[Candidate] = []
        self._text = text
        self._policy = policy
        self._types: Counter[str] = Counter()
        self._room = MAX_PENDING_BYTES

    @property
    def is_full(self) -> bool:
        return len(self.offered) == MAX_PENDING

    def objection(self, candidate: Candidate) -> str | None:
        limit = self._policy.limits.get(candidate.type)
        if limit and candidate.confidence < limit.min_confidence:
            return "lowConfidence"
        index = self._index(candidate)
        if any(other.edit.span.overlaps(candidate.edit.span) for other in self.offered[max(0, index - 1) : index + 1]):
            return "overlap"
        is_capped = limit is not None and self._types[candidate.type] == limit.max_per_analysis
        return "analysisLimit" if is_capped or self._size(candidate) > self._room else None

    def add(self, candidate: Candidate) -> None:
        self.offered.insert(self._index(candidate), candidate)
        self._types[candidate.type] += 1
        self._room -= self._size(candidate)

    def _index(self, candidate: Candidate) -> int:
        return bisect_left(self.offered, candidate.edit.span, key=lambda other: other.edit.span)

    def _size(self, candidate: Candidate) -> int:
        edit = candidate.edit
        texts = edit.span.of(self._text), edit.replacement, candidate.explanation, *candidate.alternatives
        return len("".join(texts).encode())


def _precedence(candidate: Candidate) -> tuple[bool, bool, float, int]:
    """Fixes first, then what the writer can already see, then the most confident."""
    return not candidate.is_fix, candidate.id is None, -candidate.confidence, candidate.edit.span.start
