"""A conversation as the analysis reads it, within a budget of bytes.

An excerpt runs up to the reply that was commented on. After the assistant's last reply it also has what followed, which
is often the user's reaction. When it is too long, these give way in turn, oldest first, and only as far as they must:

1. System messages, which mostly repeat the profile, are cut.
2. Tool results from before the user's last question are cut.
3. Any other long message but the reply is cut.
4. Whole messages are left out, except the question, the reply and the conversation's last message.
5. Those three are cut, the reply last.

A cut takes the middle of a text, so `Dear Ann, ... Yours, Bo` becomes `Dear […] Bo`.
"""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from stet.core.conversations.conversation import Conversation
from stet.core.conversations.message import Json, Message, json_size

MIN_EXCERPT_BYTES = 1_000
_STUB_BYTES = 200
_GAP: Json = {"omitted": "messages are left out here"}
_SEPARATOR_BYTES = len(", ")


@dataclass(frozen=True)
class Excerpt:
    messages: list[Json]
    """Each has `role`, and may have `content`, `toolCalls` and `tool`. The reply has `commentedOn`."""
    shortened: bool


def excerpt(conversation: Conversation, reply_index: int, budget: int) -> Excerpt:
    """`budget` bounds the messages as JSON, and is at least `MIN_EXCERPT_BYTES`."""
    end = len(conversation.messages) if reply_index == conversation.reply_index() else reply_index + 1
    shown = [shown_message(message) for message in conversation.messages[:end]]
    shown[reply_index]["commentedOn"] = True
    if json_size(shown) <= budget:
        return Excerpt(shown, shortened=False)

    question = conversation.question_index(reply_index)
    kept = list(dict.fromkeys(index for index in (end - 1, question) if index not in (None, reply_index)))
    others = [index for index in range(end) if index != reply_index]
    draft = _Draft(shown, budget - 3 * (json_size(_GAP) + _SEPARATOR_BYTES))
    draft.cut((index for index in others if shown[index]["role"] == "system"), _STUB_BYTES)
    draft.cut((index for index in range(question or 0) if shown[index]["role"] == "tool"), _STUB_BYTES)
    draft.cut(others, budget // 4)
    draft.leave_out(index for index in others if index not in kept)
    draft.cut((index for index in others if index in kept), _STUB_BYTES)
    draft.cut([reply_index], _STUB_BYTES)
    return Excerpt(draft.messages(), shortened=True)


class _Draft:
    """Messages that shrink until `excess` is used up."""

    def __init__(self, shown: list[Json], budget: int) -> None:
        self._shown = list(shown)
        self._excess = json_size(shown) - budget

    def cut(self, indexes: Iterable[int], least_bytes: int) -> None:
        for index in indexes:
            size = json_size(self._shown[index])
            if self._excess > 0 and size > least_bytes:
                self._shown[index] = _within(self._shown[index], max(least_bytes, size - self._excess))
                self._excess -= size - json_size(self._shown[index])

    def leave_out(self, indexes: Iterable[int]) -> None:
        for index in indexes:
            if self._excess > 0:
                self._excess -= json_size(self._shown[index]) + _SEPARATOR_BYTES
                self._shown[index] = _GAP

    def messages(self) -> list[Json]:
        previous = [None, *self._shown]
        return [each for each, before in zip(self._shown, previous, strict=False) if not (each is before is _GAP)]


def shown_message(message: Message) -> Json:
    tool = message.name if message.role == "tool" else None
    fields = {"tool": tool, "content": message.text, "toolCalls": message.calls_text}
    return {"role": message.role} | {name: text for name, text in fields.items() if text}


def _within(message: Json, max_bytes: int) -> Json:
    def cut_to(characters: int) -> Json:
        texts = (name for name in ("tool", "content", "toolCalls") if name in message)
        return message | {name: _without_middle(message[name], characters) for name in texts}

    fitting = bisect_right(range(max_bytes), max_bytes, key=lambda characters: json_size(cut_to(characters)))
    return cut_to(max(0, fitting - 1))


def _without_middle(text: str, characters: int) -> str:
    if len(text) <= characters + len(" […] "):
        return text
    head = characters // 3
    return f"{text[:head]} […] {text[len(text) - (characters - head) :]}"
