"""The part of a project that says who may use it. Every request reads this, and many need no more of the project."""

from typing import Literal

from stet.core.schema import ApiModel, Id, Input
from stet.platform.roles import Role

LATEST = "latest"

ChatAccess = Literal["members", "signedIn"]
AppScope = Literal["read", "comment"]


class Member(ApiModel):
    member_id: str
    role: Role
    uid: str | None = None
    email: str | None = None
    status: Literal["active", "invited"] = "active"


class Membership(ApiModel):
    project_id: str
    chat_access: ChatAccess = "members"
    app_access: list[AppScope] = []
    members: list[Member]


class InProject(Input):
    project_id: Id
