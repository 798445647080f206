"""Reading a structured reply: a bad item is lost alone, and a bad whole is a named error."""

import json

import pytest

from stet.chat.answers import ReplyWithWords
from stet.core.analysis.reply import FeedbackAnalysis
from stet.core.errors import StetError
from stet.core.prose.prompt import WritingSuggestions
from stet.llm.calls import Completion

HALF_A_PAIR = "cake \ud83c"


def read(reply, shape):
    return Completion(parts=[json.dumps(reply)]).parsed(shape)


def test_half_a_surrogate_pair_spoils_only_its_own_edit():
    edit = {"type": "add", "targetSection": "keyFramings"}
    edits = [edit | {"addedContent": HALF_A_PAIR}, edit | {"addedContent": "Say 🍰.", "rationale": HALF_A_PAIR}]
    bad, good = read({"recommendations": edits}, FeedbackAnalysis).recommendations
    assert bad is None
    assert (good.added_content, good.rationale) == ("Say 🍰.", None)


def test_half_a_surrogate_pair_spoils_only_its_own_suggestion():
    each = {"type": "spelling", "originalText": "caek", "confidence": 1}
    suggestions = [each | {"suggestedText": HALF_A_PAIR}, each | {"suggestedText": "cake"}]
    bad, good = read({"suggestions": suggestions}, WritingSuggestions).suggestions
    assert (bad, good.suggested_text) == (None, "cake")


def test_a_list_past_its_bound_is_still_read():
    assert len(read({"recommendations": [{}] * 6}, FeedbackAnalysis).recommendations) == 6


@pytest.mark.parametrize(
    "text", ["Hello.", "[]", "[" * 100_000, "9" * 5_000, json.dumps({"reply": HALF_A_PAIR})], ids=lambda text: text[:12]
)
def test_a_reply_that_cannot_be_read_is_a_named_error(text):
    with pytest.raises(StetError) as raised:
        Completion(parts=[text]).parsed(ReplyWithWords)
    assert raised.value.reason == "modelBadReply"


@pytest.mark.parametrize(
    "wrapping",
    [
        "```json\n%s\n```",
        "```%s```",
        "For {you}:\n\n%s\nEnjoy {it}!",
        "Here: %s",
        'Say\n{"reply": "No."}\n</think>\n%s',
    ],
)
def test_json_is_read_out_of_a_fence_or_a_preamble(wrapping):
    text = wrapping % json.dumps({"reply": "Type ```json {}``` or a brace."})
    assert Completion(parts=[text]).parsed(ReplyWithWords).reply == "Type ```json {}``` or a brace."
