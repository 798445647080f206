"""What one edit does to a prompt that has a shape of its own."""

import pytest

from tests.support.edits import add, modify, remove
from tests.support.prompts import FiveSections, Prompt

TWINS = "Returns take 21 days. Price matching lasts 14 days."


@pytest.mark.parametrize("profile", [FiveSections, Prompt])
@pytest.mark.parametrize(
    ("text", "proposal", "expected"),
    [
        ("One.\r\nTwo.\r\nEnd.", modify("One.\nTwo.", "Un.\nDeux."), "Un.\r\nDeux.\r\nEnd."),
        ("One.\r\n\r\nTwo.", add("Three.\nFour."), "One.\r\n\r\nTwo.\r\n\r\nThree.\r\nFour."),
        ("  - one\n  - two", add("Be kind."), "  - one\n  - two\n\nBe kind."),
        ("- Ask. \n- Wait 2 days.", modify("Ask.\n- Wait 2", "Ask.\n- Wait 3"), "- Ask. \n- Wait 3 days."),
        ("- Ask. \n\nEnd. Bye.", modify("Ask.\n\nEnd.", "Ask.\n- Wait.\n\nEnd."), "- Ask. \n- Wait.\n\nEnd. Bye."),
        ("Seat five\n  people a car.", modify("five people", "six people"), "Seat six\n  people a car."),
        (
            "Go. Don’t say “hi” — ever.",
            modify('don\'t say "hi" - ever', 'don\'t say "hi" - yet'),
            "Go. Don’t say “hi” — yet.",
        ),
        ("Returns take 14 days at most.", modify(" 14 days ", "30 days"), "Returns take 30 days at most."),
        ("Be warm and be brief.", modify(" and ", ", "), "Be warm, be brief."),
        ("Ask for an e mail.", modify(" mail", "mail"), "Ask for an email."),
        ("Never say sorry.", modify("never say", "always say"), "Always say sorry."),
        (TWINS, modify("14", "30", sentence="Returns take 14 days."), "quoteNotFound"),
        (TWINS, modify("14", "30", sentence="Returns take 21 days."), "quoteNotFound"),
        ("<extra>\nJoke often.\nSing.\n</extra>", remove("<extra>\nJoke often."), "structureChanged"),
        ("Say:\n```json\n{}\n```\nEnd.", remove("```json"), "structureChanged"),
        ("- a\n- **change the address**\n- c", remove("change the address"), "- a\n- c"),
        ("- [ ] Ask.\n- [x] Wait.\n- [ ] Go.", remove("Wait."), "- [ ] Ask.\n- [ ] Go."),
        ("- [ ] Ask. Wait.\n- [ ] Go.", remove("Ask."), "- [ ] Wait.\n- [ ] Go."),
        ("Hi.\n\n> Never push.\n\nGo.", remove("Never push."), "Hi.\n\nGo."),
        ("> - Ask.\n> - Wait.\n> - Go.", remove("Wait."), "> - Ask.\n> - Go."),
        ("| a | Ask. |\n| b | Go. |", modify("Ask.", "Ask.\nWait."), "structureChanged"),
        ("| a | Ask. |\n| b | Go. |", modify("Ask.", "Say yes|no."), "structureChanged"),
        ("| a | Ask. |\n| b | Go. |", modify("Ask.", "Say yes\\|no."), "| a | Say yes\\|no. |\n| b | Go. |"),
        ("| a | Ask. |\n", modify("Ask. |", "Ask. |\n| b | Go. |"), "| a | Ask. |\n| b | Go. |\n"),
        ("Hi.\n\n### Payment\n\nCards only.", remove("Payment"), "Hi.\n\nCards only."),
        ("- a\n- parent\n  - child\n- c", remove("parent"), "structureChanged"),
        ("Be **very** kind.", modify("very", ""), "structureChanged"),
        ("Be warm, use puns, and be brief.", remove("use puns"), "Be warm, and be brief."),
        ("<rules>Be warm. Use puns.</rules>", remove("Use puns"), "<rules>Be warm.</rules>"),
        ("Never offer refunds without a receipt.", remove("Offer refunds."), "quoteNotFound"),
        ("三十天", modify("十天", "七天"), "quoteNotFound"),
        ("Up to 1 500 €.", modify("500 €", "600 €"), "quoteNotFound"),
        ("Refund after inspection.", modify("Refund.", "Refund after inspection."), "duplicate"),
    ],
)
def test_an_edit_keeps_the_shape_of_the_text_in_both_layouts(profile, text, proposal, expected):
    assert profile(text).outcome(proposal) == expected


@pytest.mark.parametrize(
    ("marked", "after"),
    [
        ("One.\r\n\r\nTwo.\r\n[\r\nNew.\r\n]", None),
        ("<rules>\n- Be kind.\n[- New.\n]</rules>", "Be kind."),
        ("<rules>Be kind.[ New.]</rules>", "Be kind."),
        ("  * one\n    * child\n[  * New.\n]  * two\n", "one"),
        ("- one\n    - child\n[    - New.\n]- two\n", "child"),
        ("1. one\n2. two[\n3. New.]", "two"),
        ("- one\n\n[- New.\n\n]- two\n", "one"),
        ("Check these:\n[- New.\n]- one\n", "Check these"),
        ("# A\n\nFirst line\nof two.\n[\nNew.\n]\n# B\n", "First line"),
        ("| a |\n|---|\n| b |\n[| New. |\n]\nEnd.", "| b |"),
    ],
)
def test_an_addition_joins_the_list_table_or_element_that_it_follows(marked, after):
    text = marked[: marked.index("[")] + marked[marked.index("]") + 1 :]
    assert Prompt(text).outcome(add("New.", after=after)) == marked.replace("[", "").replace("]", "")


POLICY = """\
# Shop 🚲

## Returns

- Returns take 14 days.
- Ask for the receipt.

## Repairs

- Repairs take 14 days.
- Parts cost extra.
"""


def test_an_edit_has_its_heading_its_lines_and_its_place_in_utf16():
    (edit,) = Prompt(POLICY).propose(modify("14", "7", heading="Repairs")).edits
    start = POLICY.rindex("14") + 1
    assert (edit.heading, edit.start, edit.end) == ("Repairs", start, start + 2)
    assert (edit.preview_before, edit.preview_after) == ("- Repairs take 14 days.", "- Repairs take 7 days.")


def test_the_later_of_two_edits_to_the_same_words_is_rejected():
    edit_set = Prompt(POLICY).propose(
        modify("Parts cost extra", "Parts are free"), remove("cost extra."), add("Tyres too.", after="Parts cost")
    )
    assert ([each.reason for each in edit_set.rejected], len(edit_set.edits)) == (["overlap"], 2)


def test_a_repeat_is_rejected_only_under_its_own_heading():
    def adding(**place):
        return [each.reason for each in Prompt(POLICY).propose(add("Ask for the receipt.", **place)).rejected]

    assert [adding(after="Parts cost"), adding(after="Returns take"), adding()] == [[], ["duplicate"], ["duplicate"]]


def test_too_destructive_is_measured_under_the_heading():
    rules = " ".join(f"Check item {n} twice." for n in range(25))
    filler = "\n\n## More\n\n" + " ".join(f"Other rule {n} stands." for n in range(200))
    assert Prompt(f"## Items\n\n{rules} Be kind.{filler}").outcome(remove(rules)) == "tooDestructive"


def test_an_edit_that_leaves_a_text_blank_is_held_so_that_the_others_can_be_saved():
    assert Prompt("Use puns.\n", other="Be kind.").outcome(remove("Use puns.")) == "tooDestructive"


def test_two_edits_that_between_them_lose_a_variable_are_not_both_pending():
    edits = (
        Prompt("Greet {{name}}.\nThank {{name}}.\nBye.")
        .propose(remove("Greet {{name}}."), remove("Thank {{name}}."))
        .edits
    )
    assert [each.held_reason for each in edits] == [None, "placeholderChanged"]


def test_an_area_covers_only_the_words_that_changed():
    text = " ".join(f"Rule {n} is to check the item called x{n}." for n in range(80))
    prompt = Prompt(text)
    for old, new in [("10", "11"), ("11", "12"), ("12", "13")]:
        changed = prompt.text
        for name in ("x5", "x40", "x70"):
            changed = changed.replace(f"{name}.", f"{name} {old}.").replace(f"{name} {old}.", f"{name} {new}.")
        prompt.change(modify(prompt.text, changed))
    assert prompt.propose(modify("called x20", "named x20")).edits[0].status == "pending"
    assert prompt.propose(modify("x40 13", "x40 99")).edits[0].held_reason == "iterationLimit"
