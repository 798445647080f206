"""Versions, as asked for and as returned."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from stet.core.profile.history.blame import BlameSpan
from stet.core.profile.merging import Prefer
from stet.core.profile.texts import ProfileText, ProfileTexts, TextName
from stet.core.schema import ApiModel, Whole, limited
from stet.platform.paging import Page
from stet.profiles.models import FileState
from stet.projects.membership import InProject
from stet.projects.models import ProjectChange

VersionSource = Literal["interview", "manual", "recommendation", "rollback"]
Note = Annotated[Annotated[str, limited(1_000)] | None, Field(description="Why, for the list of versions.")]


class EditProfile(ProjectChange):
    sections: dict[TextName, ProfileText | None] = Field(description="By name. `null` removes a verbatim text.")
    expected_version: Whole | None = Field(None, description="The save is `stale` unless the profile is at this one.")
    base_version: Whole | None = Field(None, description="The version that you edited. Changes since then are kept.")
    prefer: Prefer | None = Field(
        None, description="With `baseVersion`: whose words stand in a conflict, instead of the save being `stale`."
    )
    state: FileState = None
    is_push: bool = Field(False, description="The texts come from files in git, as with `stet push`.")
    note: Note = None


class VersionRow(ApiModel):
    version: int
    source: VersionSource
    created_at: datetime
    created_by: str
    created_by_email: str | None = Field(None, description="If they are a member whose address is known.")
    note: str | None = None
    recommendation_set_id: str | None = None
    restored_from: int | None = None
    undone_recommendation_id: str | None = None


class VersionView(VersionRow):
    profile: ProfileTexts


class Versions(Page):
    versions: list[VersionRow]
    current_version: int


class GetVersion(InProject):
    version: Whole


class Rollback(ProjectChange):
    to_version: Whole
    expected_version: Whole | None = None
    note: Note = None


class RolledBack(ApiModel):
    success: bool = True
    profile: ProfileTexts
    restored_version: int
    current_version: int


class Blame(ApiModel):
    version: int
    spans: list[BlameSpan] = Field(description="They cover each text, in order. An empty one is a removal.")
