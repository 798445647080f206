"""Generating a set of recommendations, from the model or from the caller's own proposals."""

import re
from collections.abc import Callable, Container
from functools import partial

from stet.core.analysis.overall import needs_overall
from stet.core.analysis.recommend import Ask, analyse
from stet.core.analysis.revision import Revision
from stet.core.profile.edits.models import Proposal, RecommendationSet
from stet.core.profile.edits.recommending import Proposed
from stet.core.profile.edits.sets import EditSet
from stet.core.profile.profile import Profile
from stet.core.schema import ID_PATTERN
from stet.llm import calls
from stet.platform.allowances import Allowance
from stet.platform.context import Caller, Context
from stet.platform.transactions import Transaction, transact
from stet.profiles import store
from stet.profiles.comments.overall import read_overall
from stet.profiles.comments.queue import Batch, batch_again, next_batch
from stet.profiles.comments.store import comment_path
from stet.profiles.recommendations.models import Generate
from stet.profiles.recommendations.tried_attempt import tried_attempt
from stet.profiles.store import ProfileRoot
from stet.projects.access import Access, authorize, read_authorized
from stet.projects.store import profile_path, project_path


def generate(ctx: Context, caller: Caller, request: Generate) -> RecommendationSet:
    """Editors. The model reads the largest open problems, and the open comments that are under none. With
    `proposals` there are the same checks and no model call."""
    set_id = ctx.new_id("set")
    if request.proposals is None:
        return _from_the_model(ctx, caller, request, set_id)

    def make(_: Transaction, profile: Profile, replaced: EditSet | None) -> EditSet:
        known = _problems_of_comments(ctx, request.project_id, request.proposals or [])
        edit_set = profile.propose([each.naming_only(known) for each in request.proposals or []], set_id, replaced)
        edit_set.name_problems(known)
        return edit_set

    return _store_set(ctx, caller, request, set_id, make)


def _from_the_model(ctx: Context, caller: Caller, request: Generate, set_id: str) -> RecommendationSet:
    paths = profile_path(request.project_id), *_set_paths(request, set_id)
    access, (stored, earlier, *to_replace) = read_authorized(ctx, caller, request.project_id, "editor", *paths)
    root = ProfileRoot.of(stored)
    if earlier.exists:
        return store.set_view(store.read_set(earlier, root), root)
    replaced = store.read_set(to_replace[0], root) if to_replace else None
    if replaced:
        replaced.require_newest()
    if replaced and request.run_id:
        batch, revision = _to_revise(ctx, request.project_id, replaced, request.run_id)
    else:
        batch, revision = next_batch(ctx.db, request.project_id, request.session_id), ()
    calls.require_model(ctx.settings)

    with Allowance(ctx, caller.uid, "recommendations", ctx.request_key) as allowance:
        profile = root.load(ctx, access, ctx.now())
        allowance.reserve(profile.preset.most_calls)
        proposed = analyse_batch(ctx, access, profile, batch, partial(calls.ask, allowance), revision)

        def make(transaction: Transaction, profile: Profile, replaced: EditSet | None) -> EditSet:
            edit_set = profile.check(proposed, set_id)
            batch.describe(edit_set)
            if replaced and not replaced.superseded_by:  # A paid answer is kept even if another has come first.
                replaced.supersede(edit_set)
            allowance.record_tokens(transaction)
            batch.send_to_the_back(transaction)
            return edit_set

        return _store_set(ctx, caller, request, set_id, make)


def analyse_batch(
    ctx: Context,
    access: Access,
    profile: Profile,
    batch: Batch,
    ask: Ask,
    revision: Revision,
    unseen_ids: Container[str] = (),
) -> Proposed:
    context = access.project.config.model_dump(include={"system_prompt", "behavior_rules"}, exclude_defaults=True)
    is_needed = needs_overall(batch.feedback, profile.preset)
    overall = read_overall(ctx.db, batch.project_id, unseen_ids) if is_needed else None
    return analyse(ask, profile, batch.feedback, context, overall, revision)


def _to_revise(ctx: Context, project_id: str, tried: EditSet, run_id: str) -> tuple[Batch, Revision]:
    attempt = tried_attempt(ctx.db, project_id, run_id, tried)
    named = [each for edit in attempt.edits for each in edit.related_comment_ids]
    comment_ids = list(dict.fromkeys([*named, *(each.comment_id for each in tried.outcomes)]))
    return batch_again(ctx.db, project_id, comment_ids, tried.remaining_comments), [attempt]


def _store_set(
    ctx: Context,
    caller: Caller,
    request: Generate,
    set_id: str,
    make: Callable[[Transaction, Profile, EditSet | None], EditSet],
) -> RecommendationSet:
    """Edits are checked against the profile as it is now, which may have changed while the model was reading it."""
    project = project_path(request.project_id)
    new_path, *old_paths = _set_paths(request, set_id)

    def decide(transaction: Transaction) -> RecommendationSet:
        access = authorize(transaction.get(project), caller, "editor")
        root = ProfileRoot.of(transaction.root)
        if transaction.get(new_path).exists:
            return store.set_view(store.read_set(transaction.get(new_path), root), root)
        replaced = store.read_set(transaction.get(old_paths[0]), root) if old_paths else None
        edit_set = make(transaction, root.load(ctx, access, transaction.now), replaced)
        changed = {new_path: edit_set}
        if replaced and replaced.superseded_by == set_id:
            changed[old_paths[0]] = replaced
        for path, each in () if request.dry_run else changed.items():
            transaction.set(path, store.set_fields(each, root))
        return edit_set.view()

    return transact(ctx, profile_path(request.project_id), decide, read=[project, new_path, *old_paths])


def _set_paths(request: Generate, set_id: str) -> list[str]:
    """The new set, and the one that it replaces, if any."""
    return [store.set_path(request.project_id, each) for each in (set_id, request.supersedes) if each]


def _problems_of_comments(ctx: Context, project_id: str, proposals: list[Proposal]) -> dict[str, str | None]:
    """For each comment that the proposals name and that exists."""
    named = {each for proposal in proposals for each in proposal.related_comment_ids}
    paths = [comment_path(project_id, each) for each in named if re.fullmatch(ID_PATTERN, each)]
    return {each.id: each.data.get("problemId") for each in ctx.db.get(*paths, fields=["problemId"]) if each.exists}
