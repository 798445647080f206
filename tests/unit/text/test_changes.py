import random

import pytest

from stet import Profile
from stet.core.text.changes import apply_all, kept_blocks, sentence_changes, word_changes
from tests.support.hand_edits import PROMPTS, edited, lines_of, text_of


def check_save(seed, prompts=PROMPTS):
    chance = random.Random(seed)
    lines, line_break = lines_of(chance.choice(prompts)), chance.choice(["\n", "\r\n"])
    old, new = (text_of(each).replace("\n", line_break) for each in (lines, edited(lines, chance)))
    profile = Profile(old)
    profile.edit(new)
    assert profile.text == Profile(new, profile.state).text == new, seed
    blocks = kept_blocks(old, new)
    for text, spans in ((old, sorted(each.in_old for each in blocks)), (new, [each.in_new for each in blocks])):
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        assert edges == sorted(edges), seed
    assert apply_all(old, word_changes(old, new)) == apply_all(old, sentence_changes(old, new)) == new, seed


def test_a_saved_text_is_those_bytes_however_it_was_edited():
    for seed in range(200):
        check_save(seed)


def test_two_lines_added_and_one_removed_far_apart_are_three_small_changes():
    lines = PROMPTS[0].split("\n")
    old, gone = "\n".join(lines), lines.pop(105)
    lines.insert(80, "- Ask for the id.")
    lines.insert(40, "- Be brief here.")
    changes = [(edit.span.of(old).strip(), edit.replacement.strip()) for edit in word_changes(old, "\n".join(lines))]
    assert changes == [("", "- Be brief here."), ("", "- Ask for the id."), (gone.strip(), "")]


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("Refund up to $50 today.", "Refund up to $500 today.", [("50", "500")]),
        ("Ask 14 or 15 people now.", "Ask 20 or 21 people now.", [("14", "20"), ("15", "21")]),
        ("Feed the cat daily.", "Ship the order fast.", [("Feed the cat daily", "Ship the order fast")]),
    ],
)
def test_a_change_is_whole_words_and_shares_none_by_chance(old, new, changes):
    assert [(edit.span.of(old), edit.replacement) for edit in word_changes(old, new)] == changes


def test_a_moved_sentence_is_kept():
    old, new = "One is first.\nTwo is next.\nThree is last.\n", "Two is next.\nThree is last.\nOne is first.\n"
    assert "".join(block.in_old.of(old) for block in kept_blocks(old, new)) == new
