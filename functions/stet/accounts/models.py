"""Usage and the removal of a user's data, as asked for and as returned."""

from datetime import date, datetime

from pydantic import Field

from stet.core.schema import ApiModel, Change, Input
from stet.projects.models import Uid


class GetUsage(Input):
    days: int = Field(7, ge=1, le=31)


class Spent(ApiModel):
    used: int
    limit: int
    resets_at: datetime


class Day(ApiModel):
    day: date
    calls: int
    input_tokens: int
    output_tokens: int


class UsageReport(ApiModel):
    model: str | None = Field(description="Null if no model is configured.")
    allowances: dict[str, Spent] = Field(
        description="The caller's own: `recommendations`, `analyses` and `chatMessages` an hour, and `calls` a day."
    )
    total_calls_per_day: int
    days: list[Day] | None = Field(
        description="The whole deployment by UTC day, today first. Null unless an admin asks."
    )


class DeleteUserData(Change):
    user_id: Uid


class Removed(ApiModel):
    success: bool = True
    projects: int
    memberships: int
    sessions: int
    comments: int
    documents: int
