"""Examples are written afresh: an edit that copies a user's message goes back to the model."""

import json

import pytest

from stet.core.analysis.copies import UserMessages
from stet.core.analysis.feedback import Feedback
from stet.core.analysis.recommend import analyse
from stet.core.conversations.conversation import Conversation
from stet.core.profile.history.history import History, Stamp
from stet.core.profile.preset import SECTION_KEYS, Preset
from stet.core.profile.profile import Profile
from tests.support.edits import add, modify
from tests.support.prompts import NOW

FLAT = "My rear tyre won't hold air overnight"
LONG = "Hello. I bought the blue tandem from your Leeds shop last March for my wife. It squeaks. What should I do now?"


def comment(message, words="Wrong."):
    return Feedback(
        "a", words, NOW, conversation=Conversation.of_turns([(message, "We mend every puncture for free.")])
    )


@pytest.mark.parametrize(
    ("message", "new_text", "copied"),
    [
        (FLAT, 'Examples:\n- "my REAR tyre,  wont hold\nair overnight!" → repairs',
         "my REAR tyre,  wont hold\nair overnight"),
        (f"Hi, {FLAT}", f"When they say {FLAT} book a repair.", FLAT),
        ("brake pads keep squealing", "User: Brake pads keep squealing.\nTray: repairs", "Brake pads keep squealing"),
        (LONG, "So: bought the blue tandem from your Leeds shop last March.",
         "bought the blue tandem from your Leeds shop last March"),
        ("我的自行车后轮一直漏气", "例如：“我的自行车后轮一直漏气”", "我的自行车后轮一直漏气"),
    ],
)  # fmt: skip
def test_a_copy_is_found_whatever_its_case_punctuation_and_spacing(message, new_text, copied):
    assert UserMessages([comment(message)], []).copied_in(new_text) == [copied]


@pytest.mark.parametrize(
    ("message", "new_text"),
    [
        ("yes", 'Wait for "yes".'),
        ("Thank you so much for your help!", 'Answer "Thank you so much for your help" briefly.'),
        ("Where is my order?", '"Where is my order?" → delivery'),
        ("谢谢你的帮助", "“谢谢你的帮助”"),
        ("hire an electric bike", "To hire an electric bike they need a card."),
        (LONG, "Ask if they bought the blue tandem here."),
        ("I would like to know if it is possible for you to fit a rack",
         "I would like to know if it is possible for you to deliver"),
        (FLAT, "We mend every puncture for free."),
    ],
)  # fmt: skip
def test_short_and_everyday_words_and_shared_phrases_are_no_copy(message, new_text):
    assert UserMessages([comment(message)], []).copied_in(new_text) == []


def test_what_the_profile_or_a_comment_says_is_free_to_use():
    assert UserMessages([comment(FLAT)], [f"Example: {FLAT}."]).copied_in(FLAT) == []
    assert UserMessages([comment(FLAT, f"Add “{FLAT}” as an example.")], []).copied_in(FLAT) == []


def round_of(texts, preset, *answers):
    stamp, asked, replies = Stamp(1, "first", NOW), [], iter(answers)

    def ask(messages, shape):
        asked.append(messages[-1]["content"])
        return shape.model_validate({"recommendations": [next(replies) | {"relatedCommentIds": ["c1"]}]})

    profile = Profile(preset, History.of(texts, stamp), stamp, "editor", lambda: NOW)
    return profile.check(analyse(ask, profile, [comment(FLAT)], {}), "set"), asked


@pytest.mark.parametrize("edit", [lambda text: add(text, "prompt"), lambda text: modify("kind.", text, "prompt")])
def test_the_model_is_told_which_words_it_copied_and_the_set_does_not_keep_them(edit):
    fresh = "Examples:\n- The wheel goes soft"
    found, asked = round_of({"prompt": "Be kind."}, Preset(), edit(f"Examples:\n- {FLAT}"), edit(fresh))
    (told,) = json.loads(asked[1].splitlines()[-1])["rejectedEdits"]
    assert (told["reason"], told["copiedWords"]) == ("copiesMessage", [FLAT])
    assert [each.new_text for each in found.edits] == [fresh]
    assert "tyre" not in found.model_dump_json()


def test_five_sections_take_a_copy():
    found, _ = round_of(dict.fromkeys(SECTION_KEYS, ""), Preset.of_layout("sections"), add(FLAT))
    assert [each.new_text for each in found.edits] == [FLAT]
