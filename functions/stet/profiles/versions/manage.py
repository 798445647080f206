"""Looking through a profile's versions, and rolling back to one."""

from stet.core.profile.history.blame import blame
from stet.platform.context import Caller, Context
from stet.platform.paging import read_page
from stet.platform.transactions import Transaction, transact
from stet.profiles import store
from stet.profiles.store import ProfileRoot, StoredVersion
from stet.profiles.versions.models import Blame, GetVersion, Rollback, RolledBack, VersionRow, Versions, VersionView
from stet.profiles.versions.write import NextVersion, profile_at, require_version
from stet.projects.access import authorize, read_authorized
from stet.projects.membership import InProject
from stet.projects.models import ProjectPage
from stet.projects.store import profile_path, project_path


def list_versions(ctx: Context, caller: Caller, request: ProjectPage) -> Versions:
    """Editors. The kept versions, newest first."""
    access, (root,) = read_authorized(ctx, caller, request.project_id, "editor", profile_path(request.project_id))
    found, token = read_page(ctx.db, store.versions_of(request.project_id), request)
    rows = [VersionRow.model_validate(stored.data) for stored in found]
    for row in rows:
        row.created_by_email = access.project.email_of(row.created_by)
    current = max([ProfileRoot.of(root).current_version, *(row.version for row in rows)])
    return Versions(versions=rows, current_version=current, next_page_token=token)


def get_version(ctx: Context, caller: Caller, request: GetVersion) -> VersionView:
    """Editors. One version, with the profile as that change left it."""
    path = store.version_path(request.project_id, request.version)
    access, (stored,) = read_authorized(ctx, caller, request.project_id, "editor", path)
    version = VersionView.model_validate(dict(StoredVersion.of(stored)))
    version.created_by_email = access.project.email_of(version.created_by)
    return version


def get_blame(ctx: Context, caller: Caller, request: InProject) -> Blame:
    """Editors. For every part of the current text: the version that wrote it, and the edit and comments behind it."""
    access, (stored,) = read_authorized(ctx, caller, request.project_id, "editor", profile_path(request.project_id))
    root = ProfileRoot.of(stored)
    spans = blame(root.history(ctx.db))
    emails = {uid: access.project.email_of(uid) for uid in {span.created_by for span in spans}}
    for span in spans:
        span.created_by_email = emails[span.created_by]
    return Blame(version=root.current_version, spans=spans)


def rollback(ctx: Context, caller: Caller, request: Rollback) -> RolledBack:
    """Owner. Writes a copy of an earlier version as the newest, and reopens the comments that it no longer meets."""
    project, target = project_path(request.project_id), store.version_path(request.project_id, request.to_version)

    def decide(transaction: Transaction) -> RolledBack:
        access = authorize(transaction.get(project), caller, "owner")
        root = ProfileRoot.of(transaction.root)
        if receipt := transaction.receipt:
            profile = profile_at(transaction, root, receipt["version"])
            return RolledBack(profile=profile, restored_version=request.to_version, current_version=receipt["version"])
        require_version(root, request.expected_version)
        old = StoredVersion.of(transaction.get(target))
        change = NextVersion.of(transaction, access, root)
        change.profile.roll_back(old.history(ctx.db, request.project_id))
        new = change.write(old.profile, "rollback", old.profile_source, restored_from=old.version, note=request.note)
        return RolledBack(profile=old.profile, restored_version=old.version, current_version=new.version)

    return transact(ctx, profile_path(request.project_id), decide, read=[project, target], key=ctx.request_key)
