"""Whether the runs of a text are enough for a proven label to move to it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from stet.core.ids import derived_id
from stet.core.runs.expectations import Expect
from stet.core.runs.scoreboard import Outcome

Lacks = Literal["run", "baseline", "finish", "config", "pinnedCases", "unblocked", "errors", "grades", "passes"]


class RunRecord(Outcome):
    """What the gate reads of a run. One from before format 3 has no `config_key`, and proves nothing."""

    run_id: str
    status: str
    total: int
    baseline_key: str = ""
    config_key: str = ""
    pinned_keys: list[str] = []


@dataclass(frozen=True)
class Today:
    config_key: str
    pinned_keys: Collection[str]


@dataclass(frozen=True)
class Lack:
    lacks: Lacks
    message: str
    run_id: str | None = None


def pinned_key(comment_id: str, text: str, expect: Expect | None) -> str:
    """A pinned case, with what it is graded by."""
    return derived_id(comment_id, expect.model_dump_json(exclude_defaults=True) if expect else text)


def lack_of_proof(runs: Sequence[RunRecord], label_key: str | None, today: Today) -> Lack | None:
    """`runs` are the text's, newest first. `label_key` is for the label's own text, or None if it never had one.

    The newest that could tell decides, so an older success does not outvote a newer failure.
    """
    if not runs:
        return Lack("run", "No run has checked this text.")
    compared = [run for run in runs if label_key in (None, run.baseline_key)]
    if not compared:
        return Lack("baseline", "No run has compared this text with the label's own.", runs[0].run_id)
    run = next((run for run in compared if run.status == "done" or run.blocked), compared[0])
    problem = out_of_date(run, today) if run.status == "done" else None
    problem = problem or _problem_with(run)
    return Lack(*problem, run.run_id) if problem else None


def out_of_date(run: RunRecord, today: Today) -> tuple[Lacks, str] | None:
    if not run.config_key:
        return "config", "The run is from an earlier release of Stet, which did not tell a change from chance."
    if run.config_key != today.config_key:
        return "config", "The project's config or model has changed since the run."
    if set(today.pinned_keys) - set(run.pinned_keys):
        return "pinnedCases", "A case has been pinned, or a pinned one changed, since the run."
    return None


def _problem_with(run: RunRecord) -> tuple[Lacks, str] | None:
    if run.blocked:
        return "unblocked", f"The last run of this text was blocked. {run.summary or 'A case regressed.'}"
    if run.status != "done":
        return "finish", "The last run of this text has not finished."
    if run.counts["error"]:
        return "errors", f"{run.counts['error']} of the cases could not be run in the last run of this text."
    if 2 * run.graded_cases < run.total:
        advice = "Give the others words or expectations that say what is wanted."
        return "grades", f"The last run could grade only {run.graded_cases} of its {run.total} cases. {advice}"
    if not run.passing_cases:
        return "passes", "This text passed no case in its last run."
    return None
