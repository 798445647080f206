"""The improving loop with no backend."""

from collections.abc import Callable, Collection
from functools import partial

from pydantic import Field

from stet.core.analysis.revision import Revision
from stet.core.errors import StetError
from stet.core.improving.attempts import Trial, try_case
from stet.core.improving.plan import Plan
from stet.core.improving.presenting import (
    Progress,
    attempt_to_present,
    hold_if_harmful,
    is_worth_a_check,
    present,
    progress_of,
)
from stet.core.improving.revising import revision_of
from stet.core.improving.search import Propose, Search
from stet.core.profile.edits.models import RecommendationSet
from stet.core.profile.edits.sets import EditSet
from stet.core.profile.texts import Texts
from stet.core.runs.comparison import text_key
from stet.core.runs.report import Report
from stet.core.runs.scoreboard import CaseRow
from stet.core.runs.selection import Selection
from stet.library.checking import Answerer, Check
from stet.library.comments import Comment
from stet.library.rounds import Round
from stet.library.threads import parallel_map


class Improvement(Progress, RecommendationSet):
    """The best attempt's set, which `apply` takes like any other, with the evidence for it."""

    run: Report | None = Field(None, description="The final check. Null if no attempt was worth one.")

    @property
    def check_calls(self) -> int:
        """Calls to the agent in the final check."""
        return self.run.agent_calls if self.run else 0


class Loop:
    """It refuses at once what no case could be run with. `round_without` makes the round that lacks some comments."""

    def __init__(
        self,
        texts: Texts,
        selection: Selection[Comment],
        answerer: Answerer,
        round_without: Callable[[Collection[str]], Round],
        budget: int | None,
        samples: int,
    ) -> None:
        self._selection, self._answerer = selection, answerer
        self._comments = {comment.id: comment for comment, _ in selection.cases}
        self._cases = {comment.id: comment.case(source).under(texts) for comment, source in selection.cases}
        answerer.require_able([*self._cases.values()], texts)
        plan = Plan.of([*map(CaseRow.of, self._cases.values())], budget, text_key(texts), samples)
        self.search, self.round = Search(plan=plan), round_without(plan.unseen_ids)
        self._sets: list[EditSet] = []
        self._texts = [texts]
        """By each attempt's number."""

    @property
    def best_set(self) -> EditSet | None:
        """So far."""
        return self._sets[attempt_to_present(self.search) - 1] if self._sets else None

    def run(self, jobs: int, on_progress: Callable[[Progress], None]) -> tuple[Progress, Report | None]:
        try:
            with parallel_map(jobs) as each:
                on_progress(progress_of(self.search))
                while step := self.search.next_step():
                    if isinstance(step, Propose):
                        self._propose()
                    else:
                        for (number, _), trial in zip(step.pairs, each(self._try, step.pairs), strict=True):
                            self.search.note(number, trial)
                    on_progress(progress_of(self.search))
        except BaseException:
            if best := self.best_set:
                hold_if_harmful(self.search, best)
            raise
        number = attempt_to_present(self.search)
        report = self._check(number, jobs) if is_worth_a_check(self.search) else None
        return present(self.search, self._sets[number - 1], report, report.cases if report else ()), report

    def _propose(self) -> None:
        try:
            edit_set = self.round.propose(self._revision())
        except StetError as error:
            if not self._sets:
                raise
            self.search.give_up(error.message)  # The attempts so far have been paid for.
        else:
            self._sets.append(edit_set)
            self._texts.append(self.search.add(self.round.profile, edit_set))

    def _revision(self) -> Revision:
        now = self.round.profile.clock()
        return revision_of(
            self.search,
            lambda number: self._sets[number - 1],
            lambda ids: {key: (self._comments[key].feedback(now), self._cases[key].expect) for key in ids},
        )

    def _try(self, pair: tuple[int, str]) -> Trial:
        case = self._cases[pair[1]]
        return try_case(case, partial(self._answerer.answer, self._texts[pair[0]], case), self._answerer.judge)

    def _check(self, number: int, jobs: int) -> Report:
        named = {key for edit in self._sets[number - 1].pending() for key in edit.related_comment_ids}
        rows = self.search.cases_to_check(named)
        left_out = self._selection.left_out + len(self._cases) - len(rows)
        cases = [(self._comments[row.comment_id], row.source) for row in rows]
        selection = Selection(cases, left_out, self._selection.skipped)
        sides, samples = (self._texts[0], self._texts[number]), self.search.plan.samples
        check = Check(*sides, selection, self._answerer, samples, rows=rows, budget=self.search.calls_for_the_check)
        list(check.steps(jobs))
        return check.report()
