"""Whether a rollout's version is rated differently from its label's, by a test that may be repeated at any time.

An ordinary test errs in 5% of single looks, so whoever looks often enough will see a difference that is not there.
Here the rollout's excess of thumbs-up must cross Robbins' normal mixture boundary. With equal arms the excess is close
to a random walk, and the chance that such a walk ever crosses is at most `ERROR_RATE`.
"""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

Conclusion = Literal["better", "worse", "unclear"]

ERROR_RATE = 0.05
_MIXTURE_PRECISION = 5
"""Any value is valid. This one sees a difference of about ten points soonest."""
_Z = 1.96


class Votes(NamedTuple):
    up: int = 0
    down: int = 0

    @property
    def total(self) -> int:
        return self.up + self.down


class Stage(NamedTuple):
    """The ratings that came while the rollout was at one percentage."""

    own: Votes
    rollout: Votes


def conclude(stages: Iterable[Stage]) -> Conclusion:
    """Arms are compared within each stage, as Mantel and Haenszel do.

    If they were pooled, a good week that began as the rollout was widened would count as the new version's merit.
    """
    excess = variance = 0.0
    for own, rollout in stages:
        if own.total and rollout.total:
            total = own.total + rollout.total
            share = (own.up + rollout.up) / total
            excess += rollout.up - share * rollout.total
            variance += share * (1 - share) * own.total * rollout.total / (total - 1)
    spread = variance + _MIXTURE_PRECISION
    if excess**2 < spread * math.log(spread / (_MIXTURE_PRECISION * ERROR_RATE**2)):
        return "unclear"
    return "better" if excess > 0 else "worse"


def interval(votes: Votes) -> tuple[float, float]:
    """Wilson's 95% interval for the share of thumbs-up. It describes one arm, and no conclusion rests on it."""
    if not votes.total:
        return 0, 1
    middle = (votes.up + _Z**2 / 2) / (votes.total + _Z**2)
    reach = _Z * math.sqrt(votes.up * votes.down / votes.total + _Z**2 / 4) / (votes.total + _Z**2)
    return max(0, middle - reach), min(1, middle + reach)
