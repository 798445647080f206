"""The user's own program as the agent: a case goes in on stdin as JSON, and the reply comes out on stdout."""

import json
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice

from stet.core.ids import random_id
from stet.core.runs.failures import AgentFailedError
from stet.core.runs.models import SIDES, AgentReply
from stet.runs.improving.models import TrialCall, TrialCalls
from stet.runs.models import RunCase, RunCases, RunDetails, RunSide
from stet_cli.api.answers import to_json
from stet_cli.errors import ApiError
from stet_cli.output import Json
from stet_cli.projects.choosing import Project
from stet_cli.runs.copies import Copies
from stet_cli.runs.printed import reply_in

_CASES_IN_HAND = 50


@dataclass(frozen=True)
class Program:
    command: str
    jobs: int
    timeout_seconds: float

    def answer_all(self, project: Project, run_id: str) -> Generator[None, None, None]:
        """Answers until no case wants more, and yields as each first gets a verdict. It leaves no copy running."""
        finished: set[str] = set()

        def answer(copies: Copies, case: RunCase) -> RunCase:
            path = project.path("runs", run_id, "cases", case.comment_id)
            body = _answer(copies, case) | {"requestId": random_id()}
            return project.client.put(path, body, returns=RunCases).cases[0]

        with self._at_work() as (copies, pool):
            while project.get("runs", run_id, returns=RunDetails).status == "running":
                waiting = project.items("runs", run_id, "cases", key="cases", waiting="true", returns=RunCase)
                while some := list(islice(waiting, _CASES_IN_HAND)):
                    for case in pool.map(partial(answer, copies), some):
                        if case.verdict and case.comment_id not in finished:
                            finished.add(case.comment_id)
                            yield

    def answer_trials(self, project: Project) -> None:
        """Those that an improvement is waiting for now."""

        def answer(copies: Copies, trial: TrialCall) -> None:
            body: Json = {"attempt": trial.attempt, "commentId": trial.comment_id, "requestId": random_id()}
            try:
                if trial.call is None:
                    raise AgentFailedError("The case has no conversation any more.")
                body["reply"] = _message_from(copies, to_json(trial.call))
            except AgentFailedError as error:
                body["error"] = str(error)
            project.client.post(project.path("improvement", "trials"), body)

        with self._at_work() as (copies, pool):
            list(pool.map(partial(answer, copies), project.get("improvement", "trials", returns=TrialCalls).trials))

    @contextmanager
    def _at_work(self) -> Iterator[tuple[Copies, ThreadPoolExecutor]]:
        """It ends quietly if the job has been stopped."""
        copies, pool = Copies(self.command, self.timeout_seconds), ThreadPoolExecutor(self.jobs)
        try:
            yield copies, pool
        except ApiError as error:
            if error.reason != "stopped":
                raise
        finally:
            copies.stop()
            pool.shutdown(cancel_futures=True)


@contextmanager
def running_agent(command: str | None, timeout_seconds: float) -> Iterator[Callable[[Json], AgentReply] | None]:
    """The program as the library takes an agent, or None if there is no command. It leaves no copy running."""
    copies = Copies(command or "", timeout_seconds)
    try:
        yield None if command is None else partial(_reply_from, copies)
    finally:
        copies.stop()


def _reply_from(copies: Copies, given: Json) -> AgentReply:
    return reply_in(copies.output_for(json.dumps(given)))


def _message_from(copies: Copies, given: Json) -> Json:
    """The same reply, as an assistant's message."""
    said = _reply_from(copies, given)
    calls = [{"id": "call", "type": "function", "function": each.model_dump()} for each in said.tool_calls]
    return {"content": said.content, "tool_calls": calls}


def _answer(copies: Copies, case: RunCase) -> Json:
    if case.messages is None:
        return {"error": case.why or "The case has no conversation any more."}

    def reply(side: RunSide) -> Json:
        given = {"prompt": side.prompt, "tools": side.tools, "texts": side.texts}
        return _message_from(copies, given | {"messages": case.messages, "variables": case.variables})

    try:
        return {name: [reply(getattr(case, name)) for _ in range(case.replies_wanted)] for name in SIDES}
    except AgentFailedError as error:
        return {"error": str(error)}
