"""Reading a run's cases, and one case's results across runs."""

from collections.abc import Iterator, Sequence

from stet.core.errors import StetError
from stet.core.runs.agent_call import AgentCall
from stet.core.runs.models import CaseResult
from stet.core.runs.scoreboard import CaseRow
from stet.core.schema import utf8_size
from stet.platform.context import Caller, Context
from stet.platform.database import Stored
from stet.platform.paging import read_page
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import comment_path, conversation_in, conversation_path, result_path, with_diagnoses
from stet.profiles.proof import run_path
from stet.projects.access import read_authorized
from stet.runs import store
from stet.runs.models import CaseResults, ListCaseResults, ListRunCases, Run, RunCase, RunCases
from stet.runs.prompts import Prompts

_MOST_CASES = 50
_MOST_RESULTS = 20
_PAGE_BYTES = 5_000_000


def list_run_cases(ctx: Context, caller: Caller, request: ListRunCases) -> RunCases:
    """Editors. Each case with both prompts' replies. For an external runner, a waiting one has what to answer."""
    path = run_path(request.project_id, request.run_id)
    _, (root,) = read_authorized(ctx, caller, request.project_id, "editor", path)
    run, first = Run.of(root), int(request.page_token or 0)
    rows = [row for row in run.results[first:] if request.verdict in (None, row.verdict)]
    rows = [row for row in rows if row.replies_wanted or not request.waiting]
    cases, size = [], 0
    for case in read_cases(ctx, run, rows[: min(request.limit, _MOST_CASES)]):
        cases.append(case)
        size += utf8_size(case.model_dump_json())
        if size > _PAGE_BYTES:
            break
    token = str(run.results.index(rows[len(cases)])) if len(cases) < len(rows) else None
    return RunCases(cases=cases, next_page_token=token)


def list_case_results(ctx: Context, caller: Caller, request: ListCaseResults) -> CaseResults:
    """Editors. How one case did in each run that had it, newest first."""
    path = comment_path(request.project_id, request.comment_id)
    access, (comment,) = read_authorized(ctx, caller, request.project_id, "editor", path)
    access.require_visible(comment, "comment")
    page = request.model_copy(update={"limit": min(request.limit, _MOST_RESULTS)})
    found, token = read_page(ctx.db, store.results_of(path), page)
    results = [CaseResult.model_validate(each.data) for each in found]
    return CaseResults(results=[each for each in results if each.verdict], next_page_token=token)


def read_cases(ctx: Context, run: Run, rows: Sequence[CaseRow]) -> Iterator[RunCase]:
    """In one round trip, and one more for diagnoses."""
    comments = {row.comment_id: comment_path(run.project_id, row.comment_id) for row in rows}
    is_open = run.runner == "external" and run.status == "running"
    results = [result_path(comments[row.comment_id], run.run_id) for row in rows if row.verdict or row.tries]
    inputs = [conversation_path(comments[row.comment_id]) for row in rows if is_open and row.replies_wanted]
    prompts = store.prompts_path(run.project_id, run.run_id)
    paths = [*comments.values(), *results, *inputs, *([prompts] if inputs else [])]
    found = {stored.path: stored for stored in with_diagnoses(ctx.db, ctx.db.get(*paths))}

    for row in rows:
        path = comments[row.comment_id]
        if not found[path].exists:
            yield RunCase(**dict(row), why="The comment has been deleted.")
            continue
        comment = Comment.model_validate(found[path].data)
        result = found[result_path(path, run.run_id)].data if row.verdict or row.tries else {}
        shown = {"comment": comment.wanted, **comment.model_dump(include={"rating", "pinned", "expect"})}
        if comment.exchange:
            shown |= {"question": comment.exchange.user, "commentedReply": comment.exchange.assistant}
        case = RunCase.model_validate(result | row.model_dump() | shown)
        if is_open and row.replies_wanted and found[prompts].exists:
            _add_input(case, comment, found[conversation_path(path)], Prompts.model_validate(found[prompts].data))
        yield case


def _add_input(shown: RunCase, comment: Comment, logged: Stored, prompts: Prompts) -> None:
    if case := store.as_case(comment, conversation_in(logged)):
        for side, texts in (shown.baseline, prompts.baseline), (shown.candidate, prompts.candidate):
            try:
                call = AgentCall.of(case.under(prompts.baseline), texts)
            except StetError as error:
                shown.why = error.message
                return
            side.prompt, side.texts, side.tools = call.prompt, call.texts, call.tools
        shown.messages, shown.tools, shown.variables = call.messages, call.tools, call.variables
