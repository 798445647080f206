"""Conversations from any provider's log, replayed on a stand-in for every other."""

import json
import runpy

import pytest

from stet.core.conversations.conversation import Conversation
from stet.core.errors import StetError
from stet.llm import calls
from stet.llm.calls import Options
from stet.llm.meter import Unlimited
from stet.llm.settings import ModelSettings
from tests.support import stand_ins
from tests.support.command import ROOT
from tests.support.model_server import Scripted

SYSTEM = {"role": "system", "content": "You are the order desk."}
ASKED = {"role": "user", "content": "<where is 7?>"}
TOOL = {"type": "function", "function": {"name": "get_order", "parameters": {"type": "object"}}}
TOOLS = [TOOL, {"type": "custom", "custom": {"name": "sql"}}, {"type": "web_search"}]


def call(call_id, arguments='{"number": 7}'):
    return {"id": call_id, "type": "function", "function": {"name": "get_order", "arguments": arguments}}


def assistant(content=None, *made, **fields):
    return {"role": "assistant", "content": content, "tool_calls": list(made), **fields}


def result(call_id, content):
    return {"role": "tool", "tool_call_id": call_id, "content": content}


# Whatever is in angle brackets must reach the model.
LOGS = {
    "as the SDK dumps it": [
        ASKED | {"name": "Ann Lee"},
        assistant(None, call("call_Zx81"), refusal=None, annotations=[], audio=None, function_call=None),
        result("call_Zx81", "<shipped>"),
    ],
    "with reasoning": [
        ASKED,
        assistant([{"type": "thinking", "thinking": "Hmm"}, {"type": "text", "text": "<wait>"}], reasoning_content="x"),
        ASKED | {"name": "ann"},
    ],
    "with odd and repeated ids": [
        ASKED,
        *(assistant("", call("functions.get_order:0")), result("functions.get_order:0", "<one>")),
        *(assistant("", call("0"), call("0")), result("0", "<two>"), result("0", {"state": "<three>"})),
    ],
    "with a call that was never answered": [ASKED, assistant(None, call("a", "")), ASKED],
    "cut after a call": [result("gone", "<shipped>"), assistant("<soon>"), ASKED],
    "with results after all the calls": [
        ASKED,
        *(assistant(None, call("a", {"number": 7})), assistant(None, call("b", "<not json>"))),
        *(result("b", "<two>"), result("a", "<one>")),
    ],
    "in the first format for tools": [
        ASKED,
        assistant(function_call={"name": "get_order", "arguments": "{}"}),
        {"role": "function", "name": "get_order", "content": "<shipped>"},
    ],
    "with a custom tool": [
        ASKED,
        assistant(None, {"id": "a", "type": "custom", "custom": {"name": "sql", "input": "<select>"}}),
        result("a", "<rows>"),
    ],
    "with late instructions": [ASKED, assistant("<soon>"), {"role": "developer", "content": "<be brief>"}, ASKED],
    "begun and ended by the assistant": [assistant("<welcome>"), ASKED, assistant(None, refusal="<no>")],
    "with empty messages": [ASKED, assistant(""), {"role": "user", "content": ""}],
}


def meter_on(model, stand_in, name, **settings):
    model.stand_in = stand_in
    return Unlimited(ModelSettings(OPENAI_BASE_URL=model.url, provider=stand_in.__name__, model=name, **settings))


def replay(meter, log=(ASKED,), **options):
    logged = Conversation(messages=[*log, assistant("The reply that is replayed.")], tools=TOOLS)
    messages = [SYSTEM, *(message.model_dump() for message in logged.messages[:-1])]
    return calls.complete(meter, messages, Options(tools=logged.tools, is_chat_turn=True, **options))


@pytest.mark.parametrize("effort", [None, "high"])
@pytest.mark.parametrize(("stand_in", "name"), stand_ins.STAND_INS)
def test_every_log_reaches_every_model_with_all_that_was_said(model, stand_in, name, effort):
    takes_effort = stand_in not in (stand_ins.groq, stand_ins.compatible)
    meter = meter_on(model, stand_in, name, reasoning_effort=effort if takes_effort else None)
    for title, log in LOGS.items():
        before = json.dumps(log)
        assert replay(meter, log).text == "Hello.", title
        said = [f"<{piece.partition('>')[0]}>" for piece in before.split("<")[1:]]
        assert [each for each in said if each not in json.dumps(model.requests[-1]["messages"])] == [], title


@pytest.mark.parametrize(("stand_in", "name"), stand_ins.STAND_INS[:-1])
def test_a_stand_in_refuses_a_log_as_it_came(stand_in, name):
    request = {"model": name, "messages": [SYSTEM, *LOGS["with results after all the calls"][::2]]}
    request["messages"][-1] = assistant(None, call("b", "not json"), refusal=None)
    reply = stand_in(request, lambda _: Scripted())
    assert reply.status != 200 or reply.raw


def test_each_result_stays_with_its_own_call(model):
    meter = meter_on(model, stand_ins.mistral, "mistral-large-latest")
    replay(meter, LOGS["with results after all the calls"])
    first, one, second, two = model.requests[0]["messages"][2:]
    assert (one, two) == (result(first["tool_calls"][0]["id"], "<one>"), result(second["tool_calls"][0]["id"], "<two>"))
    assert json.loads(first["tool_calls"][0]["function"]["arguments"]) == {"number": 7}


def test_gemini_gets_its_own_signature_back(model):
    signed = call("a") | {"extra_content": {"google": {"thought_signature": "c2ln"}}}
    replay(meter_on(model, stand_ins.gemini, "gemini-3.8-flash"), [ASKED, assistant(None, signed), result("a", "")])
    assert model.requests[0]["messages"][2]["tool_calls"] == [signed]


@pytest.mark.parametrize(
    ("name", "effort", "is_responses"),
    [("gpt-6-luna", None, False), ("gpt-6-luna", "medium", True), ("gpt-6-astra", None, True)],
)
def test_tools_go_through_the_responses_api_only_for_a_model_that_reasons(model, name, effort, is_responses):
    model.script(Scripted("One moment.", tool_calls=[call("a")]))
    reply = replay(meter_on(model, stand_ins.openai, name, reasoning_effort=effort), max_tokens=500)
    assert [(each.name, each.arguments) for each in reply.tool_calls] == [("get_order", '{"number": 7}')]
    assert (reply.text, reply.tokens.output, model.requests[0]["max_completion_tokens"]) == ("One moment.", 2, 500)
    assert ("responses_api" in model.requests[0]) == is_responses


def test_the_responses_api_is_told_to_store_nothing_and_to_leave_schemas_alone(model):
    replay(meter_on(model, stand_ins.openai, "gpt-6-astra"))
    sent = model.requests[0]["responses_api"]
    assert (sent["store"], sent["tools"][0]["strict"]) == (False, False)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Scripted("Half", finish_reason="length"), "cut off"),
        (Scripted("Half", finish_reason="content_filter"), "refusal"),
        (Scripted(None, refusal="No."), "refusal"),
        (Scripted(None), "empty"),
        (Scripted(raw=b'{"status": "failed", "error": {"code": "server_error"}}'), "server_error"),
        (Scripted(raw=b'{"choices": []}'), "not from the Responses API"),
    ],
)
def test_only_a_whole_response_is_taken(model, reply, words):
    model.script(reply)
    with pytest.raises(StetError, match=words):
        replay(meter_on(model, stand_ins.openai, "gpt-6-astra"))


@pytest.mark.parametrize("name", ["gpt-6-luna", "gpt-6-astra"])
def test_the_example_agent_calls_its_tool_on_openai(model, monkeypatch, name):
    model.stand_in = stand_ins.openai
    model.script(Scripted(None, tool_calls=[call("a")]), "Twenty days.")
    variables = {"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": "key", "MODEL": name}
    for variable, value in (variables | {"STET_URL": model.url, "STET_KEY": "unused"}).items():
        monkeypatch.setenv(variable, value)
    monkeypatch.syspath_prepend(ROOT / "clients/python")
    monkeypatch.setattr("stet_client.Client", lambda url, secret: None)  # The agent's loop does not use it.
    assert runpy.run_path(ROOT / "examples/agent/agent.py")["answer"]([SYSTEM, ASKED]) == "Twenty days."
    assert "Helmet" in model.requests[1]["messages"][-1]["content"]
