"""Runs with no backend: the same cases, graders and sampling, in memory."""

from collections.abc import Callable, Collection, Generator, Iterable, Mapping, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from stet.core.conversations.comments import Exchange
from stet.core.errors import StetError
from stet.core.profile.settings_texts import model_choice
from stet.core.runs.agent_call import AgentCall, require_sendable
from stet.core.runs.case import Case
from stet.core.runs.comparison import Comparison
from stet.core.runs.failures import AgentFailedError, AgentUnavailableError
from stet.core.runs.judging import Grading
from stet.core.runs.models import AgentReply, CaseSource
from stet.core.runs.replies import read_reply
from stet.core.runs.report import CaseReport, Report
from stet.core.runs.scoreboard import CaseRow
from stet.core.runs.selection import Selection
from stet.core.structured_output import Message
from stet.library.agent import agent_reply
from stet.library.comments import Comment
from stet.library.threads import parallel_map
from stet.llm import calls
from stet.llm.meter import Unlimited

OwnAgent = Callable[[dict[str, Any]], object]
"""Takes a case as `--command` does, and returns text, or a message or a response in any vendor's format."""


def choose_cases(comments: Sequence[Comment], named: Collection[str]) -> Selection[Comment]:
    """`comments` are oldest first, and `named` are the ids of those that the edits answer."""
    selection: Selection[Comment] = Selection()

    def offer(some: Iterable[Comment], source: CaseSource) -> None:
        for each in some:
            selection.offer(each.id, each if each.is_case else None, source)

    newest = comments[::-1]
    offer((each for each in newest if each.id in named), "set")
    offer((each for each in newest if each.pinned), "pinned")
    problems = {each.problem.problem_id for each in comments if each.problem and each.id in named}
    offer((each for each in newest if each.problem and each.problem.problem_id in problems), "problem")
    offer((each for each in newest if each.rating != "up"), "addressed")
    selection.offer_thumbs_up((each.id, each) for each in newest if each.rating == "up" and each.is_case)
    return selection


@dataclass(frozen=True)
class Answerer:
    """The agent and the judge. With no `agent`, the meter's model answers."""

    meter: Unlimited
    agent: Callable[[AgentCall], AgentReply] | None = None

    def require_able(self, cases: Sequence[Case], *sides: Mapping[str, str]) -> None:
        if not cases:
            raise StetError(
                "noComments", "There is no case to run. A case is a comment with the reply that it is about."
            )
        if not self.meter.settings.model_configured and not (self.agent and all(case.expect for case in cases)):
            raise StetError("modelNotConfigured", _NEEDS_A_MODEL)
        for name in () if self.agent else {case.prompt_name for case in cases}:
            for texts in sides:
                require_sendable(texts, name)

    def answer(self, texts: Mapping[str, str], case: Case) -> AgentReply:
        call = AgentCall.of(case, texts)
        return self.agent(call) if self.agent else agent_reply(self.meter, call, calls.Options(**model_choice(texts)))

    def judge(self, messages: list[Message]) -> Grading:
        return calls.ask(self.meter, messages, shape=Grading)


class Check:
    """One run. It refuses at once what no case could be run with."""

    def __init__(
        self,
        baseline: Mapping[str, str],
        candidate: Mapping[str, str],
        selection: Selection[Comment],
        answerer: Answerer,
        samples: int = 1,
        *,
        rows: Sequence[CaseRow] = (),
        budget: int | None = None,
    ) -> None:
        """An improvement's final check has its own `rows` for the cases, and a `budget`."""
        cases = [comment.case(source) for comment, source in selection.cases]
        answerer.require_able(cases, baseline, candidate)
        rows = rows or [CaseRow.of(case).model_copy(update={"asked_for_edit": case.source == "set"}) for case in cases]
        self.comparison = Comparison.of(baseline, candidate, cases, samples, rows=rows, budget=budget)
        self._selection, self._answerer = selection, answerer
        self._answered: list[str] = []

    def steps(self, jobs: int = 1) -> Generator[None, None, None]:
        """Does the work, `jobs` calls at a time, and yields after each piece of it."""
        with parallel_map(jobs) as each:
            yield from self.comparison.rounds(self._answer, self._answerer.judge, each)

    def report(self) -> Report:
        board, selection = self.comparison.board, self._selection
        cases = []
        for row in board.results:
            case, replies = self.comparison.cases[row.comment_id], self.comparison.replies[row.comment_id].explained()
            exchange = Exchange.at(case.conversation, case.reply_index)
            shown = {"comment": case.comment, "rating": case.rating, "expect": case.expect}
            shown |= {"question": exchange.user, "commented_reply": exchange.assistant}
            cases.append(CaseReport.model_validate(dict(row) | dict(replies) | shown))
        counts = {"cases_left_out": selection.left_out, "skipped_comments": selection.skipped}
        return Report.model_validate(dict(board) | counts | {"cases": cases, "agent_calls": len(self._answered)})

    def _answer(self, texts: Mapping[str, str], case: Case) -> AgentReply:
        self._answered.append(case.id)
        return self._answerer.answer(texts, case)


_NEEDS_A_MODEL = (
    "No model is configured. Set OPENAI_API_KEY, or OPENAI_BASE_URL for an OpenAI-compatible server. "
    "A run needs none only if your own agent gives the replies, and every case has expectations."
)


def own_agent(agent: OwnAgent) -> Callable[[AgentCall], AgentReply]:
    """Whatever the agent raises fails that one case."""

    def reply(call: AgentCall) -> AgentReply:
        try:
            given = agent(call.model_dump())
        except (AgentFailedError, AgentUnavailableError, CancelledError):
            raise
        except Exception as error:
            raise AgentFailedError(f"The agent raised {type(error).__name__}: {error}") from error
        if isinstance(given, AgentReply):
            return given
        if given is None:
            raise AgentFailedError("The agent returned no reply.")
        return read_reply(given.model_dump(mode="json") if isinstance(given, BaseModel) else given, "The agent's reply")

    return reply
