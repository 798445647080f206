"""A finished run in a few sentences."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stet.core.runs.scoreboard import Conclusion, Scoreboard

_CONCLUSIONS: "dict[Conclusion | None, str]" = {
    "better": "Better",
    "worse": "Worse",
    "noClearDifference": "No clear difference",
}


def summary_of(board: "Scoreboard", passes: int, in_doubt: int) -> str:
    """Every case has had `passes` tries. The budget ended before `in_doubt` of them were settled."""
    rates, counts = board.pass_rates, board.counts
    if rates is None:
        return "Nothing was checked, because no case could be run."
    if not board.graded_cases and not board.blocked:
        return "Nothing was checked, because no case could be graded."
    if board.is_comparison or rates.candidate != rates.baseline:
        breaks = "breaks" if any(row.pinned and row.verdict == "regressed" for row in board.results) else "may break"
        caveat = f", but it {breaks} a pinned case" if board.blocked and board.conclusion == "better" else ""
        summary = (
            f"{_CONCLUSIONS[board.conclusion]}{caveat}: {rates.candidate:.0%} of replies pass with the change "
            f"and {rates.baseline:.0%} without it (the difference is between {_points(rates.low)} and "
            f"{_points(rates.high)} points)."
        )
    else:
        summary = f"{rates.candidate:.0%} of replies pass. The two sides are the same, so nothing was compared."
    if unseen := [row for row in board.results if row.unseen and row.verdict != "error"]:
        sides = zip(*((row.baseline_grades[:passes], row.candidate_grades[:passes]) for row in unseen), strict=True)
        before, after = ("".join(side).count("p") / (passes * len(unseen)) for side in sides)
        summary += f" On the {_cases(len(unseen))} kept from the editing model, {after:.0%} and {before:.0%} do."
    if counts["regressed"]:
        regressed = f" {_cases(counts['regressed'])} regressed"
        summary += regressed + (", which blocks it." if board.blocked else ", and none of them is pinned.")
    if in_doubt:
        summary += f" The budget ended with {_cases(in_doubt)} in doubt."
        if board.blocked and board.conclusion == "noClearDifference" and not counts["regressed"]:
            summary += " One that looks broken blocks the change."
    if counts["error"]:
        summary += f" {_cases(counts['error'])} could not be run."
    return summary


def _points(share: float) -> str:
    return f"{round(100 * share):+}" if round(100 * share) else "0"


def _cases(count: int) -> str:
    return "1 case" if count == 1 else f"{count} cases"
