"""How often runs come to the right conclusion, with a simulated agent whose chances of passing are known."""

from collections.abc import Iterator

from bench.rows import Row
from tests.support.simulated_agent import SAME, Shares, simulate

RUNS = 300
MOST_REPLIES = 9


def sampling() -> Iterator[Row]:
    """A simulated agent, whose chance of passing each case is known, goes through the code that every run uses.

    Each setting has 300 seeded runs with an agent that words every reply anew, and 300 with one that has a single
    right and a single wrong reply. A row gives the worse of the two. A change that does nothing is tried at 50%,
    70% and 95%, on 10, 20 and 50 cases, and the worst of those is given.
    """
    measured: list[Shares] = []

    def shares(chances: list[tuple[float, float]]) -> list[Shares]:
        measured.extend(simulate(chances, RUNS, rewords=rewords) for rewords in (True, False))
        return measured[-2:]

    def row(measure: str, share: float, *, least: float = 0, most: float = 1) -> Row:
        target = f"≥ {least:.0%}" if least else f"≤ {most:.0%}"
        return Row(measure, f"{share:.1%}", f"{RUNS} runs", "", target, least <= share <= most)

    same = [each for chances in SAME for each in shares(chances)]
    yield row("A change that does nothing: blocked, at worst", max(each.blocked for each in same), most=0.05)
    yield row("The same: called `better`", max(each.better for each in same), most=0.05)
    yield row("The same: any case `fixed`", max(each.fixed for each in same), most=0.05)
    one = shares([(0.95, 0.05), *[(0.9, 0.9)] * 19])
    yield row("One case of 20 falls from 95% to 5%: blocked", min(each.blocked for each in one), least=0.9)
    fall = shares([(0.9, 0.6)] * 30)
    yield row("30 cases fall from 90% to 60%: blocked", min(each.blocked for each in fall), least=0.95)
    rise = shares([(0.7, 0.95)] * 20)
    yield row("20 cases rise from 70% to 95%: `better`", min(each.better for each in rise), least=0.8)
    yield row("The same: blocked", max(each.blocked for each in rise), most=0.01)
    most, fewest = max(each.replies for each in measured), simulate([(1, 1)] * 20, 1, rewords=True).replies
    yield Row("Replies a case in any of these", f"{most:.1f}", "", "", f"≤ {MOST_REPLIES}", most <= MOST_REPLIES)
    yield Row("Replies a case when every reply passes", f"{fewest:.1f}", "", "", "2", fewest == 2)
