"""Undoing one applied recommendation, and keeping everything since."""

from stet.core.profile.history.undoing import undone
from stet.platform.context import Caller, Context
from stet.platform.transactions import Transaction, transact
from stet.profiles import store
from stet.profiles.recommendations.models import NewVersion, ProfileChanged, Undo
from stet.profiles.store import ProfileRoot
from stet.profiles.versions.write import NextVersion, profile_at, write_dismissals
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
        edit = edit_set.edit(request.recommendation_id)
        change = NextVersion.of(transaction, access, root)
        history = undone(change.history, edit_set, edit, change.stamp)
        profile = root.profile.edited(history.texts, "manual", now)
        if not request.dry_run:
            transaction.set(set_path, store.set_fields(edit_set, root))
            origin = {"recommendation_set_id": request.set_id, "undone_recommendation_id": edit.id}
            change.write(profile, history, "manual", root.profile_source, **origin)
            write_dismissals(transaction, root.dismissals.with_dismissed(edit, now))
        version = NewVersion(number=change.stamp.version, created_at=now)
        return ProfileChanged(profile=profile, version=version, rollback_available=change.can_be_rolled_back)

    return transact(ctx, profile_path(request.project_id), decide, read=[project, set_path], key=ctx.request_key)
