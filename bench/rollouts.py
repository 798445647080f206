"""How often a rollout's conclusion is wrong when someone keeps looking, and how soon it sees a real rise."""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from statistics import quantiles

from bench.rows import Row
from stet.core.rollouts.comparison import ERROR_RATE, Conclusion, Stage, Votes, conclude

ROLLOUTS = 1_000
RATINGS = 5_000
LOOK_EVERY = 20

Period = tuple[float, float, float]
"""The share of users in the rollout, and the true shares of thumbs-up of the label's version and of the rollout's."""
Test = Callable[[list[Stage]], Conclusion]

_EQUAL_ARMS: dict[str, list[Period]] = {
    "at 50%, both rated 70%": [(0.5, 0.7, 0.7)],
    "at 5%, both rated 95%": [(0.05, 0.95, 0.95)],
    "widened from 10% to 50% as both rise from 70% to 80%": [(0.1, 0.7, 0.7), (0.5, 0.8, 0.8)],
}


def rollouts() -> Iterator[Row]:
    """Each row simulates 1,000 rollouts, with independent ratings and a look after every 20, up to 5,000.

    With equal arms, a rollout errs if any look concludes `better` or `worse`. The z-test is the usual one at 5%, on
    the same ratings at each look. Ratings are counted in both arms, and compared with what that z-test needs in
    four of five rollouts if nobody looks early.
    """
    for name, periods in _EQUAL_ARMS.items():
        histories = (list(looks(periods, seed)) for seed in range(ROLLOUTS))
        errs = [[bool(first_conclusion(each, test)) for test in (conclude, _z_test)] for each in histories]
        ours, plain = (sum(column) / ROLLOUTS for column in zip(*errs, strict=True))
        measure = f"Rollouts wrongly concluded, {name}"
        target = f"≤ {ERROR_RATE:.0%}"
        yield Row(
            measure,
            f"{ours * ROLLOUTS:.0f} of {ROLLOUTS:,}",
            f"a z-test {plain:.1%}",
            f"{ours:.1%}",
            target,
            ours <= ERROR_RATE,
        )
    for share in (0.5, 0.1):
        found = [first_conclusion(looks([(share, 0.7, 0.8)], seed)) for seed in range(ROLLOUTS)]
        needed = [each[0] if each and each[1] == "better" else math.inf for each in found]
        deciles = quantiles(needed, n=10, method="inclusive")
        half, most = deciles[4], deciles[7]
        yield Row(
            f"Ratings to see a rise from 70% to 80%, at {share:.0%}",
            f"median {half:,.0f}",
            f"one planned look {_planned_size(share):,.0f}",
            f"{most:,.0f} for 4 in 5",
            f"≤ {RATINGS:,}",
            most <= RATINGS,
        )


def looks(periods: list[Period], seed: int) -> Iterator[list[Stage]]:
    """What `getStats` would count at each look. The periods are equally long."""
    chance, past = random.Random(seed).random, []
    for share, *rates in periods:
        votes = [[0, 0], [0, 0]]
        for _ in range(RATINGS // len(periods) // LOOK_EVERY):
            for _ in range(LOOK_EVERY):
                arm = chance() < share
                votes[arm][chance() >= rates[arm]] += 1
            stage = Stage(Votes(*votes[0]), Votes(*votes[1]))
            yield [*past, stage]
        past.append(stage)


def first_conclusion(history: Iterable[list[Stage]], test: Test = conclude) -> tuple[int, Conclusion] | None:
    """With the number of ratings that it took."""
    for number, stages in enumerate(history, 1):
        if (conclusion := test(stages)) != "unclear":
            return number * LOOK_EVERY, conclusion
    return None


def _z_test(stages: list[Stage]) -> Conclusion:
    """The usual test of two shares at 5%, on all the ratings so far."""
    own, new = (Votes(*map(sum, zip(*arm, strict=True))) for arm in zip(*stages, strict=True))
    share = (own.up + new.up) / (own.total + new.total)
    excess = new.up - share * new.total
    if excess**2 <= 1.96**2 * share * (1 - share) * own.total * new.total / (own.total + new.total) + 1e-9:
        return "unclear"
    return "better" if excess > 0 else "worse"


def _planned_size(share: float) -> float:
    """The ratings that a z-test needs to see the rise four times in five, if nobody looks before the end."""
    return (1.96 + 0.84) ** 2 * (0.7 * 0.3 / (1 - share) + 0.8 * 0.2 / share) / 0.1**2
