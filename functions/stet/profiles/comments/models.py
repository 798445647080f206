"""Comments: as stored, as asked for and as returned."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from stet.core.conversations.comments import MAX_COMMENT_BYTES, Exchange, NewComment, Rating
from stet.core.conversations.message import Json
from stet.core.runs.expectations import Expect
from stet.core.schema import ApiModel, Id, limited
from stet.platform.paging import Page
from stet.projects.models import InProject, ProjectChange, ProjectPage

CommentStatus = Literal["open", "addressed", "closed"]


class Comment(ApiModel):
    comment_id: str
    text: str = Field(description="Empty for a rating alone.")
    status: CommentStatus = "open"
    owner_id: str
    by_member: bool = Field(True, description="False if it came with a key that may only comment.")
    rating: Rating | None = None
    profile_version: int | None = None
    prompt_name: str | None = None
    external_id: str | None = None
    session_id: str | None = None
    message_id: str | None = None
    exchange: Exchange | None = Field(None, description="Of a logged conversation, only how each side starts.")
    message_index: int | None = Field(None, description="Where the reply meant is in the conversation.")
    conversation_bytes: int = Field(0, description="The size of the conversation that getComment gives, or 0.")
    pinned: bool = Field(False, description="Every run has this case, whatever its status.")
    expect: Expect | None = Field(None, description="Grades the case's replies in place of the judge.")
    created_at: datetime

    @property
    def is_case(self) -> bool:
        return bool(self.exchange or self.conversation_bytes)

    @property
    def is_bare_praise(self) -> bool:
        """It is counted, and never analysed."""
        return self.rating == "up" and not self.text


class StoredConversation(ApiModel):
    model_config = ConfigDict(extra="allow")  # Format 2 kept a log's other fields.

    messages: list[Json] = Field(description="In OpenAI's chat format, whichever format they came in.")
    tools: list[Json] = []
    variables: Json = {}


class CommentDetails(Comment):
    conversation: StoredConversation | None = None


class Comments(Page):
    comments: list[Comment]


class AddComment(NewComment, ProjectChange):
    session_id: Id | None = None
    message_id: Id | None = None

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if self.message_id and not self.session_id:
            raise ValueError("messageId needs its sessionId")
        if self.session_id and (self.exchange or self.conversation):
            raise ValueError("give only one of sessionId, exchange and conversation")
        return self


class ListComments(ProjectPage):
    status: CommentStatus | None = None


class GetComment(InProject):
    comment_id: Id


class CommentChange(ProjectChange):
    comment_id: Id


class UpdateComment(CommentChange):
    status: CommentStatus | None = None
    text: Annotated[str, limited(MAX_COMMENT_BYTES, blank=False)] | None = None
    pinned: bool | None = None
    expect: Expect | None = Field(None, description="An empty one hands the case back to the judge.")


class GetStats(InProject):
    limit: int = Field(20, ge=1, le=100)
    page_token: Annotated[str, Field(pattern=r"^[0-9]{1,15}$")] | None = None


class Tally(ApiModel):
    up: int
    down: int
    comments: int = Field(description="Those that have text, rated or not.")


class VersionTally(Tally):
    version: int


class Stats(Page):
    versions: list[VersionTally] = Field(description="Those with a rating or a comment, newest first.")
    unknown_version: Tally = Field(description="What came with no `profileVersion`.")
