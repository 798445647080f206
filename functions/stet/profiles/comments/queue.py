"""What a round reads: examples of the largest problems, and then the open comments that are under none.

Of those, it takes first the ones that it has never read, and then those that it read longest ago.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from stet.core.analysis.feedback import Feedback, how_many_fit
from stet.core.analysis.triage.models import UNSOLVED, Problem
from stet.core.analysis.triage.rounds import EXAMPLES, MOST_PROBLEMS, fitting_examples, how_many_examples
from stet.core.conversations.conversation import Conversation
from stet.core.errors import StetError
from stet.core.profile.edits.models import MAX_RELATED_COMMENTS
from stet.core.profile.edits.sets import EditSet
from stet.core.runs.expectations import Expect
from stet.platform.database import Database, Stored
from stet.platform.transactions import Transaction
from stet.profiles.comments import store
from stet.profiles.comments.models import Comment
from stet.profiles.problems.store import largest, problem_path


@dataclass(frozen=True)
class Batch:
    """As many comments as fit in one prompt."""

    project_id: str
    feedback: list[Feedback]
    remaining: int
    sessions: int
    queued_at: dict[str, datetime]

    def describe(self, edit_set: EditSet) -> None:
        """Tells the set that was made from it what it was made from."""
        edit_set.name_problems({each.id: each.problem_id for each in self.feedback})
        edit_set.remaining_comments, edit_set.sessions_analyzed = self.remaining, self.sessions

    def send_to_the_back(self, transaction: Transaction) -> None:
        """While all fit in a prompt their order does not matter, so only a first reading costs a write."""
        for comment_id, queued_at in self.queued_at.items():
            if self.remaining or queued_at < transaction.now + store.BEHIND_ALL_UNREAD / 2:
                path = store.comment_path(self.project_id, comment_id)
                transaction.update(path, {"queuedAt": transaction.now + store.BEHIND_ALL_UNREAD})


def next_batch(db: Database, project_id: str, session_id: str | None) -> Batch:
    problems = [] if session_id else db.query(largest(project_id, UNSOLVED, MOST_PROBLEMS))
    filed = sum(each.data["count"] for each in problems)
    by_problem = (_examples(db, project_id, each, filed) for each in problems)
    examples = fitting_examples(by_problem, lambda stored: Comment.model_validate(stored.data).size)
    queue = store.comment_queue(project_id, session_id) if session_id else store.unfiled_comments(project_id)
    found = store.with_diagnoses(db, db.query(replace(queue, limit=MAX_RELATED_COMMENTS)))
    total = len(found) if len(found) < MAX_RELATED_COMMENTS else db.totals(queue)["count"]
    if not examples and not found:
        raise StetError("noComments", "There are no open comments or problems to analyse. Add one, or send proposals.")
    return _batch(db, project_id, [*examples, *found], len(examples) + total, problems)


def batch_again(db: Database, project_id: str, comment_ids: Sequence[str], remaining: int) -> Batch:
    """Those of an earlier analysis's comments that are still open. It left `remaining` others unread."""
    found = db.get(*(store.comment_path(project_id, each) for each in comment_ids[:MAX_RELATED_COMMENTS]))
    found = store.with_diagnoses(db, [stored for stored in found if stored.data.get("status") == "open"])
    problem_ids = dict.fromkeys(filter(None, (stored.data.get("problemId") for stored in found)))
    problems = db.get(*(problem_path(project_id, each) for each in problem_ids))
    return _batch(db, project_id, found, len(found) + remaining, problems)


def _examples(db: Database, project_id: str, problem: Stored, filed: int) -> list[Stored]:
    """The newest. A small problem that has been opened again may have only those that an edit once addressed."""
    for status in "open", "addressed":
        query = store.comments_of(project_id, status, problem_id=problem.id)
        if found := store.with_diagnoses(db, db.query(replace(query, limit=EXAMPLES))):
            sizes = [Comment.model_validate(each.data).size for each in found]
            more = how_many_examples(sizes, problem.data["count"], filed) - EXAMPLES
            if more and len(found) == EXAMPLES:
                after = found[-1].data["createdAt"], found[-1].id
                found += store.with_diagnoses(db, db.query(replace(query, limit=more, after=after)))
            return found
    return []


def _batch(db: Database, project_id: str, found: list[Stored], total: int, problems: list[Stored]) -> Batch:
    known = {each.id: Problem.model_validate(each.data) for each in problems if each.exists}
    comments = [Comment.model_validate(stored.data) for stored in found]
    sizes = (each.size.as_example() if each.problem_id in known else each.size for each in comments)
    comments = comments[: how_many_fit(sizes)]
    logged = store.read_conversations(db, project_id, comments)
    return Batch(
        project_id,
        [as_feedback(each, logged.get(each.comment_id), known.get(each.problem_id or "")) for each in comments],
        remaining=max(0, total - len(comments)),
        sessions=len({comment.session_id for comment in comments} - {None}),
        queued_at={each.id: each.data["queuedAt"] for each in found[: len(comments)] if not each.data.get("problemId")},
    )


def read_feedback(db: Database, project_id: str, comment_ids: Sequence[str]) -> list[tuple[Feedback, Expect | None]]:
    """Those that still exist."""
    found = store.with_diagnoses(db, db.get(*(store.comment_path(project_id, each) for each in comment_ids)))
    comments = [Comment.model_validate(each.data) for each in found if each.exists]
    logged = store.read_conversations(db, project_id, comments)
    return [(as_feedback(each, logged.get(each.comment_id)), each.expect) for each in comments]


def as_feedback(comment: Comment, conversation: Conversation | None, problem: Problem | None = None) -> Feedback:
    return Feedback(
        comment.comment_id,
        comment.text,
        comment.created_at,
        by_member=comment.by_member,
        rating=comment.rating,
        profile_version=comment.profile_version,
        conversation=store.conversation_or_exchange(comment, conversation),
        message_index=comment.message_index if conversation else None,
        diagnosis=comment.diagnosis,
        problem=problem,
    )
