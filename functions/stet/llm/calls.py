"""Calls to the model. Each asks its meter first, accepts only a whole reply, and fails with a named error."""

from collections.abc import Generator
from contextlib import closing

from stet.core.errors import StetError
from stet.core.structured_output import Message
from stet.llm import provider
from stet.llm.completion import Completion, R
from stet.llm.cut_prompts import require_whole_prompt
from stet.llm.deadline import Deadline
from stet.llm.meter import Meter
from stet.llm.request import Options, request_body
from stet.llm.settings import ModelSettings

__all__ = ["Completion", "Options", "ask", "complete", "require_model", "stream"]

_SILENT_REASONING_FACTOR = 3  # 135 s by default, in which OpenAI's models reason for about 17,000 tokens.


def require_model(settings: ModelSettings) -> None:
    if not settings.model_configured:
        raise StetError(
            "modelNotConfigured",
            "No model is configured. Set OPENAI_API_KEY, or OPENAI_BASE_URL for an OpenAI-compatible server.",
        )


def ask(meter: Meter, messages: list[Message], shape: type[R]) -> R:
    """One structured call."""
    return complete(meter, messages, Options(shape=shape)).parsed(shape)


def complete(meter: Meter, messages: list[Message], options: Options) -> Completion:
    """A structured reply can be long, so it is streamed, which tells a model that is slow from one that is stuck."""
    settings, traits = meter.settings, meter.settings.traits(options.model)
    streamed = bool(options.shape) and traits.streams_structured_output and not options.is_chat_turn
    reasons_silently = streamed and traits.reasons_silently and not meter.quick
    silence = settings.model_timeout_seconds * (_SILENT_REASONING_FACTOR if reasons_silently else 1)
    deadline = Deadline(silence, settings.longest_call_seconds(quick=meter.quick))
    completion = Completion()
    for _ in _call(meter, messages, options, completion, deadline, streamed=streamed):
        pass
    return completion


def stream(
    meter: Meter, messages: list[Message], options: Options, completion: Completion
) -> Generator[str, None, None]:
    """Yield the reply as it comes, and gather it in `completion`."""
    return _call(meter, messages, options, completion, Deadline(meter.settings.model_timeout_seconds), streamed=True)


def _call(
    meter: Meter,
    messages: list[Message],
    options: Options,
    completion: Completion,
    deadline: Deadline,
    *,
    streamed: bool,
) -> Generator[str, None, None]:
    """The one way to the provider: reserve first, and account afterwards."""
    require_model(meter.settings)
    body = request_body(meter.settings, messages, options, quick=meter.quick, streamed=streamed)
    meter.begin_call()
    timed_out = False
    try:
        with closing(provider.answer(meter, body, deadline)) as chunks:
            yield from filter(None, map(completion.absorb, chunks))
    except StetError as error:
        timed_out = error.reason == "modelTimeout"
        raise
    finally:
        if completion.answered or timed_out:
            meter.end_call(completion.tokens, answered=completion.answered)
    traits = meter.settings.traits(options.model)
    if traits.may_cut_prompts:
        require_whole_prompt(messages, completion.tokens.input)
    completion.require_whole(traits, may_call_tools=bool(options.tools))
