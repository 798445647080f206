"""Trying an attempt on a case, with Stet's model as the agent or with replies from the user's own program."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from stet.core.errors import StetError, invalid, not_found
from stet.core.improving.attempts import Trial, try_case
from stet.core.runs.agent_call import AgentCall
from stet.core.runs.case import Case
from stet.core.runs.failures import AgentFailedError
from stet.core.runs.judging import Grading
from stet.core.runs.models import AgentReply
from stet.core.runs.replies import read_reply
from stet.core.schema import utf8_size
from stet.llm import calls
from stet.platform.context import Caller, Context
from stet.platform.jobs.in_request import work_in_request
from stet.platform.jobs.meter import JobMeter, PausedError
from stet.platform.jobs.progress import queue_or_stop
from stet.platform.transactions import Transaction
from stet.projects.access import read_authorized
from stet.projects.membership import InProject
from stet.runs.improving import store
from stet.runs.improving.models import AnswerTrial, Improvement, ImprovementView, TrialCall, TrialCalls, WaitingTrial
from stet.runs.prompts import Prompts
from stet.runs.store import read_case

_MOST_LISTED = 32
_PAGE_BYTES = 5_000_000


class Answered(NamedTuple):
    waiting: WaitingTrial
    trial: Trial | None
    """None if the agent replied, and then no call could be made to the judge."""


def prompts_of(ctx: Context, project_id: str, attempt: int) -> Prompts:
    (stored,) = ctx.db.get(store.attempt_paths(project_id, attempt)[1])
    if not stored.exists:
        raise not_found("improvement under way")
    return Prompts.model_validate(stored.data)


def answered(meter: JobMeter, project_id: str, waiting: WaitingTrial, answer: Callable[[Case], AgentReply]) -> Answered:
    case = read_case(meter.ctx, project_id, waiting.comment_id)
    if case is None:
        return Answered(
            waiting, Trial(comment_id=waiting.comment_id, grade="error", why="A comment was deleted meanwhile.")
        )
    replies: list[AgentReply] = []

    def reply() -> AgentReply:
        replies.append(answer(case))
        return replies[0]

    try:
        return Answered(waiting, try_case(case, reply, partial(calls.ask, meter, shape=Grading)))
    except PausedError:
        if not replies:
            raise
        return Answered(waiting, None)


def note_trials(transaction: Transaction, job: Improvement, results: list[Answered]) -> None:
    """A reply that is no longer waited for is passed over, so each counts once."""
    if job.status == "running":
        search = store.search_in(transaction.get(store.search_path(job.project_id)))
        for waiting, trial in results:
            if trial is None:
                search.calls += 1  # The case is asked again, so the budget pays for it twice.
            elif waiting in job.waiting:
                job.waiting.remove(waiting)
                search.note(waiting.attempt, trial)
        job.waiting = job.waiting[: search.calls_left]
        store.save_search(transaction, job, search)


def list_trials(ctx: Context, caller: Caller, request: InProject) -> TrialCalls:
    """Editors. For an improvement whose `runner` is `external`: what the agent must answer now."""
    job, trials, size = _external(ctx, caller, request.project_id), list[TrialCall](), 0
    some = job.waiting[:_MOST_LISTED] if job.status == "running" else []
    prompts = {number: prompts_of(ctx, job.project_id, number) for number in {each.attempt for each in some}}
    for waiting in some:
        trials.append(TrialCall(**dict(waiting), call=_call(ctx, job, waiting, prompts[waiting.attempt])))
        if (size := size + utf8_size(trials[-1].model_dump_json())) > _PAGE_BYTES:
            break
    return TrialCalls(trials=trials)


def answer_trial(ctx: Context, caller: Caller, request: AnswerTrial) -> ImprovementView:
    """Editors. Gives the agent's reply to one waiting trial, and leaves any other as it is. Send a `requestId`, or a
    repeat could count the same reply twice.
    """
    job = _external(ctx, caller, request.project_id)
    waiting = WaitingTrial(attempt=request.attempt, comment_id=request.comment_id)
    reply = None if request.error else read_reply(request.reply, "reply")
    if waiting not in job.waiting and job.status == "running":
        return job.view()

    def given(_: Case) -> AgentReply:
        if reply is None:
            raise AgentFailedError(request.error)
        return reply

    def save(transaction: Transaction, job: Improvement, result: Answered) -> None:
        job.queued_at = transaction.now
        note_trials(transaction, job, [result])

    grade = partial(answered, project_id=job.project_id, waiting=waiting, answer=given)
    job = work_in_request(ctx, job, 1, grade, save, read=[store.search_path(job.project_id)])
    if job.status == "running" and job.needs_tasks:
        queue_or_stop(ctx, job)
    return job.view()


def _external(ctx: Context, caller: Caller, project_id: str) -> Improvement:
    _, (stored,) = read_authorized(ctx, caller, project_id, "editor", store.improvement_path(project_id))
    if (job := Improvement.of(stored)).runner != "external":
        raise invalid("projectId", "has an improvement that Stet answers itself. Start one with runner: external")
    return job


def _call(ctx: Context, job: Improvement, waiting: WaitingTrial, prompts: Prompts) -> AgentCall | None:
    case = read_case(ctx, job.project_id, waiting.comment_id)
    try:
        texts = prompts.candidate if waiting.attempt else prompts.baseline
        return AgentCall.of(case.under(prompts.baseline), texts) if case else None
    except StetError:
        return None
