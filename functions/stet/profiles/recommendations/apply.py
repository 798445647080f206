"""Applying a set's pending recommendations, in one transaction."""

from contextlib import suppress

from stet.core.errors import StetError
from stet.platform.allowances import Allowance
from stet.platform.context import Caller, Context
from stet.platform.transactions import Transaction, transact
from stet.profiles import store
from stet.profiles.comments.store import comment_path
from stet.profiles.recommendations.models import Applied, ApplyAll, NewVersion
from stet.profiles.store import ProfileRoot
from stet.profiles.versions.write import NextVersion, profile_at
from stet.projects.access import authorize
from stet.projects.store import profile_path, project_path


def apply_all(ctx: Context, caller: Caller, request: ApplyAll) -> Applied:
    """Editors. Applies the pending edits, or those in `recommendationIds`, whole or not at all, as one version."""
    project, set_path = project_path(request.project_id), store.set_path(request.project_id, request.set_id)
    allowance = Allowance(ctx, caller.uid, "recommendations")

    def decide(transaction: Transaction) -> Applied:
        access = authorize(transaction.get(project), caller, "editor")
        root, now = ProfileRoot.of(transaction.root), transaction.now
        if receipt := transaction.receipt:
            version = NewVersion(number=receipt["version"], created_at=receipt["createdAt"])
            profile, is_kept = profile_at(transaction, root, version.number), root.keeps(version.number - 1)
            return Applied(profile=profile, version=version, applied_count=receipt["count"], rollback_available=is_kept)

        edit_set = store.read_set(transaction.get(set_path), root)
        is_first = not any(edit.applied_at for edit in edit_set.edits)
        pending = edit_set.pending(request.recommendation_ids)
        comment_ids = {each for edit in pending for each in edit.related_comment_ids}
        transaction.get_all([comment_path(request.project_id, each) for each in comment_ids])  # `write` will want them.
        transaction.begin()
        change = NextVersion.of(transaction, access, root)
        change.profile.apply(edit_set, request.recommendation_ids)
        if edit_set.engine == "model" and is_first:
            with suppress(StetError):  # It counts while there is room, and what has been paid for is never refused.
                allowance.take(transaction, calls=0)
        profile = change.texts("recommendation")
        transaction.set(set_path, store.set_fields(edit_set, root))
        written = change.write(
            profile, "recommendation", "feedback", recommendation_set_id=request.set_id, note=request.note
        )
        transaction.remember(count=len(pending))
        version = NewVersion(number=written.version, created_at=now)
        return Applied(
            profile=profile, version=version, applied_count=len(pending), rollback_available=change.can_be_rolled_back
        )

    read = [project, set_path, allowance.path]
    return transact(ctx, profile_path(request.project_id), decide, read=read, key=ctx.request_key)
