"""Comments: as stored, as asked for and as returned."""

from datetime import datetime
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from stet.core.analysis.feedback import Size
from stet.core.analysis.triage.models import MAX_FAULT_CHARACTERS, MAX_TITLE_CHARACTERS, Cause, Diagnosis
from stet.core.analysis.triage.planning import Waiting
from stet.core.conversations.comments import MAX_COMMENT_BYTES, UNCOMMENTED, Exchange, NewComment, Rating, UserId
from stet.core.conversations.masking import masked_json
from stet.core.conversations.message import Json
from stet.core.runs.expectations import Expect
from stet.core.schema import ApiModel, Done, Id, Input, Whole, limited, utf8_size
from stet.platform.paging import Page
from stet.profiles.labels.models import RolloutStats
from stet.projects.membership import InProject
from stet.projects.models import ProjectChange, ProjectPage

CommentStatus = Literal["open", "addressed", "closed"]
MASKED_SINCE_FORMAT = 3


class Comment(ApiModel):
    comment_id: str
    text: str = Field(description="Empty for a rating alone.")
    status: CommentStatus = "open"
    owner_id: str
    by_member: bool = Field(True, description="False for a guest, an app's user, or a key that may only comment.")
    rating: Rating | None = None
    profile_version: int | None = None
    prompt_name: str | None = None
    external_id: str | None = None
    user_id: str | None = None
    session_id: str | None = None
    message_id: str | None = None
    exchange: Exchange | None = Field(None, description="Of a logged conversation, only how each side starts.")
    message_index: int | None = Field(None, description="Where the reply meant is in the conversation.")
    is_reply_chosen: bool | None = Field(None, description="A person named that reply, so triage will not change it.")
    diagnosis: Diagnosis | None = Field(None, description="Only editors get it, since it may quote the prompt.")
    diagnosed_at: datetime | None = None
    problem_id: str | None = None
    conversation_bytes: int = Field(0, description="The size of the conversation that getComment gives, or 0.")
    pinned: bool = Field(False, description="Every run has this case, whatever its status.")
    expect: Expect | None = Field(None, description="Grades the case's replies in place of the judge.")
    created_at: datetime

    @model_validator(mode="before")
    @classmethod
    def _mask_older_formats(cls, stored: Any) -> Any:
        """They were stored with their card numbers and keys, which must reach neither a model nor an answer."""
        if not isinstance(stored, dict) or stored.get("schemaVersion", MASKED_SINCE_FORMAT) >= MASKED_SINCE_FORMAT:
            return stored
        return stored | {name: masked_json(stored[name]) for name in ("text", "exchange") if name in stored}

    @property
    def is_case(self) -> bool:
        return bool(self.exchange or self.conversation_bytes)

    @property
    def words(self) -> str:
        """What a person wrote, if anything."""
        return "" if self.text == UNCOMMENTED else self.text

    @property
    def wanted(self) -> str:
        """What its case is graded by: a person's own words, or else what the diagnosis expected."""
        assert self.diagnosis or not self.diagnosed_at, "Read it through `store.with_diagnoses`."
        return self.words or (self.diagnosis and self.diagnosis.expected) or self.text

    @property
    def size(self) -> Size:
        exchange = utf8_size(self.exchange.model_dump_json()) if self.exchange else 0
        return Size.of(self.text, self.diagnosis, self.conversation_bytes or exchange)

    @property
    def waiting(self) -> Waiting:
        return Waiting(self.size, self.words, bool(self.diagnosis))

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
    user_id: UserId | None = None
    problem_id: Id | None = None


class DeleteComments(ProjectChange):
    user_id: UserId


class DeletedComments(Done):
    deleted_count: int


class GetComment(InProject):
    comment_id: Id
    converted: bool = Field(
        False, description="Converts a conversation that an earlier release stored as it came, as a new one would be."
    )


class CommentChange(ProjectChange):
    comment_id: Id


class DiagnosisChange(Input):
    message_index: Whole | None = Field(None, description="In the conversation that `getComment` gives.")
    fault: Annotated[str, limited(4 * MAX_FAULT_CHARACTERS, blank=False)] | None = None
    expected: Annotated[str, limited(4 * MAX_FAULT_CHARACTERS)] | None = None
    cause: Cause | None = None


class UpdateComment(CommentChange):
    status: CommentStatus | None = None
    text: Annotated[str, limited(MAX_COMMENT_BYTES, blank=False)] | None = None
    pinned: bool | None = None
    expect: Expect | None = Field(None, description="An empty one hands the case back to the judge.")
    diagnosis: DiagnosisChange | None = Field(None, description="Corrects the fields that it has.")
    problem_id: Id | None = Field(None, description="Moves the comment to that problem.")
    new_problem: Annotated[str, limited(4 * MAX_TITLE_CHARACTERS, blank=False)] | None = Field(
        None, description="Moves it to a new problem with this title."
    )

    @model_validator(mode="after")
    def _one_problem(self) -> Self:
        if self.problem_id and self.new_problem:
            raise ValueError("give only one of problemId and newProblem")
        return self


class GetStats(InProject):
    limit: int = Field(20, ge=1, le=100)
    page_token: Annotated[str, Field(pattern=r"^[0-9]{1,15}$")] | None = None


class Tally(ApiModel):
    up: int
    down: int
    comments: int = Field(description="Those that have text, rated or not.")


class VersionTally(Tally):
    version: int


class JudgeTally(ApiModel):
    confirmed: int
    overruled: int


class Stats(Page):
    judge: JudgeTally = Field(description="Replies that the judge graded, and then a person with `correctGrade`.")
    versions: list[VersionTally] = Field(description="Those with a rating or a comment, newest first.")
    unknown_version: Tally = Field(description="What came with no `profileVersion`.")
    rollouts: list[RolloutStats] = Field(description="One for each label that has a rollout, on the first page.")
