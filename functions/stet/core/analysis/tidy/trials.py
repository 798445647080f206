"""Running cases without some sentences, within a budget of agent calls.

A run asks whether a case has changed, and with a noisy agent its answer is often "not clearly". That is too weak a
reason to take a rule out. So here a case must first show that it still passes, reply after reply. Only one that does
not is compared with the whole text, in an ordinary run, to see whether the sentence is the cause.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from stet.core.profile.edits.tidy_report import Need
from stet.core.profile.texts import Texts
from stet.core.runs.case import Case
from stet.core.runs.comparison import Agent, Comparison, failing_alone, text_key
from stet.core.runs.failures import AgentFailedError
from stet.core.runs.graders import AskJudge
from stet.core.runs.judging import Grading
from stet.core.runs.models import AgentReply, CaseReplies
from stet.core.runs.recent_replies import RecentReplies
from stet.core.runs.sampling import Sampler
from stet.core.runs.scoreboard import CaseRow
from stet.core.structured_output import Message

_STILL_PASSES, _IS_HARMED = 0.9, 0.5
"""The two chances of passing that a case's replies decide between."""
_ODDS_TO_PASS, _ODDS_TO_GIVE_UP = 100, 1 / 20
"""A case that passes half the time reaches the first in fewer than one trial of 100."""
LEAST_TRIES = 8
"""The passes in a row that reach those odds. Each failure takes about three more."""
_MOST_TRIES = 30
SAMPLES = 2

OUT_OF_BUDGET = "The budget of agent calls ran out."


@dataclass(frozen=True)
class Runner:
    """What a shell gives for running cases."""

    agent: Agent
    ask_judge: AskJudge
    each: Callable[[Callable[[Any], None], Sequence[Any]], Iterable[None]] = map
    """It may be a thread pool's `map`."""
    has_time: Callable[[float], bool] = lambda share: True
    """Whether less than this share of the shell's time has gone."""


class Harm(NamedTuple):
    broken: list[Case]
    error: str = ""
    """Why some case could not be run."""


@dataclass
class Trials:
    texts: Texts
    runner: Runner
    most_calls: int
    share_of_time: float = 1
    calls: int = 0
    _gradings: int = 0
    _recent: dict[str, RecentReplies] = field(default_factory=lambda: defaultdict(RecentReplies))
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def obstacle(self) -> str:
        """Why no more calls may be made, if so."""
        if self.calls >= self.most_calls:
            return OUT_OF_BUDGET
        return "" if self.runner.has_time(self.share_of_time) else "The time for testing ran out."

    def need(self, without: Texts, cases: Sequence[Case]) -> tuple[Need, str]:
        """Whether these cases need what `without` lacks, and the reason in a sentence."""
        doubt = ""
        for case, error in self._not_passing(without, cases):
            row, error = (None, error) if error else self._compare_one(without, case)
            if row and row.verdict == "regressed":
                with_it, without_it = row.passes
                return "needed", f"Of {row.tries} replies to a case, {with_it} passed with it and {without_it} without."
            fails_anyway = row and row.verdict == "stillFails" and not row.passes[0]
            doubt = doubt or error or f"A case {'fails with it too' if fails_anyway else 'passes too rarely to tell'}."
        if doubt:
            return "untested", doubt
        return "notNeeded", "Its case passes without it." if len(cases) == 1 else "Its cases pass without it."

    def harm(self, changed: Texts, must_pass: Sequence[Case], others: Sequence[Case] = ()) -> Harm:
        """`others` may have been failing all along, so they only must not get worse."""
        for case, error in self._not_passing(changed, must_pass):
            return Harm([] if error else [case], error)
        if not others:
            return Harm([])
        run = self._compare(changed, others)
        is_worse = run.board.conclusion == "worse"
        lower = [row for row in run.board.results if row.passes[1] < row.passes[0]]
        broken = [row for row in lower if row.verdict in ("regressed", "inconclusive")] or lower * is_worse
        error = next((each.why for each in run.replies.values() if each.error), "")
        return Harm([run.cases[row.comment_id] for row in broken], error)

    def _not_passing(self, texts: Texts, cases: Sequence[Case]) -> Iterator[tuple[Case, str]]:
        """Each case as soon as it fails to show that it passes, with the error if it could not be run."""
        key = text_key(texts)

        def ask_again(sampler: Sampler) -> None:
            with failing_alone(sampler.replies):
                count = len(sampler.replies.candidate.samples) + 1
                sampler.fill("candidate", count, lambda: self._answer(texts, sampler.case), key)

        undecided = [
            Sampler(case, CaseReplies(comment_id=case.id), self._judge, self._recent[case.id], _MOST_TRIES)
            for case in cases
        ]
        while undecided:
            asked = [each for each in undecided if _odds_of_passing(each.replies) < 1] or [*undecided]
            list(self.runner.each(ask_again, asked))
            for sampler in asked:
                replies, odds = sampler.replies, _odds_of_passing(sampler.replies)
                if not replies.error and odds >= _ODDS_TO_PASS:
                    undecided.remove(sampler)
                elif replies.error or odds <= _ODDS_TO_GIVE_UP or len(replies.candidate.samples) == _MOST_TRIES:
                    undecided.remove(sampler)
                    yield sampler.case, replies.why

    def _compare_one(self, changed: Texts, case: Case) -> tuple[CaseRow, str]:
        run = self._compare(changed, [case])
        return run.board.results[0], run.replies[case.id].why

    def _compare(self, changed: Texts, cases: Sequence[Case]) -> Comparison:
        run = Comparison.of(self.texts, changed, cases, SAMPLES)
        run.recent = self._recent
        list(run.rounds(self._answer, self._judge, self.runner.each))
        return run

    def _answer(self, texts: Mapping[str, str], case: Case) -> AgentReply:
        with self._lock:
            if obstacle := self.obstacle:
                raise AgentFailedError(obstacle)
            self.calls += 1
        return self.runner.agent(texts, case)

    def _judge(self, messages: list[Message]) -> Grading:
        """A grading that failed may be asked for again, so these too are counted against the budget."""
        with self._lock:
            if self._gradings >= self.most_calls:
                raise AgentFailedError(OUT_OF_BUDGET)
            self._gradings += 1
        return self.runner.ask_judge(messages)


def _odds_of_passing(replies: CaseReplies) -> float:
    grades = [sample.grade for sample in replies.candidate.samples]
    passes = grades.count("pass")
    return (_STILL_PASSES / _IS_HARMED) ** passes * ((1 - _STILL_PASSES) / (1 - _IS_HARMED)) ** (len(grades) - passes)
