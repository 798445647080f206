"""A run's cases as a person reads them: each with its comment, its replies and its verdict."""

from pydantic import Field

from stet.core.conversations.comments import Rating
from stet.core.runs.expectations import Expect
from stet.core.runs.models import CaseReplies
from stet.core.runs.scoreboard import CaseRow, Scoreboard


class CaseReport(CaseReplies, CaseRow):
    comment: str = Field(default="", description="Empty for a rating alone, and if the comment has been deleted.")
    rating: Rating | None = None
    question: str = Field(default="", description="The user's last message. Of a logged conversation, how it starts.")
    commented_reply: str = Field(default="", description="The reply that the comment is about, or how it starts.")
    expect: Expect | None = None


class Report(Scoreboard):
    """A run with no backend."""

    cases: list[CaseReport]
    cases_left_out: int
    skipped_comments: int
    agent_calls: int
