"""Labels and their moves: as stored, as asked for and as returned."""

from datetime import datetime
from typing import Annotated, Self

from pydantic import Field, model_validator

from stet.core.errors import invalid
from stet.core.profile.preset import Layout
from stet.core.schema import ApiModel, Whole, limited
from stet.platform.paging import Page
from stet.projects.models import InProject, LabelName, ProjectChange, ProjectPage

MAX_LABELS = 100


class Label(ApiModel):
    label: str
    version: int
    moved_by: str
    moved_at: datetime


class Labels(ApiModel):
    labels: list[Label] = Field([], description="In alphabetical order.")
    current_version: int = Field(description="The one that `latest` names.")

    def version_of(self, name: str) -> int | None:
        return next((each.version for each in self.labels if each.label == name), None)


class Releases(ApiModel):
    """The versions that one protected or proven label has named. It outlasts the label."""

    versions: list[int] = []
    """Each once. The last is the one that the label is on, or was on when it was deleted."""
    forced: list[int] = []
    """Those of them to which the label's latest move was forced."""

    def ending_with(self, version: int, *, forced: bool) -> "Releases":
        return Releases(
            versions=[*(each for each in self.versions if each != version), version],
            forced=sorted({*self.forced, version} if forced else {*self.forced} - {version}),
        )


class LabelMove(ApiModel):
    label: str
    version: int | None = Field(description="Null if the label was deleted.")
    previous_version: int | None = Field(description="Null if the label was new.")
    note: str | None = None
    forced: bool = Field(False, description="The owner moved a proven label to a text that was not proven.")
    moved_by: str
    moved_by_email: str | None = Field(None, description="If they are still a member.")
    moved_at: datetime


class LabelMoves(Page):
    moves: list[LabelMove]


class LabelChange(ProjectChange):
    label: LabelName
    expected_version: Whole | None = Field(
        None, description="The change is `stale` unless the label is on this version. 0 expects no such label."
    )
    note: Annotated[str, limited(1_000)] | None = None


class SetLabel(LabelChange):
    version: Whole
    force: bool = Field(False, description="Owner only, with a `note`: move one of the `provenLabels` without proof.")

    @model_validator(mode="after")
    def _says_why(self) -> Self:
        if self.force and not (self.note or "").strip():
            raise invalid("note", "must say why, when a move is forced")
        return self


class ListLabelMoves(ProjectPage):
    label: LabelName | None = None


class GetPrompt(InProject):
    label: LabelName | None = Field(None, description="Default: `latest`.")
    version: Whole | None = None
    name: Annotated[str, limited(500)] | None = Field(None, description="Of the text wanted. Default: the first.")

    @model_validator(mode="after")
    def _one_choice(self) -> Self:
        if self.label and self.version is not None:
            raise invalid("version", "cannot be given together with a label")
        return self


class PromptView(ApiModel):
    text: str
    texts: dict[str, str] = Field(description="All of the version's texts, by name.")
    layout: Layout
    version: int
