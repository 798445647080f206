"""Taking a case's replies from the user's own program, and grading them."""

from stet.core.conversations.conversation import Json, checked_message
from stet.core.errors import StetError, invalid, not_found, too_large
from stet.core.runs.case import reply_in
from stet.core.runs.models import MAX_REPLY_BYTES, AgentReply
from stet.core.runs.recent_replies import RecentReplies
from stet.core.schema import utf8_size
from stet.platform.context import Caller, Context
from stet.platform.jobs.meter import JobMeter
from stet.platform.jobs.progress import change_job, reserve
from stet.platform.transactions import Transaction
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import comment_path, conversation_in, conversation_path
from stet.profiles.proof import run_path
from stet.projects.access import read_authorized
from stet.runs import store
from stet.runs.answering import CaseInRun
from stet.runs.cases import read_cases
from stet.runs.models import AnswerRunCase, Run, RunCases
from stet.runs.progress import CaseWork, record

_SIDES = "baseline", "candidate"


def answer_run_case(ctx: Context, caller: Caller, request: AnswerRunCase) -> RunCases:
    """Editors. For a run whose `runner` is `external`. A case keeps its first answer, so this is safe to repeat."""
    project_id, run_id, comment_id = request.project_id, request.run_id, request.comment_id
    path = comment_path(project_id, comment_id)
    paths = run_path(project_id, run_id), path, conversation_path(path)
    _, (root, stored, logged) = read_authorized(ctx, caller, project_id, "editor", *paths)
    run = Run.of(root)
    if run.runner != "external":
        raise invalid("runId", "is a run that Stet answers itself. Start one with runner: external")
    if all(row.comment_id != comment_id for row in run.results):
        raise not_found("case in this run")
    replies = {} if request.error else {side: _replies(getattr(request, side), side, run.samples) for side in _SIDES}

    if comment_id in run.unfinished:
        case = store.as_case(Comment.model_validate(stored.data), conversation_in(logged)) if stored.exists else None
        calls = 2 * run.samples if replies and case and not case.expect else 0
        _require_running(reserve(ctx, Run, run.path, calls, draw=True) if calls else run)
        in_run = CaseInRun(JobMeter(ctx, calls), run, comment_id)
        work = CaseWork(comment_id)
        if case is None:
            work.result = in_run.deleted()
        elif request.error:
            work.result = in_run.failed("runnerFailed", request.error)
        else:
            work.result = in_run.compare(case, RecentReplies(), _SIDES, lambda side: replies[side].pop(0))

        cost = in_run.meter.take_cost()

        def finish(transaction: Transaction, run: Run) -> Run:
            run.reservation.calls += calls  # What was drawn goes back, less what was spent.
            run.spend(cost)
            run.note_progress(transaction.now)
            record(transaction, run, [work])
            return run

        run = change_job(ctx, Run, run.path, finish, read=[path])
    return RunCases(cases=list(read_cases(ctx, run, [row for row in run.results if row.comment_id == comment_id])))


def _require_running(run: Run) -> None:
    if run.status != "running":
        raise StetError("stopped", f"This run has stopped. {run.stop_message}", stopReason=run.stop_reason)


def _replies(given: list[str | Json] | str | Json | None, side: str, samples: int) -> list[AgentReply]:
    if given is None:
        raise invalid(side, "is needed, unless there is an error")
    replies = given if isinstance(given, list) else [given]
    if len(replies) != samples:
        raise invalid(side, f"must have one reply for each of the run's {samples} samples, and has {len(replies)}")
    return [_reply(each, side) for each in replies]


def _reply(given: str | Json, side: str) -> AgentReply:
    message = {"content": given} if isinstance(given, str) else given
    if not message.keys() & {"content", "tool_calls", "function_call", "refusal"}:
        raise invalid(side, "must be text, or a message with content or tool_calls")
    try:
        reply = reply_in(checked_message(message | {"role": "assistant"}, side))
        size = utf8_size(reply.model_dump_json())
    except ValueError:
        raise invalid(side, "holds half of a surrogate pair, which is not text") from None
    if size > MAX_REPLY_BYTES:
        raise too_large(side, MAX_REPLY_BYTES)
    return reply
