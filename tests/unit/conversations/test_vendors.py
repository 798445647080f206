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


def read(*messages):
    return Conversation(messages=list(messages)).messages


@pytest.mark.parametrize(
    "empty",
    [
        {"role": "model"},
        {"role": "model", "parts": None},
        {"role": "assistant", "annotations": [], "reasoning_content": "Hmm"},
        {"type": "reasoning", "summary": []},
        {"object": "response", "output": []},
        {"object": "response", "status": "incomplete", "output": [{"type": "reasoning", "summary": []}]},
        {"candidates": [{"finishReason": "SAFETY"}]},
        {"candidates": [{"content": {}, "finishReason": "MAX_TOKENS"}]},
        {"promptFeedback": {"blockReason": "SAFETY"}},
    ],
)
def test_an_empty_reply_is_the_reply_and_the_one_before_it_is_not_blamed(empty):
    conversation = Conversation(messages=[said("user", "Hi"), said("assistant", "Hello"), said("user", "And?"), empty])
    assert (conversation.reply_index(), conversation.messages[3].text) == (3, "")


def test_a_candidate_with_no_role_is_the_models():
    (reply,) = read({"candidates": [{"content": {"parts": [{"text": "Hi"}]}}]})
    assert (reply.role, reply.text) == ("assistant", "Hi")


def test_langchain_keeps_a_refusal_beside_the_content():
    assert read({"type": "ai", "content": "", "additional_kwargs": {"refusal": "I cannot."}})[0].text == "I cannot."


@pytest.mark.parametrize(
    "fields",
    [
        {
            "content": [{"type": "tool_use", "id": "a", "name": "find", "input": {}}],
            "tool_calls": [{"type": "tool_call", "id": "a", "name": "find", "args": {}}],
        },
        {"additional_kwargs": {"tool_calls": [{"id": "a", "function": {"name": "find", "arguments": "{}"}}]}},
        {"invalid_tool_calls": [{"id": "a", "name": "find", "args": "{}"}]},
    ],
)
def test_a_langchain_message_with_a_role_has_each_call_once(fields):
    assert read(said("assistant", "") | fields)[0].calls_text == "find({})"


def test_a_tool_that_google_ran_keeps_its_call_and_its_result():
    call = {"toolCall": {"id": "a", "toolType": "URL_CONTEXT", "args": {}}, "thoughtSignature": "c2ln"}
    result = {"toolResponse": {"id": "a", "response": {"days": 30}}, "thoughtSignature": "c2ln"}
    called, answered, reply = read({"role": "model", "parts": [call, result, {"text": "30."}]})
    assert (called.calls_text, answered.text, reply.text) == ("URL_CONTEXT({})", '{"days": 30}', "30.")


def test_a_reply_with_citations_is_not_broken_into_lines():
    blocks = [{"type": "text", "text": text} for text in ("It is ", "30 days", ".")]
    blocks[1]["citations"] = [{"type": "char_location"}]
    assert read(said("assistant", blocks))[0].text == "It is 30 days."


PICTURE = {"type": "image", "source": {"type": "base64", "data": "AAAA"}}
FOUND = {"type": "search_result", "title": "Returns", "source": "faq", "content": [{"type": "text", "text": "30"}]}


def fetched(**source):
    page = {"type": "web_fetch_result", "url": "a.test", "content": {"type": "document", "source": source}}
    return said("assistant", [{"type": "web_fetch_tool_result", "tool_use_id": "a", "content": page}])


@pytest.mark.parametrize(
    ("result", "text"),
    [
        (fetched(type="base64", data="AAAA"), "a.test\n[file]"),
        (fetched(type="text", data="30"), "a.test\n30"),
        (said("tool", [FOUND, PICTURE], tool_call_id="a"), "Returns (faq)\n30\n[image]"),
        (said("tool", [{"type": "tool-result", "toolCallId": "a", "result": "Down", "isError": True}]), "Error: Down"),
        ({"type": "function_call_result", "callId": "a", "output": {"type": "text", "text": "30"}}, "30"),
        ({"type": "tool_search_output", "call_id": "a", "tools": [{"type": "function", "name": "f"}]}, '["f"]'),
        ({"role": "tool", "parts": [{"type": "tool_call_response", "response": "30"}]}, "30"),
    ],
)
def test_a_result_answers_its_call_and_holds_no_media(result, text):
    _, answered = read({"type": "function_call", "call_id": "a", "name": "find"}, result)
    assert (answered.role, answered.tool_call_id, answered.text) == ("tool", "a", text)


@pytest.mark.parametrize(
    "row",
    [
        {"type": "document", "source": "returns.md", "text": "30 days"},
        {"type": "document", "source": {"page": 3}, "data": {"days": 30}},
        {"type": "video", "source": "youtube", "title": "Returns"},
        {"type": "text", "text": "30 days", "title": "Returns"},
    ],
)
def test_what_a_search_found_is_kept_whole(row):
    assert json.loads(read(said("tool", [row], tool_call_id="a"), said("assistant", "30."))[0].text) == [row]


@pytest.mark.parametrize("parts", [{}, {"parts": [{"type": "text", "text": "Mine?"}]}])
def test_an_attachment_leaves_a_placeholder(parts):
    asked = said("user", "Mine?", experimental_attachments=[{"contentType": "image/png", "url": "a"}], **parts)
    assert read(asked, said("assistant", "Yes."))[0].text == "Mine?\n[image]"


def test_an_encrypted_item_is_passed_over_and_an_unknown_one_is_named():
    assert len(read({"type": "compaction", "encrypted_content": "AAAA"}, said("assistant", "Hi"))) == 1
    with pytest.raises(StetError, match=r"messages\.0: is an item of the type 'item_reference'"):
        read({"type": "item_reference", "id": "msg_1"}, said("assistant", "Hi"))
