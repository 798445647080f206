"""Replies, grades and verdicts, as they are stored and returned."""

from collections import Counter
from datetime import datetime
from typing import Literal, Self

from pydantic import Field, model_validator

from stet.core.ids import derived_id
from stet.core.schema import ApiModel

MAX_REPLY_BYTES = 50_000
MAX_SAMPLES = 5

Grade = Literal["pass", "fail", "unclear"]
Verdict = Literal["fixed", "stillFails", "stillPasses", "regressed", "inconclusive", "error"]
CaseSource = Literal["set", "problem", "pinned", "addressed", "thumbsUp"]
SideName = Literal["baseline", "candidate"]
SIDES: tuple[SideName, SideName] = "baseline", "candidate"


class ToolCall(ApiModel):
    name: str
    arguments: str


class AgentReply(ApiModel):
    content: str = ""
    tool_calls: list[ToolCall] = Field([], description="They are never executed.")

    @property
    def text(self) -> str:
        """The words, then a line such as `get_order({"id":7})` for each call."""
        return "\n".join(filter(None, [self.content, *(f"{call.name}({call.arguments})" for call in self.tool_calls)]))


class Sample(AgentReply):
    reply_id: str = Field(default="", description="The same for the same bytes.")
    grade: Grade | None = Field(default=None, description="Null if the case failed before this reply was graded.")
    why: str = ""
    by_person: bool = Field(default=False, description="A person gave this grade, with `correctGrade`.")

    @model_validator(mode="after")
    def _identified(self) -> Self:
        self.reply_id = self.reply_id or derived_id(self.model_dump_json(include={"content", "tool_calls"}))
        return self


class Side(ApiModel):
    """How one of the two prompts did on a case."""

    grade: Grade | None = Field(default=None, description="The one that most of the samples got.")
    samples: list[Sample] = []
    reused: bool = Field(default=False, description="The first replies come from an earlier run of the same prompt.")

    @property
    def typical(self) -> Sample | None:
        """The first reply that got the side's grade."""
        return next((each for each in self.samples if each.grade == self.grade), next(iter(self.samples), None))

    def count_grades(self) -> None:
        grades = Counter(sample.grade for sample in self.samples if sample.grade)
        self.grade = grades.most_common(1)[0][0] if grades else None


class CaseReplies(ApiModel):
    """One case's replies in one run."""

    comment_id: str
    baseline: Side = Field(default_factory=Side)
    candidate: Side = Field(default_factory=Side)
    error: str | None = Field(default=None, description="The reason, such as `modelTimeout`, of an `error` verdict.")
    why: str = ""

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.baseline, self.candidate

    @property
    def tries(self) -> int:
        """How many graded replies both sides have."""
        return min(sum(sample.grade is not None for sample in side.samples) for side in self.sides)

    def fail(self, reason: str, why: str) -> None:
        self.error, self.why = reason, why

    def explained(self) -> Self:
        """Sets `why` from the grades: how many replies passed, and the reason for the candidate's grade."""
        if not self.error and (typical := self.candidate.typical):
            before, after = (sum(each.grade == "pass" for each in side.samples[: self.tries]) for side in self.sides)
            counted = f"Of {self.tries} replies each, {before} passed without the change and {after} with it. "
            is_unclear = self.baseline.grade == "unclear" != self.candidate.grade
            about_baseline = " The baseline could not be graded." if is_unclear else ""
            self.why = f"{counted if self.tries > 1 else ''}{typical.why}{about_baseline}".strip()
        return self


class Tested(ApiModel):
    """One of the two prompts that a run compares."""

    version: int = Field(description="For a set, the version that its pending edits were applied to.")
    set_id: str | None = None
    label: str | None = None


class CaseResult(CaseReplies):
    run_id: str
    verdict: Verdict | None = Field(default=None, description="Null until the case is finished.")
    baseline_prompt: Tested
    candidate_prompt: Tested
    created_at: datetime
