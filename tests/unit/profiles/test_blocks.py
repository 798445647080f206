"""Additions and replacements that have a shape of their own."""

import re
from random import Random

import pytest

from tests.support.edits import add, modify
from tests.support.formats import SAMPLES, standard_values
from tests.support.prompts import File, FiveSections, Prompt

SHORT = "You sort letters. Answer with one of: bills, parcels, other. Say nothing else."
OPENING = "You are the post room's sorter.\n\nYou never answer a letter. You only name its tray."
RULES = "Use the first rule that fits:\n\n1. It asks for money: bills\n   - A reminder counts.\n2. It is heavy: parcels"
ANSWERS = "## Trays\n\n| Tray | For |\n|---|---|\n| bills | money |\n| other | the rest |"
EXAMPLES = "## Examples\n\n" + "\n\n".join(f'Letter: "Pay {n} from **** 12"\nTray: bills' for n in range(20))
FENCED = 'Answer like this:\n\n```json\n{"tray": "<name>"}\n\n<name>\n```'
BLOCKS = [OPENING, RULES, ANSWERS, EXAMPLES, FENCED, "Form:\n<tray name>\nIt`s short."]


def applied(prompt, *proposals):
    edit_set = prompt.propose(*proposals)
    assert (edit_set.rejected, [each.held_reason for each in edit_set.edits]) == ([], [None] * len(proposals))
    return prompt.apply(*edit_set.edits)


@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
@pytest.mark.parametrize(
    ("marked", "after"),
    [
        ("One.«\n\n@»", None),
        ("- one\n- two\n«\n@\n»", None),
        ("- one\n  - child\n\n- two\n«\n@\n»\nEnd.", "child"),
        ("Check:\n\n- one\n- two\n«\n@\n»\nEnd.", "Check"),
        ("- one\n- two\n«\n@\n\n»End.", "one"),
        ("| a |\n|---|\n| b |\n| c |\n«\n@\n»\nEnd.", "| b |"),
        ("<rules>\n«@\n\n»Be kind.\n</rules>", "<rules>"),
        ("<rules>\nBe kind.\n«\n@\n»</rules>", "Be kind."),
        ("<rules>Be kind.«\n\n@\n»</rules>", "Be kind."),
        ("{% if vip %}\nBe kind.\n«\n@\n»{% endif %}", "Be kind."),
    ],
)
def test_a_block_is_kept_line_for_line_and_stands_apart(marked, after, block):
    prompt = Prompt(re.sub("«.*»", "", marked, flags=re.DOTALL))
    assert applied(prompt, add(block, after=after)) == re.sub("[«»]", "", marked).replace("@", block)


@pytest.mark.parametrize(
    ("marked", "after"),
    [
        ("## A\n\nOne.\n\nTwo.\n\n### A1\n\nThree.\n«\n## New\n\nFour.\n»\n## B\n", "One."),
        ("# A\n\nOne.\n«\n## New\n\nFour.\n»\nTwo.\n", "One."),
        ("<a>\n## A\nOne.\n\nTwo.«\n\n## New\nFour.»\n</a>\n\n## B\n", "One."),
        ("- one\n«- a\n- b\n»- two\n", "one"),
        ("- one\n- two\n«\n1. a\n2. b\n»", "one"),
        ("1. one\n«\n1. a\n2. b\n»", None),
        ("| a |\n|---|\n| b |\n«| c |\n| d |\n»", "| b |"),
        ("```\nx\n«Q: a\nA: b\n»y\n```\n", "x"),
        ("```\nx\ny\n```\n«\n```\nz\n```\n»", "x"),
    ],
)
def test_a_block_joins_only_its_own_kind_and_takes_no_text_under_its_heading(marked, after):
    block = re.search("«(.*)»", marked, flags=re.DOTALL)
    assert applied(Prompt(marked.replace(block[0], "")), add(block[1], after=after)) == re.sub("[«»]", "", marked)


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("a.md", "«New.\n\n»# Title\n"),
        ("a.md", "\ufeff«New.\r\n\r\n»One.\r\nTwo."),
        ("a.md", "---\nname: a\ndescription: Does a thing.\n---\n\n«New.\n\n»- one\n"),
        ("a.prompt", '{{role "system"}}\n«New.\n\n»Be kind.\n{{role "user"}}\n{{question}}'),
        ("a.yaml", "prompt: |\n  «New.\n\n  »Be kind.\n"),
        ("a.py", 'P = """\n«New.\n\n»Be kind.\n"""'),
    ],
)
def test_an_opening_goes_first_below_front_matter_and_the_systems_marker(name, marked):
    file = File(name, text := re.sub("«.*»", "", marked, flags=re.DOTALL))
    (edit,) = file.change(add("New.", atStart=True))
    assert file.text == re.sub("[«»]", "", marked)
    assert file.undo(edit) == text
    assert applied(file, edit.model_dump(by_alias=True, mode="json")) == re.sub("[«»]", "", marked)


@pytest.mark.parametrize("after", [None, "nothing else"])
@pytest.mark.parametrize("text", [SHORT, SHORT + "\n", f"- {SHORT}"])
def test_blocks_at_one_place_keep_their_order_whichever_is_applied_first(text, after):
    prompt, later = Prompt(text), [RULES, "Be exact.", ANSWERS, EXAMPLES]
    edits = prompt.propose(
        add(OPENING, atStart=True), add("Hello.", atStart=True), *(add(b, after=after) for b in later)
    ).edits
    for edit in Random(text).sample(edits, len(edits)):
        prompt.apply(edit)
    assert prompt.text.rstrip() == "\n\n".join([OPENING, "Hello.", text.rstrip(), *later])
    assert prompt.undo(edits[4]).rstrip() == "\n\n".join(
        [OPENING, "Hello.", text.rstrip(), RULES, "Be exact.", EXAMPLES]
    )


def test_blocks_above_a_line_that_follows_at_once_have_one_blank_line_between_them():
    text = applied(Prompt("- one\nEnd."), add(RULES, after="one"), add(FENCED, after="one"))
    assert text == f"- one\n\n{RULES}\n\n{FENCED}\n\nEnd."


def test_a_lists_next_item_stays_above_a_block_at_the_end_of_the_list():
    assert applied(Prompt("- one"), add(ANSWERS), add("two", after="one")) == f"- one\n- two\n\n{ANSWERS}"


def test_a_block_may_follow_words_that_an_earlier_edit_adds():
    text = applied(Prompt("One.\n\nTwo."), add(RULES, after="One."), add(FENCED, after="It is heavy: parcels"))
    assert text == f"One.\n\n{RULES}\n\n{FENCED}\n\nTwo."


def test_a_block_in_place_of_a_sentence_does_not_run_into_its_neighbours():
    prompt = Prompt(SHORT)
    (edit,) = prompt.change(modify("Answer with one of: bills, parcels, other.", ANSWERS))
    assert prompt.text == (expected := f"You sort letters.\n\n{ANSWERS}\n\nSay nothing else.")
    assert prompt.undo(edit) == SHORT
    assert applied(prompt, edit.model_dump(by_alias=True, mode="json")) == expected


def test_neighbouring_sentences_may_each_become_a_block():
    edits = modify("You sort letters.", OPENING), modify("Answer with one of: bills, parcels, other.", ANSWERS)
    assert applied(Prompt(SHORT), *edits) == f"{OPENING}\n\n{ANSWERS}\n\nSay nothing else."


def test_a_block_is_not_wrapped_as_the_words_that_it_replaces_were():
    assert applied(Prompt("It is\nheavy. Go."), modify("It is heavy. Go.", RULES)) == RULES


def test_a_short_prompt_may_be_restated_at_length_but_not_replaced_with_something_else():
    restated = f"{OPENING}\n\n{RULES}\n\n{ANSWERS}"
    assert Prompt(SHORT).outcome(modify(SHORT, restated)) == restated
    assert Prompt(SHORT).outcome(modify(SHORT, "Shout at everyone.\n" * 20)) == "tooDestructive"
    assert FiveSections(SHORT).outcome(modify(SHORT, restated)) == "tooDestructive"


@pytest.mark.parametrize("block", ["Say:\n```json\n{}", "One.\n</rules>\nTwo.", "One.\n<rules>\nTwo."])
def test_a_block_that_leaves_a_fence_or_an_element_open_is_held(block):
    assert Prompt("<rules>\nBe kind.\n</rules>").outcome(add(block, after="Be kind.")) == "structureChanged"


OTHER_QUOTES = ("plain", "anchored", "yaml, single", "toml, literal", "python, raw")
REQUOTED = [style for style in SAMPLES if any(each in style for each in OTHER_QUOTES)]


@pytest.mark.parametrize("style", REQUOTED)
def test_blocks_that_put_their_string_in_other_quotes_land_as_one_edit(style):
    sample = SAMPLES[style]
    file = File(sample.name, sample.text)
    label = file.propose(add("New.", after="Be kind")).edits[0].heading
    blocks = [add(OPENING, atStart=True), add(RULES, relatedCommentIds=["a"]), add(EXAMPLES, relatedCommentIds=["b"])]
    (edit,) = file.change(*(each | {"heading": label} for each in blocks))
    old, new = standard_values(sample, [sample.text, file.text])
    assert (new, edit.related_comment_ids, edit.held_reason) == (
        f"{OPENING}\n\n{old}\n\n{RULES}\n\n{EXAMPLES}",
        ["a", "b"],
        None,
    )
    assert file.undo(edit) == sample.text


@pytest.mark.parametrize("style", [style for style in SAMPLES if style not in REQUOTED])
def test_several_blocks_go_into_a_string_of_any_format_and_come_off_alone(style):
    sample = SAMPLES[style]
    file = File(sample.name, sample.text)
    label = file.propose(add("New.", after="Be kind")).edits[0].heading
    proposals = [add(OPENING, atStart=True, heading=label), *(add(each, heading=label) for each in (RULES, EXAMPLES))]
    texts = [sample.text, applied(file, *proposals)]
    first, rules, last = file.sets["set1"].edits
    texts.append(file.undo(rules))
    old, whole, without = (each.strip() for each in standard_values(sample, texts))
    assert (whole, without) == (f"{OPENING}\n\n{old}\n\n{RULES}\n\n{EXAMPLES}", f"{OPENING}\n\n{old}\n\n{EXAMPLES}")
    file.undo(first)
    assert file.undo(last) == sample.text


def test_mending_some_lines_of_a_block_does_not_use_up_the_turns_of_the_others():
    prompt = Prompt(SHORT)
    prompt.change(add(EXAMPLES))
    for number in (3, 4, 5):
        applied(prompt, modify(f"Pay {number} from", f"Send {number} from"))
    applied(prompt, modify("Send 5", "Wire 5"))
    assert prompt.outcome(modify("Wire 5", "Post 5")) == "iterationLimit"


def test_blocks_in_a_plain_text_that_overlap_a_change_stay_apart():
    found = Prompt("One.\n\nTwo.").propose(modify("One.\n\nTwo.", "Un.\n\nTwo."), add(RULES, after="One."))
    assert [each.reason for each in found.rejected] == ["overlap"]
