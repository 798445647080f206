"""A reply as it is gathered from a server's chunks, and the checks that it is whole."""

import json
from dataclasses import dataclass, field
from typing import TypeVar

from stet.core.schema import utf8_size
from stet.core.structured_output import Reply, from_first_brace
from stet.llm.chunks import Called, Chunk
from stet.llm.failures import plain_name
from stet.llm.known_servers import Traits
from stet.llm.meter import Tokens
from stet.llm.provider import bad_reply
from stet.llm.reasoning import ReasoningFilter
from stet.llm.usage import Usage

MAX_OUTPUT_BYTES = 400_000
_CALLED = "tool_calls", "function_call", "tool_use"

R = TypeVar("R", bound=Reply)


@dataclass
class Completion:
    parts: list[str] = field(default_factory=list)
    size: int = 0
    tool_calls: list[Called] = field(default_factory=list)
    """Of a reply that was not streamed."""
    finish_reason: str | None = None
    refused: bool = False
    answered: bool = False
    tokens: Tokens = field(default_factory=Tokens)
    _reasoning: ReasoningFilter = field(default_factory=ReasoningFilter)

    @property
    def text(self) -> str:
        return "".join(self.parts)

    @property
    def usage(self) -> Usage:
        asked, answered = self.tokens.input, self.tokens.output
        return Usage(input_tokens=asked, output_tokens=answered, total_tokens=asked + answered)

    def parsed(self, shape: type[R]) -> R:
        try:
            # Pydantic's own parser would refuse the whole reply for half a surrogate pair in one item.
            fields, _ = json.JSONDecoder(strict=False).raw_decode(from_first_brace(self.text))
            return shape.model_validate(fields)
        except (ValueError, RecursionError):
            raise bad_reply("is not the JSON that was asked for") from None

    def absorb(self, chunk: Chunk) -> str:
        """Returns what the chunk adds to the text."""
        self.answered = True
        if chunk.usage:
            self.tokens = chunk.usage.tokens()
        choice, added = chunk.choice, ""
        if choice.message:
            self.refused |= bool(choice.message.refusal)
            self.tool_calls += [each.called for each in choice.message.tool_calls or [] if each.called]
            added = self._reasoning.shown(choice.message.text)
        if choice.finish_reason:
            self.finish_reason = self.finish_reason or choice.finish_reason.lower()
            added += self._reasoning.rest()
        self.parts.append(added)
        self.size += utf8_size(added)
        if self.size > MAX_OUTPUT_BYTES:
            raise bad_reply("is too long")
        return added

    def require_whole(self, traits: Traits, *, may_call_tools: bool) -> None:
        reason, called = self.finish_reason, may_call_tools and bool(self.tool_calls)
        if self.refused or (reason or "").startswith(("content_filter", "refusal")):
            raise bad_reply("was a refusal")
        if reason == "length":
            advice = "Raise maxTokens, STET_MAX_OUTPUT_TOKENS or the model's context size, or send less."
            raise bad_reply("was cut off at its token limit", advice)
        if reason is None:
            raise bad_reply("stopped before its end")
        if reason not in traits.good_finish_reasons and not (called and reason in _CALLED):
            code = plain_name(reason) or "unknown"
            raise bad_reply(f"was stopped by its server ({code})", "Try again shortly.", providerCode=code)
        if not (self.text.strip() or called):
            raise bad_reply("was empty")
