"""Conversations in OpenAI's chat format, as apps log them.

Whatever Stet does not look at is kept as it came, so that a conversation can be sent to a model again. Only images,
audio and files are lost: each becomes a text part such as `[image]`.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Self

from pydantic import ConfigDict, Field, model_validator

from stet.core.errors import invalid, too_large
from stet.core.schema import Input, utf8_size

MAX_CONVERSATION_BYTES = 200_000
MAX_MESSAGE_BYTES = 20_000
MAX_REPLY_BYTES = 100_000
ROLES = ("system", "developer", "user", "assistant", "tool", "function")

Json = dict[str, Any]

_MEDIA = {
    "image": ("image_url", "input_image", "image"),
    "audio": ("input_audio", "output_audio", "audio", "audio_url"),
    "video": ("video_url", "video"),
    "file": ("file", "input_file", "document"),
}
_PLACEHOLDERS = {part_type: f"[{medium}]" for medium, part_types in _MEDIA.items() for part_type in part_types}


class Conversation(Input):
    """Up to 200,000 bytes as JSON, once images, audio and files have become placeholders. Other fields are kept."""

    model_config = ConfigDict(extra="allow")

    messages: list[Json] = Field(description="In OpenAI's chat format, with at least one from the assistant.")
    tools: list[Json] = Field([], description="The tools that the agent was offered.")
    variables: Json = Field({}, description="What the prompt's `{{variables}}` were filled with.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.messages = [checked_message(each, f"conversation.messages.{n}") for n, each in enumerate(self.messages)]
        if not any(message["role"] == "assistant" for message in self.messages):
            raise invalid("conversation.messages", "has no message from the assistant to comment on")
        try:
            size = utf8_size(self.as_json())
        except (ValueError, RecursionError):
            raise invalid("conversation", "holds what JSON cannot: NaN, or half of a surrogate pair") from None
        if size > MAX_CONVERSATION_BYTES:
            raise too_large("conversation", MAX_CONVERSATION_BYTES)
        return self

    @classmethod
    def of_turns(cls, turns: Iterable[tuple[str, str]], variables: Mapping[str, str] | None = None) -> "Conversation":
        """From pairs of what the user said and the reply. The oldest are left out if they would pass the limit."""
        messages: list[Json] = []
        room = MAX_CONVERSATION_BYTES - json_size({"messages": [], "tools": [], "variables": variables or {}})
        for text, reply in reversed(list(turns)):
            turn = [{"role": "user", "content": text}, {"role": "assistant", "content": reply}]
            room -= json_size(turn)
            if room < 0 and messages:
                break
            messages[:0] = turn
        return cls.model_construct(messages=messages, variables=dict(variables or {}))

    @classmethod
    def from_json(cls, stored: str) -> "Conversation":
        """What `as_json` wrote, which needs no second check."""
        return cls.model_construct(messages=[]).model_copy(update=json.loads(stored))

    def as_json(self) -> str:
        return json.dumps(dict(self), ensure_ascii=False, allow_nan=False, separators=(",", ":"))

    @property
    def variable_texts(self) -> dict[str, str]:
        """The variables as a prompt takes them: a number or a list is written as JSON."""
        return {name: _as_text(value) for name, value in self.variables.items() if value is not None}

    def reply_index(self, asked: int | None = None) -> int:
        """Where the reply that a comment means is: at `asked`, or else the assistant's last."""
        replies = [index for index, message in enumerate(self.messages) if message["role"] == "assistant"]
        if asked is None:
            return replies[-1]
        if asked not in replies:
            found = f"is from the {self.messages[asked]['role']}" if asked < len(self.messages) else "does not exist"
            raise invalid("messageIndex", f"must name a reply, counting from 0, and message {asked} {found}")
        return asked

    def question_index(self, reply_index: int) -> int | None:
        """Where the user last spoke before that reply."""
        return next((index for index in range(reply_index, -1, -1) if self.messages[index]["role"] == "user"), None)

    def before(self, reply_index: int) -> list[Json]:
        """The messages that the agent had when it gave that reply."""
        return self.messages[:reply_index]


def text_of(message: Json) -> str:
    """What a message says, without its tool calls."""
    content = message.get("content") or message.get("refusal") or ""
    if not isinstance(content, list) or not all(map(_is_part, content)):
        return _as_text(content)
    return "\n".join(_as_text(part.get("text", part.get("refusal", part))) for part in content)


def calls_of(message: Json) -> list[tuple[str, str]]:
    """The name and the arguments of each tool that a message calls."""
    called = [_called(call) for call in message.get("tool_calls") or []]
    if message.get("function_call"):
        called.append(message["function_call"])
    return [(each["name"], _as_text(each.get("arguments") or each.get("input") or "")) for each in called]


def calls_text(message: Json) -> str:
    """A line such as `get_order({"id":7})` for each call."""
    return "\n".join(f"{name}({arguments})" for name, arguments in calls_of(message))


def json_size(value: object) -> int:
    return utf8_size(json.dumps(value, ensure_ascii=False))


def checked_message(message: Json, place: str) -> Json:
    """The message, with placeholders for its media."""
    if message.get("role") not in ROLES:
        raise invalid(f"{place}.role", f"must be one of {', '.join(ROLES)}")
    if message["role"] == "tool" and not isinstance(message.get("tool_call_id"), str):
        raise invalid(f"{place}.tool_call_id", "must be the id of the call that this result answers")
    if not isinstance(message.get("tool_calls"), list | None):
        raise invalid(f"{place}.tool_calls", "must be a list")
    for index, call in enumerate(message.get("tool_calls") or []):
        if not isinstance(call, dict):
            raise invalid(f"{place}.tool_calls.{index}", "must be an object")
        _require_name(_called(call), f"{place}.tool_calls.{index}.function")
    if message.get("function_call") is not None:
        _require_name(message["function_call"], f"{place}.function_call")

    content = message.get("content")
    if isinstance(content, list) and (all(map(_is_part, content)) or not _is_result(message)):
        message = message | {"content": [_part(part, f"{place}.content.{n}") for n, part in enumerate(content)]}
    elif not isinstance(content, str | None) and not _is_result(message):  # Apps log a tool's result as it came.
        raise invalid(f"{place}.content", "must be text, a list of parts or null")
    if isinstance(audio := message.get("audio"), dict):
        said = f"[audio] {_as_text(audio.get('transcript') or '')}".strip()
        message = message | {"audio": None, "content": message.get("content") or said}
    return message


def _part(part: object, place: str) -> Json:
    if not isinstance(part, dict) or not _is_part(part):
        raise invalid(place, 'must be a part with a type, such as {"type": "text", "text": "Hello"}')
    if part["type"] in _PLACEHOLDERS:
        return {"type": "text", "text": _PLACEHOLDERS[part["type"]]}
    if part["type"] == "text" and not isinstance(part.get("text"), str):
        raise invalid(f"{place}.text", "must be text")
    return part


def _is_part(part: object) -> bool:
    return isinstance(part, dict) and isinstance(part.get("type"), str)


def _is_result(message: Json) -> bool:
    return message["role"] in ("tool", "function")


def _called(call: Json) -> Any:
    return call.get("function") or call.get("custom")


def _require_name(called: object, place: str) -> None:
    if not isinstance(called, dict) or not isinstance(called.get("name"), str):
        raise invalid(f"{place}.name", "must be the name of the tool that is called")


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
