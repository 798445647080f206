"""Taking a case's replies from the user's own program, and grading them."""

from stet.core.conversations.conversation import Json
from stet.core.errors import invalid, not_found
from stet.core.runs.models import SIDES, AgentReply
from stet.core.runs.replies import read_reply
from stet.core.runs.sampling import Sampler
from stet.core.runs.scoreboard import MOST_TRIES, CaseRow
from stet.platform.context import Caller, Context
from stet.platform.jobs.in_request import work_in_request
from stet.platform.transactions import Transaction, is_repeat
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
    if row.replies_wanted and not is_repeat(ctx, root):
        run = _add(ctx, run, row, request, replies)
    return RunCases(
        cases=list(read_cases(ctx, run, [each for each in run.results if each.comment_id == row.comment_id]))
    )


def _add(ctx: Context, run: Run, row: CaseRow, request: AnswerRunCase, replies: _Replies) -> Run:
    loaded = store.load_case(ctx, run, row.comment_id)
    result, case = loaded.result, loaded.case
    calls = sum(map(len, replies)) if case and not case.expect else 0

    def fill(sampler: Sampler) -> None:
        if request.error:
            result.fail("runnerFailed", request.error)
        for side, given in zip(SIDES, replies, strict=False):
            sampler.fill(side, min(MOST_TRIES, row.tries + len(given)), iter(given).__next__)

    def save(transaction: Transaction, run: Run, _: None) -> None:
        now = run.row(row.comment_id)
        if now and (now.tries, now.verdict == "error") == (row.tries, False):  # Or another answer came first.
            record(transaction, run, [CaseWork(result)])

    read = [comment_path(run.project_id, row.comment_id)]
    return work_in_request(ctx, run, calls, lambda meter: add_replies(meter, case, result, fill), save, read=read)


def _replies(request: AnswerRunCase) -> _Replies:
    baseline, candidate = (_side(getattr(request, side), side) for side in SIDES)
    if len(baseline) != len(candidate):
        raise invalid("candidate", f"must have as many replies as baseline, which has {len(baseline)}")
    return [baseline, candidate]


def _side(given: list[str | Json] | str | Json | None, side: str) -> list[AgentReply]:
    if given is None or given == []:
        raise invalid(side, "is needed, unless there is an error")
    return [read_reply(each, side) for each in (given if isinstance(given, list) else [given])]
