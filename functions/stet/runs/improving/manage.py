"""Starting, watching and cancelling a project's improvement."""

from stet.chat.models import SystemRules
from stet.chat.store import SYSTEM_RULES
from stet.core.errors import StetError
from stet.core.improving.plan import Plan
from stet.core.improving.presenting import progress_of
from stet.core.improving.search import MOST_ATTEMPTS, Search
from stet.core.profile.edits.sets import EditSet
from stet.core.runs.comparison import text_key
from stet.core.runs.scoreboard import CaseRow
from stet.core.runs.selection import Selection
from stet.llm import calls
from stet.platform.context import Caller, Context
from stet.platform.database import Database
from stet.platform.jobs.progress import cancel, catch_up, queue_or_stop
from stet.platform.jobs.reservation import new_job
from stet.platform.ledger import Ledger, allowance_path, calls_left
from stet.platform.transactions import Transaction, transact
from stet.profiles.comments.queue import next_batch
from stet.profiles.proof import pinned_key, run_path
from stet.profiles.store import ProfileRoot, read_set, set_path
from stet.projects.access import authorize, read_authorized
from stet.projects.membership import InProject
from stet.projects.models import ProjectChange
from stet.projects.store import profile_path, project_path
from stet.runs.improving import store
from stet.runs.improving.models import Improvement, ImprovementView, StartedImprovement, StartImprovement
from stet.runs.models import CaseComment, Run
from stet.runs.prompts import Prompts
from stet.runs.selection import select, select_for_comments


def start_improvement(ctx: Context, caller: Caller, request: StartImprovement) -> StartedImprovement:
    """Editors. Proposes edits, tries them on the cases, revises them and checks the best, in the background and within
    a budget of calls to the agent. It applies nothing. While one is under way, this returns that one.
    """
    project_id, improvement_id = request.project_id, ctx.new_id("improvement")
    path = store.improvement_path(project_id)
    paths = [path, profile_path(project_id), SYSTEM_RULES, allowance_path(caller.uid)]
    access, (earlier, stored, rules, counts) = read_authorized(ctx, caller, project_id, "editor", *paths)
    if earlier.exists and _is_the_answer(job := _caught_up(ctx, Improvement.of(earlier)), improvement_id):
        return job.started(improvement_id)

    root = ProfileRoot.of(stored)
    first = read_set(ctx.db.get(set_path(project_id, request.set_id))[0], root) if request.set_id else None
    selection, comment_ids, remaining = _cases_and_comments(ctx.db, project_id, first)
    rows = [CaseRow(comment_id=each.comment_id, source=source, pinned=each.pinned) for each, source in selection.cases]
    texts = root.profile.texts
    search = Search(plan=Plan.of(rows, request.budget, None if first else text_key(texts), request.samples))
    candidate = search.add(root.load(ctx, access, ctx.now()), first) if first else texts
    admin_rules = SystemRules.model_validate(rules.data).rules
    prompts = Prompts(baseline=texts, candidate=candidate, config=access.project.config, admin_rules=admin_rules)
    if request.runner == "stet":
        prompts.require_sendable({comment.prompt_name for comment, _ in selection.cases}, ctx.settings)
    if request.runner == "stet" or not first:
        calls.require_model(ctx.settings)
    plan = search.plan
    started = StartedImprovement(
        improvement_id=None, budget=plan.budget, plan=plan.statement, calls_left=calls_left(ctx, counts)
    )
    if request.dry_run:
        return started

    is_judged = any(not comment.expect for comment, _ in selection.cases)
    planned_calls = MOST_ATTEMPTS + plan.trying_calls * ((request.runner == "stet") + is_judged)
    ledger = Ledger.today(ctx, caller.uid)

    def decide(transaction: Transaction) -> Improvement:
        authorize(transaction.get(project_path(project_id)), caller, "editor")
        if transaction.root.exists:
            if _is_the_answer(other := Improvement.of(transaction.root), improvement_id):
                return other
            if other.has_worker(transaction.now):
                raise StetError(
                    "contended", "The last improvement is still finishing its calls. Try again in a minute."
                )
        job = Improvement(
            **dict(progress_of(search)) | new_job(transaction, ledger, "recommendations", planned_calls),
            improvement_id=improvement_id,
            project_id=project_id,
            runner=request.runner,
            calls_left=started.calls_left,
            base_version=root.current_version,
            from_set_id=request.set_id,
            comment_ids=[key for key in comment_ids if key not in plan.unseen_ids],
            remaining_comments=remaining + len(plan.unseen_ids.intersection(comment_ids)),
            pinned_keys=[pinned_key(comment) for comment, _ in selection.cases if comment.pinned],
            cases_left_out=selection.left_out,
            skipped_comments=selection.skipped,
        )
        if first:
            store.save_attempt(transaction, job, 1, first, prompts)
        store.save_search(transaction, job, search)
        transaction.set(path, job.model_dump())
        return job

    job = transact(ctx, path, decide, read=[project_path(project_id), ledger.path, ledger.shard_path])
    if job.improvement_id == improvement_id and job.needs_tasks:
        queue_or_stop(ctx, job)
    return job.started(improvement_id)


def get_improvement(ctx: Context, caller: Caller, request: InProject) -> ImprovementView:
    """Editors. The progress of the last improvement that was started, with each attempt's pass rate."""
    path = store.improvement_path(request.project_id)
    _, (stored,) = read_authorized(ctx, caller, request.project_id, "editor", path)
    return _caught_up(ctx, Improvement.of(stored)).view()


def cancel_improvement(ctx: Context, caller: Caller, request: ProjectChange) -> ImprovementView:
    """Editors. Starts no more calls, and keeps the best attempt so far as a set that has not been checked."""
    read_authorized(ctx, caller, request.project_id, "editor")
    job = cancel(ctx, Improvement, store.improvement_path(request.project_id))
    if job.run_id:
        cancel(ctx, Run, run_path(job.project_id, job.run_id))
    return job.view()


def _cases_and_comments(
    db: Database, project_id: str, first: EditSet | None
) -> tuple[Selection[CaseComment], list[str], int]:
    """With the comments for the editing model, and the count of those that do not fit."""
    if first:
        read = [outcome.comment_id for outcome in first.outcomes]
        selection = select(db, project_id, first.pending(), read)
        own = [comment.comment_id for comment, source in selection.cases if source == "set"]
        named = [key for edit in first.pending() for key in edit.related_comment_ids]
        return selection, list(dict.fromkeys([*named, *read, *own])), first.remaining_comments
    batch = next_batch(db, project_id, None)
    return select_for_comments(db, project_id, batch.feedback), [each.id for each in batch.feedback], batch.remaining


def _caught_up(ctx: Context, job: Improvement) -> Improvement:
    """During the final check it is the run that needs a task, and whose end ends this."""
    if job.status == "running" and job.run_id:
        if catch_up(ctx, Run.of(*ctx.db.get(run_path(job.project_id, job.run_id)))).status == "running":
            return job
        job = Improvement.of(*ctx.db.get(job.path))
    return catch_up(ctx, job)


def _is_the_answer(job: Improvement, improvement_id: str) -> bool:
    """To a request to start one: it is under way, or an earlier copy of that request started it."""
    return job.status == "running" or job.improvement_id == improvement_id
