"""A case: a comment, with the conversation up to the reply that it is about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from typing import Literal

from stet.core.conversations.conversation import Conversation
from stet.core.conversations.message import Message
from stet.core.runs.corrections import Correction
from stet.core.runs.expectations import Expect
from stet.core.runs.models import CaseSource


@dataclass(frozen=True)
class Case:
    id: str
    comment: str
    rating: Literal["up", "down"] | None
    expect: Expect | None
    conversation: Conversation
    reply_index: int
    source: CaseSource = "addressed"
    pinned: bool = False
    prompt_name: str | None = None
    """The text that was the system prompt of this call. None for the first."""
    corrections: Sequence[Correction] = ()
    chatted_at: datetime | None = None
    """For a reply in Stet's own chat, which tells the agent the date."""
    prompt_index: int = 0
    """Which of the system messages that the log opens with was the prompt."""

    def under(self, baseline: Mapping[str, str]) -> "Case":
        """A log may open with several system messages. The prompt is the one that is most like the baseline's."""
        opening = [set(each.text.split()) for each in takewhile(_is_system, self.conversation.messages)]
        if len(opening) < 2:
            return self
        named = baseline.get(self.prompt_name or "")
        words = set((" ".join(baseline.values()) if named is None else named).split())
        likeness = [len(each & words) / (len(each | words) or 1) for each in opening]
        return replace(self, prompt_index=likeness.index(max(likeness)) if max(likeness) > 2 * likeness[0] else 0)

    @property
    def messages(self) -> list[Message]:
        """What the agent had when it replied, less its prompt. Other system messages, such as context, stay."""
        earlier = enumerate(self.conversation.before(self.reply_index))
        return [each for index, each in earlier if not (index == self.prompt_index and _is_system(each))]

    @property
    def is_plain_chat(self) -> bool:
        """Whether Stet's own chat could have held it. That has no tools, and logs no prompt."""
        is_plain = all(
            each.role in ("user", "assistant") and not each.tool_calls for each in self.conversation.messages
        )
        return is_plain and not self.conversation.tools


def _is_system(message: Message) -> bool:
    return message.role == "system"
