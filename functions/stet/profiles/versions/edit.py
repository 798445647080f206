"""Editing a profile by hand."""

from stet.core.errors import StetError
from stet.core.profile.history.hand_edits import merged, saved, settled
from stet.core.profile.saved_profile import Memory
from stet.core.profile.texts import Texts
from stet.platform.context import Caller, Context
from stet.platform.transactions import Transaction, transact
from stet.profiles import store
from stet.profiles.models import ProfileView, require_sections_of
from stet.profiles.store import ProfileRoot, StoredVersion
from stet.profiles.versions.models import EditProfile
from stet.profiles.versions.write import NextVersion, profile_at, require_version, write_dismissals
from stet.projects.access import authorize
from stet.projects.store import profile_path, project_path


def edit_profile(ctx: Context, caller: Caller, request: EditProfile) -> ProfileView:
    """Editors. Replaces the sections that are named, as a new version. Sending the same text writes none."""
    project = project_path(request.project_id)

    def decide(transaction: Transaction) -> ProfileView:
        access = authorize(transaction.get(project), caller, "editor")
        root = ProfileRoot.of(transaction.root)
        if receipt := transaction.receipt:
            profile = profile_at(transaction, root, receipt["version"])
            return ProfileView(profile=profile, current_version=receipt["version"], profile_source="manual")
        require_sections_of(root.profile.layout, request.sections, request.state)
        require_version(root, request.expected_version)
        texts = _with_changes_since(transaction, root, request)
        text = (root.profile.texts | texts).get("prompt", "")
        memory = Memory.read(request.state, text, caller.uid, transaction.now) if request.state else None
        if texts.items() <= root.profile.texts.items():
            transaction.remember(version=root.current_version)
            transaction.acknowledge()
            view = root.view()
        else:
            change = NextVersion.of(transaction, access, root)
            if memory:
                history = memory.moved_into(change.history, root.project_id, change.stamp)
            else:
                history = saved(change.history, texts, change.stamp)
            profile = root.profile.edited(texts, "manual", transaction.now)
            version = change.write(profile, history, "manual", "manual", note=request.note)
            view = ProfileView(profile=profile, current_version=version.version, profile_source="manual")
        if memory and (dismissals := root.dismissals.joined(memory.dismissals)) != root.dismissals:
            write_dismissals(transaction, dismissals)
        return view

    return transact(ctx, profile_path(request.project_id), decide, read=[project], key=ctx.request_key)


def _with_changes_since(transaction: Transaction, root: ProfileRoot, request: EditProfile) -> Texts:
    current, base_version = root.profile.texts, request.base_version
    if base_version in (None, root.current_version) or request.sections.items() <= current.items():
        return request.sections
    base = transaction.get(store.version_path(root.project_id, base_version or 0))
    if not base.exists:
        message = f"Version {base_version} is not kept, so your text cannot be merged. Start from the current one."
        raise StetError("stale", message, currentVersion=root.current_version)
    base_texts = StoredVersion.of(base).profile.texts
    if request.prefer == "yours":
        return settled(base_texts, winner=request.sections, loser=current)
    if request.prefer == "theirs":
        return settled(base_texts, winner=current, loser=request.sections)
    return merged(base_texts, request.sections, current, root.current_version)
