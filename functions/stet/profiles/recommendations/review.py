"""Reading sets, choosing which of their edits will apply, and closing the comments that needed none."""

from typing import Literal

from stet.core.profile.edits.models import RecommendationSet
from stet.core.profile.edits.outcomes import NEEDS_NO_EDIT
from stet.platform.context import Caller, Context
from stet.platform.paging import read_page
from stet.platform.transactions import Transaction, transact
from stet.profiles import store
from stet.profiles.comments.store import comment_path
from stet.profiles.recommendations.models import (
    ClosedComments,
    GetSet,
    ListSets,
    RecommendationChange,
    RecommendationSets,
    SetChange,
)
from stet.profiles.recommendations.tested_agent import under_todays_agent
from stet.profiles.store import ProfileRoot
from stet.profiles.versions.write import write_dismissals
from stet.projects.access import authorize, read_authorized
from stet.projects.store import profile_path, project_path

_SETS_IN_A_PAGE = 20


def list_sets(ctx: Context, caller: Caller, request: ListSets) -> RecommendationSets:
    """Editors. The sets, newest first."""
    access, (stored,) = read_authorized(ctx, caller, request.project_id, "editor", profile_path(request.project_id))
    root = ProfileRoot.of(stored)
    page = request.model_copy(update={"limit": min(request.limit, _SETS_IN_A_PAGE)})
    found, token = read_page(ctx.db, store.sets_of(request.project_id, request.purpose), page)
    sets = [store.set_view(store.read_set(each, root), root) for each in found]
    sets = [under_todays_agent(each, access.project.config, root.profile.texts, ctx.settings) for each in sets]
    return RecommendationSets(sets=sets, next_page_token=token)


def get_set(ctx: Context, caller: Caller, request: GetSet) -> RecommendationSet:
    """Editors. One set."""
    paths = profile_path(request.project_id), store.set_path(request.project_id, request.set_id)
    access, (profile, stored) = read_authorized(ctx, caller, request.project_id, "editor", *paths)
    root = ProfileRoot.of(profile)
    found = store.set_view(store.read_set(stored, root), root)
    return under_todays_agent(found, access.project.config, root.profile.texts, ctx.settings)


def dismiss(ctx: Context, caller: Caller, request: RecommendationChange) -> RecommendationSet:
    """Editors. Leaves an edit out. The same edit is held if it is proposed again."""
    return _mark(ctx, caller, request, "dismissed")


def include(ctx: Context, caller: Caller, request: RecommendationChange) -> RecommendationSet:
    """Editors. Makes a held or dismissed edit pending."""
    return _mark(ctx, caller, request, "pending")


def close_comments(ctx: Context, caller: Caller, request: SetChange) -> ClosedComments:
    """Editors. Closes the open comments whose outcome is `alreadyCovered`, `noEditNeeded` or `notPromptProblem`."""
    project, set_path = project_path(request.project_id), store.set_path(request.project_id, request.set_id)

    def decide(transaction: Transaction) -> ClosedComments:
        authorize(transaction.get(project), caller, "editor")
        edit_set = store.read_set(transaction.get(set_path), ProfileRoot.of(transaction.root))
        ids = [each.comment_id for each in edit_set.outcomes if each.outcome in NEEDS_NO_EDIT]
        found = transaction.get_all([comment_path(request.project_id, each) for each in ids])
        closed = [stored.id for stored in found if stored.data.get("status") == "closed"]
        if transaction.receipt is None:
            transaction.acknowledge()
            for stored in found:
                if stored.data.get("status") == "open":
                    transaction.update(stored.path, {"status": "closed"})
                    closed.append(stored.id)
        return ClosedComments(comment_ids=[each for each in ids if each in closed])

    return transact(ctx, profile_path(request.project_id), decide, read=[project, set_path], key=ctx.request_key)


def _mark(
    ctx: Context, caller: Caller, request: RecommendationChange, status: Literal["pending", "dismissed"]
) -> RecommendationSet:
    project, set_path = project_path(request.project_id), store.set_path(request.project_id, request.set_id)

    def decide(transaction: Transaction) -> RecommendationSet:
        access = authorize(transaction.get(project), caller, "editor")
        root = ProfileRoot.of(transaction.root)
        edit_set = store.read_set(transaction.get(set_path), root)
        edit = edit_set.edit(request.recommendation_id)
        if transaction.receipt is not None:
            return store.set_view(edit_set, root)
        if edit.status == status:
            transaction.acknowledge()
            return store.set_view(edit_set, root)
        profile = root.load(ctx, access, transaction.now)
        (profile.dismiss if status == "dismissed" else profile.include)(edit_set, edit.id)
        transaction.set(set_path, store.set_fields(edit_set, root))
        write_dismissals(transaction, profile.dismissals)
        return store.set_view(edit_set, root)

    return transact(ctx, profile_path(request.project_id), decide, read=[project, set_path], key=ctx.request_key)
