"""A project as it is stored. Every request reads one, so a cold start loads this without the API's other models."""

from datetime import datetime
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, field_validator, model_validator

from stet.core.conversations.masks import Mask
from stet.core.profile.preset import EditsPerSection, Layout, Preset
from stet.core.schema import ApiModel, Id, Input
from stet.platform.roles import Role
from stet.projects.config import Config

if TYPE_CHECKING:
    from stet.platform.settings import Settings

VERBATIM_KEPT_VERSIONS = 100
LATEST = "latest"

ChatAccess = Literal["members", "signedIn"]
AppScope = Literal["read", "comment"]


class Member(ApiModel):
    member_id: str
    role: Role
    uid: str | None = None
    email: str | None = None
    status: Literal["active", "invited"] = "active"


class Project(ApiModel):
    project_id: str
    name: str
    owner_id: str
    chat_access: ChatAccess = "members"
    app_access: list[AppScope] = []
    layout: Layout = "sections"
    edits_per_section: EditsPerSection = "one"
    keep_versions: int | None = None
    chat_label: str | None = None
    protected_labels: list[str] = ["production"]
    proven_labels: list[str] = []
    auto_triage: bool = False
    mask: list[Mask] = []
    members: list[Member]
    config: Config = Field(default_factory=Config)
    config_revision: int = 1
    created_at: datetime

    @field_validator("config", mode="before")
    @classmethod
    def _without_nulls(cls, config: object) -> object:
        """Most of a stored config is null. That means the default either way, but `Config` is slow to say so."""
        if not isinstance(config, dict):
            return config
        return {name: value for name, value in config.items() if value is not None}

    @model_validator(mode="after")
    def _without_the_old_default_layout(self) -> Self:
        """Version 1, which had no revision, stored `separate` for every project that had chosen no layout."""
        if "config_revision" not in self.model_fields_set and self.config.message_layout == "separate":
            self.config.message_layout = None
        return self

    @property
    def preset(self) -> Preset:
        return Preset(self.layout, self.edits_per_section)

    def versions_kept(self, settings: "Settings") -> int:
        return self.keep_versions or (VERBATIM_KEPT_VERSIONS if self.layout == "verbatim" else settings.max_versions)

    def email_of(self, uid: str) -> str | None:
        return next((member.email for member in self.members if member.uid == uid), None)


class InProject(Input):
    project_id: Id
