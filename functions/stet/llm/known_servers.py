"""What each known server takes. A request is built from this table once, and never found by trial at run time.

A row is a server's traits, and then the families of models that differ from them. Each family whose pattern matches
the start of the model's name applies, in order. docs/models.md says where the facts come from.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal

from stet.llm.choices import Provider, StructuredOutput


@dataclass(frozen=True)
class Traits:
    token_limit_name: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    output_cap: int | None = 32_000
    """Tokens for a structured reply, reasoning included. The largest real one is about 15,000."""
    temperature: Literal["always", "withoutReasoning", "never"] = "always"
    least_reasoning: Mapping[str, Any] = field(default_factory=dict)
    """The fields of a request that ask for it. None are sent to a model that would refuse them."""
    reasons_silently: bool = False
    """Its stream says nothing until it has finished reasoning."""
    reasoning_needs_responses_api: bool = False
    """With tools. Chat Completions takes those from it only when it does not reason."""
    takes_stream_options: bool = True
    structured_output: StructuredOutput = "schema"
    streams_structured_output: bool = True
    takes_schema_bounds: bool = True
    keeps_late_system_messages: bool = True
    cache_marker: Literal["prompt_cache_breakpoint", "cache_control"] | None = None
    may_cut_prompts: bool = False
    good_finish_reasons: tuple[str, ...] = ("stop",)

    # What it takes in a logged conversation.
    call_id_pattern: str = r"[A-Za-z0-9_-]{1,40}"
    reasoning_fields: tuple[str, ...] = ()
    """The fields of an earlier reply that give the model its reasoning back."""
    needs_reasoning_content: bool = False
    needs_alternating_turns: bool = False
    needs_object_arguments: bool = False
    signs_calls: bool = False
    takes_names: bool = True
    takes_null_content: bool = True


Family = tuple[str, dict[str, Any]]


@dataclass(frozen=True)
class Server:
    address: str | None
    """A pattern for the base URL's `host:port`."""
    traits: Traits
    families: Sequence[Family] = ()


def _effort(least: str, **traits: Any) -> dict[str, Any]:
    return {"least_reasoning": {"reasoning_effort": least}, **traits}


_GPT: list[Family] = [
    (r"gpt-[5-9]|o\d", _effort("low", temperature="never", output_cap=32_000, reasons_silently=True)),
    (r"gpt-5(-|$)", _effort("minimal")),
    (r"gpt-(5\.\d|6-luna|6-sol)", _effort("none", temperature="withoutReasoning")),
    (r"gpt-5[.\d]*-chat", {"least_reasoning": {}, "temperature": "never", "output_cap": 16_000}),
    (r"ft:", {"takes_schema_bounds": False}),
]
_GPT_WITH_BREAKPOINTS = r"gpt-(5\.[6-9]|[6-9])"
_GPT_WITH_RESPONSES_API: Family = (r"gpt-(5\.[4-9]|[6-9])", {"reasoning_needs_responses_api": True})
_GEMINI: list[Family] = [
    (r"gemini-(2\.5|[3-9]|.*-latest)", _effort("low", reasons_silently=True)),
    (r"gemini-2\.5-flash", _effort("none")),
]
_CLAUDE: list[Family] = [(r"claude-(?!3|\w+-4(-[0-6])?(-\d{8})?$)", {"temperature": "never"})]
# These models' chat templates go with them, whoever serves them.
_STRICT_TURNS = {"needs_alternating_turns": True, "needs_object_arguments": True}
_MISTRAL = {**_STRICT_TURNS, "keeps_late_system_messages": False, "call_id_pattern": r"[A-Za-z0-9]{9}"}
_TEMPLATES: list[Family] = [
    (r"(open-)?(mi[sx]|minis|magis|devs|codes|pix)tral", _MISTRAL | {"takes_names": False}),
    (r"gemma|qwen", _STRICT_TURNS),
]

SERVERS: dict[Provider, Server] = {
    "openai": Server(
        r"(.+\.)?api\.openai\.com:",
        Traits("max_completion_tokens", 16_000),
        [*_GPT, _GPT_WITH_RESPONSES_API, (_GPT_WITH_BREAKPOINTS, {"cache_marker": "prompt_cache_breakpoint"})],
    ),
    "azure": Server(
        r".+\.(azure\.(com|us)|azure-api\.net):",
        Traits("max_completion_tokens", 16_000),
        [*_GPT, _GPT_WITH_RESPONSES_API, *_TEMPLATES],
    ),
    "gemini": Server(
        r"(generativelanguage|(.+-)?aiplatform)\.googleapis\.com:",
        Traits(
            takes_schema_bounds=False,
            keeps_late_system_messages=False,
            needs_alternating_turns=True,
            needs_object_arguments=True,
            signs_calls=True,
            takes_null_content=False,
        ),
        _GEMINI,
    ),
    "anthropic": Server(
        r"api\.anthropic\.com:",
        Traits(
            structured_output="prompt", reasons_silently=True, needs_alternating_turns=True, needs_object_arguments=True
        ),
        _CLAUDE,
    ),
    "openrouter": Server(
        r"(.+\.)?openrouter\.ai:",
        Traits(
            output_cap=16_000, takes_schema_bounds=False, may_cut_prompts=True, reasoning_fields=("reasoning_details",)
        ),
        [
            *_GPT,
            *_GEMINI,
            *_TEMPLATES,
            (r"gemini|claude", _STRICT_TURNS),
            (r"gemini|gemma|qwen", {"keeps_late_system_messages": False}),
            (rf"claude|{_GPT_WITH_BREAKPOINTS}", {"cache_marker": "cache_control"}),
        ],
    ),
    "deepseek": Server(
        r"api\.deepseek\.com:",
        Traits(
            structured_output="json",
            least_reasoning={"thinking": {"type": "disabled"}},
            reasoning_fields=("reasoning_content",),
            needs_reasoning_content=True,
        ),
        [(r"deepseek-reasoner", {"least_reasoning": {}}), (r"deepseek-chat", {"output_cap": 8_000})],
    ),
    "groq": Server(
        r"api\.groq\.com:",
        Traits("max_completion_tokens", 16_000, structured_output="json", streams_structured_output=False),
        [
            (r"gpt-oss", _effort("low", structured_output="schema", takes_schema_bounds=False)),
            (r"qwen3", _effort("none", keeps_late_system_messages=False)),
            (r"llama-4", {"output_cap": 8_000}),
        ],
    ),
    "mistral": Server(
        r".+\.mistral\.ai:",
        Traits(output_cap=None, takes_stream_options=False, takes_names=False),
        [(r"", _MISTRAL)],
    ),
    "ollama": Server(
        r".+:11434$|ollama\.com:",
        Traits(
            least_reasoning={"reasoning_effort": "none"},
            keeps_late_system_messages=False,
            may_cut_prompts=True,
            needs_object_arguments=True,
        ),
        [(r"gpt-oss", _effort("low")), *_TEMPLATES],
    ),
    # No output cap, since vLLM refuses one that is past its context size, which Stet does not know.
    "compatible": Server(
        None,
        Traits(
            output_cap=None,
            may_cut_prompts=True,
            good_finish_reasons=("stop", "stop_sequence", "eos", "eos_token", "end_turn", "complete"),
            reasoning_fields=("reasoning_content", "reasoning_details"),
        ),
        _TEMPLATES,
    ),
}


@lru_cache
def provider_at(base_url: str) -> Provider:
    address = re.split("[/?#]", base_url.partition("//")[2])[0].rpartition("@")[2].lower()
    address += "" if ":" in address else ":443"
    known = (name for name, server in SERVERS.items() if server.address and re.match(server.address, address))
    return next(known, "compatible")


@lru_cache
def traits_of(provider: Provider, model: str) -> Traits:
    """The maker in a name such as `google/gemini-3.8-flash` is passed over."""
    server, name = SERVERS[provider], model.rpartition("/")[2].lower()
    traits = server.traits
    for pattern, differences in server.families:
        if re.match(pattern, name):
            traits = replace(traits, **differences)
    return traits
