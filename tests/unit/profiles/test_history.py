"""Many edits, in any order, with hand edits between: applying, undoing and blame."""

import copy
import random
from contextlib import suppress

import pytest

from stet.core.errors import StetError
from stet.core.profile.history.stored_history import MAX_HISTORY_BYTES
from tests.support.edits import add, modify, remove
from tests.support.prompts import FiveSections, Prompt

POLICY = (
    "## Returns\n\n- Returns take 14 days.\n- Ask for the receipt.\n\n## Repairs\n\nBook first. Parts cost extra.\n"
)


def random_prompt(chance):
    """Every sentence has a word of its own. Returns the text and its sentences."""
    sentences = [f"Rule r{n} says {chance.choice(['yes', 'no 🚲', 'wait, then ask'])}." for n in range(14)]
    joints = ["\n- ", "\n- ", "\n  - ", " ", " ", "\n\n", "\n\n## Part\n\n", "\n1. "]
    text = "".join(chance.choice(joints) + each for each in sentences).lstrip() + chance.choice(["", "\n"])
    return text.replace("\n", chance.choice(["\n", "\r\n"])), sentences


def random_edits(chance, sentences, count, name="n"):
    def edit(n, sentence):
        return chance.choice(
            [
                add(f"New {name}{n} holds.", after=sentence),
                add(f"- New {name}{n} holds.", after=chance.choice([None, sentence])),
                remove(sentence),
                modify(sentence, sentence.replace("says", f"said {name}{n}")),
                modify(sentence, f"First {name}{n}. {sentence} Last {name}{n}."),
            ]
        )

    return [edit(n, chance.choice(sentences)) for n in range(count)]


@pytest.mark.parametrize("seed", range(60))
def test_any_subset_in_any_order_gives_the_same_bytes_and_undoing_in_any_order_restores_them(seed):
    chance = random.Random(seed)
    text, sentences = random_prompt(chance)
    prompt = Prompt(text)
    edit_set = prompt.propose(*random_edits(chance, sentences, 14))
    chosen = chance.sample(edit_set.edits, chance.randint(1, len(edit_set.edits)))
    expected = text
    for edit in sorted(chosen, key=lambda edit: (edit.start, edit.end, edit_set.edits.index(edit)), reverse=True):
        start, end = edit_set.placements[edit.id].span
        expected = expected[:start] + edit.replacement + expected[end:]

    assert copy.deepcopy(prompt).apply(*copy.deepcopy(chosen)) == expected
    others = [edit for edit in edit_set.edits if edit not in chosen]
    for edit in chance.sample(edit_set.edits, len(edit_set.edits)):
        prompt.apply(edit)
    for edit in others:
        prompt.undo(edit)
    assert prompt.text == expected
    for edit in chosen:
        prompt.undo(edit)
    assert prompt.sources() == [(text, 1)]


@pytest.mark.parametrize("seed", range(60))
def test_edits_of_several_sets_come_off_in_any_order(seed):
    chance = random.Random(seed)
    text, sentences = random_prompt(chance)
    prompt, edits = Prompt(text), []
    for number in range(3):
        edit_set = prompt.propose(*random_edits(chance, sentences[number::3], 4, f"s{number}n"))
        prompt.apply(*edit_set.edits)
        edits += edit_set.edits
    chance.shuffle(edits)
    for _ in range(3):  # One whose line a later edit has joined or split waits for that one.
        edits = [edit for edit in edits if prompt.tried("undo", edit) == "stale"]
    assert (prompt.text, edits) == (text, [])


def with_other_line_ends(text):
    return text.replace("\r\n", "\n") if "\r" in text else text.replace("\n", "\r\n")


@pytest.mark.parametrize("seed", range(30))
def test_edits_are_applied_and_undone_in_the_line_ends_that_the_text_has_by_then(seed):
    chance = random.Random(seed)
    text, sentences = random_prompt(chance)
    prompt = Prompt(text)
    edits = prompt.propose(*random_edits(chance, sentences, 10)).edits
    expected = copy.deepcopy(prompt).apply(*copy.deepcopy(edits))
    prompt.apply(*edits[1:])
    prompt.save(with_other_line_ends(prompt.text))
    assert prompt.apply(edits[0]) == with_other_line_ends(expected)
    prompt.save(expected)
    prompt.save(with_other_line_ends(expected))
    for edit in chance.sample(edits, len(edits)):
        prompt.undo(edit)
    assert prompt.text == with_other_line_ends(text)


@pytest.mark.parametrize("text", [POLICY, with_other_line_ends(POLICY)])
def test_a_pending_edit_of_several_lines_outlasts_a_change_of_line_ends(text):
    prompt = Prompt(text)
    (edit,) = prompt.propose(modify("14 days.\n- Ask for", "30 days.\n- Be kind.\n- Ask for")).edits
    expected = copy.deepcopy(prompt).apply(copy.deepcopy(edit))
    prompt.save(with_other_line_ends(text))
    assert prompt.apply(edit) == with_other_line_ends(expected)


@pytest.mark.parametrize("seed", range(40))
def test_blame_covers_the_text_exactly_whatever_happens(seed):
    chance = random.Random(seed)
    text, sentences = random_prompt(chance)
    prompt, edits, kept = Prompt(text), [], []
    for step in range(15):
        kept.append(prompt.history)
        cut, other = sorted(chance.choices(range(len(prompt.text) + 1), k=2))
        with suppress(StetError):
            match chance.choice(["propose", "apply", "apply", "undo", "type", "move", "roll back"]) if edits else "":
                case "apply" if pending := [edit for edit in edits if not edit.applied_at]:
                    prompt.apply(chance.choice(pending))
                case "undo":
                    prompt.undo(chance.choice(edits))
                case "type":
                    prompt.save(typed := f"{prompt.text[:cut]} t{step} {prompt.text[min(other, cut + 20) :]}")
                    assert prompt.text == typed
                case "move":
                    prompt.save(moved := prompt.text[cut:other] + prompt.text[:cut] + prompt.text[other:])
                    assert prompt.text == moved
                case "roll back":
                    prompt.history = chance.choice(kept)
                case _:
                    edits += prompt.propose(*random_edits(chance, sentences, 4, f"s{step}n")).edits
        assert "".join(part for part, _ in prompt.sources()) == prompt.text


def test_an_edit_is_stale_only_when_its_own_text_has_changed():
    prompt = Prompt(POLICY)
    days, receipt, parts = prompt.propose(
        modify("14 days", "30 days"), add("Keep the box.", after="the receipt"), remove("Parts cost extra.")
    ).edits
    returns, repairs = POLICY.replace("the receipt", "the till slip").split("## Repairs")
    prompt.save(f"## Repairs{repairs}\n{returns}".replace("cost extra", "are free") + "Hire takes 14 days.\n")
    assert prompt.tried("apply", parts) == "stale"
    assert "- Returns take 30 days.\n- Ask for the till slip.\n- Keep the box.\n\nHire takes 14" in prompt.apply(
        days, receipt
    )


def test_an_edit_never_moves_to_a_twin():
    prompt = Prompt(POLICY)
    (edit,) = prompt.propose(modify("14 days", "30 days")).edits
    prompt.save(POLICY.replace("14 days", "a month") + "\nGift cards last 14 days.\n")
    assert prompt.tried("apply", edit) == "stale"


@pytest.mark.parametrize("proposal", [modify("Book first", "Book first by phone"), add("Keep it.", after="receipt")])
def test_the_same_edit_from_two_sets_lands_once(proposal):
    prompt = Prompt(POLICY)
    (first,), (second,) = prompt.propose(proposal).edits, prompt.propose(proposal).edits
    prompt.apply(first)
    assert (prompt.tried("apply", second), prompt.outcome(proposal)) == ("stale", "duplicate")


@pytest.mark.parametrize("profile", [FiveSections, Prompt])
def test_an_added_line_that_was_extended_by_hand_cannot_be_undone(profile):
    prompt = profile("- Bells are free\n")
    (edit,) = prompt.change(add("- Pumps cost $1"))
    prompt.save(prompt.text.replace("$1", "$1 per day"))
    assert prompt.tried("undo", edit) == "stale"


@pytest.mark.parametrize("start", ["", "First.\n"])
def test_undoing_an_earlier_last_paragraph_leaves_no_gap(start):
    prompt = FiveSections(start)
    (first,), (second,) = prompt.change(add("One.")), prompt.change(add("Two."))
    assert prompt.undo(first).rstrip() == f"{start}\nTwo.".lstrip()
    assert prompt.undo(second) == start


@pytest.mark.parametrize(
    "proposal",
    [
        modify("14 days", "30 days"),
        add("Keep the box.", after="receipt"),
        remove("Ask for the receipt."),
        remove("extra"),
    ],
    ids=str,
)
def test_saving_an_older_text_ends_an_edit_and_gives_the_words_back_to_their_author(proposal):
    prompt = Prompt(POLICY)
    (kept,) = prompt.change(modify("Book first", "Ring first"))
    older, sources = prompt.text, prompt.sources()
    prompt.change(proposal)
    prompt.save(older)
    assert (list(prompt.history.in_effect), prompt.sources()) == ([kept.id], sources)
    assert [area.suggestion_ids for area in prompt.history.areas["prompt"]] == [(kept.id,)]


def test_saving_an_older_text_keeps_the_edit_that_a_later_one_had_replaced():
    prompt = Prompt(POLICY)
    (first,), _ = prompt.change(modify("14", "30")), prompt.change(modify("30", "60"))
    prompt.save(POLICY.replace("14", "30"))
    assert (list(prompt.history.in_effect), prompt.undo(first)) == ([first.id], POLICY)


def test_blame_and_undo_follow_a_move():
    prompt = Prompt(POLICY)
    days, receipt = prompt.change(modify("14 days", "30 days"), remove("Ask for the receipt."))
    returns, repairs = prompt.text.split("## Repairs")
    prompt.save(f"## Repairs{repairs}{returns}")
    assert [part for part in prompt.sources() if part[1] == 2] == [("30", 2)]
    prompt.undo(days)
    assert prompt.undo(receipt) == f"## Repairs{repairs}{POLICY.split('## Repairs')[0]}"


def test_a_history_stays_within_its_budget_and_keeps_its_newest_edits(monkeypatch):
    monkeypatch.setattr("stet.core.profile.history.stored_history.MAX_HISTORY_BYTES", budget := MAX_HISTORY_BYTES // 50)
    chance = random.Random(1)
    words = [chance.randbytes(40).hex() for _ in range(40)]
    prompt, sets = Prompt("".join(f"- Say {word} now.\n" for word in words)), []
    for _ in range(12):
        old, words = words, [chance.randbytes(40).hex() for _ in range(10)] + words[:-10]
        sets.append(prompt.change(*map(modify, old[-10:], words[:10])))
        assert len(prompt.packed) <= budget
    prompt.sets["set0"].read_effects(prompt.history)
    assert (sets[0][0].in_effect, prompt.tried("undo", sets[0][0])) == (True, "stale")
    assert sets[-1][0].old_text in prompt.undo(sets[-1][0])
