"""A move is one edit: it is previewed, applied, blamed and undone alone."""

import copy
import re
from collections import Counter
from random import Random

import pytest

from stet.core.profile.history.blame import blame
from stet.core.profile.history.branches import joined
from tests.support.edits import add, modify, move, remove
from tests.support.formats import SAMPLES, standard_values
from tests.support.prompts import File, FiveSections, Prompt
from tests.unit.profiles.test_history import POLICY, random_edits, random_prompt


@pytest.mark.parametrize(
    ("text", "proposal", "expected"),
    [
        ("- a\n- b\n- c\n", move("c", after="a"), "- a\n- c\n- b\n"),
        ("- a\n  - x\n- b", move("a\n  - x", after="b"), "- b\n- a\n  - x"),
        ("- a\n\nThen:\n* b\n", move("- a", after="b"), "Then:\n* b\n* a\n"),
        ("1. a\n2. b\n3. c\n4. d", move("c", after="a"), "1. a\n2. c\n3. b\n4. d"),
        ("1. a\n2. b\n3. c\n4. d", move("a\n2. b", after="c"), "1. c\n2. a\n3. b\n4. d"),
        ("Do:\r\n1. a\r\n2. b\r\n3. c", move("c", after="Do"), "Do:\r\n1. c\r\n2. a\r\n3. b"),
        ("One. Two. Three.", move("Three.", after="One"), "One. Three. Two."),
        ("One\nwraps. Two. Three.", move("Three.", after="One"), "One\nwraps. Three. Two."),
        ("One.\nTwo.\nThree.\n", move("One.", after="Three."), "Two.\nThree.\nOne.\n"),
        ("One.\n\nTwo.\n\nThree.", move("One.", after="Two."), "Two.\n\nOne.\n\nThree."),
        ("One.\n\nTwo. Three.", move("Three", atStart=True), "Three.\n\nOne.\n\nTwo."),
        ("# A\n\nOne.\n\n# B\n\nTwo.\n", move("# A\n\nOne."), "# B\n\nTwo.\n\n# A\n\nOne.\n"),
        ("Hi {{name}}.\n\nBye.", move("Hi {{name}}."), "Bye.\n\nHi {{name}}."),
        ("- a\n- b", move("b", after="a"), "noChange"),
        ("One. Two.\n\nThree.", move("One. Two.", after="One."), "noChange"),
        ("Be kind and brief. Go.", move("and brief"), "invalidEdit"),
        ("One. Two.", move("One.", after="Nine."), "quoteNotFound"),
        ("- a\n- b\n  - x\n- c", move("b", after="c"), "structureChanged"),
        ("{% if vip %}\nOne.\nTwo.\n{% endif %}\nThree.", move("One."), "structureChanged"),
    ],
)
def test_moved_words_take_the_form_of_their_new_place(text, proposal, expected):
    assert Prompt(text).outcome(proposal) == expected


def test_five_sections_take_no_move():
    assert FiveSections("One. Two.").outcome(move("One.")) == "invalidEdit"


def test_a_rejected_move_names_the_quote_that_was_not_found():
    found = Prompt("One. Two.").propose(move("One.", after="Nine."), move("Eight.", after="Two."))
    assert [each.excerpt for each in found.rejected] == ["Nine.", "Eight."]


def test_a_far_move_shows_both_ends_and_not_what_it_passes():
    (edit,) = Prompt("- a\n- b\n" + "- filler\n" * 100 + "- z").propose(move("a", after="z")).edits
    assert (edit.preview_before, edit.preview_after) == ("- a\n[…]\n- z", "\n[…]\n- z\n- a")
    assert edit.summary_bullets[0] == "Moves “- a” to follow “z”"


def test_moved_words_keep_their_blame_through_two_moves():
    prompt = Prompt(POLICY)
    (days,) = prompt.change(modify("14", "30", relatedCommentIds=["c"]))
    (first,) = prompt.change(move("Returns take 30 days.", after="receipt"))
    (second,) = prompt.change(move("Returns take 30 days."))
    parts = [(prompt.text[each.start : each.end], each.version, each.comment_ids) for each in blame(prompt.history)]
    assert [each for each in parts if each[0].strip("\n- ") and each[1] > 1] == [("30", 2, ["c"])]
    assert {each.recommendation_id for each in blame(prompt.history) if each.removed} == {days.id, first.id, second.id}
    assert prompt.tried("undo", days) == "stale"
    assert [prompt.undo(each) for each in (second, first, days)][-1] == POLICY


def test_a_move_follows_changes_by_hand_and_is_stale_once_its_own_words_change():
    prompt = Prompt(POLICY)
    receipt, parts = prompt.propose(
        move("Ask for the receipt.", after="Repairs"), move("Parts cost extra.", atStart=True)
    ).edits
    prompt.save(typed := "Hello.\n\n" + POLICY.replace("cost extra", "are free"))
    assert prompt.tried("apply", parts) == "stale"
    assert "## Repairs\n\n- Ask for the receipt.\n\nBook" in prompt.apply(receipt)
    assert prompt.undo(receipt) == typed


def test_a_pending_edit_follows_its_words_through_a_move_and_the_same_move_lands_once():
    prompt, proposal = Prompt(POLICY), move("Returns take 14 days.", after="receipt")
    (days,), (again,) = prompt.propose(modify("14", "30")).edits, prompt.propose(proposal).edits
    prompt.change(proposal)
    assert prompt.tried("apply", again) == "stale"
    assert "- Ask for the receipt.\n- Returns take 30 days.\n" in prompt.apply(days)


def test_a_moved_line_that_was_extended_by_hand_cannot_be_moved_back():
    prompt = Prompt("- Pumps cost $1\n- Bells are free\n")
    (edit,) = prompt.change(move("Pumps cost $1", after="Bells"))
    prompt.save(prompt.text.replace("$1", "$1 a day"))
    assert prompt.tried("undo", edit) == "stale"


@pytest.mark.parametrize("other", [remove("c"), add("x", after="c"), modify("d", "e"), move("d", after="b")])
def test_no_other_edit_of_the_set_changes_the_moved_words_or_their_numbers(other):
    found = Prompt("1. a\n2. b\n3. c\n4. d\n5. f").propose(move("b", after="d"), other).rejected
    assert [each.reason for each in found] == (["overlap"] if other["type"] != "modify" else [])


@pytest.mark.parametrize("style", SAMPLES)
def test_a_move_stays_in_its_string_in_any_format(style):
    sample = SAMPLES[style]
    file = File(sample.name, sample.text)
    (old,) = standard_values(sample, [sample.text])
    first, last = re.match(r"\s*(.*?\.)\s", old)[1], old.split()[-1]
    (edit,) = file.change(move(first, after=" ".join(old.split()[-2:])))
    (new,) = standard_values(sample, [file.text])
    assert (new.split()[-1], Counter(new.split()) - Counter(["-"] * 9)) == (
        first.split()[-1],
        Counter(old.split()) - Counter(["-"] * 9),
    )
    assert last in new
    assert file.undo(edit) == sample.text


def words_of(text):
    return Counter(re.findall(r"[^\W\d]\w*", text))


@pytest.mark.parametrize("seed", range(40))
def test_moves_among_other_edits_apply_and_come_off_in_any_order_and_keep_every_word_and_its_blame(seed):
    chance = Random(seed)
    text, sentences = random_prompt(chance)
    places = [{"atStart": True}, {}, *({"after": each} for each in sentences)]
    moves = [move(each, **chance.choice(places)) for each in chance.sample(sentences, 4)]
    proposals = [*moves, *random_edits(chance, sentences, 4)]
    prompt = Prompt(text)
    edit_set = prompt.propose(*chance.sample(proposals, len(proposals)))
    for edit in (each for each in edit_set.edits if each.type == "move"):
        alone = copy.deepcopy(prompt)
        units = text.encode("utf-16-le")
        for part in sorted([edit, *edit.other_changes], key=lambda each: (each.start, each.end), reverse=True):
            units = units[: 2 * part.start] + part.replacement.encode("utf-16-le") + units[2 * part.end :]
        assert alone.apply(alone.sets[edit.set_id].edit(edit.id)) == units.decode("utf-16-le")
        assert words_of(alone.text) == words_of(text)
        assert not words_of("".join(part for part, version in alone.sources() if version > 1))

    chosen = chance.sample(edit_set.edits, chance.randint(1, len(edit_set.edits)))
    expected = copy.deepcopy(prompt).apply(*copy.deepcopy(chosen))
    for edit in chance.sample(edit_set.edits, len(edit_set.edits)):
        prompt.apply(edit)
    for edit in (each for each in edit_set.edits if each not in chosen):
        prompt.undo(edit)
    assert prompt.text == expected
    for edit in chosen:
        prompt.undo(edit)
    assert prompt.sources() == [(text, 1)]


def test_a_move_from_another_branch_keeps_its_words_origin_and_can_be_undone():
    own, other = Prompt(POLICY), Prompt(POLICY)
    own.change(modify("Parts cost", "Tyres and tubes cost"))
    other.propose()  # So that the two branches' sets have different ids.
    (edit,) = other.change(move("Returns take 14 days.", after="receipt"))
    merged = other.text.replace("Parts cost", "Tyres and tubes cost")
    other.history, other.version = joined(own.history, other.history, "prompt", merged, own.stamp), own.version + 1
    assert [version for words, version in other.sources() if "14 days" in words] == [1]
    assert other.undo(edit) == own.text
