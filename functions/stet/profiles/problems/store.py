"""Where problems are kept, and keeping their counts right as comments come and go."""

from collections.abc import Iterable, Sequence

from stet.core.analysis.triage.models import Problem, ProblemStatus
from stet.core.errors import not_found
from stet.platform.database import Data, Filter, Query
from stet.platform.transactions import Transaction
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import FILED
from stet.projects.store import problems_path, triage_path


def problem_path(project_id: str, problem_id: str) -> str:
    return f"{problems_path(project_id)}/{problem_id}"


def latest_triage_path(project_id: str) -> str:
    return f"{triage_path(project_id)}/latest"


def largest(project_id: str, statuses: Sequence[ProblemStatus] = (), limit: int | None = None) -> Query:
    where: list[Filter] = [("status", "in", list(statuses))] if statuses else []
    return Query(problems_path(project_id), where, order_by="count", descending=True, limit=limit)


class ProblemChanges:
    """A project's problems within one transaction. Call `save` last. One that has no comment left is deleted."""

    def __init__(self, transaction: Transaction, project_id: str) -> None:
        self._transaction, self._project_id = transaction, project_id
        self._problems: dict[str, Problem] = {}

    def existing(self, problem_ids: Iterable[str]) -> list[Problem]:
        ids = list(dict.fromkeys(problem_ids))
        for stored in self._transaction.get_all([problem_path(self._project_id, each) for each in ids]):
            if stored.exists:
                self._problems.setdefault(stored.id, Problem.model_validate(stored.data))
        return [self._problems[each] for each in ids if each in self._problems]

    def get(self, problem_id: str) -> Problem:
        if not (found := self.existing([problem_id])):
            raise not_found("problem")
        return found[0]

    def get_or_create(self, problem: Problem) -> Problem:
        self.existing([problem.problem_id])
        empty = problem.model_copy(update={"count": 0, "counts_by_version": {}})
        return self._problems.setdefault(problem.problem_id, empty)

    def move(self, comment: Comment, to: Problem | None) -> Data:
        """Counts the comment under that problem, or under none. Returns the fields to write to the comment."""
        if comment.problem_id != (to and to.problem_id):
            for earlier in self.existing(filter(None, [comment.problem_id])):
                earlier.remove(comment.profile_version)
            if to:
                to.add(comment.profile_version, comment.created_at)
        return {"problemId": to and to.problem_id, "queuedAt": FILED if to else self._transaction.now}

    def save(self) -> None:
        for problem_id, problem in self._problems.items():
            stored, fields = self._transaction.get(problem_path(self._project_id, problem_id)), problem.model_dump()
            if not problem.count:
                self._transaction.delete(stored.path)
            elif not stored.exists:
                self._transaction.set(stored.path, fields)
            elif problem != Problem.model_validate(stored.data):
                self._transaction.update(stored.path, fields)
