"""What is sent to each vendor's own address, which no test may call."""

import json
from typing import Annotated, Literal

import pytest
from pydantic import Field

from stet.chat.answers import ReplyWithWords
from stet.core.analysis.reply import reply_shape
from stet.core.analysis.sort_into_sections import BlockSorting
from stet.core.profile.preset import Preset
from stet.core.runs.judging import Grading
from stet.core.structured_output import Lenient, Reply, at_most, schema_of
from stet.llm import calls
from stet.llm.meter import Unlimited
from stet.llm.request import Options, request_body
from stet.platform.settings import Settings
from stet.profiles.interview import FirstProfile
from tests.support.stand_ins import STAND_INS

MESSAGES = [{"role": "system", "content": "Edit."}, {"role": "user", "content": "This."}]


class Add(Reply):
    type: Literal["add"]
    ids: Annotated[list[str], at_most(100)]


class Remove(Reply):
    type: Literal["remove"]
    max_items: int


class Edits(Reply):
    edits: Annotated[list[Lenient[Add | Remove]], at_most(50)]
    tagged: Annotated[Add | Remove, Field(discriminator="type")]


def body(options, **settings):
    return request_body(Settings(**settings), MESSAGES, options)


@pytest.mark.parametrize(
    ("url", "provider"),
    [
        ("", "openai"),
        ("https://eu.api.openai.com/v1", "openai"),
        ("https://shop.openai.azure.com/openai/v1/", "azure"),
        ("https://generativelanguage.googleapis.com/v1beta/openai/", "gemini"),
        ("https://API.anthropic.com/v1/", "anthropic"),
        ("https://openrouter.ai/api/v1", "openrouter"),
        ("https://api.deepseek.com", "deepseek"),
        ("https://api.groq.com/openai/v1", "groq"),
        ("https://api.mistral.ai/v1", "mistral"),
        ("http://localhost:11434/v1", "ollama"),
        ("https://api.openai.com.example.com/v1", "compatible"),
        ("http://127.0.0.1:8081/v1", "compatible"),
    ],
)
def test_the_provider_follows_the_base_url(url, provider):
    assert Settings(OPENAI_BASE_URL=url).chosen_provider == provider


@pytest.mark.parametrize(
    ("provider", "name", "expected"),
    [
        ("openai", "gpt-6-luna", {"max_completion_tokens": 50, "reasoning_effort": "none", "temperature": 0}),
        ("openai", "gpt-6.1-sol", {"max_completion_tokens": 50, "reasoning_effort": "low"}),
        ("openai", "gpt-5-mini", {"max_completion_tokens": 50, "reasoning_effort": "minimal"}),
        ("openai", "gpt-4.1-mini", {"max_completion_tokens": 50, "temperature": 0}),
        ("gemini", "models/gemini-3.8-flash", {"max_tokens": 50, "reasoning_effort": "low", "temperature": 0}),
        ("anthropic", "claude-haiku-4-5-20251001", {"max_tokens": 50, "temperature": 0}),
        ("anthropic", "claude-opus-4-7", {"max_tokens": 50}),
        ("deepseek", "deepseek-v4-pro", {"max_tokens": 50, "thinking": {"type": "disabled"}, "temperature": 0}),
        ("compatible", "gpt-6-luna", {"max_tokens": 50, "temperature": 0}),
    ],
)
def test_a_chat_turn_has_only_the_fields_that_its_model_takes(provider, name, expected):
    sent = body(Options(temperature=0, max_tokens=50, is_chat_turn=True), provider=provider, model=name)
    assert sent | {"messages": []} == {"model": name, "messages": [], **expected}


def test_a_chosen_reasoning_effort_is_passed_on_and_rules_out_a_temperature():
    sent = body(Options(temperature=0, is_chat_turn=True), reasoning_effort="high")
    assert (sent["reasoning_effort"], "temperature" in sent) == ("high", False)


def test_a_structured_call_has_an_output_cap_wherever_one_is_known_or_set():
    options = Options(shape=Edits)
    assert body(options)["max_completion_tokens"] == 32_000
    assert body(options, model="gpt-4o-mini")["max_completion_tokens"] == 16_000
    assert set(body(options, provider="compatible")) == {"model", "messages", "response_format"}
    assert body(options, provider="compatible", max_output_tokens=900)["max_tokens"] == 900


@pytest.mark.parametrize(("mode", "asked"), [("json", {"type": "json_object"}), ("prompt", None)])
def test_without_schema_mode_the_schema_joins_the_first_system_message(mode, asked):
    sent = body(Options(shape=Edits), provider="compatible", structured_output=mode)
    system, user = sent["messages"]
    assert (sent.get("response_format"), user) == (asked, MESSAGES[1])
    assert json.loads(system["content"].rpartition("\n")[2]) == schema_of(Edits)


def test_a_call_that_is_made_once_caches_only_its_instructions():
    sent = body(Options(shape=Edits))
    marked = [{"type": "text", "text": "Edit.", "prompt_cache_breakpoint": {"mode": "explicit"}}]
    assert [each["content"] for each in sent["messages"]] == [marked, "This."]
    assert sent["prompt_cache_options"] == {"mode": "explicit"}


def test_claude_behind_openrouter_caches_a_chat_to_its_end():
    sent = body(Options(is_chat_turn=True), provider="openrouter", model="anthropic/claude-opus-5.5")
    assert [each["content"][0]["cache_control"] for each in sent["messages"]] == [{"type": "ephemeral"}] * 2


def test_every_choice_of_a_union_is_offered_in_plain_keywords():
    schema = schema_of(Edits)
    choices = {"anyOf": [schema_of(Add), schema_of(Remove)]}
    assert schema["properties"]["edits"]["items"] == schema["properties"]["tagged"] == choices
    assert schema_of(Add)["properties"]["type"] == {"enum": ["add"], "type": "string"}
    assert "$" not in json.dumps(schema)


@pytest.mark.parametrize("mode", [None, "json", "prompt"])
@pytest.mark.parametrize(("stand_in", "name"), STAND_INS)
def test_a_union_is_asked_for_and_read_on_every_server(model, stand_in, name, mode):
    edits = {"edits": [{"type": "remove", "maxItems": 1}, {"type": "other"}], "tagged": {"type": "add", "ids": []}}
    model.stand_in, model.default = stand_in, edits
    settings = Settings(OPENAI_BASE_URL=model.url, provider=stand_in.__name__, model=name, structured_output=mode)
    reply = calls.ask(Unlimited(settings), MESSAGES, Edits)
    assert (reply.edits, reply.tagged) == ([Remove(type="remove", max_items=1), None], Add(type="add", ids=[]))
    assert "anyOf" in json.dumps(model.requests[0])


def objects_in(schema):
    if "properties" in schema:
        yield schema
    for part in [*schema.get("properties", {}).values(), *schema.get("anyOf", []), schema.get("items")]:
        yield from objects_in(part) if part else []


@pytest.mark.parametrize(
    "shape",
    [
        reply_shape(Preset("sections", "one"), has_one_text=False),
        reply_shape(Preset(), has_one_text=True),
        reply_shape(Preset(), has_one_text=False, has_labels=True),
        BlockSorting,
        FirstProfile,
        ReplyWithWords,
        Grading,
    ],
)
def test_every_reply_schema_is_strict(shape):
    for each in objects_in(schema_of(shape)):
        assert each["required"] == list(each["properties"])
        assert each["additionalProperties"] is False
        for field in each["properties"].values():
            assert "default" not in field


@pytest.mark.parametrize(
    ("provider", "name", "bounds"),
    [
        ("openai", "gpt-6-luna", (50, 100)),
        ("openai", "ft:gpt-4.1:shop::1", (None, None)),
        ("gemini", "x", (None, None)),
    ],
)
def test_lists_are_bounded_where_the_model_allows(provider, name, bounds):
    schema = body(Options(shape=Edits), provider=provider, model=name)["response_format"]["json_schema"]["schema"]
    add, remove = schema["properties"]["tagged"]["anyOf"]
    lists = schema["properties"]["edits"], add["properties"]["ids"]
    assert tuple(each.get("maxItems") for each in lists) == bounds
    assert "maxItems" in remove["properties"]


@pytest.mark.parametrize(
    ("key", "url", "configured"),
    [("", "", False), ("unset", "", False), ("sk-1", "", True), ("unset", "http://127.0.0.1:1/v1", True)],
)
def test_a_model_needs_a_real_key_or_a_base_url(key, url, configured):
    assert Settings(OPENAI_API_KEY=key, OPENAI_BASE_URL=url).model_configured is configured
