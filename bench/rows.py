"""The table that the benchmark prints, and the sampling behind it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

HEADER = "| Measure | Stet | Against | Result | Target | Met |\n|---|---|---|---|---|---|"

Timer = Callable[[], float]


@dataclass(frozen=True)
class Row:
    measure: str
    stet: str
    against: str
    result: str
    target: str = ""
    """A row without one is only information."""
    is_met: bool = True

    @property
    def is_missed(self) -> bool:
        return bool(self.target) and not self.is_met

    def __str__(self) -> str:
        met = "**no**" if self.is_missed else "yes" if self.target else ""
        return f"| {' | '.join([self.measure, self.stet, self.against, self.result, self.target, met])} |"


def ratio_row(measure: str, seconds: float, base: float, most: float | None, base_name: str = "floor") -> Row:
    ratio = seconds / base
    figures = measure, shown(seconds), f"{base_name} {shown(base)}", f"{ratio:.2f}×"
    return Row(*figures) if most is None else Row(*figures, f"≤ {most}×", ratio <= most)


def medians(prepare: Callable[[], Sequence[Timer]], *, rounds: int, warm_up: int) -> list[float]:
    """The median of each timer that `prepare` returns. They take turns to go first, so that noise hits all alike."""
    samples = []
    for number in range(warm_up + rounds):
        timers = prepare()
        step = -1 if number % 2 else 1
        samples.append([timer() for timer in timers[::step]][::step])
    return [median(column) for column in zip(*samples[warm_up:], strict=True)]


def shown(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.1f} ms"
