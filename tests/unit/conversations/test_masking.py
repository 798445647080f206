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


@pytest.mark.parametrize(
    "around", ["Card #{}", "7,{},12/27", "_{}_", r"log: 'Paid\n{}'", r'{{"cut": "a\t{}', "pay?card%3D{}&x", "{0},{0}"]
)
def test_a_card_is_found_in_a_table_a_url_or_an_escaped_text(around):
    assert masked(around.format(CARD)) == around.format(masked(CARD))


@pytest.mark.parametrize("gap", ["\u2013", "\u2011", "\u2009", "\u202f"])
def test_a_card_is_found_after_an_editor_has_set_its_gaps(gap):
    assert masked(gap.join(re.findall("....", CARD))) == masked(CARD)


def test_a_card_is_found_in_a_column_of_floats():
    assert masked(json.dumps([float(CARD), 1.5])) == json.dumps([masked(CARD), 1.5])


@pytest.mark.parametrize("number", ["490154203237518", "400000000000000002", "35000000000000006", f"order_{CARD}"])
def test_an_id_that_passes_luhns_check_stays_if_no_card_has_its_form(number):
    assert masked(number) == number


@pytest.mark.parametrize("prefix", ["sk-", "pplx-", "r8_", "shpat_", "lsv2_pt_", "pcsk_", "tvly-", "xapp-1-"])
@pytest.mark.parametrize("around", ["{}", r"env:\n{}", "Bearer%20{}"])
def test_a_key_is_found_by_its_prefix(prefix, around):
    assert re.fullmatch(r"\[key-\w{6}]", stand_in := masked(prefix + "a1" * 16))
    assert masked(around.format(prefix + "a1" * 16)) == around.format(stand_in)


@pytest.mark.parametrize(
    "around",
    [
        *("x-api-key: {}", "My API key is {}.", "?api_key={}&page=2", "AWS_SECRET_ACCESS_KEY='{}'", "bearer {}"),
        *('{{"clientSecret": "{}"}}', r"Sent {{\"access_token\": \"{}\"}}"),
    ],
)
def test_a_key_with_no_prefix_is_found_by_its_name(around):
    hidden = masked(around.format("a1" * 16))
    assert hidden == masked(hidden) == around.format(masked("Bearer " + "a1" * 16).removeprefix("Bearer "))


@pytest.mark.parametrize(
    "text",
    ["api_key=YOUR_API_KEY_GOES_HERE_1", "api_key = settings.openai_api_key_2", '{"api_key_id": "' + "a1" * 16 + '"}'],
)
def test_what_only_names_a_key_stays(text):
    assert masked(text) == text
