"""Replies, grades and verdicts, as they are stored and returned."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from stet.core.schema import ApiModel

MAX_REPLY_BYTES = 50_000
MAX_SAMPLES = 5

Grade = Literal["pass", "fail", "unclear"]
Verdict = Literal["fixed", "stillFails", "stillPasses", "regressed", "inconclusive", "error"]
CaseSource = Literal["set", "pinned", "addressed"]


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
    grade: Grade | None = Field(None, description="Null if the case failed before this reply was graded.")
    why: str = ""


class Side(ApiModel):
    """How one of the two prompts did on a case."""

    grade: Grade | None = Field(None, description="That of most of the samples, or `unclear` if none has a majority.")
    samples: list[Sample] = []
    reused: bool = Field(False, description="The replies come from an earlier run of the same prompt.")


class Tested(ApiModel):
    """One of the two prompts that a run compares."""

    version: int = Field(description="For a set, the version that its pending edits were applied to.")
    set_id: str | None = None
    label: str | None = None


class CaseResult(ApiModel):
    comment_id: str
    run_id: str
    verdict: Verdict
    why: str
    error: str | None = Field(None, description="The reason, such as `modelTimeout`, of an `error` verdict.")
    baseline: Side
    candidate: Side
    baseline_prompt: Tested
    candidate_prompt: Tested
    created_at: datetime
