"""What the model is shown of a search, when it is asked for the next attempt."""

from collections.abc import Callable, Mapping

from stet.core.analysis.feedback import Feedback
from stet.core.analysis.revision import FailedCase, Revision, TriedAttempt
from stet.core.improving.attempts import Attempt
from stet.core.improving.plan import is_open
from stet.core.improving.search import Search
from stet.core.profile.edits.sets import EditSet
from stet.core.runs.expectations import Expect


def revision_of(
    search: Search,
    set_of: Callable[[int], EditSet],
    comments_of: Callable[[list[str]], Mapping[str, tuple[Feedback, Expect | None]]],
) -> Revision:
    """The best attempt and the newest are shown in full. `comments_of` may leave out one that has been deleted."""
    was_right = {case.comment_id for case in search.plan.cases if not is_open(case)}

    def shown(attempt: Attempt) -> TriedAttempt:
        score = attempt.passed, attempt.tried, attempt.overview, attempt.breaks_pinned
        if attempt is not search.best and attempt is not search.attempts[-1]:
            return TriedAttempt(*score)
        comments = comments_of([trial.comment_id for trial in attempt.failures])
        failed = [
            FailedCase(*comments[trial.comment_id], trial.reply, trial.why, trial.comment_id in was_right)
            for trial in attempt.failures
            if trial.comment_id in comments
        ]
        return TriedAttempt(*score, set_of(attempt.number).edits, failed)

    return [shown(attempt) for attempt in search.attempts]
