"""Adding, listing and removing a project's members."""

import re

from stet.core.errors import invalid, not_found, too_large
from stet.core.ids import derived_id
from stet.core.schema import ID_PATTERN
from stet.platform.context import Caller, Context
from stet.platform.roles import Role
from stet.platform.transactions import Transaction, transact
from stet.projects import store
from stet.projects.access import RANKS, authorize, memberships, read_authorized
from stet.projects.membership import Member
from stet.projects.models import MAX_MEMBERS, AddMember, Members, Project, ProjectPage, RemoveMember


def list_members(ctx: Context, caller: Caller, request: ProjectPage) -> Members:
    """Editors. The owner, the members and the open invitations, in the order they were added."""
    access, _ = read_authorized(ctx, caller, request.project_id, "editor")
    members = access.project.members
    ids = [member.member_id for member in members]
    if request.page_token and request.page_token not in ids:
        raise invalid("pageToken", "is not a nextPageToken that this list returned")
    start = ids.index(request.page_token) if request.page_token else 0
    end = start + request.limit
    return Members(members=members[start:end], next_page_token=ids[end] if end < len(ids) else None)


def add_member(ctx: Context, caller: Caller, request: AddMember) -> Members:
    """Owner. Adds a member or changes their role. An `email` waits until that address signs in verified."""

    def decide(transaction: Transaction) -> Members:
        project = authorize(transaction.root, caller, "owner").project
        if transaction.receipt is not None:
            return Members(members=project.members)
        known = next((member for member in project.members if _is_named(member, request)), None)
        if known and known.role == "owner":
            raise invalid("uid" if request.uid else "email", "is the owner's, whose role cannot change")
        if known:
            known.role = request.role
        elif len(project.members) >= MAX_MEMBERS:
            raise too_large("members", MAX_MEMBERS, "people")
        else:
            project.members.append(new_member(request.role, request.uid, request.email))
        transaction.update(transaction.root.path, store.member_fields(project))
        return Members(members=project.members)

    return transact(ctx, store.project_path(request.project_id), decide, key=ctx.request_key)


def remove_member(ctx: Context, caller: Caller, request: RemoveMember) -> Members:
    """Owner. Removes a member or an invitation. Their comments and sessions stay."""

    def decide(transaction: Transaction) -> Members:
        project = authorize(transaction.root, caller, "owner").project
        if transaction.receipt is not None:
            return Members(members=project.members)
        leaving = next((member for member in project.members if request.member_id in _ids(member)), None)
        if leaving is None:
            raise not_found("member")
        if leaving.role == "owner":
            raise invalid("memberId", "is the owner's, who cannot be removed. Delete the project instead.")
        project.members.remove(leaving)
        transaction.update(transaction.root.path, store.member_fields(project))
        return Members(members=project.members)

    return transact(ctx, store.project_path(request.project_id), decide, key=ctx.request_key)


def accept_invitation(ctx: Context, caller: Caller, project_id: str) -> None:
    """Tie an invitation to the caller's uid, which is what the security rules go by."""

    def decide(transaction: Transaction) -> None:
        project = _project(transaction)
        own = memberships(project, caller)
        if all(member.uid for member in own):
            return
        role = max((member.role for member in own), key=RANKS.__getitem__)
        joined = Member(member_id=own[0].member_id, role=role, uid=caller.uid, email=caller.verified_email)
        project.members = [
            joined if member is own[0] else member for member in project.members if member not in own[1:]
        ]
        transaction.update(transaction.root.path, store.member_fields(project))

    transact(ctx, store.project_path(project_id), decide)


def leave(ctx: Context, caller: Caller, project_id: str) -> None:
    def decide(transaction: Transaction) -> None:
        project = _project(transaction)
        own = memberships(project, caller)
        project.members = [member for member in project.members if member not in own]
        transaction.update(transaction.root.path, store.member_fields(project))

    transact(ctx, store.project_path(project_id), decide)


def new_member(role: Role, uid: str | None, email: str | None) -> Member:
    """The id is the uid where that fits in a path."""
    member_id = uid if uid and re.fullmatch(ID_PATTERN, uid) else derived_id(uid or "", email or "")
    return Member(member_id=member_id, role=role, uid=uid, email=email, status="active" if uid else "invited")


def _project(transaction: Transaction) -> Project:
    if not transaction.root.exists:
        raise not_found("project")
    return Project.model_validate(transaction.root.data)


def _is_named(member: Member, request: AddMember) -> bool:
    return member.uid == request.uid if request.uid else member.email == request.email


def _ids(member: Member) -> tuple[str, str | None]:
    return member.member_id, member.uid
