"""The body of a request: only what this server takes, since servers refuse or ignore fields that they do not know."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from stet.core.structured_output import Message, Reply, schema_of
from stet.llm import responses_api
from stet.llm.known_servers import Traits
from stet.llm.messages import adapted_messages
from stet.llm.settings import ModelSettings

Body = dict[str, Any]

_CACHE_MARKERS = {"prompt_cache_breakpoint": {"mode": "explicit"}, "cache_control": {"type": "ephemeral"}}


@dataclass(frozen=True)
class Options:
    model: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None
    shape: type[Reply] | None = None
    tools: Sequence[Body] = ()
    """With these, a call of a tool is an answer."""
    shared_messages: int = 1
    """How many of the first messages other calls begin with too, which is what the provider should cache."""
    is_chat_turn: bool = False
    """The next call will repeat all of this one, and a person is waiting for it."""


def request_body(
    settings: ModelSettings, messages: list[Message], options: Options, *, quick: bool = False, streamed: bool = False
) -> Body:
    """For Chat Completions, or else for the Responses API, where it has `input` in place of `messages`."""
    traits = settings.traits(options.model)
    body: Body = {"model": options.model or settings.model}
    body["messages"] = adapted_messages(messages, options.shared_messages, traits)
    if limit := options.max_tokens or (options.shape and traits.output_cap):
        body[traits.token_limit_name] = limit
    if settings.reasoning_effort:
        body["reasoning_effort"] = settings.reasoning_effort
    elif quick or options.is_chat_turn:
        body |= traits.least_reasoning
    if options.temperature is not None and _takes_temperature(traits, body.get("reasoning_effort")):
        body["temperature"] = options.temperature
    if options.tools:
        body["tools"] = options.tools
    if options.shape:
        body |= _asking_for(options.shape, body["messages"], traits, streamed=streamed)
    if traits.cache_marker:
        body |= _caching(body["messages"], options, traits.cache_marker)
    if options.tools and traits.reasoning_needs_responses_api and body.get("reasoning_effort") != "none":
        return responses_api.as_request(body)
    if streamed:
        body["stream"] = True
        if traits.takes_stream_options:
            body["stream_options"] = {"include_usage": True}
    return body


def _takes_temperature(traits: Traits, effort: str | None) -> bool:
    return traits.temperature == "always" or (traits.temperature == "withoutReasoning" and effort == "none")


def _asking_for(shape: type[Reply], messages: list[Message], traits: Traits, *, streamed: bool) -> Body:
    mode = "prompt" if streamed and not traits.streams_structured_output else traits.structured_output
    if mode == "schema":
        named = {"name": shape.__name__, "strict": True, "schema": schema_of(shape, bounds=traits.takes_schema_bounds)}
        return {"response_format": {"type": "json_schema", "json_schema": named}}
    schema = json.dumps(schema_of(shape), separators=(",", ":"))
    told = _instructed(
        messages, f"Answer with one JSON object and nothing else. It follows this JSON Schema:\n{schema}"
    )
    return {"messages": told} | ({"response_format": {"type": "json_object"}} if mode == "json" else {})


def _instructed(messages: list[Message], instruction: str) -> list[Message]:
    """It joins the first system message, since some servers keep only one."""
    if messages and messages[0]["role"] == "system":
        return [{"role": "system", "content": f"{messages[0]['content']}\n\n{instruction}"}, *messages[1:]]
    return [{"role": "system", "content": instruction}, *messages]


def _caching(messages: list[Message], options: Options, marker: str) -> Body:
    """Writing to a cache costs more than plain input, so only what will be sent again is marked."""
    ends = {options.shared_messages - 1}
    fields: Body = {}
    if marker == "cache_control" and options.is_chat_turn:
        ends.add(len(messages) - 1)
    if marker == "prompt_cache_breakpoint" and not options.is_chat_turn:  # Or OpenAI marks the last message itself.
        fields["prompt_cache_options"] = {"mode": "explicit"}

    def marked(message: Message) -> Body:
        """A logged message may have parts, or only tool calls, and then goes as it is."""
        parts = [{"type": "text", "text": message.get("content"), marker: _CACHE_MARKERS[marker]}]
        return {**message, "content": parts} if isinstance(message.get("content"), str) else {**message}

    return fields | {"messages": [marked(each) if index in ends else each for index, each in enumerate(messages)]}
