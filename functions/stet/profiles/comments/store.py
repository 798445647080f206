"""Where comments and their conversations are kept.

A conversation has a document of its own below its comment, so that lists and listeners never carry one.
So has a diagnosis, because the rules let a comment's author read it, and the model saw the prompt as it diagnosed. The
comment only has `diagnosedAt`, which changes whenever its diagnosis does.

A comment's `queuedAt` is its place in the queue of a round. It is when the comment came, until a round has read it or
triage has failed on it. That puts it `BEHIND_ALL_UNREAD`. Once it is under a problem, it is `FILED`.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from stet.core.conversations.conversation import Conversation
from stet.platform.database import Data, Database, Filter, Query, Stored
from stet.profiles.comments.models import Comment, CommentStatus
from stet.projects.store import comments_path

BEHIND_ALL_UNREAD = timedelta(days=100 * 365)
FILED = datetime(9000, 1, 1, tzinfo=UTC)
CONVERSATIONS = "conversations"
RESULTS = "results"
TALLIES = ("tallyComments", "tallyDown", "tallyUp")


def comment_path(project_id: str, comment_id: str) -> str:
    return f"{comments_path(project_id)}/{comment_id}"


def conversation_path(comment_path: str) -> str:
    return f"{comment_path}/{CONVERSATIONS}/whole"


def results_path(comment_path: str) -> str:
    return f"{comment_path}/{RESULTS}"


def result_path(comment_path: str, run_id: str) -> str:
    return f"{results_path(comment_path)}/{run_id}"


def diagnosis_path(comment_path: str) -> str:
    """Among its results, so that it is deleted with them."""
    return f"{results_path(comment_path)}/diagnosis"


def with_diagnoses(db: Database, comments: Sequence[Stored]) -> list[Stored]:
    """Each with its `diagnosis`, for editors and the model. It takes one round trip, or none if none has one."""
    paths = [each.path for each in comments if each.data.get("diagnosedAt")]
    found = dict(zip(paths, db.get(*map(diagnosis_path, paths)), strict=True))

    def joined(comment: Stored) -> Stored:
        diagnosis = found[comment.path].data  # It is gone if the comment has just been deleted or sent again.
        return replace(comment, data=comment.data | ({"diagnosis": diagnosis} if diagnosis else {"diagnosedAt": None}))

    return [joined(each) if each.path in found else each for each in comments]


def tally_fields(comment: Comment) -> Data:
    """Ones and zeros for Firestore to add up, so that there is no counter to keep right or to make hot."""
    ones = bool(comment.text), comment.rating == "down", comment.rating == "up"
    return {name: int(one) for name, one in zip(TALLIES, ones, strict=True)}


def read_conversations(db: Database, project_id: str, comments: Sequence[Comment]) -> dict[str, Conversation]:
    """By comment id, for those that have one, in one round trip."""
    ids = [comment.comment_id for comment in comments if comment.conversation_bytes]
    found = db.get(*(conversation_path(comment_path(project_id, each)) for each in ids))
    return {comment_id: each for comment_id, each in zip(ids, map(conversation_in, found), strict=True) if each}


def conversation_in(stored: Stored) -> Conversation | None:
    return Conversation.from_json(stored.data["json"]) if stored.exists else None


def conversation_or_exchange(comment: Comment, logged: Conversation | None) -> Conversation | None:
    """A comment that has only an exchange is about a conversation of one turn."""
    if comment.exchange and not logged:
        return Conversation.of_turns([(comment.exchange.user, comment.exchange.assistant)])
    return logged


def comments_of(
    project_id: str,
    status: CommentStatus | None,
    owner_id: str | None = None,
    *,
    user_id: str | None = None,
    problem_id: str | None = None,
) -> Query:
    where = _equal(status=status, ownerId=owner_id, userId=user_id, problemId=problem_id)
    return Query(comments_path(project_id), where, order_by="createdAt", descending=True)


def pinned_comments(project_id: str) -> Query:
    return Query(comments_path(project_id), [("pinned", "==", True)], order_by="createdAt", descending=True)


def comment_queue(project_id: str, session_id: str | None) -> Query:
    """The open comments, with those that have waited longest for an analysis first."""
    return Query(comments_path(project_id), _equal(status="open", sessionId=session_id), order_by="queuedAt")


def unfiled_comments(project_id: str) -> Query:
    """Those of the queue that are under no problem."""
    queue = comment_queue(project_id, None)
    return replace(queue, where=[*queue.where, ("queuedAt", "<", FILED)])


def _equal(**values: str | None) -> list[Filter]:
    return [(field, "==", value) for field, value in values.items() if value]
