"""Runs: as stored, as asked for and as returned."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from stet.core.conversations.conversation import Json
from stet.core.errors import invalid
from stet.core.runs.models import MAX_SAMPLES, CaseResult, Grade, Side, SideName, Tested, Verdict
from stet.core.runs.report import CaseReport
from stet.core.runs.scoreboard import Outcome, Scoreboard
from stet.core.runs.selection import KeptAs
from stet.core.schema import ApiModel, Id, Whole, limited
from stet.platform.jobs.models import Job, JobView
from stet.platform.paging import Page
from stet.profiles.comments.models import Comment
from stet.projects.membership import InProject
from stet.projects.models import LabelName, ProjectChange, ProjectPage

if TYPE_CHECKING:
    from stet.platform.database import Stored
    from stet.platform.transactions import Transaction

Runner = Literal["stet", "external"]

_GRADES_IN_FORMAT_2 = {"fixed": "fp", "stillFails": "ff", "stillPasses": "pp", "regressed": "pf", "inconclusive": "uu"}


class CaseComment(Comment):
    """A comment, with the fields that only runs read."""

    kept_as: KeptAs | None = None
    corrected_at: datetime | None = None


class _Plan(ApiModel):
    baseline: Tested
    candidate: Tested
    edit_ids: list[str] = Field([], description="For a set, the edits that were pending, and so are in the candidate.")
    is_comparison: bool = Field(description="False if the two sides are the same text, so that nothing can regress.")
    total: int = Field(description="The number of cases.")
    cases_left_out: int = Field(0, description="Cases that did not fit in the 500 of a run.")
    skipped_comments: int = Field(description="Comments that are about no reply, and so cannot be cases.")
    planned_calls: int = Field(description="The model calls for each case's first replies. One in doubt takes more.")


class StartedRun(_Plan):
    run_id: str | None = Field(description="Null for a `dryRun`.")
    calls_left: int = Field(description="Of the caller's model calls today, before this run.")


class RunRow(Outcome, _Plan, JobView):
    run_id: str
    runner: Runner
    samples: int

    @model_validator(mode="after")
    def _blocked_in_format_2(self) -> Self:
        if "blocked" not in self.model_fields_set:
            self.blocked = bool(self.counts["regressed"])
        return self


class RunView(Scoreboard, RunRow):
    pass


class RunDetails(RunView):
    out_of_date: str | None = Field(None, description="For a run that is `done`: why it no longer counts as proof.")


class Run(RunView, Job):
    """`profiles/{projectId}/runs/{runId}`: the root under which results are counted."""

    kind: ClassVar[str] = "run"

    project_id: str
    baseline_key: str = ""
    candidate_key: str
    config_key: str = ""
    pinned_keys: list[str] = []
    calls_left: int = 0

    @classmethod
    def of(cls, stored: "Stored") -> Self:
        """Format 2 kept verdicts and no grades. A run that it left unfinished looks at each case again."""
        run = super().of(stored)
        if "replies" not in stored.data:
            for row in run.results:
                row.pinned = row.source == "pinned"
                if run.status != "running" and (grades := _GRADES_IN_FORMAT_2.get(str(row.verdict))):
                    row.baseline_grades, row.candidate_grades = grades[0], grades[1]
            if run.status == "running":
                run.decide()
        return run

    @property
    def needs_tasks(self) -> bool:
        return self.runner == "stet"

    def on_stop(self, transaction: "Transaction") -> None:
        transaction.delete(f"{self.path}/private/prompts")
        if self.budget is not None:
            from stet.runs.improving.ending import conclude

            conclude(transaction, self)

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
    samples: Annotated[Whole, Field(ge=1, le=MAX_SAMPLES)] = Field(
        1, description="The replies that a case starts with, from each side."
    )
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
    waiting: bool = Field(False, description="Only the cases that have `repliesWanted`.")
    limit: int = Field(50, ge=1, le=200, description="At most 50 cases come in a page, and fewer if they are large.")
    page_token: Annotated[str, Field(pattern=r"^[0-9]{1,3}$")] | None = None


class RunSide(Side):
    prompt: str | None = Field(None, description="For an external runner: the prompt, with the variables filled in.")
    texts: dict[str, str] | None = Field(None, description="For an external runner: every text, as it is stored.")
    tools: list[Json] | None = Field(None, description="For an external runner: those of `tools.json`, or the log's.")


class RunCase(CaseReport):
    baseline: RunSide = Field(default_factory=RunSide)
    candidate: RunSide = Field(default_factory=RunSide)
    messages: list[Json] | None = Field(None, description="For an external runner: the conversation to answer.")
    tools: list[Json] | None = None
    variables: Json | None = None


class RunCases(Page):
    cases: list[RunCase]


_Replies = Annotated[list[str | Json], Field(max_length=MAX_SAMPLES)] | str | Json
_REPLIES = "Text, or an assistant message, or a list of them with one for each of `repliesWanted`."


class AnswerRunCase(RunChange):
    comment_id: Id
    baseline: _Replies | None = Field(None, description=_REPLIES)
    candidate: _Replies | None = Field(None, description=_REPLIES)
    error: str | None = Field(None, max_length=1_000, description="In place of replies: why the program gave none.")


class CorrectGrade(RunChange):
    comment_id: Id
    side: SideName
    grade: Grade
    note: Annotated[str, limited(1_000)] = Field("", description="Why. The judge reads it.")
    sample: Whole | None = Field(None, description="Which reply, from 0. Default: the first with the side's grade.")


class ListCaseResults(ProjectPage):
    comment_id: Id
    limit: int = Field(10, ge=1, le=200, description="At most 20 results come in a page.")


class CaseResults(Page):
    results: list[CaseResult]
