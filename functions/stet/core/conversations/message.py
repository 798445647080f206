"""The one form of a message. Dumped, it is a message in OpenAI's chat format, with only what a replay needs."""

import json
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from stet.core.schema import utf8_size

Json = dict[str, Any]
Role = Literal["system", "user", "assistant", "tool"]


def _is_absent(value: object) -> bool:
    return not value


class _Typed(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Function(_Typed):
    name: str
    arguments: str
    """As the model wrote them, which is nearly always JSON."""


class Call(_Typed):
    id: str
    type: Literal["function"] = "function"
    function: Function
    extra_content: Json | None = Field(default=None, exclude_if=_is_absent)
    """Gemini's thought signature, as `{"google": {"thought_signature": ...}}`."""


class Message(_Typed):
    role: Role
    content: str | None = None
    name: str | None = Field(default=None, exclude_if=_is_absent)
    tool_calls: list[Call] = Field(default=[], exclude_if=_is_absent)
    tool_call_id: str | None = Field(default=None, exclude_if=_is_absent)
    reasoning_content: str | None = Field(default=None, exclude_if=_is_absent)
    reasoning_details: list[Json] | None = Field(default=None, exclude_if=_is_absent)
    """With `reasoning_content`, the state that some servers want back. Neither is a part of what was said."""

    @property
    def text(self) -> str:
        """What it says, without its tool calls."""
        return self.content or ""

    @property
    def calls_text(self) -> str:
        """A line such as `get_order({"id":7})` for each call."""
        return "\n".join(f"{call.function.name}({call.function.arguments})" for call in self.tool_calls)


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def json_size(value: object) -> int:
    return utf8_size(json.dumps(value, ensure_ascii=False))
