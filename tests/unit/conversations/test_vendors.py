"""Each format, as its vendor's own SDK serialises it. `tests/fixtures/vendors/write.py` says how."""

import json
from pathlib import Path

import pytest

from stet.core.conversations.comments import NewComment
from stet.core.conversations.conversation import Conversation
from stet.core.conversations.vendors.reading import is_reply, read_reply
from stet.core.errors import StetError
from tests.support.conversations import said

FIXTURES = Path(__file__).parents[2] / "fixtures" / "vendors"
FORMATS = sorted(path.stem for path in FIXTURES.glob("*.json") if not path.stem.startswith("export-"))
SCHEMA = {"type": "object", "properties": {"number": {"type": "integer"}}}


def logged(name):
    return json.loads((FIXTURES / f"{name}.json").read_text())["conversation"]


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_conversation(name):
    conversation = Conversation.model_validate(logged(name))
    prompt, question, called, first, second, reply = conversation.messages
    assert [(each.role, each.text) for each in (prompt, question, called, reply)] == [
        ("system", "You run a bicycle shop's desk."),
        ("user", "Where are orders 7 and 8?\n[image]"),
        ("assistant", "Let me look."),
        ("assistant", "7 is in Leeds, and 8 is in York."),
    ]
    calls = [(call.function.name, json.loads(call.function.arguments)) for call in called.tool_calls]
    assert calls == [("get_order", {"number": 7}), ("get_order", {"number": 8})]
    assert [first.tool_call_id, second.tool_call_id] == [call.id for call in called.tool_calls]
    assert first.tool_call_id != second.tool_call_id
    assert (first.role, "Leeds" in first.text, "York" in second.text) == ("tool", True, True)
    function = {"name": "get_order", "description": "Finds an order.", "parameters": SCHEMA}
    assert conversation.tools == [{"type": "function", "function": function}]


@pytest.mark.parametrize("name", FORMATS)
def test_converting_again_changes_nothing(name):
    whole = Conversation.model_validate(logged(name)).as_json()
    assert Conversation.model_validate_json(whole).as_json() == Conversation.from_json(whole).as_json() == whole


@pytest.mark.parametrize("name", FORMATS)
def test_a_message_index_counts_the_messages_as_they_were_given(name):
    given = logged(name)
    comment = NewComment(text="No.", conversation=given, message_index=len(given["messages"]) - 1)
    assert comment.message_index == NewComment(**dict(comment)).message_index == 5
    with pytest.raises(StetError, match="message 0 is from the"):
        NewComment(text="No.", conversation=given, message_index=0)


@pytest.mark.parametrize("name", FORMATS)
def test_a_reply_keeps_its_calls_and_loses_its_reasoning(name):
    messages = logged(name)["messages"]
    printed = next(each for each in messages if "Let me look." in json.dumps(each))
    if name == "openai-responses":
        printed = {"object": "response", "output": messages[1:5]}
    reply = read_reply(printed, "candidate")
    assert is_reply(printed)
    assert (reply.text.partition("\n")[0], len(reply.tool_calls)) == ("Let me look.", 2)


def test_a_whole_response_stands_for_its_message():
    responses = (
        {"choices": [{"message": said("assistant", "Hi")}]},
        {"candidates": [{"content": {"role": "model", "parts": [{"text": "Hi"}]}}]},
        {"message": {"role": "model", "content": [{"text": "Hi"}]}, "finishReason": "stop"},
    )
    assert [read_reply(each, "candidate").text for each in responses] == ["Hi"] * 3
    assert len(read_reply(logged("openai-responses")["messages"][1:5], "candidate").tool_calls) == 2


@pytest.mark.parametrize("printed", [{"answer": 1}, {"role": "admin"}, {"choices": ["a"]}, {"message": "Hi"}, [1]])
def test_other_json_that_an_agent_prints_is_its_text(printed):
    assert not is_reply(printed)


def test_geminis_thought_signature_is_kept_for_a_replay():
    call = Conversation.model_validate(logged("gemini")).messages[2].tool_calls[0]
    assert call.extra_content == {"google": {"thought_signature": "c2ln"}}


def test_a_tools_own_rows_are_not_taken_for_parts():
    rows = [{"type": "file", "path": "a.txt"}, {"type": "text", "size": 3}]
    result, _ = Conversation(messages=[said("tool", rows, tool_call_id="1"), said("assistant", "Two.")]).messages
    assert json.loads(result.text) == rows


def test_what_the_user_adds_to_a_result_comes_after_it():
    blocks = [{"type": "text", "text": "Hurry."}, {"type": "tool_result", "tool_use_id": "1", "is_error": True}]
    *given, _ = Conversation(messages=[said("user", blocks), said("assistant", "Sorry.")]).messages
    assert [(each.role, each.text) for each in given] == [("tool", "Error: "), ("user", "Hurry.")]
