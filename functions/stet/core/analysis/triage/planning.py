"""What a triage will cost, and whether a round needs one."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import Field

from stet.core.analysis.feedback import Size, how_many_fit
from stet.core.analysis.triage.batches import readings, waves
from stet.core.schema import ApiModel

DEFAULT_LIMIT = 200
LEAST_COMMENTS = 3
_INSTRUCTION_BYTES = 2_500
_BYTES_A_TOKEN = 4


class Waiting(NamedTuple):
    """A comment that is under no problem yet."""

    size: Size
    words: str
    is_diagnosed: bool

    @property
    def bytes_to_read(self) -> int:
        return sum(self.size) if self.size.conversation and not self.is_diagnosed else 0


class Plan(ApiModel):
    total: int
    planned_calls: int
    planned_tokens: int = Field(description="A rough count of the input tokens.")
    remaining_comments: int = Field(description="Those past `limit`, which are left for another triage.")
    is_needed: bool = Field(description="False for one or two comments, and if all have words and fit in one round.")


def plan_for(comments: Sequence[Waiting], remaining: int = 0, prompt_bytes: int = 0) -> Plan:
    filings = waves(comments)
    reads = sum(len(readings(wave, lambda comment: comment.bytes_to_read)) for wave in filings)
    sent = reads * prompt_bytes + (reads + len(filings)) * _INSTRUCTION_BYTES
    sent += sum(each.bytes_to_read + each.size.within(0) for each in comments)
    fit = not remaining and how_many_fit(each.size for each in comments) >= len(comments)
    return Plan(
        total=len(comments),
        planned_calls=reads + len(filings),
        planned_tokens=sent // _BYTES_A_TOKEN,
        remaining_comments=remaining,
        is_needed=len(comments) >= LEAST_COMMENTS and not (fit and all(each.words for each in comments)),
    )
