"""A project's improvement: as stored, as asked for and as returned."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Self

from pydantic import Field, model_validator

from stet.core.conversations.conversation import Json
from stet.core.errors import invalid
from stet.core.improving.presenting import Progress
from stet.core.runs.agent_call import AgentCall
from stet.core.runs.models import MAX_SAMPLES
from stet.core.schema import ApiModel, Id, Whole
from stet.platform.jobs.models import Job, JobView
from stet.projects.models import ProjectChange
from stet.runs.models import Runner

if TYPE_CHECKING:
    from stet.platform.transactions import Transaction


class StartImprovement(ProjectChange):
    set_id: Id | None = Field(None, description="A set to start from. Default: the model proposes the first.")
    budget: Whole | None = Field(
        None, description="The most calls to the agent. Default: 100, and 12 for each case, up to 2,000."
    )
    samples: Annotated[Whole, Field(ge=1, le=MAX_SAMPLES)] = Field(
        1, description="The replies that a case starts with in the final check, from each side."
    )
    runner: Runner = Field("stet", description="With `external`, the caller sends the replies.")
    dry_run: bool = Field(False, description="State the budget, and start nothing.")


class StartedImprovement(ApiModel):
    improvement_id: str | None = Field(description="Null for a `dryRun`.")
    budget: int
    plan: str = Field(description="The budget and the cases, in a sentence or two.")
    calls_left: int = Field(description="Of the caller's model calls today, before this.")
    was_under_way: bool = Field(False, description="Another request had started it, with options of its own.")


class WaitingTrial(ApiModel):
    attempt: int = Field(description="0 is the prompt with no edits.")
    comment_id: str


class ImprovementView(Progress, JobView):
    improvement_id: str
    runner: Runner
    waiting: list[WaitingTrial] = Field([], description="The replies that it needs now. None while the model writes.")
    set_id: str | None = Field(None, description="The best attempt's edits, once trying has ended.")
    run_id: str | None = Field(None, description="The final check, once it has begun.")


class Improvement(ImprovementView, Job):
    """`projects/{projectId}/improvement/latest`. A project has one, which the next replaces."""

    kind: ClassVar[str] = "improvement"

    project_id: str
    calls_left: int
    base_version: int
    from_set_id: str | None = None
    comment_ids: list[str]
    """Those that the editing model reads."""
    remaining_comments: int
    pinned_keys: list[str]
    cases_left_out: int
    skipped_comments: int

    @property
    def needs_tasks(self) -> bool:
        return self.run_id is None and not (self.runner == "external" and self.waiting)

    @property
    def waits_for_another_job(self) -> bool:
        return self.run_id is not None

    def on_stop(self, transaction: "Transaction") -> None:
        from stet.runs.improving.ending import clear_away

        clear_away(transaction, self)

    def show(self, progress: Progress) -> None:
        for name, value in progress:
            setattr(self, name, value)

    def started(self, asked_as: str) -> StartedImprovement:
        return StartedImprovement.model_validate(dict(self) | {"was_under_way": self.improvement_id != asked_as})

    def view(self) -> ImprovementView:
        return ImprovementView.model_validate(dict(self))


class TrialCall(WaitingTrial):
    call: AgentCall | None = Field(description="What the agent is to answer. Null if the case can no longer be run.")


class TrialCalls(ApiModel):
    trials: list[TrialCall] = Field(description="The first few that are waiting. Ask again when they are answered.")


class AnswerTrial(ProjectChange):
    comment_id: Id
    attempt: Whole
    reply: str | Json | None = Field(None, description="Text, or an assistant message.")
    error: str | None = Field(None, max_length=1_000, description="In place of a reply: why the program gave none.")

    @model_validator(mode="after")
    def _has_an_answer(self) -> Self:
        if self.reply is None and not self.error:
            raise invalid("reply", "is needed, unless there is an error")
        return self
