"""Who may do what in a project."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from stet.core.errors import StetError, not_found
from stet.core.key_secrets import PresentedKey
from stet.platform.context import Caller, Context, Needs
from stet.platform.database import Data, Stored
from stet.platform.roles import Role
from stet.projects.membership import LATEST, Member, Membership

if TYPE_CHECKING:
    from stet.projects.models import Project
from stet.projects.store import project_path

RANKS: dict[Role, int] = {"guest": 0, "tester": 1, "editor": 2, "owner": 3}


class InvitedError(Exception):
    """The caller has an invitation to this project. The entry point accepts it, and runs the operation again."""

    def __init__(self, project_id: str) -> None:
        super().__init__(project_id)
        self.project_id = project_id


@dataclass(frozen=True)
class Access:
    project_data: Data
    uid: str
    role: Role
    is_key: bool = False

    @cached_property
    def project(self) -> "Project":
        """Reading a profile or a prompt never asks for it, and so loads and checks much less."""
        from stet.projects.models import Project

        return Project.model_validate(self.project_data)

    @property
    def is_editor(self) -> bool:
        return RANKS[self.role] >= RANKS["editor"]

    @property
    def is_app_user(self) -> bool:
        """A signed-in user who is no member."""
        return self.role == "guest" and not self.is_key

    def chat_label(self, profile: Stored) -> str:
        """Members chat with the newest version, since they are there to try it. `profile` is the profile's root."""
        if self.role != "guest":
            return LATEST
        is_released = any(each["label"] == "production" for each in profile.data.get("labels", []))
        return self.project.chat_label or ("production" if is_released else LATEST)

    def require(self, needed: Role) -> None:
        if RANKS[self.role] < RANKS[needed]:
            message = f"This needs the {needed} role, and yours is {self.role}. Ask the project's owner."
            raise StetError("permissionDenied", message)

    def sees(self, stored: Stored) -> bool:
        """Editors reach every session and comment. Others reach their own."""
        return stored.exists and (self.is_editor or stored.data["ownerId"] == self.uid)

    def require_visible(self, stored: Stored, thing: str) -> None:
        if not self.sees(stored):
            raise not_found(thing)


def authorize(stored: Stored, caller: Caller, needed: Role) -> Access:
    """A member whose role is too low is told so. To anyone else the project does not exist.

    Where `appAccess` has the operation's scope, everyone who is signed in passes, and keeps the role that they have.
    """
    if not stored.exists:
        raise not_found("project")
    project = Membership.model_validate(stored.data)
    if caller.key:
        role = _role_of_key(caller.key, project, Needs(needed, caller.needs.scope))
        return Access(stored.data, caller.uid, role, is_key=True)
    own = memberships(project, caller)
    if any(member.uid is None for member in own):
        raise InvitedError(project.project_id)
    access = Access(stored.data, caller.uid, own[0].role if own else "guest")
    if caller.needs.scope in project.app_access:
        return access
    if not own and not (needed == "guest" and project.chat_access == "signedIn"):
        raise not_found("project")
    access.require(needed)
    return access


def read_authorized(
    ctx: Context, caller: Caller, project_id: str, needed: Role, *paths: str
) -> tuple[Access, list[Stored]]:
    """Check access and read other documents, in one round trip."""
    project, *others = ctx.db.get(project_path(project_id), *paths)
    return authorize(project, caller, needed), others


def _role_of_key(key: PresentedKey, project: Membership, needs: Needs) -> Role:
    """A key that may only read or comment ranks as a guest, so it sees nothing but its own, and is no member."""
    if key.project_id != project.project_id:
        raise not_found("project")
    if needs.role == "owner":
        raise StetError("permissionDenied", "Only the project's owner may do this, and no key may.")
    if "edit" in key.scopes:
        return "editor"
    if needs.scope not in key.scopes:
        message = f"This needs a key with the {needs.scope or 'edit'} scope. Ask the project's owner for one."
        raise StetError("permissionDenied", message)
    return "guest"


def memberships(project: Membership, caller: Caller) -> list[Member]:
    """The caller's own row, and any invitation to their verified address."""
    return [
        member
        for member in project.members
        if member.uid == caller.uid or (member.uid is None and member.email == caller.verified_email)
    ]
