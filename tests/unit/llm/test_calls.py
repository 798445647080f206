"""Calls with no backend, through the real SDK."""

import json
from dataclasses import replace

import openai
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stet.core.errors import StetError
from stet.core.structured_output import Reply
from stet.llm import calls
from stet.llm.calls import Completion, Options
from stet.llm.chunks import event_data
from stet.llm.cut_prompts import require_whole_prompt
from stet.llm.meter import Tokens, Unlimited
from stet.llm.reasoning import ReasoningFilter
from stet.llm.settings import ModelSettings
from tests.support.model_server import Scripted

HI = [{"role": "user", "content": "Hi"}]


def meter_on(model, **settings):
    return Unlimited(ModelSettings(OPENAI_BASE_URL=model.url, **settings))


def streamed(meter):
    return "".join(calls.stream(meter, HI, Options(), Completion()))


def failure(call, *arguments):
    with pytest.raises(StetError) as raised:
        call(*arguments)
    return raised.value


def test_a_program_can_bring_its_own_client(model):
    meter = Unlimited.on(openai.OpenAI(base_url=model.url, api_key="mine"), "small")
    assert calls.complete(meter, HI, Options()).text == streamed(meter) == "Hello."
    assert ([each["model"] for each in model.requests], len(meter.calls)) == (["small", "small"], 2)


def test_a_healthy_stream_may_outlast_the_timeout(model):
    model.script(Scripted("x" * 120, pause=0.05))
    assert streamed(meter_on(model, model_timeout_seconds=1)) == "x" * 120


def test_reasoning_counts_as_progress(model):
    thought = b'data: {"choices": [{"delta": {"reasoning_content": "Hmm"}}]}\n\n'
    model.script(Scripted(keep_alive=thought, pause=0.015))
    assert streamed(meter_on(model, model_timeout_seconds=1)) == "Hello."


@pytest.mark.parametrize("filler", [b": keep-alive\n\n", b'data: {"choices": [{"delta": {"content": ""}}]}\n\n'])
def test_a_stream_that_only_keeps_alive_times_out(model, filler):
    model.script(Scripted(keep_alive=filler, pause=0.05))
    assert failure(streamed, meter_on(model, model_timeout_seconds=0.3)).reason == "modelTimeout"


def test_an_error_in_the_middle_of_a_stream_is_named(model):
    model.script(Scripted(keep_alive=b'data: {"error": {"code": "server_error", "message": "A secret"}}\n\n'))
    error = failure(streamed, meter_on(model))
    assert (error.reason, error.details["providerCode"]) == ("modelUnavailable", "server_error")


def test_a_short_wait_is_obeyed(model):
    model.script(Scripted(status=429, retry_after="0.2"))
    assert (calls.complete(meter_on(model), HI, Options()).text, len(model.requests)) == ("Hello.", 2)


def test_a_longer_wait_is_obeyed_unless_the_call_should_be_quick(model):
    model.script(*[Scripted(status=429, retry_after="3")] * 2)
    assert failure(streamed, replace(meter_on(model), quick=True)).details["retryAfterSeconds"] == 3
    assert (streamed(meter_on(model)), len(model.requests)) == ("Hello.", 3)


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ({"code": "context_length_exceeded", "param": "messages"}, "context size"),
        ({"code": 400, "type": "exceed_context_size_error"}, "context size"),
        ({"param": "response_format.json_schema"}, "STET_STRUCTURED_OUTPUT"),
        ({"param": "reasoning_effort"}, "STET_REASONING_EFFORT"),
        ({"param": "messages[3].role"}, "STET_MESSAGE_LAYOUT"),
        ({"code": "A secret in a sentence", "param": "sk-secret"}, "stet doctor"),
    ],
)
def test_advice_fits_the_code_or_the_parameter(model, error, advice):
    model.script(Scripted(status=400, raw=json.dumps([{"error": error | {"message": "A secret"}}]).encode()))
    refusal = failure(streamed, meter_on(model))
    assert advice in refusal.message
    assert "secret" not in json.dumps(refusal.body())


@pytest.mark.parametrize(
    "usage",
    [
        {"completion_tokens": 30, "completion_tokens_details": {"reasoning_tokens": 25}},
        {"completion_tokens": 5, "total_tokens": 130},
    ],
)
def test_reasoning_is_counted_as_output_wherever_a_server_reports_it(model, usage):
    usage = usage | {"prompt_tokens": 100, "prompt_tokens_details": {"cached_tokens": 80}}
    choice = {"message": {"content": "Hello."}, "finish_reason": "STOP"}
    model.script(Scripted(raw=json.dumps({"choices": [choice], "usage": usage}).encode()))
    assert calls.complete(meter_on(model), HI, Options()).tokens == Tokens(100, 30, cached=80, reasoning=25)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" <think>a < b</think>\n\nHello.", "Hello."),
        ("<thought>One.</thought><think></think> Hello.", "Hello."),
        ("<think>Never closed", ""),
        ("  Write <think>x</think> first.", "  Write <think>x</think> first."),
        ("<thin", "<thin"),
        ("<table>", "<table>"),
    ],
)
@pytest.mark.parametrize("size", [1, 2, 5, 100])
def test_only_leading_reasoning_is_dropped_however_it_is_split(text, expected, size):
    reasoning = ReasoningFilter()
    pieces = [reasoning.shown(text[at : at + size]) for at in range(0, len(text), size)]
    assert "".join(pieces) + reasoning.rest() == expected


@given(st.integers(1, 40))
def test_events_are_read_however_their_bytes_are_split(size):
    stream = ': ping\r\n\r\ndata: "a\u2028é"\r\n\r\nevent: x\ndata:2\n\ndata: [DONE]'.encode()
    parts = [stream[at : at + size] for at in range(0, len(stream), size)]
    assert [json.loads(data) for data in event_data(parts)] == ["a\u2028é", 2]


@pytest.mark.parametrize(
    ("text", "tokens", "is_cut"),
    [
        ("Returns are accepted within thirty days. " * 300, 2100, False),
        ("Returns are accepted within thirty days. " * 300, 1026, True),
        ("Returns are accepted within thirty days. " * 300, 60, True),
        ("Returns are accepted within thirty days. " * 300, 0, False),
        ("三十天之内可以退货。" * 1000, 1026, True),
        ("三十天之内可以退货。" * 1000, 5000, False),
        (("-" * 80 + "\n" + " " * 80) * 500, 1000, False),
    ],
    ids=lambda value: str(value)[:8],
)
def test_a_prompt_counts_as_cut_only_when_no_tokenizer_could_have_counted_so_few(text, tokens, is_cut):
    messages = [{"role": "user", "content": text}]
    if is_cut:
        assert failure(require_whole_prompt, messages, tokens).reason == "modelContextTooSmall"
    else:
        assert require_whole_prompt(messages, tokens) is None


class Note(Reply):
    text: str


def asked(meter):
    return calls.ask(meter, HI, Note).text


@pytest.mark.parametrize("quick", [False, True])
def test_a_structured_reply_may_outlast_the_timeout_while_it_keeps_coming(model, quick):
    model.script(Scripted({"text": "x" * 110}, pause=0.05))
    assert asked(replace(meter_on(model, model_timeout_seconds=1), quick=quick)) == "x" * 110


def test_a_structured_reply_that_goes_silent_times_out(model):
    model.script(Scripted({"text": "x"}, pause=5))
    assert failure(asked, meter_on(model, model_timeout_seconds=0.3)).reason == "modelTimeout"


def test_a_reply_that_never_ends_is_given_up_before_its_function_is(model, monkeypatch):
    monkeypatch.setattr(ModelSettings, "longest_call_seconds", lambda self, quick: 2.5)
    model.script(Scripted({"text": "x" * 4000}, pause=0.02))
    assert "still writing after 1.5 s" in failure(asked, meter_on(model, model_timeout_seconds=1)).message


def test_a_model_that_reasons_in_silence_is_given_longer(model):
    model.script(Scripted({"text": "x"}, delay=1.2), Scripted({"text": "x"}, delay=30))
    assert asked(meter_on(model, model_timeout_seconds=1, provider="openai")) == "x"
    assert failure(asked, meter_on(model, model_timeout_seconds=1)).reason == "modelTimeout"


def test_a_streamed_request_may_be_answered_with_one_body(model):
    model.script(Scripted({"text": "x"}, whole=True))
    assert (asked(meter_on(model)), model.requests[0]["stream"]) == ("x", True)


def test_a_reply_in_parts_is_read_without_its_reasoning(model):
    parts = [{"type": "thinking", "thinking": [{"type": "text", "text": "Hmm"}]}, {"type": "text", "text": "Hello."}]
    choice = {"message": {"content": parts}, "finish_reason": "stop"}
    model.script(Scripted(raw=json.dumps({"choices": [choice]}).encode()))
    assert streamed(meter_on(model)) == "Hello."


@pytest.mark.parametrize(
    ("status", "error", "reason"),
    [
        (401, {"code": "invalid_api_key"}, "modelAuth"),
        (
            400,
            {"status": "INVALID_ARGUMENT", "message": "API key not valid. Please pass a valid API key."},
            "modelAuth",
        ),
        (400, {"status": "INVALID_ARGUMENT", "message": "API key expired. Please renew the API key."}, "modelAuth"),
        (400, "Incorrect API key provided: ab***cd.", "modelAuth"),
        (429, {"code": "credit_balance_exhausted"}, "modelQuota"),
        (429, {"code": "project_spend_limit_exceeded"}, "modelQuota"),
        (400, {"message": "Your credit balance is too low to access the Anthropic API."}, "modelQuota"),
        (400, {"message": "You have reached your specified API usage limits."}, "modelQuota"),
        (429, {"status": "RESOURCE_EXHAUSTED", "message": "Your prepayment credits are depleted."}, "modelQuota"),
        (403, {"code": 403, "message": "Key limit exceeded (total limit)."}, "modelQuota"),
        (400, {"code": "blocked_api_access"}, "modelQuota"),
        (402, {"message": "Insufficient Balance"}, "modelQuota"),
        (429, {"status": "RESOURCE_EXHAUSTED", "message": "You exceeded your current quota."}, "modelUnavailable"),
        (403, {"code": "model_not_found"}, "modelUnavailable"),
        (403, {"code": "unsupported_country_region_territory"}, "modelUnavailable"),
        (403, {"code": 403, "message": "This model requires moderation. Your input was flagged."}, "modelUnavailable"),
        (403, {"status": "PERMISSION_DENIED"}, "modelAuth"),
    ],
)
def test_a_bad_key_or_an_empty_balance_is_named_whatever_its_status(model, status, error, reason):
    model.default = Scripted(status=status, raw=json.dumps({"error": error}).encode(), retry_after="30")
    assert failure(asked, meter_on(model)).reason == reason


def test_a_page_from_a_firewall_is_not_blamed_on_the_key(model):
    model.script(Scripted(status=403, raw=b"<!DOCTYPE html><title>Blocked</title>"))
    assert "firewall" in failure(asked, meter_on(model)).message


@pytest.mark.parametrize("key", ["sk-…abcd", "sk-ab\ncd"])
def test_a_key_that_was_copied_badly_is_named(model, key):
    assert failure(asked, meter_on(model, OPENAI_API_KEY=key)).reason == "modelAuth"


@pytest.mark.parametrize("address", ["http://127.0.0.1:PORT/v1", "http://[127.0.0.1]/v1"])
def test_an_address_that_cannot_be_read_is_named(address):
    assert "not a valid address" in failure(asked, Unlimited(ModelSettings(OPENAI_BASE_URL=address))).message


def test_the_end_of_a_line_is_no_part_of_an_address(model):
    assert streamed(Unlimited(ModelSettings(OPENAI_BASE_URL=f"{model.url}/\r"))) == "Hello."
