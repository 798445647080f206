"""Where a run stands: the grades so far, which cases need more replies, the verdicts and the conclusion.

All of it follows from the grades, so a run can be stored at any point and go on from there. A shell gets the replies
that each row wants, passes them to `note`, calls `decide`, and repeats while anything is `waiting`.
"""

import math
from collections import Counter
from typing import Literal, get_args

from pydantic import Field

from stet.core.runs.case import Case
from stet.core.runs.models import CaseReplies, CaseSource, Side, Verdict
from stet.core.runs.statistics import SignTest, odds_of_change
from stet.core.runs.summary import summary_of
from stet.core.schema import ApiModel

MOST_TRIES = 16
WHOLE_PASSES = 3
STEADY_TRIES = 3
"""Enough for a verdict while every reply that was asked for again has come back byte for byte."""
_USUAL_TRIES = 6
_ODDS_FOR_EACH_CASE = 50
_LEAST_ODDS = 100
_ODDS_WORTH_A_TRY = 0.35
_DECISIVE_Z = 3
_NARROW_INTERVAL = 0.1
_SHARE_FOR_WHOLE_PASSES = 0.8
"""Of a budget. The rest is for the cases in doubt."""

Conclusion = Literal["better", "worse", "noClearDifference"]


class CaseRow(ApiModel):
    comment_id: str
    source: CaseSource = Field(description="Why the run has it.")
    pinned: bool = False
    asked_for_edit: bool = Field(default=False, description="One of the set's edits names this comment.")
    unseen: bool = Field(default=False, description="It was kept from the model that wrote the edits.")
    verdict: Verdict | None = Field(
        default=None, description="Null while the case needs replies. Until the run ends, it may be asked again."
    )
    replies_wanted: int = Field(default=0, description="How many more replies it needs now from each side.")
    baseline_grades: str = Field(default="", description="A letter for each reply: `p`ass, `f`ail or `u`nclear.")
    candidate_grades: str = ""
    replies_vary: bool = Field(default=False, description="One side's replies are not all the same bytes.")

    @classmethod
    def of(cls, case: Case) -> "CaseRow":
        return cls(comment_id=case.id, source=case.source, pinned=case.pinned)

    @property
    def tries(self) -> int:
        return len(self.candidate_grades)

    @property
    def passes(self) -> tuple[int, int]:
        """The baseline's and the candidate's."""
        return self.baseline_grades.count("p"), self.candidate_grades.count("p")

    @property
    def looks_worse(self) -> bool:
        return self.passes[1] < self.passes[0]

    @property
    def grades_vary(self) -> bool:
        return any(0 < passes < self.tries for passes in self.passes)

    @property
    def is_graded(self) -> bool:
        """Whether most of the candidate's replies were a pass or a fail."""
        return 2 * self.candidate_grades.count("u") < self.tries


class PassRates(ApiModel):
    """Shares from 0 to 1, in which every case weighs the same. `unclear` is not a pass."""

    baseline: float
    candidate: float
    low: float = Field(description="With `high`, bounds the candidate's rate less the baseline's.")
    high: float


class Outcome(ApiModel):
    counts: dict[Verdict, int] = Field(default_factory=lambda: dict.fromkeys(get_args(Verdict), 0))
    unseen_counts: dict[Verdict, int] | None = Field(
        default=None, description="The part of `counts` that is cases kept from the editing model, if any were."
    )
    replies: int = Field(default=0, description="Graded so far, on both sides.")
    graded_cases: int = Field(default=0, description="Cases in which most of the candidate's replies were graded.")
    passing_cases: int = Field(default=0, description="Cases in which most of them passed.")
    conclusion: Conclusion | None = Field(default=None, description="Null unless the run is done and a case could run.")
    pass_rates: PassRates | None = None
    blocked: bool = Field(
        default=False, description="It is `worse`, or a case regressed. When it is `better`, only a pinned case counts."
    )
    summary: str = Field(default="", description="The conclusion in a sentence or two.")


class Scoreboard(Outcome):
    samples: int = Field(description="The replies that each case starts with, from each side.")
    budget: int | None = Field(
        default=None, description="The most replies, in an improvement's final check. Doubts left are `inconclusive`."
    )
    is_comparison: bool = Field(description="False if the two sides are the same text, so that nothing can regress.")
    results: list[CaseRow] = Field(description="Every case, in the order of work.")

    @property
    def waiting(self) -> list[CaseRow]:
        return [row for row in self.results if row.replies_wanted]

    def row(self, comment_id: str) -> CaseRow | None:
        return next((row for row in self.results if row.comment_id == comment_id), None)

    def note(self, replies: CaseReplies) -> None:
        """Takes all of one case's replies so far."""
        if row := self.row(replies.comment_id):
            tries = replies.tries
            row.baseline_grades, row.candidate_grades = (_letters(side, tries) for side in replies.sides)
            row.replies_vary = any(len({each.reply_id for each in side.samples}) > 1 for side in replies.sides)
            if replies.error:
                row.verdict = "error"

    def decide(self, *, can_ask: bool = True) -> None:
        """Without `can_ask`, as when a person regrades a finished run, the grades are taken as they stand."""
        rows = [row for row in self.results if row.verdict != "error"]
        passes = self._whole_passes(rows)
        if not can_ask:
            passes = min([passes, *(row.tries for row in rows)])
        while passes > self.samples and not self._can_afford(rows, passes):
            passes -= 1
        is_steady = not any(row.replies_vary or row.grades_vary for row in rows)
        least_odds = max(_LEAST_ODDS, _ODDS_FOR_EACH_CASE * len(rows))
        for row in self.results:
            if row.verdict == "error":
                row.replies_wanted = 0
            elif row.tries < passes:
                row.verdict, row.replies_wanted = None, passes - row.tries
            else:
                row.verdict = _verdict(row, least_odds, is_steady=is_steady, can_ask=can_ask or bool(self.budget))
                row.replies_wanted = 0 if row.verdict else max(1, STEADY_TRIES - row.tries) if is_steady else 1
        in_doubt = self._keep_to_budget(passes, is_steady=is_steady, can_ask=can_ask)
        self.counts = _counts(self.results)
        self.unseen_counts = _counts(unseen) if (unseen := [row for row in self.results if row.unseen]) else None
        self.replies = 2 * sum(row.tries for row in self.results)
        self.graded_cases = sum(row.is_graded for row in rows)
        self.passing_cases = sum(2 * row.passes[1] > row.tries for row in rows)
        self.conclusion, self.pass_rates = (None, None) if self.waiting or not rows else self._conclude(rows, passes)
        broken = [row for row in rows if row.verdict == "regressed"]
        broken += [row for row in in_doubt if row.looks_worse and not self.waiting]
        self.blocked = self.conclusion == "worse" or any(row.pinned or self.conclusion != "better" for row in broken)
        self.summary = "" if self.waiting else summary_of(self, passes, len(in_doubt))

    @property
    def _tries_left(self) -> float:
        """A case that failed may have had replies which no grade counts."""
        if self.budget is None:
            return math.inf
        lost = sum(max(self.samples, STEADY_TRIES - 1) for row in self.results if row.verdict == "error")
        return self.budget // 2 - lost - sum(row.tries for row in self.results)

    def _can_afford(self, rows: list[CaseRow], passes: int) -> bool:
        is_too_much = self.budget is not None and 2 * passes * len(rows) > _SHARE_FOR_WHOLE_PASSES * self.budget
        return not is_too_much and sum(max(0, passes - row.tries) for row in rows) <= max(0, self._tries_left)

    def _keep_to_budget(self, passes: int, *, is_steady: bool, can_ask: bool) -> list[CaseRow]:
        """Ends the doubts that there are no calls for, and returns them. Those that could block are settled first."""
        if self.budget is None:
            return []
        in_doubt, ended = [row for row in self.waiting if row.tries >= passes], []
        left = self._tries_left - sum(row.replies_wanted for row in self.waiting if row.tries < passes)
        for row in sorted(in_doubt, key=lambda row: (not row.looks_worse, not row.pinned, -row.tries, not row.unseen)):
            if can_ask and row.replies_wanted <= left:
                # It keeps enough for a verdict, or every case would get one more try and none would be settled.
                left -= max(row.replies_wanted, 0 if is_steady else _USUAL_TRIES - row.tries)
            else:
                row.verdict, row.replies_wanted = "inconclusive", 0
                ended.append(row)
        return ended

    def _whole_passes(self, rows: list[CaseRow]) -> int:
        """The tries that every case gets. Once any grade has varied, a case that looked unchanged may not be."""
        passes = self.samples
        if any(row.grades_vary for row in rows):
            passes = max(passes, 2)
            while passes < WHOLE_PASSES and all(row.tries >= passes for row in rows):
                test = _sign_test(rows, passes)
                low, high = test.interval()
                if abs(test.z) >= _DECISIVE_Z or high - low <= _NARROW_INTERVAL:
                    break
                passes += 1
        return passes

    def _conclude(self, rows: list[CaseRow], passes: int) -> tuple[Conclusion, PassRates]:
        """Only the whole passes count, since the other tries went to the cases that looked most different."""
        test = _sign_test(rows, passes)
        baseline = sum(row.baseline_grades[:passes].count("p") for row in rows) / test.tries
        candidate = baseline + (test.gains - test.losses) / test.tries
        repeats = max((row.tries for row in rows if row.verdict in ("fixed", "regressed")), default=0)
        if repeats > passes and not any(row.grades_vary for row in rows):  # More passes would only repeat this one.
            test = SignTest(*(count * WHOLE_PASSES // min(passes, WHOLE_PASSES) for count in vars(test).values()))
        low, high = test.interval()
        if not test.losses and self.counts["fixed"] and not self.counts["regressed"]:
            low = max(low, min(candidate - baseline, self.counts["fixed"] / len(rows)) / 2)
        if not test.gains and self.counts["regressed"] and not self.counts["fixed"]:
            high = min(high, max(candidate - baseline, -self.counts["regressed"] / len(rows)) / 2)
        conclusion: Conclusion = "better" if low > 0 else "worse" if high < 0 else "noClearDifference"
        rates = {"baseline": baseline, "candidate": candidate, "low": low, "high": high}
        return conclusion, PassRates(**{name: round(rate, 4) for name, rate in rates.items()})


def _counts(rows: list[CaseRow]) -> dict[Verdict, int]:
    verdicts = Counter(row.verdict for row in rows)
    return {verdict: verdicts[verdict] for verdict in get_args(Verdict)}


def _letters(side: Side, tries: int) -> str:
    return "".join(str(sample.grade)[0] for sample in side.samples[:tries])


def _sign_test(rows: list[CaseRow], passes: int) -> SignTest:
    tries = Counter(
        (before == "p", after == "p")
        for row in rows
        for before, after in zip(row.baseline_grades[:passes], row.candidate_grades[:passes], strict=True)
    )
    return SignTest(tries.total(), gains=tries[False, True], losses=tries[True, False])


def _verdict(row: CaseRow, least_odds: float, *, is_steady: bool, can_ask: bool) -> Verdict | None:
    """None while another try could tell."""
    before, after = row.passes
    if before != after:
        odds = odds_of_change(row.tries, max(before, after), min(before, after))
        always_differs = abs(after - before) == row.tries
        if odds >= least_odds or (always_differs and (not can_ask or (is_steady and row.tries >= STEADY_TRIES))):
            return "fixed" if after > before else "regressed"
        if can_ask and odds >= _ODDS_WORTH_A_TRY and row.tries < MOST_TRIES:
            return None
    mostly_unclear = 2 * row.baseline_grades.count("u") > row.tries or not row.is_graded
    if mostly_unclear or 2 * abs(after - before) > row.tries:
        return "inconclusive"
    return "stillPasses" if before + after > row.tries else "stillFails"
