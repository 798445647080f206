"""Runs: as stored, as asked for and as returned."""

from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field, model_validator

from stet.core.conversations.comments import Rating
from stet.core.conversations.conversation import Json
from stet.core.errors import invalid
from stet.core.runs.expectations import Expect
from stet.core.runs.models import MAX_SAMPLES, CaseResult, CaseSource, Side, Tested, Verdict
from stet.core.schema import ApiModel, Id, Whole
from stet.platform.jobs.models import Job, JobView
from stet.platform.paging import Page
from stet.platform.transactions import Transaction
from stet.projects.models import InProject, LabelName, ProjectChange, ProjectPage

MAX_CASES = 500

Runner = Literal["stet", "external"]


class CaseRow(ApiModel):
    comment_id: str
    source: CaseSource = Field(description="Why the run has it.")
    verdict: Verdict | None = Field(None, description="Null until the case is finished.")


class _Plan(ApiModel):
    baseline: Tested
    candidate: Tested
    edit_ids: list[str] = Field([], description="For a set, the edits that were pending, and so are in the candidate.")
    is_comparison: bool = Field(description="False if the two prompts are the same text, so that nothing can regress.")
    total: int = Field(description="The number of cases.")
    skipped_comments: int = Field(description="Comments that were met and left out: no conversation, or past 500.")
    planned_calls: int = Field(description="The most model calls that the run will make.")


class StartedRun(_Plan):
    run_id: str | None = Field(description="Null for a `dryRun`.")
    calls_left: int = Field(description="Of the caller's model calls today, before this run.")


class RunRow(_Plan, JobView):
    run_id: str
    runner: Runner
    samples: int
    counts: dict[Verdict, int] = Field(default_factory=lambda: dict.fromkeys(get_args(Verdict), 0))


class RunView(RunRow):
    results: list[CaseRow] = Field(description="Every case, in the order of work.")


class Run(RunView, Job):
    """`profiles/{projectId}/runs/{runId}`: the root under which results are counted."""

    kind: ClassVar[str] = "run"

    project_id: str
    baseline_key: str = ""
    candidate_key: str
    calls_left: int = 0

    @property
    def needs_tasks(self) -> bool:
        return self.runner == "stet"

    @property
    def unfinished(self) -> list[str]:
        return [row.comment_id for row in self.results if row.verdict is None]

    def on_stop(self, transaction: Transaction) -> None:
        transaction.delete(f"{self.path}/private/prompts")

    def view(self) -> RunView:
        return RunView.model_validate(dict(self))


class Runs(Page):
    runs: list[RunRow]


class StartRun(ProjectChange):
    set_id: Id | None = Field(None, description="The candidate is the profile with this set's pending edits.")
    version: Whole | None = Field(None, description="The candidate is this version.")
    baseline: Whole | LabelName | None = Field(
        None, union_mode="left_to_right", description="A version or a label. Default: the current version."
    )
    samples: Annotated[Whole, Field(ge=1, le=MAX_SAMPLES)] = Field(1, description="Replies for each case and prompt.")
    runner: Runner = Field("stet", description="With `external`, the caller sends the replies.")
    dry_run: bool = Field(False, description="Count the cases and the calls, and start nothing.")

    @model_validator(mode="after")
    def _one_candidate(self) -> Self:
        if (self.set_id is None) == (self.version is None):
            raise invalid("setId", "give either setId or version, to say what should be checked")
        return self


class ListRuns(ProjectPage):
    set_id: Id | None = None


class GetRun(InProject):
    run_id: Id


class RunChange(ProjectChange):
    run_id: Id


class ListRunCases(GetRun):
    verdict: Verdict | None = None
    limit: int = Field(50, ge=1, le=200, description="At most 50 cases come in a page, and fewer if they are large.")
    page_token: Annotated[str, Field(pattern=r"^[0-9]{1,3}$")] | None = None


class RunSide(Side):
    prompt: str | None = Field(None, description="For an external runner: the prompt, with the variables filled in.")


class RunCase(CaseRow):
    comment: str = Field("", description="Empty for a rating alone, and if the comment has been deleted.")
    rating: Rating | None = None
    question: str = Field("", description="The user's last message. Of a logged conversation, how it starts.")
    commented_reply: str = Field("", description="The reply that the comment is about, or how it starts.")
    pinned: bool = False
    expect: Expect | None = None
    why: str = ""
    error: str | None = Field(None, description="The reason, such as `modelTimeout`, of an `error` verdict.")
    baseline: RunSide = Field(default_factory=RunSide)
    candidate: RunSide = Field(default_factory=RunSide)
    messages: list[Json] | None = Field(None, description="For an external runner: the conversation to answer.")
    tools: list[Json] | None = None
    variables: Json | None = None


class RunCases(Page):
    cases: list[RunCase]


_Replies = Annotated[list[str | Json], Field(max_length=MAX_SAMPLES)] | str | Json
_REPLIES = "Text, or an assistant message in OpenAI's format, or a list with one for each sample."


class AnswerRunCase(RunChange):
    comment_id: Id
    baseline: _Replies | None = Field(None, description=_REPLIES)
    candidate: _Replies | None = Field(None, description=_REPLIES)
    error: str | None = Field(None, max_length=1_000, description="In place of replies: why the program gave none.")


class ListCaseResults(ProjectPage):
    comment_id: Id
    limit: int = Field(10, ge=1, le=200, description="At most 20 results come in a page.")


class CaseResults(Page):
    results: list[CaseResult]
