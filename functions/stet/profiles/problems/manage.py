"""Listing, renaming, closing and merging problems."""

from dataclasses import replace

from stet.core.analysis.triage.models import Problem
from stet.platform.context import Caller, Context
from stet.platform.paging import read_page
from stet.platform.transactions import Transaction, transact
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import comments_of
from stet.profiles.problems import store
from stet.profiles.problems.models import ListProblems, Problems, UpdateProblem
from stet.projects.access import authorize, read_authorized
from stet.projects.store import profile_path, project_path

_MOVED_AT_ONCE = 400


def list_problems(ctx: Context, caller: Caller, request: ListProblems) -> Problems:
    """Editors. Largest first. `listComments` with a `problemId` gives one's comments."""
    read_authorized(ctx, caller, request.project_id, "editor")
    query = store.largest(request.project_id, [request.status] if request.status else [])
    found, token = read_page(ctx.db, query, request)
    return Problems(problems=[Problem.model_validate(each.data) for each in found], next_page_token=token)


def update_problem(ctx: Context, caller: Caller, request: UpdateProblem) -> Problem:
    """Editors. Renames, closes or reopens a problem. A merge returns the other one, and can be repeated if it is cut
    short.
    """
    project, path = project_path(request.project_id), store.problem_path(request.project_id, request.problem_id)
    if request.merge_into:
        return _merge(ctx, caller, request, request.merge_into)

    def decide(transaction: Transaction) -> Problem:
        authorize(transaction.get(project), caller, "editor")
        problems = store.ProblemChanges(transaction, request.project_id)
        problem = problems.get(request.problem_id)
        if transaction.receipt is None:
            problem.title = " ".join((request.title or problem.title).split())
            if request.status == "addressed" != problem.status:
                problem.addressed_in_version = transaction.get(profile_path(request.project_id)).data["currentVersion"]
            problem.status = request.status or problem.status
            problems.save()
            transaction.acknowledge()
        return problem

    return transact(ctx, path, decide, read=[project], key=ctx.request_key)


def _merge(ctx: Context, caller: Caller, request: UpdateProblem, target_id: str) -> Problem:
    """A page at a time, each with its counts, so that both problems are right at every step."""
    project_id = request.project_id
    source, target = (store.problem_path(project_id, each) for each in (request.problem_id, target_id))
    page = replace(comments_of(project_id, None, problem_id=request.problem_id), limit=_MOVED_AT_ONCE, fields=[])
    read_authorized(ctx, caller, project_id, "editor")

    def move_some(transaction: Transaction) -> tuple[Problem, bool]:
        problems = store.ProblemChanges(transaction, project_id)
        into = problems.get(target_id)
        if (
            ctx.request_key
            and transaction.find_commit(ctx.request_key) is not None
            and not transaction.get(source).exists
        ):
            return into, True
        merged, found = (
            problems.get(request.problem_id),
            transaction.get_all([each.path for each in ctx.db.query(page)]),
        )
        for stored in (each for each in found if each.data.get("problemId") == merged.problem_id):
            transaction.update(stored.path, problems.move(Comment.model_validate(stored.data), into))
        if len(found) < _MOVED_AT_ONCE:
            merged.count = 0
        problems.save()
        return into, not merged.count

    while True:
        into, is_finished = transact(ctx, target, move_some, read=[source], key=ctx.request_key)
        if is_finished:
            return into
