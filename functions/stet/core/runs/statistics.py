"""Telling a difference from chance: in one case, and over all of them. Each try is a reply from each side."""

import math
from dataclasses import dataclass

_CHANGED = 0.9, 0.1
"""The chances of passing, on the better side and the worse, of a case that has really changed."""
Z = 2.33
"""Standard errors in a clear difference. Chance gives that many, in one direction, in 1% of runs."""


def odds_of_change(tries: int, better_passes: int, worse_passes: int) -> float:
    """How much likelier these replies are if the case changed than under the likeliest chance that both sides share.

    If nothing changed, the odds ever reach N in fewer than one of N cases, however often they are looked at.
    """
    shared = (better_passes + worse_passes) / (2 * tries)
    changed = _likelihood(_CHANGED[0], better_passes, tries) * _likelihood(_CHANGED[1], worse_passes, tries)
    return changed / _likelihood(shared, better_passes + worse_passes, 2 * tries)


def _likelihood(chance: float, passes: int, replies: int) -> float:
    return chance**passes * (1 - chance) ** (replies - passes)


@dataclass(frozen=True)
class SignTest:
    """Tries in which only the candidate passed are gains, and those in which only the baseline did are losses."""

    tries: int
    gains: int
    losses: int

    @property
    def z(self) -> float:
        return self._z_against(0)

    def interval(self) -> tuple[float, float]:
        """The differences in pass rate that fit (Tango's score interval). It leaves out 0 just when `z` passes `Z`."""
        seen = (self.gains - self.losses) / self.tries
        return self._last_that_fits(seen, -1), self._last_that_fits(seen, 1)

    def _last_that_fits(self, fits: float, beyond: float) -> float:
        for _ in range(20):
            middle = (fits + beyond) / 2
            fits, beyond = (middle, beyond) if abs(self._z_against(middle)) <= Z else (fits, middle)
        return fits

    def _z_against(self, difference: float) -> float:
        tries, gains, losses = self.tries, self.gains, self.losses
        linear = (2 * tries - gains + losses) * difference - gains - losses
        constant = -losses * difference * (1 - difference)
        chance_of_loss = (math.sqrt(max(0, linear**2 - 8 * tries * constant)) - linear) / (4 * tries)
        variance = tries * (2 * chance_of_loss + difference * (1 - difference))
        return (gains - losses - tries * difference) / math.sqrt(variance) if variance > 0 else 0
