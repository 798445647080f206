"""Editing a profile by hand."""

from stet.core.errors import StetError
from stet.core.profile.merging import merged
from stet.core.profile.texts import with_changes
from stet.platform.context import Caller, Context
from stet.platform.transactions import Transaction, transact
from stet.profiles import store
from stet.profiles.models import require_verbatim
from stet.profiles.pushed_state import pushed_memory
from stet.profiles.store import ProfileRoot, StoredVersion
from stet.profiles.versions.models import EditProfile
from stet.profiles.versions.write import NextVersion, profile_at, require_version, write_dismissals
from stet.profiles.view import ProfileView
from stet.projects.access import authorize
from stet.projects.store import profile_path, project_path


def edit_profile(ctx: Context, caller: Caller, request: EditProfile) -> ProfileView:
    """Editors. Replaces, adds or removes the texts that are named, as a version. The same text writes none."""
    project = project_path(request.project_id)

    def decide(transaction: Transaction) -> ProfileView:
        access = authorize(transaction.get(project), caller, "editor")
        root = ProfileRoot.of(transaction.root)
        if receipt := transaction.receipt:
            then = profile_at(transaction, root, receipt["version"])
            return ProfileView(profile=then, current_version=receipt["version"], profile_source="manual")
        require_verbatim(root.profile.layout, request.state)
        require_version(root, request.expected_version)
        changes, version = _with_changes_since(transaction, root, request), root.current_version + 1
        texts = with_changes(root.profile.texts, changes)
        remembered, dismissals = pushed_memory(transaction, request.state, texts, root.project_id, version)
        dismissals = root.dismissals.joined(dismissals) if request.state else root.dismissals
        if texts == root.profile.texts:
            transaction.remember(version=root.current_version)
            transaction.acknowledge()
            if dismissals != root.dismissals:
                write_dismissals(transaction, dismissals)
            return root.view()
        change = NextVersion.of(transaction, access, root)
        change.profile.dismissals = dismissals
        change.profile.save(changes, remembered)
        written = change.write(change.texts("manual"), "manual", "manual", note=request.note)
        pushed = version if request.is_push else root.pushed_version
        transaction.update(transaction.root.path, {"pushedVersion": pushed})
        return ProfileView(
            profile=written.profile, current_version=version, profile_source="manual", pushed_version=pushed
        )

    return transact(ctx, profile_path(request.project_id), decide, read=[project], key=ctx.request_key)


def _with_changes_since(transaction: Transaction, root: ProfileRoot, request: EditProfile) -> dict[str, str | None]:
    current, base_version = root.profile.texts, request.base_version
    if base_version in (None, root.current_version) or request.sections.items() <= current.items():
        return request.sections
    base = transaction.get(store.version_path(root.project_id, base_version or 0))
    if not base.exists:
        message = f"Version {base_version} is not kept, so your text cannot be merged. Start from the current one."
        raise StetError("stale", message, currentVersion=root.current_version)
    return merged(StoredVersion.of(base).profile.texts, request.sections, current, request.prefer, root.current_version)
