"""An agent that passes each case with a known chance, run through the product's own sampling."""

import random
from dataclasses import dataclass
from itertools import count

from stet.core.conversations.conversation import Conversation
from stet.core.runs.case import Case
from stet.core.runs.comparison import Comparison
from stet.core.runs.expectations import Expect
from stet.core.runs.models import AgentReply

SAME = [[(chance, chance)] * cases for chance in (0.5, 0.7, 0.95) for cases in (10, 20, 50)]

_CONVERSATION = Conversation.of_turns([("Is it?", "No.")])
_EXPECT = Expect(contains=["yes"])


@dataclass
class Shares:
    blocked: float
    better: float
    fixed: float
    replies: float
    """For each case, on average."""


def cases(number, pinned=(), expect=_EXPECT):
    return [Case(str(n), "Say yes.", None, expect, _CONVERSATION, 1, pinned=n in pinned) for n in range(number)]


def run_once(chances, seed=0, *, rewords=True, pinned=()):
    """The finished run and its number of replies. `chances` has one for the baseline and the candidate of each case."""
    rng, calls = random.Random(seed), count()

    def agent(texts, case):
        word, call = "yes" if rng.random() < chances[int(case.id)][int(texts["prompt"])] else "no", next(calls)
        return AgentReply(content=f"{word} {call}" if rewords else word)

    run = Comparison.of({"prompt": "0"}, {"prompt": "1"}, cases(len(chances), pinned))
    list(run.rounds(agent, ask_judge=None))
    return run.board, next(calls)


def simulate(chances, runs, *, rewords):
    done = [run_once(chances, f"{chances} {rewords} {number}", rewords=rewords) for number in range(runs)]
    return Shares(
        blocked=sum(board.blocked for board, _ in done) / runs,
        better=sum(board.conclusion == "better" for board, _ in done) / runs,
        fixed=sum(board.counts["fixed"] > 0 for board, _ in done) / runs,
        replies=sum(replies for _, replies in done) / runs / len(chances),
    )
