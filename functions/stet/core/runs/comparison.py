"""A whole run in memory, for a shell that has no database. It does no I/O: the shell gives the agent and the judge."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from stet.core.errors import StetError
from stet.core.ids import derived_id
from stet.core.runs.case import Case
from stet.core.runs.failures import AgentFailedError
from stet.core.runs.graders import AskJudge
from stet.core.runs.models import AgentReply, CaseReplies, SideName
from stet.core.runs.recent_replies import RecentReplies
from stet.core.runs.sampling import Sampler
from stet.core.runs.scoreboard import CaseRow, Scoreboard

Agent = Callable[[Mapping[str, str], Case], AgentReply]
"""The reply to a case under these texts. A `StetError` or an `AgentFailedError` fails that case alone."""
Map = Callable[[Callable[[CaseRow], None], Sequence[CaseRow]], Iterable[None]]

_FAILS_EVERY_CASE = "modelAuth", "modelQuota", "modelNotConfigured"


def text_key(texts: Mapping[str, str]) -> str:
    """Proof belongs to the texts, so a set's run also holds for the version that applying the whole set makes."""
    return derived_id(next(iter(texts), ""), *(each for name in sorted(texts) for each in (name, texts[name])))


@dataclass
class Comparison:
    """`board` and `replies` are all of its state. Store them, and give them back to go on later."""

    baseline: Mapping[str, str]
    candidate: Mapping[str, str]
    cases: Mapping[str, Case]
    board: Scoreboard
    replies: dict[str, CaseReplies]
    recent: dict[str, RecentReplies] = field(default_factory=dict)
    """By case. Comparisons that share this, and an agent, do not pay twice for the first replies to the same texts."""

    @classmethod
    def of(
        cls,
        baseline: Mapping[str, str],
        candidate: Mapping[str, str],
        cases: Sequence[Case],
        samples: int = 1,
        *,
        rows: Sequence[CaseRow] | None = None,
        budget: int | None = None,
    ) -> "Comparison":
        """`rows` say more of the cases than they do themselves, such as which ones asked for an edit."""
        board = Scoreboard(
            samples=samples,
            budget=budget,
            is_comparison=text_key(baseline) != text_key(candidate),
            results=[*(rows or map(CaseRow.of, cases))],
        )
        board.decide()
        replies = {case.id: CaseReplies(comment_id=case.id) for case in cases}
        return cls(baseline, candidate, {case.id: case.under(baseline) for case in cases}, board, replies)

    def rounds(self, agent: Agent, ask_judge: AskJudge, each: Map = map) -> Iterator[None]:
        """Works until no case is in doubt, and yields after each piece of work. `each` may be a thread pool's `map`.

        In a round one side goes after the other, so that a server can keep its prompt cached. If it is interrupted,
        the board still has all that was graded.
        """
        while waiting := self.board.waiting:
            try:
                yield from each(partial(self._fill, agent, ask_judge, "baseline"), waiting)
                yield from each(partial(self._fill, agent, ask_judge, "candidate"), waiting)
            finally:
                for row in waiting:
                    self.board.note(self.replies[row.comment_id])
                self.board.decide()

    def _fill(self, agent: Agent, ask_judge: AskJudge, side: SideName, row: CaseRow) -> None:
        case, replies, texts = self.cases[row.comment_id], self.replies[row.comment_id], getattr(self, side)
        sampler = Sampler(
            case, replies, ask_judge, self.recent.setdefault(case.id, RecentReplies()), self.board.samples
        )
        if not replies.error:
            with failing_alone(replies):
                sampler.fill(side, row.tries + row.replies_wanted, lambda: agent(texts, case), text_key(texts))


@contextmanager
def failing_alone(replies: CaseReplies) -> Iterator[None]:
    """Notes a failure as that one case's error, unless it would fail every other case too."""
    try:
        yield
    except AgentFailedError as error:
        replies.fail("runnerFailed", str(error))
    except StetError as error:
        if error.reason in _FAILS_EVERY_CASE:
            raise
        replies.fail(error.reason, error.message)
