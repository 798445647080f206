"""What an improvement ends with: the best attempt's edits if its check shows that they help, and else none."""

from collections.abc import Collection, Sequence

from pydantic import Field

from stet.core.improving.attempts import AttemptView
from stet.core.improving.plan import is_open
from stet.core.improving.search import Search
from stet.core.profile.edits.sets import EditSet
from stet.core.runs.scoreboard import CaseRow, Outcome
from stet.core.schema import ApiModel


class Progress(ApiModel):
    budget: int = Field(description="The most calls to the agent, for trying and the final check together.")
    trying_calls: int = Field(0, description="Calls to the agent so far, before the final check.")
    plan: str = Field("", description="The budget and the cases, in a sentence or two.")
    attempts: list[AttemptView] = []
    chosen_attempt: int | None = Field(None, description="The number of the one whose edits are presented.")
    is_better: bool = Field(False, description="Its final check says so, and it breaks no pinned case.")
    summary: str = Field("", description="What came of it, in a few sentences. Empty until it has ended.")


def progress_of(search: Search) -> Progress:
    attempts = [each.view() for each in search.attempts]
    return Progress(budget=search.plan.budget, plan=search.plan.statement, trying_calls=search.calls, attempts=attempts)


def attempt_to_present(search: Search) -> int:
    """The best, or if none is sound, the newest, so that a person can still see what was tried."""
    return search.best.number if search.best else max(1, len(search.attempts))


def is_worth_a_check(search: Search) -> bool:
    """Not if it failed every case. A check of an attempt whose cases could not be run says why they could not."""
    return search.best is not None and len(search.best.failures) < search.best.tried


def present(search: Search, edit_set: EditSet, check: Outcome | None, rows: Sequence[CaseRow] = ()) -> Progress:
    """Holds the set's edits as `notBetter` unless `check`, its finished final check on `rows`, shows that they help.

    An edit that answers no case could not be tried. It stays pending unless the check is blocked.
    """
    progress = progress_of(search)
    if not search.attempts:
        progress.summary = f"There was no edit to try. {edit_set.analysis_summary.no_change_reason or ''}".strip()
        return progress
    progress.chosen_attempt, evidence = attempt_to_present(search), _evidence(search, check, rows)
    if check and _helps(check, rows):
        if any(row.pinned and row.verdict == "error" for row in rows):
            progress.summary = f"The edits help, but may break a pinned case that could not be run. {evidence}"
        elif check.conclusion != "better":
            is_partial = check.counts["error"] or len(rows) < len(search.plan.cases)
            none = "none that was checked" if is_partial else "none"
            progress.summary = f"The edits are recommended, because they fix a case and break {none}. {evidence}"
        else:
            progress.is_better, progress.summary = True, evidence
        return progress

    is_harmful = check.blocked if check else search.best is None
    kept = _hold(edit_set, None if is_harmful else {case.comment_id for case in search.plan.cases})
    left = "Only the edits that no case could test are" if kept else "Nothing is"
    why = "no attempt was shown to be better"
    if check and check.conclusion == "better":
        why = "the best attempt did not pass its check of the pinned cases"
    progress.summary = f"{left} recommended, because {why}. {evidence}"
    if not kept:
        edit_set.analysis_summary.no_change_reason = progress.summary
    return progress


def hold_if_harmful(search: Search, edit_set: EditSet) -> bool:
    """For a loop that is cut short. Its edits stay pending, unless they are known to break a pinned case."""
    if is_harmful := search.best is None and any(each.breaks_pinned for each in search.attempts[-1:]):
        _hold(edit_set, None)
    return is_harmful


def _helps(check: Outcome, rows: Sequence[CaseRow]) -> bool:
    """Among many noisy cases that only guard old fixes, a few real fixes make no clear difference to the whole."""
    is_ahead = check.pass_rates is not None and check.pass_rates.candidate > check.pass_rates.baseline
    has_fixed = any(is_open(row) and row.verdict == "fixed" for row in rows)
    return not check.blocked and (check.conclusion == "better" or (is_ahead and has_fixed))


def _evidence(search: Search, check: Outcome | None, rows: Sequence[CaseRow]) -> str:
    said = [f"No further attempt was made. {search.stopped_by}"] if search.stopped_by else []
    if check is None:
        if search.best is None and any(each.breaks_pinned for each in search.attempts):
            return " ".join([*said, "Every attempt broke a pinned case, or fell behind one that did."])
        return " ".join([*said, "The best attempt passed no case."])
    if len(search.attempts) > 1:
        said.append(f"Attempt {attempt_to_present(search)} of {len(search.attempts)} did best.")
    said.append(check.summary)
    if len(rows) < len(search.plan.cases):
        said.append(f"The budget let the final check run only {len(rows)} of the {len(search.plan.cases)} cases.")
    if check.conclusion is None:
        said += [trial.why for trial in search.attempts[-1].trials if trial.grade == "error" and trial.why][:1]
    return " ".join(said)


def _hold(edit_set: EditSet, case_ids: Collection[str] | None) -> int:
    """Holds the pending edits that answer these cases, or with None all of them. Returns how many are left."""
    pending = [edit for edit in edit_set.edits if edit.status == "pending"]
    for edit in pending:
        answered = edit.related_comment_ids
        if case_ids is None or not answered or any(key in case_ids for key in answered):
            edit.status, edit.held_reason = "held", "notBetter"
    return sum(edit.status == "pending" for edit in pending)
