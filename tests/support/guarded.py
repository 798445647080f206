"""A text under the guard, with no database and a clock that the test moves."""

from datetime import UTC, datetime, timedelta

from stet.core.guard.policy import Candidate
from stet.core.guard.state import GuardState
from stet.core.guard.verdicts import Guard
from stet.core.prose.quoted import Quoted
from stet.core.text.diff import Diff
from stet.platform.settings import Settings


class Guarded:
    def __init__(self, text, **settings):
        self.text = text
        self.memory = GuardState()
        self.policy = Settings.model_construct(**settings).writing_policy
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self._accepted = 0

    @property
    def guard(self):
        self.memory = self.memory.unexpired(self.now, self.policy.lifetime)
        return Guard(self.text, self.memory, self.policy, self.now)

    @property
    def settled(self):
        return [area.span.of(self.text) for area in self.memory.areas if area.is_live(self.now)]

    def candidate(self, kind, original, suggested, confidence=1.0, start=None):
        placed = Quoted(kind, original, suggested, confidence, "").place(self.text, start=start)
        assert isinstance(placed, Candidate), placed
        return placed

    def verdict(self, *parts, **fields):
        """The reason why this candidate is withheld, or "offered"."""
        _, filtered = self.guard.select([self.candidate(*parts, **fields)])
        return next(iter(filtered), "offered")

    def take(self, *parts, **fields):
        assert self.verdict(*parts, **fields) == "offered"
        self.accept(self.candidate(*parts, **fields))

    def accept(self, candidate):
        self._accepted += 1
        area_id = f"area{self._accepted}"
        self.memory, _ = self.memory.after_accept(self.text, candidate, area_id, self.now, self.policy.lifetime)
        self.text = candidate.edit.apply(self.text)

    def dismiss(self, *parts, **fields):
        self.memory = self.memory.after_dismiss(self.text, self.candidate(*parts, **fields), self.now)

    def save(self, text):
        self.memory, self.text = self.memory.after_save(Diff(self.text, text), self.now), text

    def wait(self, **duration):
        self.now += timedelta(**duration)
