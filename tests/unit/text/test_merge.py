import json
import random

import pytest

from stet.core.text.merge import merge
from tests.support.command import ROOT
from tests.support.hand_edits import (
    PROMPTS,
    assert_order_is_kept,
    edited,
    expected_sentences,
    lines_of,
    sentences_in,
    text_of,
)

CASES = json.loads((ROOT / "tests/fixtures/merge-cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=[case["rule"] for case in CASES])
@pytest.mark.parametrize("sides", [("yours", "theirs"), ("theirs", "yours")])
def test_the_table_that_the_browser_passes_too(case, sides):
    text, conflicts = merge(case["base"], *(case[side] for side in sides))
    assert (None if conflicts else text) == case["merged"]


def test_a_conflict_names_its_line_and_sides_and_the_text_has_yours():
    text, conflicts = merge("A k b.\nC k d. E f.\n", "A k b.\nC k X. E f.\n", "A k Z.\nC k Y. E f.\n")
    assert (text, [conflict[1:] for conflict in conflicts]) == (
        "A k Z.\nC k X. E f.\n",
        [(2, "C k d.", "C k X.", "C k Y.")],
    )


def test_taking_one_side_of_a_conflict_over_a_moved_rule_keeps_the_rule_once():
    base, moved = "Pay in 14 days.\nAsk.\nWait.\n", "Ask.\nWait.\nPay in 14 days.\n"
    reworded = base.replace("14", "30")
    assert (merge(base, moved, reworded).text, merge(base, reworded, moved).text) == (moved, reworded)


def test_a_reworded_move_that_lands_in_a_conflict_is_taken_whole_or_not_at_all():
    base = "Pay within 14 days.\nAsk.\nWait.\n"
    moved, added = "Ask.\nWait.\nPay within 30 days.\n", base + "Smile.\n"
    assert (merge(base, moved, added).text, merge(base, added, moved).text) == (moved, added)


def check_merge(seed, prompts=PROMPTS):
    """Returns whether the merge was clean. A third of the time, both sides start from some changes in common."""
    chance = random.Random(seed)
    base = lines_of(chance.choice(prompts))
    start = edited(base, chance, 3) if seed % 3 == 0 else base
    yours, theirs = (edited(start, chance, chance.choice([2, 5, 20])) for _ in range(2))
    text, conflicts = merge(*map(text_of, (base, yours, theirs)))
    if not conflicts:
        assert sentences_in(text.split("\n")) == expected_sentences(base, yours, theirs), seed
        assert_order_is_kept(text, yours, theirs)
    return not conflicts


def test_a_merge_conflicts_or_has_each_sides_change_once_and_nothing_else():
    assert sum(check_merge(seed) for seed in range(600)) > 200
