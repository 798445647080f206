"""From the grades of single replies to a verdict on two prompts."""

from collections import Counter
from collections.abc import Sequence

from stet.core.runs.models import Grade, Sample, Side, Verdict

_VERDICTS: dict[tuple[Grade | None, Grade | None], Verdict] = {
    ("fail", "pass"): "fixed",
    ("fail", "fail"): "stillFails",
    ("pass", "pass"): "stillPasses",
    ("pass", "fail"): "regressed",
}


def majority(samples: Sequence[Sample]) -> Grade:
    ((grade, count),) = Counter(sample.grade for sample in samples).most_common(1)
    return grade if grade and 2 * count > len(samples) else "unclear"


def verdict_on(baseline: Side, candidate: Side) -> tuple[Verdict, str]:
    """The verdict, and the reason for the grade that decides it."""
    verdict = _VERDICTS.get((baseline.grade, candidate.grade), "inconclusive")
    if verdict == "inconclusive" and candidate.grade != "unclear":
        outcome = "passes" if candidate.grade == "pass" else "fails"
        return verdict, f"The candidate {outcome}, but the baseline could not be graded. {_why(baseline)}"
    return verdict, _why(candidate)


def _why(side: Side) -> str:
    grades = Counter(sample.grade for sample in side.samples)
    why = next((sample.why for sample in side.samples if sample.grade == side.grade), "")
    if len(grades) > 1:
        why = f"Of {len(side.samples)} replies, {grades['pass']} passed and {grades['fail']} failed. {why}"
    return why.strip()
