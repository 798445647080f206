import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stet.core.conversations.conversation import MAX_CONVERSATION_BYTES, Conversation
from stet.core.conversations.excerpts import MIN_EXCERPT_BYTES, excerpt
from stet.core.conversations.message import json_size
from stet.core.errors import StetError
from tests.support.conversations import CONVERSATION, KEPT_CONVERSATION, MESSAGES, looked_up, said

REPLY = said("assistant", "The end.")


def shortened(messages, budget, index=None):
    conversation = Conversation(messages=messages)
    return excerpt(conversation, conversation.reply_index(index), budget)


def test_fields_that_no_replay_needs_are_dropped():
    logged = CONVERSATION | {"user_email": "ann@example.org", "ip": "203.0.113.7"}
    assert Conversation.from_json(Conversation.model_validate(logged).as_json()).model_dump() == KEPT_CONVERSATION


def test_a_conversation_stored_before_converting_keeps_each_message_in_its_place():
    used = [{"type": "tool_use", "id": each, "name": "get_order", "input": {}} for each in "ab"]
    results = [{"type": "tool_result", "tool_use_id": each, "content": "Sent"} for each in "ab"]
    stored = [said("user", [{"type": "hologram"}]), said("assistant", used), said("user", results), REPLY]
    first, called, answered, reply = Conversation.from_json(json.dumps({"messages": stored, "ip": "::1"})).messages
    assert (json.loads(first.text), json.loads(answered.text)) == ([{"type": "hologram"}], results)
    assert (len(called.tool_calls), reply.text) == (2, "The end.")


def test_media_become_placeholders_before_the_size_is_measured():
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "A" * 500_000}}
    sound = {"type": "input_audio", "input_audio": {"data": "AAAA"}}
    spoken = said("assistant", None, audio={"data": "A" * 500_000, "transcript": "A cat."})
    question, reply = Conversation(messages=[said("user", [image, sound]), spoken]).messages
    assert (question.text, reply.model_dump()) == ("[image]\n[audio]", said("assistant", "[audio] A cat."))


@pytest.mark.parametrize(
    ("message", "place"),
    [
        ({"content": "Hi"}, "role"),
        (said("customer", "Hi"), "role"),
        (said(["user"], "Hi"), "role"),
        (said("user", 5), "content"),
        (said("user", [5]), "content.0"),
        (said("user", [{"type": "text"}]), "content.0.text"),
        (said("user", [{"type": "hologram"}]), "content.0"),
        ({"role": "user", "parts": [{"smell": "rain"}]}, "parts.0"),
        ({"role": "user", "text": "Hi"}, "content"),
        (said("tool", "5"), "tool_call_id"),
        (said("assistant", None, tool_calls={}), "tool_calls"),
        (said("assistant", None, tool_calls=["f"]), "tool_calls.0"),
        (said("assistant", None, tool_calls=[{"function": {}}]), "tool_calls.0.function.name"),
        (said("assistant", None, function_call="f"), "function_call"),
    ],
)
def test_a_malformed_message_is_refused_with_its_place(message, place):
    with pytest.raises(StetError) as refused:
        Conversation(messages=[REPLY, message])
    assert refused.value.details == {"reason": "invalidInput", "field": f"conversation.messages.1.{place}"}


def test_the_reply_meant_is_the_assistants_last_unless_another_is_named():
    conversation = Conversation(messages=[*MESSAGES, said("user", "Oh.")])
    assert (conversation.reply_index(), conversation.reply_index(2)) == (4, 2)
    for index, cause in ((1, "is from the user"), (6, "does not exist")):
        with pytest.raises(StetError, match=cause):
            conversation.reply_index(index)


def test_a_chat_too_long_to_keep_loses_its_oldest_turns():
    conversation = Conversation.of_turns((str(turn), "x" * 90_000) for turn in range(3))
    assert [message.text for message in conversation.messages[::2]] == ["1", "2"]
    assert len(conversation.as_json()) <= MAX_CONVERSATION_BYTES


def test_an_excerpt_that_fits_is_whole_and_has_the_reaction_to_the_last_reply():
    whole = shortened([*MESSAGES, said("user", "But you said 30!")], 2_000)
    assert not whole.shortened
    assert whole.messages[2:] == [
        {"role": "assistant", "toolCalls": "get_order([7])"},
        {"role": "tool", "tool": "get_order", "content": MESSAGES[3]["content"]},
        {"role": "assistant", "content": "No, returns take 14 days.", "commentedOn": True},
        {"role": "user", "content": "But you said 30!"},
    ]


def test_an_excerpt_of_an_earlier_reply_ends_there():
    assert len(shortened(MESSAGES, 2_000, index=2).messages) == 3


def test_system_messages_give_way_first_then_old_tool_results_then_old_turns():
    texts = {"system": "s" * 3_000, "first": "f" * 400, "old": "o" * 3_000, "new": "n" * 400}
    messages = [said("system", texts["system"]), said("user", texts["first"]), *looked_up(1, texts["old"])]
    messages += [said("user", "And 2?"), *looked_up(2, texts["new"]), REPLY]

    def whole_at(budget):
        contents = [message.get("content") for message in shortened(messages, budget).messages]
        return [name for name, text in texts.items() if text in contents]

    assert whole_at(8_000) == ["system", "first", "old", "new"]
    assert whole_at(5_000) == ["first", "old", "new"]
    assert whole_at(2_000) == ["first", "new"]
    assert shortened(messages, 1_000).messages[0] == {"omitted": "messages are left out here"}


_texts = st.builds(
    lambda piece, times: piece * times, st.sampled_from(["a", '"', "é", "🚀", "\0"]), st.integers(0, 900)
)
_messages = st.one_of(
    st.builds(lambda role, text: [said(role, text)], st.sampled_from(["system", "user", "assistant"]), _texts),
    st.builds(looked_up, _texts, _texts),
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(_messages, max_size=8), _texts, _texts, st.integers(MIN_EXCERPT_BYTES, 9_000))
def test_an_excerpt_always_fits_and_keeps_the_end(earlier, reply, reaction, budget):
    messages = [message for some in earlier for message in some]
    messages += [said("assistant", f"{reply} The end."), said("user", f"{reaction} Bye.")]
    found = shortened(messages, budget).messages
    assert json_size(found) <= budget
    assert found[-2]["commentedOn"]
    assert (found[-2]["content"][-8:], found[-1]["content"][-4:]) == ("The end.", "Bye.")
