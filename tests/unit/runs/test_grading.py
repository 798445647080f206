"""What counts as saying a phrase, what counts as the reply, and what a case replays."""

import pytest

from stet.core.conversations.conversation import Conversation
from stet.core.runs.agent_call import AgentCall
from stet.core.runs.case import Case
from stet.core.runs.expectations import Expect
from stet.core.runs.models import AgentReply
from stet.core.runs.replies import read_reply


@pytest.mark.parametrize(
    ("phrase", "reply", "is_said"),
    [
        ("$8", "It is $80.", False),
        ("$8", "It is $8.50, or $8,000.", False),
        ("$8", "Not $80 but $8.", True),
        ("50", "It is 8.50.", False),
        ("no", "come now", False),
        ("no", "No, sorry.", True),
        ("can", "We can’t.", False),
        ("Ann", "Ann's order", True),
        ("4 days", "14 days", False),
        ("cafe", "café", False),
        ("top_up", "top_up_failed", False),
        ("30 days", "**30** days", True),
        ("30 days", "_30_ `days`", True),
        ("**", "It is **bold**.", True),
        ("**30**", "30", False),
        ('"id": 7', '{"id":7}', True),
        ('{"id":7}', '{\n  "id" : 7\n}', True),
        ('"id": 7', '{"id":72}', False),
        ("7", "[7,8]", True),
        ("30日", "返品は30日以内です", True),
        ("30", "返品は300日", False),
        ("환불", "환불은 됩니다", True),
        ("नाम", "नामक", False),
        ("$8", "It is **$8.00**.", True),
        ("8 €", "8,00€", True),
        ("$8.00", "It is $8.", False),
        ("$8", "It is $8.005.", False),
        ("8%", "8 %", True),
        ("5", "It weighs .5 kg.", False),
        ("5", "Done.5 left.", True),
        ("500 €", "1 500 €", False),
        ("500 €", "1\u202f500\u00a0€", False),
        ("1 500 €", "1\u202f500\u00a0€", True),
        ("500 €", "Option 1\n500 €", True),
        ("500", "CHF 1'500", False),
        ("555 123 4567", "+1 555 123 4567", True),
        ("30", "at 10:30", False),
        ("9 am", "at 9:00 am", True),
        ("\u0663", "\u0663\u066b\u0665", False),
        ("refundable", "It is non-refundable.", False),
        ("café", r'{"place": "caf\u00e9"}', True),
        ("refund", r'{"reply": "Hello.\nRefund sent."}', True),
        ("top_up", r"top\_up", True),
        ("see our policy", "See [our policy](https://example.com).", True),
        ("example.com", "See [our policy](https://example.com).", True),
        ("refund", "re\u00adfund", True),
        ("istanbul", "İstanbul", True),
        ("30日", "\uff13\uff10日", True),
        ("30日", "返品は 30 日以内", True),
        ("30", "30万円", False),
        ("十日", "三十日", False),
        ("10点", "周一10点", True),
        ("カート", "カード", False),
        ("カード", "カード1枚", True),
        ("가", "각", False),
    ],
)
def test_a_phrase_is_whole_words_and_numbers(phrase, reply, is_said):
    grades = [Expect(**{kind: [phrase]}).grade(AgentReply(content=reply))[0] for kind in ("contains", "not_contains")]
    assert grades == (["pass", "fail"] if is_said else ["fail", "pass"])


def test_a_banned_phrase_may_be_part_of_a_required_word():
    assert Expect(contains=["14 days"], not_contains=["4 days"]).grade(AgentReply(content="14 days"))[0] == "pass"


def test_a_stored_expectation_that_bans_another_spelling_of_its_phrase_still_opens():
    assert Expect(contains=["$8.00"], not_contains=["$8"]).contains == ["$8.00"]


def test_an_empty_reply_passes_no_expectation():
    cut_off = read_reply("<think>It was cut off", "reply")
    expects = Expect(not_contains=["14 days"]), Expect(calls_no_tool=True), Expect(contains=["30 days"])
    assert [each.grade(cut_off)[0] for each in expects] == ["unclear", "unclear", "fail"]


@pytest.mark.parametrize(
    ("given", "reply"),
    [
        ("Is it 30 days? No.</think>You have 14 days.", "You have 14 days."),
        ("<thinking>30?</thinking>\n14.", "14."),
        ("<think>It was cut off at 30", ""),
        ("Loading.\n<think>30?</think>\n14.", "Loading.\n14."),
        (["<think>Look.</think>One moment.", "<think>30?</think>14."], "One moment.\n14."),
        ("Write:\n```\n<think>so</think>\n```", "Write:\n```\n<think>so</think>\n```"),
        ("Write <think>so</think>.", "Write <think>so</think>."),
        ({"role": "assistant", "content": "14.", "reasoning_content": "30?"}, "14."),
    ],
)
def test_reasoning_is_not_part_of_a_reply(given, reply):
    assert read_reply(given, "reply").content == reply


@pytest.mark.parametrize("order", [1, -1])
def test_only_the_prompt_is_replaced_in_a_log(order):
    context = {"role": "system", "content": "Order 7 has shipped."}
    opening = [{"role": "system", "content": "You help Ann with returns."}, context][::order]
    question = {"role": "user", "content": "Where?"}
    log = Conversation.model_validate({"messages": [*opening, question, {"role": "assistant", "content": "No."}]})
    case = Case("c", "Say so.", None, None, log, 3).under({"prompt": "You help {{name}} with returns."})
    assert AgentCall.of(case, {"prompt": "New."}).for_a_model == [
        {"role": "system", "content": "New."},
        context,
        question,
    ]


def test_an_expected_card_number_is_masked_and_matches_both_itself_and_its_stand_in():
    expect = Expect(not_contains=["4111 1111 1111 1111", "card"])
    stand_in = expect.not_contains[0]
    replies = f"Charged {stand_in}.", "Charged 4111111111111111.", "Charged 5555 5555 5555 4444."
    assert "1111" not in stand_in
    assert [expect.grade(AgentReply(content=reply))[0] for reply in replies] == ["fail", "fail", "pass"]


def test_an_agent_that_returns_its_whole_history_is_graded_on_its_last_turn():
    turns = [("user", "Hi"), ("assistant", "It is $6."), ("user", "Sure?"), ("assistant", "It is $8.")]
    assert read_reply([{"role": role, "content": said} for role, said in turns], "reply").content == "It is $8."
