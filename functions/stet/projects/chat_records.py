"""Chat sessions and their messages, as stored. Comments copy from them, so they sit below both features."""

from datetime import datetime

from pydantic import Field, Json

from stet.core.schema import ApiModel, utf8_size
from stet.llm.usage import Usage


class Word(ApiModel):
    word: str
    translation: str


class ChatMessage(ApiModel):
    """One whole turn."""

    message_id: str
    turn: int
    text: str
    reply: str
    words: list[Word] | None = None
    profile_version: int
    pending_edits: int = Field(0, description="How many edits of the session's set were tried out on that version.")
    usage: Usage
    created_at: datetime


class SessionView(ApiModel):
    session_id: str
    owner_id: str
    title: str = ""
    variables: dict[str, str] = {}
    time_zone: str = "UTC"
    overrides: dict[str, str | int | list[str] | None] = {}
    memory: str = ""
    set_id: str | None = None
    recommendation_ids: list[str] | None = None
    summary: str = Field("", description="The rolling summary of the first `summarizedTurns` turns.")
    summarized_turns: int = 0
    turn_count: int = 0
    created_at: datetime
    updated_at: datetime


Turn = tuple[str, str]
"""What the user said, and the reply."""


class Session(SessionView):
    recent: Json[list[Turn]] = Field([], exclude=True)
    """A copy of the last turns, so that history costs no reads. One JSON string, as an array cannot hold arrays."""
    stopped_turns: list[str] = []
    """The request keys of the last turns that were stopped."""
    summary_requested_at_turn: int | None = None
    summary_lease_until: datetime | None = None


def size_of(turns: list[Turn]) -> int:
    return sum(utf8_size(text) + utf8_size(reply) for text, reply in turns)
