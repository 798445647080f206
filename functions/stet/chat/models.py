"""Sessions, messages and rules, as asked for and as returned."""

from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field

from stet.core.conversations.conversation import MAX_MESSAGE_BYTES
from stet.core.formats.variables import VariableName
from stet.core.profile.preset import MAX_EDITS
from stet.core.schema import ApiModel, Change, Id, limited
from stet.platform.paging import Page, PageRequest
from stet.projects.chat_records import ChatMessage, SessionView
from stet.projects.config import Persona, Rules
from stet.projects.membership import InProject
from stet.projects.models import ProjectChange, ProjectPage


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError("must be an IANA time zone, such as Europe/Paris") from None
    return name


_Variables = dict[VariableName, Annotated[str, limited(200)]]


class SessionFields(ProjectChange):
    title: Annotated[str, limited(500)] | None = None
    variables: _Variables | None = Field(None, max_length=50)
    time_zone: Annotated[str, limited(100), AfterValidator(_known_zone)] | None = None
    overrides: Persona | None = None
    memory: Annotated[str, limited(10_000)] | None = None
    set_id: Id | None = None
    recommendation_ids: list[Id] | None = Field(
        None,
        max_length=MAX_EDITS,
        description="With `setId`: try only these of its edits. Default: all that are pending.",
    )


class InSession(InProject):
    session_id: Id


class SessionChange(InSession, Change):
    pass


class UpdateSession(SessionFields, InSession):
    pass


class ListSessions(ProjectPage):
    mine: bool = Field(False, description="Only the caller's own, which is all that a tester ever gets.")


class Sessions(Page):
    sessions: list[SessionView]


class SendMessage(SessionChange):
    text: Annotated[str, limited(MAX_MESSAGE_BYTES, blank=False)]


class StopMessage(InSession):
    request_id: Annotated[str, limited(200, blank=False)] = Field(description="The one that the turn was sent with.")


class Stopped(ApiModel):
    stopped: bool = Field(description="True if the turn will never be stored, and false if it already had been.")


class PreviewMessages(InSession):
    text: Annotated[str, limited(MAX_MESSAGE_BYTES)]


class ListMessages(InSession, PageRequest):
    order: Literal["oldestFirst", "newestFirst"] = "oldestFirst"


class Messages(Page):
    messages: list[ChatMessage]


class SourcedMessage(ApiModel):
    role: Literal["system", "user", "assistant"]
    content: str
    source: str


class Preview(ApiModel):
    messages: list[SourcedMessage]


class SystemRules(ApiModel):
    rules: list[str] = []


class SetSystemRules(Change):
    rules: Rules
