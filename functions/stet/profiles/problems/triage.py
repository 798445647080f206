"""Starting, watching and cancelling a project's triage."""

from stet.core.analysis.triage.planning import DEFAULT_LIMIT, LEAST_COMMENTS, Plan, plan_for
from stet.core.errors import StetError
from stet.core.schema import utf8_size
from stet.llm import calls
from stet.platform.context import Caller, Context
from stet.platform.jobs.progress import cancel, catch_up, queue_or_stop
from stet.platform.jobs.reservation import new_job
from stet.platform.ledger import Ledger, allowance_path, calls_left
from stet.platform.transactions import Transaction, transact
from stet.platform.wire import Write
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import unfiled_comments
from stet.profiles.problems.models import StartedTriage, StartTriage, Triage, TriageView
from stet.profiles.problems.store import latest_triage_path
from stet.profiles.problems.waiting import newest_unfiled, newest_unread
from stet.projects.access import read_authorized
from stet.projects.membership import InProject
from stet.projects.models import Project, ProjectChange
from stet.projects.store import profile_path, profile_texts, project_path, triage_request_path


def start_triage(ctx: Context, caller: Caller, request: StartTriage) -> StartedTriage:
    """Editors. Diagnoses the open comments that have no problem yet, and files each under one, in the background.
    While a triage is running, this returns that one.
    """
    project_id = request.project_id
    paths = latest_triage_path(project_id), profile_path(project_id), allowance_path(caller.uid)
    _, (stored, profile, counts) = read_authorized(ctx, caller, project_id, "editor", *paths)
    if stored.exists and (earlier := catch_up(ctx, Triage.of(stored))).status == "running":
        earlier.plan.is_needed |= request.dry_run  # So that a round waits for it.
        return earlier.started()

    comments, left = newest_unfiled(ctx, project_id, request.limit), calls_left(ctx, counts)
    total = ctx.db.totals(unfiled_comments(project_id))["count"] if len(comments) == request.limit else len(comments)
    prompt_bytes = sum(map(utf8_size, profile_texts(profile)))
    plan = plan_for([each.waiting for each in comments], max(0, total - len(comments)), prompt_bytes)
    if request.dry_run or not comments:
        return StartedTriage(**dict(plan), status="planned" if request.dry_run else "done", calls_left=left)
    return _start(ctx, caller.uid, project_id, comments, plan, left).started()


def get_triage(ctx: Context, caller: Caller, request: InProject) -> TriageView:
    """Editors. The progress of the last triage that was started."""
    _, (stored,) = read_authorized(ctx, caller, request.project_id, "editor", latest_triage_path(request.project_id))
    return catch_up(ctx, Triage.of(stored)).view()


def cancel_triage(ctx: Context, caller: Caller, request: ProjectChange) -> TriageView:
    """Editors. Starts no more calls, and keeps what has been found, which the next triage does not pay for again."""
    read_authorized(ctx, caller, request.project_id, "editor")
    return cancel(ctx, Triage, latest_triage_path(request.project_id)).view()


def triage_arrivals(ctx: Context, project_id: str, request_id: str) -> None:
    """For `autoTriage`, on the owner's allowance. A triage that is running takes the new comments before it ends."""
    ctx.db.commit_batch([Write("delete", triage_request_path(project_id, request_id))])
    stored, latest = ctx.db.get(project_path(project_id), latest_triage_path(project_id))
    if not stored.exists or not (project := Project.model_validate(stored.data)).auto_triage:
        return
    if latest.exists and catch_up(ctx, Triage.of(latest)).status == "running":
        return
    left = calls_left(ctx, *ctx.db.get(allowance_path(project.owner_id)))
    if not left or not ctx.settings.model_configured:
        return  # Or each comment that arrives would pay to read all that are waiting.
    if len(comments := newest_unread(ctx, project_id, DEFAULT_LIMIT)) >= LEAST_COMMENTS:
        _start(ctx, project.owner_id, project_id, comments, plan_for([each.waiting for each in comments]), left)


def _start(ctx: Context, uid: str, project_id: str, comments: list[Comment], plan: Plan, left: int) -> Triage:
    calls.require_model(ctx.settings)
    ledger = Ledger.today(ctx, uid)

    def decide(transaction: Transaction) -> tuple[Triage, bool]:
        if transaction.root.exists:
            earlier = Triage.of(transaction.root)
            if earlier.status == "running" or transaction.receipt is not None:
                return earlier, False
            if earlier.has_worker(transaction.now):
                raise StetError("contended", "The last triage is still finishing its calls. Try again in a minute.")
        triage = Triage(
            **new_job(transaction, ledger, None, plan.planned_calls),
            plan=plan,
            calls_left=left,
            project_id=project_id,
            waiting=[each.comment_id for each in comments],
            total=len(comments),
        )
        transaction.set(transaction.root.path, triage.model_dump())
        return triage, True

    path, read = latest_triage_path(project_id), [ledger.path, ledger.shard_path]
    triage, is_new = transact(ctx, path, decide, read=read, key=ctx.request_key)
    if is_new:
        queue_or_stop(ctx, triage)
    return triage
