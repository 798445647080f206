"""Starting a run: fix its two prompts and its cases, count the calls, and reserve them."""

from stet.chat.models import SystemRules
from stet.chat.store import SYSTEM_RULES
from stet.core.errors import StetError
from stet.core.profile.edits.applying import previewed
from stet.core.profile.edits.models import Recommendation
from stet.core.profile.texts import Texts
from stet.core.runs.comparison import text_key
from stet.core.runs.models import Tested
from stet.core.runs.sampling import calls_to_start
from stet.core.runs.scoreboard import CaseRow
from stet.llm import calls
from stet.platform.context import Caller, Context
from stet.platform.jobs.progress import queue_or_stop
from stet.platform.jobs.reservation import new_job
from stet.platform.ledger import Ledger, allowance_path, calls_left
from stet.platform.transactions import Transaction, transact
from stet.profiles.comments.store import comment_path
from stet.profiles.labels.store import ProfileCopy
from stet.profiles.proof import config_key, pinned_key, run_path
from stet.profiles.store import ProfileRoot, StoredVersion, read_set, set_path, version_path
from stet.projects.access import authorize, read_authorized
from stet.projects.membership import LATEST
from stet.projects.store import label_path, no_such_label, profile_path, project_path
from stet.runs import store
from stet.runs.models import CaseComment, Run, StartedRun, StartRun
from stet.runs.prompts import Prompts
from stet.runs.selection import related_ids, select

_READ_AT_ONCE = 50


def start_run(ctx: Context, caller: Caller, request: StartRun) -> StartedRun:
    """Editors. Answers each case on a baseline and on a candidate, in the background, and grades the replies."""
    project_id, run_id = request.project_id, ctx.new_id("run")
    paths = [run_path(project_id, run_id), profile_path(project_id), SYSTEM_RULES, allowance_path(caller.uid)]
    access, (earlier, profile, rules, counts) = read_authorized(ctx, caller, project_id, "editor", *paths)
    if earlier.exists:
        return StartedRun.model_validate(dict(Run.of(earlier)))

    root = ProfileRoot.of(profile)
    baseline, old_texts = _kept(ctx, root, LATEST if request.baseline is None else request.baseline)
    candidate, new_texts, edits, shown = _candidate(ctx, root, request)
    admin_rules = SystemRules.model_validate(rules.data).rules
    prompts = Prompts(baseline=old_texts, candidate=new_texts, config=access.project.config, admin_rules=admin_rules)
    selection = select(ctx.db, project_id, edits, shown)
    if not selection.cases:
        advice = "A case is a thumbs-up, or a comment on a reply that an edit names or that was pinned or addressed."
        raise StetError("noComments", f"There is no case to run. {advice}")
    costs = _calls_for_each(ctx, request, prompts, [comment for comment, _ in selection.cases])
    if request.runner == "stet":
        prompts.require_sendable({comment.prompt_name for comment, _ in selection.cases}, ctx.settings)
    if any(costs) or request.runner == "stet":
        calls.require_model(ctx.settings)
    started = StartedRun(
        run_id=None if request.dry_run else run_id,
        baseline=baseline,
        candidate=candidate,
        edit_ids=[edit.id for edit in edits],
        is_comparison=text_key(prompts.baseline) != text_key(prompts.candidate),
        total=len(selection.cases),
        cases_left_out=selection.left_out,
        skipped_comments=selection.skipped,
        planned_calls=sum(costs),
        calls_left=calls_left(ctx, counts),
    )
    if not request.dry_run:
        named = set(related_ids(edits))
        rows = [
            CaseRow(
                comment_id=each.comment_id, source=source, pinned=each.pinned, asked_for_edit=each.comment_id in named
            )
            for each, source in selection.cases
        ]
        pinned_keys = [pinned_key(comment) for comment, _ in selection.cases if comment.pinned]
        run = _store(
            ctx, caller, request, started, prompts, rows, pinned_keys, least_calls=next(filter(None, costs), 0)
        )
        if request.runner == "stet":
            queue_or_stop(ctx, run)
    return started


def _kept(ctx: Context, root: ProfileRoot, name: int | str) -> tuple[Tested, Texts]:
    if name in (LATEST, root.current_version):
        return Tested(version=root.current_version), root.profile.texts
    if isinstance(name, int):
        version = StoredVersion.of(*ctx.db.get(version_path(root.project_id, name)))
        return Tested(version=name), version.profile.texts
    (stored,) = ctx.db.get(label_path(root.project_id, name))
    if not stored.exists:
        raise no_such_label(name)
    copy = ProfileCopy.model_validate(stored.data)
    return Tested(version=copy.version, label=name), copy.profile.texts


def _candidate(
    ctx: Context, root: ProfileRoot, request: StartRun
) -> tuple[Tested, Texts, list[Recommendation], list[str]]:
    """With its pending edits, and the comments that the model read for them."""
    if request.set_id is None:
        return *_kept(ctx, root, request.version or 0), [], []
    (stored,) = ctx.db.get(set_path(root.project_id, request.set_id))
    edit_set = read_set(stored, root)
    pending = edit_set.pending()
    texts = previewed(root.history(ctx.db), edit_set, pending)
    shown = [outcome.comment_id for outcome in edit_set.outcomes]
    return Tested(version=root.current_version, set_id=request.set_id), texts, pending, shown


def _calls_for_each(ctx: Context, request: StartRun, prompts: Prompts, comments: list[CaseComment]) -> list[int]:
    if request.runner == "external":
        return [0 if comment.expect else 2 * request.samples for comment in comments]
    keys, costs = {agent.key for agent in prompts.agents(ctx.settings)}, []
    for start in range(0, len(comments), _READ_AT_ONCE):
        some = comments[start : start + _READ_AT_ONCE]
        paths = [store.recent_path(comment_path(request.project_id, comment.comment_id)) for comment in some]
        for comment, stored in zip(some, ctx.db.get(*paths), strict=True):
            recent = store.read_recent(stored, comment, ctx.settings)
            costs.append(calls_to_start(recent, keys, request.samples, judged=not comment.expect))
    return costs


def _store(
    ctx: Context,
    caller: Caller,
    request: StartRun,
    started: StartedRun,
    prompts: Prompts,
    rows: list[CaseRow],
    pinned_keys: list[str],
    *,
    least_calls: int,
) -> Run:
    """It reserves as much of the plan as today's allowance covers, and refuses if that is not one case."""
    project_id, run_id = request.project_id, str(started.run_id)
    ledger = Ledger.today(ctx, caller.uid)

    def decide(transaction: Transaction) -> Run:
        authorize(transaction.get(project_path(project_id)), caller, "editor")
        if transaction.root.exists:
            return Run.of(transaction.root)
        run = Run(
            **dict(started)
            | new_job(transaction, ledger, "recommendations", started.planned_calls, least_calls=least_calls),
            project_id=project_id,
            runner=request.runner,
            samples=request.samples,
            results=rows,
            baseline_key=text_key(prompts.baseline),
            candidate_key=text_key(prompts.candidate),
            config_key=config_key(prompts.config, ctx.settings),
            pinned_keys=pinned_keys,
        )
        run.decide()
        transaction.set(transaction.root.path, run.model_dump())
        transaction.set(store.prompts_path(project_id, run_id), prompts.model_dump())
        return run

    read = [project_path(project_id), ledger.path, ledger.shard_path]
    return transact(ctx, run_path(project_id, run_id), decide, read=read)
