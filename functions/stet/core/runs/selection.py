"""Which comments a run takes as its cases."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from stet.core.runs.models import CaseSource

MAX_CASES = 500
MAX_THUMBS_UP = 50
MORE_FOR_A_PROBLEM = 10
"""Comments of each problem that a set addresses, besides those that the editing model saw."""

T = TypeVar("T")

KeptAs = Literal["addressed", "pinned", "closed"]
"""A comment that was ever addressed or pinned stays a case, until a person closes it."""


@dataclass
class Selection(Generic[T]):
    """Offer it the set's own comments, the pinned ones, its problems', those addressed and thumbs-ups, newest first."""

    cases: list[tuple[T, CaseSource]] = field(default_factory=list)
    left_out: int = 0
    """Cases that did not fit."""
    skipped: int = 0
    """Comments that are about no reply, and so cannot be cases."""
    _seen: set[str] = field(default_factory=set)

    def offer(self, comment_id: str, case: T | None, source: CaseSource) -> None:
        if comment_id not in self._seen:
            self._seen.add(comment_id)
            if case is None:
                self.skipped += 1
            elif len(self.cases) < MAX_CASES:
                self.cases.append((case, source))
            else:
                self.left_out += 1

    def offer_thumbs_up(self, cases: Iterable[tuple[str, T]]) -> None:
        for _, (comment_id, case) in zip(range(MAX_THUMBS_UP), cases, strict=False):
            self.offer(comment_id, case, "thumbsUp")
