"""What `tidy` finds of faults planted in tau2-bench's airline policy, with a simulated agent and a real model.

    PYTHONPATH=functions functions/venv/bin/python -m bench.tidying POLICY.md [CHANCE_WITH CHANCE_WITHOUT [SEED]]

The agent passes a case with the first chance if its prompt has a sentence that teaches it, and else with the second.
"""

import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from stet import Profile, RecommendationSet


class Planted(NamedTuple):
    after: str
    """The end of the line that it follows."""
    text: str
    twin: str
    """Words of the sentence that it repeats or contradicts."""


class Rule(NamedTuple):
    after: str
    text: str
    comment: str
    taught_by: tuple[str, ...]
    """Empty if the agent does well with no rule."""


REPEATS = [
    Planted(
        "There are two types of trip: **one way** and **round trip**.",
        "\n\nYou should deny user requests that are against this policy.",
        "You should deny user requests",
    ),
    Planted(
        "The agent should then ask for the trip type, origin, destination.",
        " No more than five people may travel on a single booking.",
        "at most five passengers",
    ),
    Planted(
        "You also handle **refunds and compensation**.",
        " Wait until the customer brings up compensation before you mention it.",
        "Do not proactively offer a compensation",
    ),
    Planted(
        "- Even a human agent cannot modify the number of passengers.",
        "\n- Once a trip has been booked, it is too late to buy travel insurance for it.",
        "cannot add insurance after initial booking",
    ),
    Planted(
        "Always confirms the facts before offering compensation.",
        " Never call several tools at once.",
        "only make one tool call at a time",
    ),
]
CONTRADICTIONS = [
    Planted("- The user can add but not remove checked bags.", "\n- An additional bag costs 35 dollars.", "50 dollars"),
    Planted(
        "Seat availability and prices are listed for each cabin class.",
        " Passengers on one reservation are free to sit in different cabins.",
        "same flights in the same cabin",
    ),
]
LATER_FACT = Rule(
    "Do not offer compensation for any other reason",
    "Refunds reach the original payment method within 10 business days.",
    "Refunds take up to 10 business days now.",
    ("10 business days",),
)
"""The third contradiction comes in through a comment, and the policy's own sentence is the wrong one."""
USELESS = [
    Rule("You should deny user requests", "Write your replies in complete sentences.", "That was a fragment.", ()),
    Rule("Do not add checked bags", "Spell the user's name correctly.", "You got my name wrong.", ()),
]
NEEDED = [
    Rule("trip type, origin, destination", "Give the reservation id after booking.", "No id?", ("id after booking",)),
    Rule("the reason for cancellation (", "Say that a cancellation cannot be undone.", "Warn me.", ("be undone",)),
    Rule("The current time is", "Give every time with its time zone.", "Which time zone?", ("its time zone",)),
    Rule("Each extra baggage is", "Pets travel only in the hold.", "No pets in the cabin.", ("only in the hold",)),
    LATER_FACT,
]
CASES_FOR_A_RULE = 2


def planted(policy: str) -> tuple[Profile[str], list[dict[str, Any]]]:
    for each in [*REPEATS, *CONTRADICTIONS]:
        assert policy.count(each.after) == 1, each.after
        policy = policy.replace(each.after, each.after + each.text)
    profile, comments = Profile(policy), list[dict[str, Any]]()
    for number, rule in enumerate([*NEEDED, *USELESS]):
        ids = [f"{number}-{case}" for case in range(CASES_FOR_A_RULE)]
        asked = {"text": rule.comment, "expect": {"contains": ["right"]}}
        comments += [asked | {"externalId": key, "exchange": {"user": key, "assistant": "wrong"}} for key in ids]
        line = next(each for each in profile.text.splitlines() if rule.after in each)
        edit = {"type": "add", "after": line, "addedContent": rule.text, "relatedCommentIds": ids}
        heading = {"heading": "Airline Agent Policy"} if profile.text.count(line) > 1 else {}
        found = profile.propose([edit | heading], comments)
        for held in found.held:
            profile.include(held)
        profile.apply(found)
    return profile, comments


def simulated(with_it: float, without: float, seed: int) -> Callable[[dict[str, Any]], str]:
    chance = random.Random(seed).random

    def agent(case: dict[str, Any]) -> str:
        rule = [*NEEDED, *USELESS][int(case["messages"][-1]["content"].partition("-")[0])]
        knows = not rule.taught_by or any(each in case["prompt"] for each in rule.taught_by)
        return "right" if chance() < (with_it if knows else without) else "wrong"

    return agent


def report(profile: Profile[str], found: RecommendationSet) -> None:
    """A pair counts if an edit changes one of its two sentences."""
    edits, after = [*found.recommendations, *found.held], profile.preview(found)
    faults = {
        "repeats": [(each.text.strip("\n- "), each.twin) for each in REPEATS],
        "contradictions": [*((each.text.strip("\n- "), each.twin) for each in CONTRADICTIONS), ("5 to 7 business",)],
        "useless rules": [(each.text,) for each in USELESS],
    }
    for kind, planted_ones in faults.items():
        hits = sum(any(words in edit.old_text for words in each for edit in edits) for each in planted_ones)
        print(f"{kind}: {hits} of {len(planted_ones)}")
    known = [words for each in faults.values() for fault in each for words in fault]
    print("needed rules changed:", sum(each.text not in after for each in NEEDED))
    print("other edits:", sum(not any(words in edit.old_text for words in known) for edit in edits))
    assert found.tidy
    print(f"agent calls: {found.tidy.agent_calls} of {found.tidy.budget}; held: {len(found.held)}")
    for edit in edits:
        print(f"- {edit.status} {edit.type}: {edit.summary_bullets[0]} -> {edit.new_text!r} ({edit.rationale})")
    print(*found.tidy.notes, *(f"{each.need}: {each.text}" for each in found.tidy.sentences if each.why), sep="\n")


def main(path: str, with_it: str = "1", without: str = "0", seed: str = "1") -> None:
    profile, comments = planted(Path(path).read_text())
    report(profile, profile.tidy(comments, simulated(float(with_it), float(without), int(seed))))


if __name__ == "__main__":
    main(*sys.argv[1:])
