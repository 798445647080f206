"""Taking a case's replies from the user's own program, and grading them."""

from stet.core.conversations.conversation import Json
from stet.core.errors import StetError, invalid, not_found
from stet.core.runs.models import SIDES, AgentReply
from stet.core.runs.replies import read_reply
from stet.core.runs.sampling import Sampler
from stet.core.runs.scoreboard import MOST_TRIES, CaseRow
from stet.platform.context import Caller, Context
from stet.platform.jobs.meter import JobMeter
from stet.platform.jobs.progress import change_job, reserve
from stet.platform.transactions import Transaction
from stet.profiles.comments.store import comment_path
from stet.profiles.proof import run_path
from stet.projects.access import read_authorized
from stet.runs import store
from stet.runs.answering import add_replies
from stet.runs.cases import read_cases
from stet.runs.models import AnswerRunCase, Run, RunCases
from stet.runs.progress import CaseWork, record

_Replies = list[list[AgentReply]]


def answer_run_case(ctx: Context, caller: Caller, request: AnswerRunCase) -> RunCases:
    """Editors. For a run whose `runner` is `external`. Adds fresh replies to a case that has `repliesWanted`, and
    leaves any other as it is. Send a `requestId`, or a repeat would count the same replies twice.
    """
    _, (root,) = read_authorized(
        ctx, caller, request.project_id, "editor", run_path(request.project_id, request.run_id)
    )
    run = Run.of(root)
    if run.runner != "external":
        raise invalid("runId", "is a run that Stet answers itself. Start one with runner: external")
    if not (row := run.row(request.comment_id)):
        raise not_found("case in this run")
    replies = [] if request.error else _replies(request)
    is_repeat = ctx.request_key is not None and ctx.request_key in root.data.get("commits", "")
    if row.replies_wanted and not is_repeat:
        run = _add(ctx, run, row, request, replies)
    return RunCases(
        cases=list(read_cases(ctx, run, [each for each in run.results if each.comment_id == row.comment_id]))
    )


def _add(ctx: Context, run: Run, row: CaseRow, request: AnswerRunCase, replies: _Replies) -> Run:
    loaded = store.load_case(ctx, run, row.comment_id)
    result, case = loaded.result, loaded.case
    calls = sum(map(len, replies)) if case and not case.expect else 0
    run = reserve(ctx, Run, run.path, calls, draw=True) if calls else run
    if run.status != "running":
        raise StetError("stopped", f"This run has stopped. {run.stop_message}", stopReason=run.stop_reason)

    def fill(sampler: Sampler) -> None:
        if request.error:
            result.fail("runnerFailed", request.error)
        for side, given in zip(SIDES, replies, strict=False):
            sampler.fill(side, min(MOST_TRIES, row.tries + len(given)), iter(given).__next__)

    meter = JobMeter(ctx, calls)
    add_replies(meter, case, result, fill)
    cost = meter.take_cost()

    def finish(transaction: Transaction, run: Run) -> Run:
        run.reservation.calls += calls  # What was drawn goes back, less what was spent.
        run.spend(cost)
        now = run.row(row.comment_id)
        if now and (now.tries, now.verdict == "error") == (row.tries, False):  # Or another answer came first.
            run.note_progress(transaction.now)
            record(transaction, run, [CaseWork(result)])
            transaction.remember(request=ctx.request_key)
        return run

    return change_job(ctx, Run, run.path, finish, read=[comment_path(run.project_id, row.comment_id)])


def _replies(request: AnswerRunCase) -> _Replies:
    baseline, candidate = (_side(getattr(request, side), side) for side in SIDES)
    if len(baseline) != len(candidate):
        raise invalid("candidate", f"must have as many replies as baseline, which has {len(baseline)}")
    return [baseline, candidate]


def _side(given: list[str | Json] | str | Json | None, side: str) -> list[AgentReply]:
    if given is None or given == []:
        raise invalid(side, "is needed, unless there is an error")
    return [read_reply(each, side) for each in (given if isinstance(given, list) else [given])]
