"""What is asked of sets, and the answers. The sets themselves are in `core.profile.edits.models`."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from stet.core.errors import invalid
from stet.core.profile.edits.models import Proposal, RecommendationSet
from stet.core.profile.edits.tidy_report import MAX_BUDGET, Purpose
from stet.core.profile.preset import MAX_EDITS
from stet.core.profile.texts import ProfileTexts
from stet.core.schema import ApiModel, Id, Whole
from stet.platform.paging import Page
from stet.profiles.versions.models import Note
from stet.projects.membership import InProject
from stet.projects.models import ProjectChange, ProjectPage


class RecommendationSets(Page):
    sets: list[RecommendationSet]


class Generate(ProjectChange):
    purpose: Purpose = "feedback"
    budget: Annotated[Whole, Field(ge=0, le=MAX_BUDGET)] | None = Field(
        None, description="For `tidy`: the most agent calls. The set's `tidy.budget` is less if the allowance is."
    )
    session_id: Id | None = None
    proposals: list[Proposal] | None = Field(None, max_length=MAX_EDITS)
    dry_run: bool = Field(False, description="Check `proposals`, or say what `tidy` may cost, and store nothing.")
    supersedes: Id | None = Field(None, description="A set to replace: its undecided edits become `superseded`.")
    run_id: Id | None = Field(None, description="A run of that set. The model revises it, seeing the failed cases.")

    @model_validator(mode="after")
    def _dry_run_is_free(self) -> Self:
        if self.dry_run and self.proposals is None and self.purpose != "tidy":
            raise invalid("dryRun", "needs proposals, since a model's answer costs money and is always stored")
        return self

    @model_validator(mode="after")
    def _tidies_the_whole_profile(self) -> Self:
        if self.purpose == "tidy" and (self.session_id or self.supersedes or self.proposals is not None):
            raise invalid("purpose", "tidy takes no sessionId, proposals or supersedes")
        if self.purpose != "tidy" and self.budget is not None:
            raise invalid("budget", 'needs the purpose "tidy"')
        return self

    @model_validator(mode="after")
    def _revises_a_set(self) -> Self:
        if self.run_id and (not self.supersedes or self.proposals is not None):
            raise invalid("runId", "needs supersedes, to name the set that was run, and takes no proposals")
        return self


class ListSets(ProjectPage):
    limit: int = Field(10, ge=1, le=200, description="At most 20 sets come in a page.")
    purpose: Literal["tidy"] | None = Field(None, description="Only the sets that tidying made.")


class GetSet(InProject):
    set_id: Id


class SetChange(ProjectChange):
    set_id: Id


class RecommendationChange(SetChange):
    recommendation_id: Id


class ApplyAll(SetChange):
    recommendation_ids: list[Id] | None = Field(None, max_length=MAX_EDITS)
    note: Note = None


class Undo(RecommendationChange):
    dry_run: bool = Field(False, description="Answer with the profile as it would be, and change nothing.")


class NewVersion(ApiModel):
    number: int
    created_at: datetime


class ProfileChanged(ApiModel):
    success: bool = True
    profile: ProfileTexts
    version: NewVersion
    rollback_available: bool = Field(description="Whether the version before this one is still kept.")


class Applied(ProfileChanged):
    applied_count: int


class ClosedComments(ApiModel):
    comment_ids: list[str] = Field(description="The set's comments that needed no edit and are now closed.")
