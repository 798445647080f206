"""The little that Stet reads of a server's answer. The SDK trusts that JSON, and these models check it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from stet.llm.meter import Tokens

_Count = Annotated[int | None, Field(ge=0, le=10**9)]


class _Wire(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Called(_Wire):
    name: str | None = None
    arguments: Any = Field("", validation_alias=AliasChoices("arguments", "input"))


class _ToolCall(_Wire):
    called: Called | None = Field(None, validation_alias=AliasChoices("function", "custom"))


class _Part(_Wire):
    text: str = ""


class _Content(_Wire):
    content: str | list[_Part] | None = None
    """Mistral's reasoning models send parts, and those that hold reasoning have no `text`."""
    refusal: str | None = None
    tool_calls: list[_ToolCall] | None = None
    reasoning: Any = Field(None, validation_alias=AliasChoices("reasoning_content", "reasoning"))

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.content) if isinstance(self.content, list) else self.content or ""


class _Choice(_Wire):
    message: _Content | None = Field(None, validation_alias=AliasChoices("delta", "message"))
    finish_reason: str | None = None
    error: Any = None


class _Details(_Wire):
    cached_tokens: _Count = None
    reasoning_tokens: _Count = None


class _Usage(_Wire):
    prompt_tokens: _Count = None
    completion_tokens: _Count = None
    total_tokens: _Count = None
    prompt_tokens_details: _Details | None = None
    completion_tokens_details: _Details | None = None

    def tokens(self) -> Tokens:
        asked, answered = self.prompt_tokens or 0, self.completion_tokens or 0
        only_in_total = max(0, (self.total_tokens or 0) - asked - answered)  # Where Gemini counts its reasoning.
        cached = (self.prompt_tokens_details or _Details()).cached_tokens
        reasoning = (self.completion_tokens_details or _Details()).reasoning_tokens
        return Tokens(asked, answered + only_in_total, cached or 0, reasoning or only_in_total)


class Chunk(_Wire):
    """A whole response, or one event of a stream."""

    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: Any = None

    @property
    def choice(self) -> _Choice:
        return self.choices[0] if self.choices else _Choice()

    @property
    def shows_progress(self) -> bool:
        """An empty event only keeps the connection open."""
        said = self.choice.message
        return bool(self.choice.finish_reason or (said and (said.content or said.refusal or said.reasoning)))


def event_data(parts: Iterable[bytes]) -> Iterator[bytes]:
    """The data of each server-sent event, however the bytes were split."""
    unfinished = bytearray()
    for part in parts:
        unfinished += part
        if b"\n" in part:
            *lines, unfinished = unfinished.split(b"\n")
            yield from _data_in(lines)
    yield from _data_in([unfinished])


def _data_in(lines: list[bytearray]) -> Iterator[bytes]:
    for line in lines:
        if line.startswith(b"data:") and (data := bytes(line[5:].strip())) not in (b"", b"[DONE]"):
            yield data
