"""A case: a comment, with the conversation up to the reply that it is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import dropwhile
from typing import Literal

from stet.core.conversations.conversation import Conversation, Json, calls_of, text_of
from stet.core.runs.expectations import Expect
from stet.core.runs.models import AgentReply, ToolCall

# Logs also hold ids and timestamps, which some servers refuse. The last two carry a reasoning model's state.
_SENT_FIELDS = (
    *("role", "content", "name", "refusal", "tool_calls", "tool_call_id", "function_call"),
    *("reasoning_content", "reasoning_details"),
)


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
    def messages(self) -> list[Json]:
        """What the agent had when it replied, less the system messages at the start, which were its prompt."""
        earlier = dropwhile(_is_system, self.conversation.before(self.reply_index))
        return [_sendable(message) for message in earlier]

    @property
    def is_plain_chat(self) -> bool:
        """Whether Stet's own chat could have held it. That has no tools, and logs no prompt."""
        messages: Sequence[Json] = self.conversation.messages
        is_plain = all(each["role"] in ("user", "assistant") and not calls_of(each) for each in messages)
        return is_plain and not self.conversation.tools


def reply_in(message: Json) -> AgentReply:
    calls = [ToolCall(name=name, arguments=arguments) for name, arguments in calls_of(message)]
    return AgentReply(content=text_of(message), tool_calls=calls)


def _is_system(message: Json) -> bool:
    return message["role"] in ("system", "developer")


def _sendable(message: Json) -> Json:
    sent = {name: value for name, value in message.items() if name in _SENT_FIELDS}
    if sent.get("tool_calls") == []:  # OpenAI refuses an empty list.
        del sent["tool_calls"]
    if message["role"] in ("tool", "function") and not isinstance(message.get("content"), str):
        sent["content"] = text_of(message)
    return sent
