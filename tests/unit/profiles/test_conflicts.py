"""An edit that repeats or contradicts another passage waits for a person, and quotes that passage."""

import pytest

import stet
from stet.core.analysis.recommend import analyse
from stet.core.profile.history.history import History, Stamp
from stet.core.profile.preset import Preset
from stet.core.profile.profile import Profile
from tests.support.edits import add, modify, move, remove
from tests.support.prompts import NOW, FiveSections, Prompt

TEXT = "## Returns\n\n- Returns take 14 days.\n- Never refund cash.\n\n## Repairs\n\nBook first.\n"
OTHERS = {"desk.yaml": "prompt: |\n  Be kind. Always ask for the\n  order number. Returns take 30 days.\n"}
ORDER = "repeats", "desk.yaml", "Always ask for the\norder number."
CASH = "prompt", "Never refund cash."


def conflicts(*proposals):
    found = Prompt(TEXT, **OTHERS).propose(*proposals)
    edit = found.edits[0]
    assert (found.rejected, edit.held_reason) == ([], edit.conflict and "conflicts")
    return edit.conflict and (edit.conflict.kind, edit.conflict.section, edit.conflict.quote)


@pytest.mark.parametrize(
    ("proposal", "expected"),
    [
        (add("NEVER refund cash!", after="Book first"), ("repeats", *CASH)),
        (add("You must ask for an order number."), ORDER),
        (modify("Book first.", "Book first. Ask for the order number."), ORDER),
        (add("Never ask for the order number."), None),
        (add("Returns take 21 days."), None),
        (modify("14", "30"), None),
        (modify("Returns take 14 days.", "Returns take 30 days."), None),
        (move("Never refund cash."), None),
        (add("You run the desk of a bicycle shop.\n\nNever refund cash.", atStart=True), None),
    ],
)
def test_a_repeat_in_any_text_is_found_but_a_correction_or_a_new_block_is_none(proposal, expected):
    assert conflicts(proposal) == expected


def test_examples_that_share_their_answer_are_no_repeats():
    prompt = Prompt("Sort it.\n\nText: My chain came off\nTray: repairs\n\n## More\n\nBe brief.")
    (edit,) = prompt.propose(add("Text: My bell came off\nTray: repairs")).edits
    assert edit.status == "pending"


@pytest.mark.parametrize(
    ("quote", "others", "expected"),
    [
        ("never refund", [], ("contradicts", *CASH)),
        ("never refund", [move("Never refund cash.")], ("contradicts", *CASH)),
        ("never refund", [modify("cash", "cheques")], None),
        ("never refund", [remove("Never refund cash.")], None),
        ("Never pay out.", [], None),
        ("Returns take", [modify("14", "7")], ("contradicts", "desk.yaml", "Returns take 30 days.")),
    ],
)
def test_a_named_passage_counts_if_it_is_there_and_no_edit_changes_it(quote, others, expected):
    assert conflicts(add("Pay small sums in cash.", conflict={"quote": quote}), *others) == expected


def test_a_rule_that_is_taken_out_where_it_was_is_no_repeat():
    assert conflicts(add("Never refund cash.", after="Book first"), remove("Never refund cash.")) is None


def test_five_sections_hold_no_conflict():
    assert FiveSections("Never joke.").outcome(add("Joke.", conflict={"quote": "Never joke."})).endswith("\nJoke.")


def test_the_model_names_a_conflict_by_the_words_of_its_edit_and_it_lasts_when_sent_again():
    stamp = Stamp(1, "first", NOW)
    profile = Profile(Preset(), History.of({"prompt": TEXT}, stamp), stamp, "editor", lambda: NOW)
    answer = {
        "recommendations": [add("Wave.", "prompt"), add("Pay small sums in cash.", "prompt")],
        "conflicts": [7, {"editQuote": "small sums", "kind": "contradicts", "passage": "Never refund cash."}],
    }
    found = profile.check(analyse(lambda _, shape: shape.model_validate(answer), profile, [], {}), "set")
    assert [each.held_reason for each in found.edits] == [None, "conflicts"]
    assert conflicts(found.edits[1].model_dump(by_alias=True, mode="json")) == ("contradicts", *CASH)


def test_a_quote_is_saved_with_the_text_that_it_is_from():
    texts = {"prompt.md": TEXT, **OTHERS}
    profile = stet.Profile(texts)
    profile.propose([add("Ask for the order number.", "prompt.md")])
    profile = stet.Profile(texts, profile.states)
    (edit,) = stet.Profile(texts, profile.states).sets[0].held
    assert (edit.conflict.kind, edit.conflict.section, edit.conflict.quote) == ORDER
    assert "Always ask" not in profile.states["prompt.md"]
