"""Listing, renaming and deleting projects. Creating one starts its profile, so that lives in `profiles`."""

from dataclasses import replace

from stet.core.formats.variables import variables_in
from stet.core.schema import Done
from stet.platform.context import Caller, Context
from stet.platform.database import Stored
from stet.platform.deletion import Belongings, delete_tree
from stet.platform.paging import PageRequest, read_page
from stet.platform.transactions import Transaction, transact
from stet.projects import store
from stet.projects.access import Access, InvitedError, authorize, read_authorized
from stet.projects.members import accept_invitation
from stet.projects.membership import LATEST, InProject
from stet.projects.models import Project, ProjectChange, ProjectDetails, Projects, ProjectView, UpdateProject


def list_projects(ctx: Context, caller: Caller, request: PageRequest) -> Projects:
    """The projects that the caller belongs to, newest first. Accepts any invitations among them."""
    found, token = read_page(ctx.db, store.projects_of(caller), request)
    return Projects(projects=[_listed(ctx, caller, stored) for stored in found], next_page_token=token)


def get_project(ctx: Context, caller: Caller, request: InProject) -> ProjectDetails:
    """Anyone who may chat. The project's name, the caller's role, and the variables that a session can fill."""
    access, (profile,) = read_authorized(
        ctx, caller, request.project_id, "guest", store.profile_path(request.project_id)
    )
    if (label := access.chat_label(profile)) != LATEST:
        (profile,) = ctx.db.get(store.label_path(request.project_id, label))
    config = access.project.config
    templates = [config.system_prompt or "", *store.profile_texts(profile), *config.behavior_rules]
    return ProjectDetails(**dict(_view(ctx, access)), variables=variables_in(templates))


def update_project(ctx: Context, caller: Caller, request: UpdateProject) -> ProjectView:
    """Editors. Changes the settings that are given. Only the owner changes those about labels, `appAccess`,
    `autoTriage` and `mask`.
    """

    def decide(transaction: Transaction) -> ProjectView:
        access = authorize(transaction.root, caller, "editor")
        request.require_fits(access.project.layout)
        if transaction.receipt is None:
            changes = request.model_dump(exclude={"project_id", "request_id"}, exclude_none=True)
            changes |= request.model_dump(include={"chat_label"}, exclude_unset=True)  # Null clears it.
            changed = Project.model_validate(transaction.root.data | changes)
            _check_label_settings(transaction, access, changed)
            if (changed.auto_triage, set(changed.mask)) != (access.project.auto_triage, set(access.project.mask)):
                access.require("owner")
            if set(changed.app_access) != set(access.project.app_access):
                access.require("owner")
            transaction.update(transaction.root.path, changes)
            access = replace(access, project_data=changed.model_dump())
        return _view(ctx, access)

    return transact(ctx, store.project_path(request.project_id), decide, key=ctx.request_key)


def delete_project(ctx: Context, caller: Caller, request: ProjectChange) -> Done:
    """Owner. Deletes the project with all that is in it: its profile, runs, comments, problems, sessions and keys."""
    project_id = request.project_id
    profile = store.profile_path(project_id)

    def allow(transaction: Transaction) -> None:
        authorize(transaction.root, caller, "owner")
        transaction.delete(profile)

    belongings = Belongings(collections=store.collections_of(project_id), areas_of=project_id)
    jobs = [f"{profile}/runs", store.triage_path(project_id), store.improvements_path(project_id)]
    delete_tree(ctx, store.project_path(project_id), belongings, allow, jobs=jobs)
    return Done()


def _check_label_settings(transaction: Transaction, access: Access, changed: Project) -> None:
    """An editor who could change these could ship without the owner. They may send them back unchanged."""
    if set(changed.protected_labels) != set(access.project.protected_labels):
        access.require("owner")
    if set(changed.proven_labels) != set(access.project.proven_labels):
        access.require("owner")
    if changed.chat_label != access.project.chat_label:
        access.require("owner")
        if changed.chat_label and changed.chat_label != LATEST:
            label = transaction.get(store.label_path(changed.project_id, changed.chat_label))
            if not label.exists:
                raise store.no_such_label(changed.chat_label)
            transaction.require_unchanged(label.path, "version")


def _listed(ctx: Context, caller: Caller, stored: Stored) -> ProjectView:
    try:
        return _view(ctx, authorize(stored, caller, "tester"))
    except InvitedError:
        accept_invitation(ctx, caller, stored.id)
        access, _ = read_authorized(ctx, caller, stored.id, "tester")
        return _view(ctx, access)


def _view(ctx: Context, access: Access) -> ProjectView:
    kept = access.project.versions_kept(ctx.settings)
    return ProjectView.model_validate(dict(access.project) | {"role": access.role, "keep_versions": kept})
