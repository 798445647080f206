"""All that is kept about one document's text, as one value that a save reads and writes whole."""

import zlib
from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from stet.core.guard.areas import Settlement
from stet.core.guard.policy import Candidate
from stet.core.guard.state import GuardState
from stet.core.prose.tracked_suggestions import TrackedSuggestion, follow_offers
from stet.core.text.diff import Diff

# With the text (200,000 bytes) and the list of commits, this leaves room under Firestore's 1 MiB.
MAX_STATE_BYTES = 750_000
MAX_MARKS = 8_000
_REMEMBERED_DECISIONS = 200
_KEPT_APPLIED = 10

Decision = Literal["accepted", "dismissed"]


class Tracking(BaseModel):
    """Its methods take the text that the marks are on, and change it in place."""

    model_config = ConfigDict(defer_build=True)

    series: str
    """Suggestion ids are this and a number, so an outdated one can be told from one that never was."""
    issued: int = 0
    memory: GuardState = Field(default_factory=GuardState)
    offers: list[TrackedSuggestion] = []
    options: str = ""
    """The digest of the options that they were offered under."""
    decisions: dict[str, Decision] = {}
    published: dict[str, tuple[int, int]] = {}
    """The offsets in each document of the `suggestions` collection."""

    @classmethod
    def decode(cls, state: bytes) -> "Tracking":
        return cls.model_validate_json(zlib.decompress(state))

    def encode(self) -> bytes:
        """Forgets what matters least until it fits."""
        self.memory = self.memory.trimmed(MAX_MARKS)
        while True:
            state = zlib.compress(self.model_dump_json(exclude_defaults=True).encode(), level=1)
            if len(state) <= MAX_STATE_BYTES or not self.memory.size:
                return state
            self.memory = self.memory.trimmed(self.memory.size * 3 // 4)

    @property
    def pending(self) -> list[TrackedSuggestion]:
        """In the order of the text. Two that have come to overlap cannot both be accepted, so only one is shown."""
        shown: list[TrackedSuggestion] = []
        for offer in sorted((offer for offer in self.offers if offer.is_pending), key=lambda offer: offer.start):
            if not shown or shown[-1].end <= offer.start:
                shown.append(offer)
        return shown

    def was_issued(self, offer_id: str) -> bool:
        series, _, number = offer_id.rpartition("-")
        return series == self.series and number.isdecimal() and 0 < int(number) <= self.issued

    def follow(self, diff: Diff, now: datetime) -> None:
        if diff.old != diff.new:
            self.memory = self.memory.after_save(diff, now)
            self.offers = follow_offers(self.offers, diff)

    def offer(self, text: str, candidates: list[tuple[Candidate, str]], options: str = "") -> None:
        """Replaces the pending list. Each candidate comes with its paragraph's digest."""
        self.options = options
        known = {(offer.type, offer.candidate().edit): offer.id for offer in self.pending}
        self.offers = [offer for offer in self.offers if offer.undoing][-_KEPT_APPLIED:]
        for candidate, paragraph in candidates:
            offer_id = known.get((candidate.type, candidate.edit)) or self._new_id()
            self.offers.append(TrackedSuggestion.of(text, candidate, offer_id, paragraph))

    def withdraw(self, offer_ids: list[str]) -> None:
        self.offers = [offer for offer in self.offers if offer.id not in offer_ids]

    def close(self, offer_id: str, decision: Decision) -> None:
        self.withdraw([offer_id])
        self.decisions = dict([*self.decisions.items(), (offer_id, decision)][-_REMEMBERED_DECISIONS:])

    def accept(
        self, text: str, candidate: Candidate, area_id: str, now: datetime, lifetime: timedelta
    ) -> Settlement | None:
        edit = candidate.edit
        edited = edit.apply(text)
        self.offers = [offer.after_edit(edit, edited) for offer in self.offers if not offer.covers_part_of(edit.span)]
        self.memory, settlement = self.memory.after_accept(text, candidate, area_id, now, lifetime)
        return settlement

    def _new_id(self) -> str:
        self.issued += 1
        return f"{self.series}-{self.issued}"
