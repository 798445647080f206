"""What an improvement ends with: the best attempt's edits if its check shows them to be better, and else none."""

from collections.abc import Collection

from pydantic import Field

from stet.core.improving.attempts import AttemptView
from stet.core.improving.search import Search
from stet.core.profile.edits.sets import EditSet
from stet.core.runs.scoreboard import Outcome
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


def present(search: Search, edit_set: EditSet, check: Outcome | None) -> Progress:
    """Holds the set's edits as `notBetter` unless `check`, its finished final check, shows them to be better.

    An edit that answers no case could not be tried. It stays pending unless the check is blocked.
    """
    progress = progress_of(search)
    if not search.attempts:
        progress.summary = f"There was no edit to try. {edit_set.analysis_summary.no_change_reason or ''}".strip()
        return progress
    number, count = attempt_to_present(search), len(search.attempts)
    progress.chosen_attempt = number
    progress.is_better = check is not None and check.conclusion == "better" and not check.blocked
    which = f"Attempt {number} of {count} did best. " if count > 1 else ""
    if search.stopped_by:
        which = f"No further attempt was made. {search.stopped_by} {which}"
    if check and progress.is_better:
        progress.summary = which + check.summary
        return progress

    is_harmful = check.blocked if check else search.best is None
    kept = _hold(edit_set, None if is_harmful else {case.comment_id for case in search.plan.cases})
    if check:
        why = which + check.summary
    elif search.best is None:
        why = "Every attempt broke a pinned case, or fell behind one that did."
    else:
        why = "No attempt passed a case."
    left = "Only the edits that no case could test are" if kept else "Nothing is"
    progress.summary = f"{left} recommended, because no attempt was shown to be better. {why}"
    if not kept:
        edit_set.analysis_summary.no_change_reason = progress.summary
    return progress


def _hold(edit_set: EditSet, case_ids: Collection[str] | None) -> int:
    """Holds the pending edits that answer these cases, or with None all of them. Returns how many are left."""
    pending = [edit for edit in edit_set.edits if edit.status == "pending"]
    for edit in pending:
        answered = edit.related_comment_ids
        if case_ids is None or not answered or any(key in case_ids for key in answered):
            edit.status, edit.held_reason = "held", "notBetter"
    return sum(edit.status == "pending" for edit in pending)
