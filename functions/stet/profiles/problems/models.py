"""Triage and problems: as stored, as asked for and as returned."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from stet.core.analysis.triage.models import MAX_TITLE_CHARACTERS, Problem, ProblemStatus, Untriaged
from stet.core.analysis.triage.planning import DEFAULT_LIMIT, Plan
from stet.core.schema import ApiModel, Id, Whole, limited
from stet.platform.jobs.models import Job, JobCost, StopReason
from stet.platform.paging import Page
from stet.projects.models import ProjectChange, ProjectPage

MAX_LIMIT = 5_000
MOST_FAILURES_LISTED = 100


class StartTriage(ProjectChange):
    limit: Annotated[Whole, Field(ge=1, le=MAX_LIMIT)] = Field(
        DEFAULT_LIMIT, description="The most comments to read, newest first."
    )
    dry_run: bool = Field(False, description="Only says what it would cost.")


class TriageProgress(ApiModel):
    done: int = Field(default=0, description="The comments that are filed, or have failed.")
    total: int
    failed_count: int = 0
    failed: list[Untriaged] = Field(default=[], description=f"The first {MOST_FAILURES_LISTED} that failed.")


class TriageView(TriageProgress):
    status: Literal["planned", "running", "done", "cancelled"] = Field(description="`planned` answers a `dryRun`.")
    stop_reason: StopReason | None = Field(default=None, description="Why it was `cancelled` before it finished.")
    stop_message: str | None = None
    planned_calls: int
    cost: JobCost = Field(default_factory=JobCost)


class StartedTriage(TriageView, Plan):
    calls_left: int = Field(description="Of the caller's allowance for today, before this triage.")


class Triage(TriageProgress, Job):
    """A project has one, which the next replaces."""

    kind: ClassVar[str] = "triage"

    project_id: str
    plan: Plan
    calls_left: int
    """With `plan`, what `startTriage` answered, for a repeat of it."""
    waiting: list[str]
    """The comments that are still to be filed."""

    def view(self) -> TriageView:
        return TriageView.model_validate(dict(self))

    def started(self) -> StartedTriage:
        return StartedTriage.model_validate(dict(self.plan) | dict(self))

    def finish(self, comment_id: str, failure: Untriaged | None = None) -> None:
        if comment_id in self.waiting:
            self.waiting.remove(comment_id)
            self.done += 1
            if failure:
                self.failed, self.failed_count = [*self.failed, failure][:MOST_FAILURES_LISTED], self.failed_count + 1


class ListProblems(ProjectPage):
    status: ProblemStatus | None = None


class Problems(Page):
    problems: list[Problem]


class UpdateProblem(ProjectChange):
    problem_id: Id
    title: Annotated[str, limited(4 * MAX_TITLE_CHARACTERS, blank=False)] | None = None
    status: ProblemStatus | None = Field(None, description="`addressed` means by the newest version.")
    merge_into: Id | None = Field(None, description="Moves its comments to that problem, and deletes it.")

    @model_validator(mode="after")
    def _one_kind_of_change(self) -> Self:
        if self.merge_into and (self.title or self.status):
            raise ValueError("give mergeInto alone, since the problem is deleted")
        if self.merge_into == self.problem_id:
            raise ValueError("mergeInto must be another problem")
        return self
