"""Undoing one applied recommendation, and keeping everything since."""

from stet.platform.context import Caller, Context
from stet.platform.transactions import Transaction, transact
from stet.profiles import store
from stet.profiles.recommendations.models import NewVersion, ProfileChanged, Undo
from stet.profiles.store import ProfileRoot
from stet.profiles.versions.write import NextVersion, profile_at
from stet.projects.access import authorize
from stet.projects.store import profile_path, project_path


def undo_recommendation(ctx: Context, caller: Caller, request: Undo) -> ProfileChanged:
    """Editors. Reverses one applied edit as a new version. It becomes `dismissed`, and its comments reopen."""
    project, set_path = project_path(request.project_id), store.set_path(request.project_id, request.set_id)

    def decide(transaction: Transaction) -> ProfileChanged:
        access = authorize(transaction.get(project), caller, "editor")
        root, now = ProfileRoot.of(transaction.root), transaction.now
        if receipt := transaction.receipt:
            version = NewVersion(number=receipt["version"], created_at=receipt["createdAt"])
            profile, is_kept = profile_at(transaction, root, version.number), root.keeps(version.number - 1)
            return ProfileChanged(profile=profile, version=version, rollback_available=is_kept)

        edit_set = store.read_set(transaction.get(set_path), root)
        change = NextVersion.of(transaction, access, root)
        change.profile.undo(edit_set, request.recommendation_id)
        profile = change.texts("manual")
        if not request.dry_run:
            transaction.set(set_path, store.set_fields(edit_set, root))
            origin = {"recommendation_set_id": request.set_id, "undone_recommendation_id": request.recommendation_id}
            change.write(profile, "manual", root.profile_source, **origin)
        version = NewVersion(number=change.profile.version, created_at=now)
        return ProfileChanged(profile=profile, version=version, rollback_available=change.can_be_rolled_back)

    return transact(ctx, profile_path(request.project_id), decide, read=[project, set_path], key=ctx.request_key)
