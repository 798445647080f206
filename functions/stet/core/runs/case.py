"""A case: a comment, with the conversation up to the reply that it is about."""

from dataclasses import dataclass
from datetime import datetime
from itertools import dropwhile
from typing import Literal

from stet.core.conversations.conversation import Conversation
from stet.core.conversations.message import Message
from stet.core.runs.expectations import Expect
from stet.core.runs.models import AgentReply, ToolCall


@dataclass(frozen=True)
class Case:
    comment: str
    rating: Literal["up", "down"] | None
    expect: Expect | None
    conversation: Conversation
    reply_index: int
    chatted_at: datetime | None = None
    """For a reply in Stet's own chat, which tells the agent the date."""

    @property
    def messages(self) -> list[Message]:
        """What the agent had when it replied, less the system messages at the start, which were its prompt."""
        return list(dropwhile(lambda message: message.role == "system", self.conversation.before(self.reply_index)))

    @property
    def is_plain_chat(self) -> bool:
        """Whether Stet's own chat could have held it. That has no tools, and logs no prompt."""
        is_plain = all(
            each.role in ("user", "assistant") and not each.tool_calls for each in self.conversation.messages
        )
        return is_plain and not self.conversation.tools


def reply_in(message: Message) -> AgentReply:
    calls = [ToolCall(name=call.function.name, arguments=call.function.arguments) for call in message.tool_calls]
    return AgentReply(content=message.text, tool_calls=calls)
