import json
import re

import pytest

from stet.core.conversations.comments import NewComment
from stet.core.conversations.masking import masked
from tests.support.conversations import looked_up, said

CARD = "4111111111111111"
ALL = ("email", "phone")


@pytest.mark.parametrize("written", [CARD, "4111 1111 1111 1111", "4111-1111-1111-1111", "4111\u00a01111 1111 1111"])
def test_one_card_gets_one_stand_in_however_it_is_written(written):
    assert masked(f"In 2024 {written} 12/27, no?") == f"In 2024 {masked(CARD)} 12/27, no?"
    assert re.fullmatch(r"\[card-\w{6}]", masked(CARD))


def test_each_card_and_key_gets_its_own():
    secrets = [CARD, "3782 822463 10005", "5555555555554444", "sk-proj-" + "a1B2" * 10, "AIza" + "x" * 35]
    secrets += ["ghp_" + "a" * 36, "stet_shop_" + "0a" * 24, "AKIA" + "A1" * 8]
    stand_ins = {masked(each) for each in secrets}
    assert len(stand_ins) == len(secrets)
    assert all(re.fullmatch(r"\[(card|key)-\w{6}]", each) for each in stand_ins)


@pytest.mark.parametrize(
    "text",
    [
        *("4111111111111112", "1798702927476", "0.4111111111111111", "#W2378156", "credit_card_9513926", "6086499569"),
        *("a task-management-and-planning-tool-2", "sk-learn-is-a-library-for-python-3", "2026-12-31 10:00", "1.2.3"),
    ],
)
def test_other_numbers_and_words_stay(text):
    assert masked(text, ALL) == text


def test_addresses_and_phone_numbers_go_only_when_asked_and_only_once():
    text = "Ann.B@shop.co.uk, +44 20 7946 0958, 020 7946 0958 or (415) 555-0132."
    hidden = masked(text, ALL)
    assert masked(text) == text
    assert re.fullmatch(r"email-\w{6}@example.com, (\[phone-\w{6}]), \1 or \[phone-\w{6}]\.", hidden)
    assert masked(hidden, ALL) == hidden


def test_json_stays_json():
    given = json.dumps(
        {"card": int(CARD), "note": f"Paid with\n{CARD}", "homePhone": "4155550132", "Headphones": 4155550132}
    )
    stand_in, phone = masked(CARD), masked("415-555-0132", ALL)
    expected = {"card": stand_in, "note": f"Paid with\n{stand_in}", "homePhone": phone, "Headphones": 4155550132}
    assert json.loads(masked(given, ALL)) == expected


def test_no_part_of_a_comment_keeps_a_card_number():
    called, result = looked_up(7, f"Charged {CARD}")
    called["tool_calls"][0]["function"]["arguments"] = f'{{"card": "{CARD}"}}'
    messages = [said("user", CARD), called | {"reasoning_content": CARD}, result, said("assistant", CARD)]
    logged = NewComment(text=CARD, conversation={"messages": messages, "variables": {"card": CARD}})
    assert logged.model_dump_json().count(masked(CARD)) == 7
    assert CARD not in NewComment(text="No.", exchange={"user": CARD, "assistant": CARD}).model_dump_json()
