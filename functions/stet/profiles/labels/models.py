"""Labels and their moves: as stored, as asked for and as returned."""

from datetime import datetime
from typing import Annotated, Self

from pydantic import Field, model_validator

from stet.core.errors import invalid
from stet.core.profile.preset import Layout
from stet.core.rollouts.comparison import Conclusion
from stet.core.schema import ApiModel, Whole, limited
from stet.platform.paging import Page
from stet.projects.membership import InProject
from stet.projects.models import LabelName, ProjectChange, ProjectPage

MAX_LABELS = 100


class RolloutShare(ApiModel):
    version: int
    percent: int = Field(description="Of users. The rest get the label's own version.")


class Rollout(RolloutShare):
    rollout_id: str
    started_at: datetime
    percents: list[int] = Field(description="Each percentage that it has had.")


class Label(ApiModel):
    label: str
    version: int
    rollout: Rollout | None = None
    moved_by: str
    moved_at: datetime

    @property
    def versions(self) -> list[int]:
        """Those that its users get."""
        return [self.version, self.rollout.version] if self.rollout else [self.version]


class Labels(ApiModel):
    labels: list[Label] = Field([], description="In alphabetical order.")
    current_version: int = Field(description="The one that `latest` names.")

    def named(self, name: str) -> Label | None:
        return next((each for each in self.labels if each.label == name), None)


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
    rollout: RolloutShare | None = Field(None, description="The label's rollout after this move.")
    previous_rollout: RolloutShare | None = None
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
    expected_rollout_version: Whole | None = Field(
        None, description="The change is `stale` unless this version is being rolled out. 0 expects no rollout."
    )
    note: Annotated[str, limited(1_000)] | None = None


class SetLabel(LabelChange):
    version: Whole
    percent: Annotated[Whole, Field(ge=1, le=100)] | None = Field(
        None, description="Roll `version` out to this share of users. Without it, everyone gets `version`."
    )
    force: bool = Field(False, description="Owner only, with a `note`: move one of the `provenLabels` without proof.")
    dry_run: bool = Field(False, description="Move nothing, but give the refusal if the move would be refused.")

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
    user_id: Annotated[str, limited(200)] | None = Field(
        None, description="Chooses the arm of the label's rollout. Without it, you get the label's own version."
    )

    @model_validator(mode="after")
    def _one_choice(self) -> Self:
        if self.label and self.version is not None:
            raise invalid("version", "cannot be given together with a label")
        return self


class VersionPrompt(ApiModel):
    text: str
    texts: dict[str, str] = Field(description="All of the version's texts, by name.")
    layout: Layout
    version: int


class RolloutPrompt(VersionPrompt):
    percent: int


class PromptView(VersionPrompt):
    rollout: RolloutPrompt | None = Field(
        None, description="The other arm, for a client that chooses by itself. Null if you give `userId` or `name`."
    )


class Arm(ApiModel):
    version: int
    up: int
    down: int
    share: float | None = Field(description="Of thumbs-up, from 0 to 1. Null until there is a rating.")
    low: float = Field(description="With `high`, the share's 95% interval.")
    high: float


class RolloutStats(ApiModel):
    label: str
    percent: int
    started_at: datetime
    own: Arm = Field(description="The label's own version, since the rollout started.")
    rollout: Arm
    conclusion: Conclusion = Field(description="Of the rollout's version. It stays valid however often you look.")
