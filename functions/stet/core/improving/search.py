"""What to do next. It all follows from the trials so far, so a search can be stored at any point and go on from there.

    while step := search.next_step():
        if isinstance(step, Propose):
            search.add(...)                 # The set that the model gives, when it is shown `revision_of(search, ...)`.
        else:
            search.note(...)                # A trial for each of the step's (attempt, case) pairs.

Then `search.best` gets a final check, which is a run on `search.cases_to_check`, and `presenting.py` has the rest.

With more cases than the budget can try each time, every attempt gets the cases that have been tried least. So it is
not scored on the failures that it was written to mend, and it finds new ones. At the end the two most promising
attempts answer each other's cases, so that they are compared on the same ones.
"""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from pydantic import Field

from stet.core.improving.attempts import Attempt, Trial
from stet.core.improving.plan import Plan, is_open
from stet.core.profile.edits.sets import EditSet
from stet.core.profile.profile import Profile
from stet.core.profile.texts import Texts, size_of
from stet.core.runs.comparison import text_key
from stet.core.runs.scoreboard import CaseRow
from stet.core.runs.statistics import SignTest, Z
from stet.core.schema import ApiModel

MOST_ATTEMPTS = 6
_ATTEMPTS_WITHOUT_GAIN = 3
_LEAST_CASES = 8
_PINNED_TRIES = 3
_CASES_IN_A_STEP = 32


@dataclass(frozen=True)
class Propose:
    number: int


@dataclass(frozen=True)
class Try:
    pairs: list[tuple[int, str]]
    """An attempt's number and a comment's id. Number 0 is the prompt with no edits."""


class Search(ApiModel):
    plan: Plan
    baseline: Attempt = Field(default_factory=lambda: Attempt(number=0))
    """It is asked only about the pinned cases that an attempt fails."""
    attempts: list[Attempt] = []
    calls: int = 0
    is_out_of_ideas: bool = False
    """The model gave no edits, repeated an attempt, or failed."""
    stopped_by: str = ""
    """The failure, if that is why."""

    def add(self, profile: Profile, edit_set: EditSet) -> Texts:
        """Takes the model's answer as the next attempt, if it is a new one. Returns the texts with its edits."""
        edits = sum(edit.status == "pending" for edit in edit_set.edits)
        texts = profile.preview(edit_set) if edits else profile.texts
        if not edits or any(each.text_key == text_key(texts) for each in self.attempts):
            self.is_out_of_ideas = True
        else:
            attempt = Attempt(number=len(self.attempts) + 1, edits=edits, text_key=text_key(texts))
            attempt.overview, attempt.prompt_bytes = edit_set.analysis_summary.overview, size_of(texts)
            self.attempts.append(attempt)
        return texts

    def give_up(self, failure: str) -> None:
        """Goes on with the attempts that there are."""
        self.is_out_of_ideas, self.stopped_by = True, failure

    def note(self, number: int, trial: Trial) -> None:
        self.calls += 1
        [self.baseline, *self.attempts][number].note(trial)
        for attempt in self.attempts:
            attempt.breaks_pinned = any(self._was_right(key) for key in self._failed_pinned(attempt))
        if number == len(self.attempts):
            self.attempts[-1].is_dropped |= self._is_clearly_behind(self.attempts[-1])

    def next_step(self) -> Propose | Try | None:
        if not self.attempts:
            return None if self.is_out_of_ideas else Propose(1)
        newest = self.attempts[-1]
        pairs = self._first_cases(newest) or self._doubts_about_pinned() or self._more_cases(newest)
        if pairs and self.calls_left:
            return Try(pairs[: self.calls_left])
        if self._can_revise():
            return Propose(len(self.attempts) + 1)
        pairs = self._to_compare()
        return Try(pairs) if pairs else None

    @property
    def best(self) -> Attempt | None:
        """The one with the best pass rate that breaks no pinned case. Of two that tie, the shorter."""
        finalists = self._finalists
        if len(finalists) == 2 and (test := _compared(*finalists)).gains != test.losses and self._are_level(*finalists):
            return finalists[test.gains > test.losses]
        return next(iter(finalists), None)

    @property
    def calls_for_the_check(self) -> int:
        return self.plan.budget - self.calls

    def cases_to_check(self, named: Collection[str]) -> list[CaseRow]:
        failed = {trial.comment_id for trial in self.best.failures} if self.best else set()
        return self.plan.cases_to_check(self.calls_for_the_check, named, failed)

    @property
    def calls_left(self) -> int:
        return max(0, self.plan.trying_calls - self.calls)

    @property
    def _sample_size(self) -> int:
        """Enough for four attempts, and for comparing two of them."""
        return min(len(self.plan.seen), max(_LEAST_CASES, self.plan.trying_calls // 6))

    @property
    def _ranked(self) -> list[Attempt]:
        sound = [each for each in self.attempts if each.tried and not (each.breaks_pinned or each.is_dropped)]
        return sorted(sound, key=lambda each: (-each.pass_rate, each.prompt_bytes, each.number))

    @property
    def _finalists(self) -> list[Attempt]:
        """Those that are being compared, or else the two best. Of two that tie for second, the later."""
        ranked = self._ranked
        return [*ranked[:1], *sorted(ranked[1:], key=lambda each: (-each.pass_rate, -each.number))[:1]]

    def _are_level(self, first: Attempt, second: Attempt) -> bool:
        """Whether the cases that both have tried are enough to go by."""
        return _compared(first, second).tries >= self._sample_size

    def _untried(self, attempt: Attempt) -> list[str]:
        """Those that other attempts have tried least go first. Up to half of a sample is open or pinned cases."""
        own, uses = attempt.first_trials, Counter[str]()
        for other in self.attempts[: attempt.number - 1]:
            uses.update(other.first_trials.keys())
        cases = sorted(self.plan.seen, key=lambda case: uses[case.comment_id])
        faults = [case for case in cases if is_open(case)]
        always = (faults if len(faults) <= self._sample_size // 2 else []) + [case for case in cases if case.pinned]
        ids = dict.fromkeys(case.comment_id for case in [*always[: self._sample_size // 2], *cases])
        return [key for key in ids if key not in own]

    def _rival(self, attempt: Attempt) -> Attempt | None:
        return next((each for each in self._ranked if each is not attempt), None)

    def _first_few(self, attempt: Attempt) -> int:
        """A third of its sample, if that is enough to compare it with a rival."""
        size = self._sample_size
        return size // 3 if self._rival(attempt) and size >= 3 * _LEAST_CASES else size

    def _is_clearly_behind(self, attempt: Attempt) -> bool:
        rival, few = self._rival(attempt), self._first_few(attempt)
        if not (rival and attempt.tried == few < self._sample_size):
            return False
        usual = (rival.passed + 1) / (rival.tried + 2)
        return attempt.pass_rate < usual - Z * math.sqrt(usual * (1 - usual) / few)

    def _first_cases(self, attempt: Attempt) -> list[tuple[int, str]]:
        """Its first few, and then the rest of its sample unless it has been dropped."""
        few = self._first_few(attempt)
        wanted = 0 if attempt.is_dropped else (few if attempt.tried < few else self._sample_size) - attempt.tried
        return [(attempt.number, key) for key in self._untried(attempt)[: max(0, wanted)]]

    def _more_cases(self, attempt: Attempt) -> list[tuple[int, str]]:
        """An attempt that has passed all of its sample goes on until it shows a fault."""
        if attempt.passed < attempt.tried:
            return []
        return [(attempt.number, key) for key in self._untried(attempt)[: self._sample_size]]

    def _failed_pinned(self, attempt: Attempt, tries: int = _PINNED_TRIES) -> list[str]:
        grades = {case.comment_id: attempt.grades_of(case.comment_id) for case in self.plan.cases if case.pinned}
        return [key for key, each in grades.items() if len(each) >= tries and set(each) == {"fail"}]

    def _was_right(self, comment_id: str) -> bool:
        return 2 * self.baseline.grades_of(comment_id).count("pass") > _PINNED_TRIES

    def _doubts_about_pinned(self) -> list[tuple[int, str]]:
        """A noisy agent fails any case now and then. A broken one fails every time, and mostly passed before."""
        pairs: dict[tuple[int, str], None] = {}
        for attempt in self.attempts:
            for key in () if attempt.breaks_pinned or attempt.is_dropped else self._failed_pinned(attempt, tries=1):
                if len(attempt.grades_of(key)) < _PINNED_TRIES:
                    pairs[attempt.number, key] = None
                elif len(self.baseline.grades_of(key)) < _PINNED_TRIES:
                    pairs[0, key] = None
        return list(pairs)

    def _can_revise(self) -> bool:
        newest, best, size = self.attempts[-1], self.best, self._sample_size
        is_sampled = size < len(self.plan.seen) and self.plan.trying_calls >= 6 * size
        first_as_good = next((each.number for each in self.attempts if best and each.pass_rate == best.pass_rate), 0)
        return (
            not self.is_out_of_ideas
            and bool(newest.failures)
            and newest.number < min(MOST_ATTEMPTS, first_as_good + _ATTEMPTS_WITHOUT_GAIN)
            and self.calls_left >= size * (3 if is_sampled else 1)
        )

    def _to_compare(self) -> list[tuple[int, str]]:
        """The finalists answer each other's cases, until one is clearly ahead."""
        if len(finalists := self._finalists) < 2 or abs(_compared(*finalists).z) >= Z:
            return []
        first, second = finalists
        lacking = [
            (attempt.number, key)
            for attempt, other in ((first, second), (second, first))
            for key in other.first_trials
            if key not in attempt.first_trials
        ]
        return lacking[: min(_CASES_IN_A_STEP, self.calls_left)]


def _compared(first: Attempt, second: Attempt) -> SignTest:
    """On the cases that both have tried. A gain is one that only the second passed."""
    ours, theirs = first.first_trials, second.first_trials
    pairs = Counter((ours[key].grade == "pass", theirs[key].grade == "pass") for key in ours.keys() & theirs.keys())
    return SignTest(max(1, pairs.total()), gains=pairs[False, True], losses=pairs[True, False])
