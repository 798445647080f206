"""A comment as it is given: its words or its rating, and the reply that it is about."""

from collections.abc import Collection
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from stet.core.conversations.conversation import MAX_MESSAGE_BYTES, MAX_REPLY_BYTES, Conversation
from stet.core.conversations.masking import masked
from stet.core.conversations.masks import Mask
from stet.core.errors import invalid
from stet.core.profile.texts import TextName
from stet.core.schema import Input, Whole, limited
from stet.core.structured_output import clipped

MAX_COMMENT_BYTES = 5_000
_EXCHANGE_CHARACTERS = 1_000
UNCOMMENTED = "Nobody has commented on this logged conversation. Look for anything that the agent did badly."
"""The text of an imported conversation that has no comment and no rating. It is nobody's own words."""

Rating = Literal["up", "down"]
UserId = Annotated[str, limited(200, blank=False)]


class Exchange(Input):
    user: Annotated[str, limited(MAX_MESSAGE_BYTES)]
    assistant: Annotated[str, limited(MAX_REPLY_BYTES)]

    @classmethod
    def at(cls, conversation: Conversation, reply_index: int) -> "Exchange":
        """How that reply and its question start."""
        question, reply = conversation.question_index(reply_index), conversation.messages[reply_index]
        user = "" if question is None else conversation.messages[question].text
        assistant = "\n".join(filter(None, [reply.text, reply.calls_text]))
        return cls(user=clipped(user, _EXCHANGE_CHARACTERS), assistant=clipped(assistant, _EXCHANGE_CHARACTERS))

    def masked(self, also: Collection[Mask] = ()) -> "Exchange":
        return Exchange.model_construct(user=masked(self.user, also), assistant=masked(self.assistant, also))


class NewComment(Input):
    text: Annotated[str, limited(MAX_COMMENT_BYTES)] = Field("", description="Needed unless there is a `rating`.")
    rating: Rating | None = None
    exchange: Exchange | None = None
    conversation: Conversation | None = None
    message_index: Whole | None = Field(
        None, description="The reply meant, from 0. Default: the one that triage finds, and until then the last."
    )
    profile_version: Annotated[Whole, Field(ge=1)] | None = Field(None, description="The version that gave the reply.")
    prompt_name: TextName | None = Field(None, description="The text that was its system prompt. Default: the first.")
    external_id: Annotated[str, limited(200, blank=False)] | None = Field(
        None, description="Your own id. Sending it again adds nothing, and another text or rating updates it."
    )
    user_id: UserId | None = Field(None, description="Whose conversation it is, by your app's own id.")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.text.strip():
            if not self.rating:
                raise invalid("text", "must not be blank, unless there is a rating")
            self.text = ""
        if self.exchange and self.conversation:
            raise ValueError("give only one of exchange and conversation")
        if self.conversation:
            self.conversation, self.message_index = self.conversation.renumbered(self.message_index)
        elif self.message_index is not None:
            raise invalid("messageIndex", "needs its conversation")
        self.text, self.exchange = masked(self.text), self.exchange and self.exchange.masked()
        return self
