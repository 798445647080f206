"""Projects and members: as stored, as asked for and as returned."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from stet.core.conversations.masks import Mask
from stet.core.errors import invalid
from stet.core.key_secrets import Scope
from stet.core.profile.preset import EditsPerSection, Layout, Preset
from stet.core.schema import ApiModel, Change, Id, Input, Name, Whole, limited
from stet.platform.paging import Page, PageRequest
from stet.platform.roles import Role
from stet.projects.config import Config
from stet.projects.membership import AppScope, ChatAccess, InProject, Member, Membership

if TYPE_CHECKING:
    from stet.platform.settings import Settings

MAX_MEMBERS = 200
MAX_KEPT_VERSIONS = 1_000
VERBATIM_KEPT_VERSIONS = 100

LabelName = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$")]
Uid = Annotated[str, limited(128, blank=False)]
Email = Annotated[str, Field(pattern=r"^[^@\s]+@[^@\s]+$"), limited(254), AfterValidator(str.lower)]


class Project(Membership):
    name: str
    owner_id: str
    layout: Layout = "sections"
    edits_per_section: EditsPerSection = "one"
    keep_versions: int | None = None
    chat_label: str | None = None
    protected_labels: list[str] = ["production"]
    proven_labels: list[str] = []
    auto_triage: bool = False
    mask: list[Mask] = []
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


class ProjectView(ApiModel):
    """What anyone who may use a project sees of it."""

    project_id: str
    name: str
    chat_access: ChatAccess
    app_access: list[AppScope] = Field(description="What every signed-in user may do. `read` is by label only.")
    layout: Layout
    edits_per_section: EditsPerSection
    keep_versions: int
    chat_label: str | None = Field(description="Guests chat with this label. Null: `production`, or else the newest.")
    protected_labels: list[str] = Field(description="Only the owner moves these.")
    proven_labels: list[str] = Field(description="These move only to a text whose last run had no regression or error.")
    auto_triage: bool = Field(description="Comments are triaged as they arrive, on the owner's allowance.")
    mask: list[Mask] = Field(description="What becomes a stand-in in a new comment, besides card numbers and keys.")
    role: Role
    created_at: datetime


class ProjectDetails(ProjectView):
    variables: list[str] = Field(description="The names that the profile, `systemPrompt` and the rules use.")


class Projects(Page):
    projects: list[ProjectView]


class Members(Page):
    members: list[Member]


class Key(ApiModel):
    key_id: str = Field(description="What the key makes is credited to `key:<keyId>`.")
    name: str
    scopes: list[Scope]
    created_at: datetime


class CreatedKey(Key):
    secret: str | None = Field(None, description="Given only this once. Null in the answer to a repeated request.")


class Keys(Page):
    keys: list[Key]


class ProjectChange(InProject, Change):
    pass


class ProjectPage(InProject, PageRequest):
    pass


class ProfileSettings(Input):
    edits_per_section: EditsPerSection | None = Field(None, description="In one set. A verbatim profile takes `many`.")
    keep_versions: Annotated[Whole, Field(ge=1, le=MAX_KEPT_VERSIONS)] | None = Field(
        None, description="Besides version 1. By default 100 for a verbatim profile, or else `STET_MAX_VERSIONS`."
    )

    def require_fits(self, layout: Layout) -> None:
        if layout == "verbatim" and self.edits_per_section == "one":
            raise invalid("editsPerSection", "is always many for a verbatim profile")


class UpdateProject(ProfileSettings, ProjectChange):
    name: Name | None = None
    chat_access: ChatAccess | None = None
    app_access: list[AppScope] | None = Field(None, max_length=2, description="Owner only.")
    chat_label: LabelName | None = Field(None, description="Owner only. An existing label, or `null` to clear it.")
    protected_labels: list[LabelName] | None = Field(None, max_length=100, description="Owner only.")
    proven_labels: list[LabelName] | None = Field(None, max_length=100, description="Owner only.")
    auto_triage: bool | None = Field(None, description="Owner only.")
    mask: list[Mask] | None = Field(None, max_length=2, description="Owner only.")


class AddMember(ProjectChange):
    email: Email | None = None
    uid: Uid | None = None
    role: Literal["editor", "tester"]

    @model_validator(mode="after")
    def _one_person(self) -> Self:
        if (self.email is None) == (self.uid is None):
            raise ValueError("give either email or uid")
        return self


class RemoveMember(ProjectChange):
    member_id: Id


class ChangeConfig(Config, ProjectChange):
    model_config = Config.model_config

    expected_revision: Whole | None = Field(None, description="The change is `stale` unless the config is at this one.")
    revision: Whole | None = Field(None, description="Ignored, so that a config can be sent back as it was read.")


class CreateKey(ProjectChange):
    name: Name
    scopes: list[Scope] = Field(min_length=1, max_length=10)


class RevokeKey(ProjectChange):
    key_id: Id
