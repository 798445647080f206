"""The open comments, in the order of the analysis: those that it has never read, then those read longest ago."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from stet.core.analysis.feedback import Feedback, Size, how_many_fit
from stet.core.conversations.conversation import Conversation
from stet.core.errors import StetError
from stet.core.profile.edits.models import MAX_RELATED_COMMENTS
from stet.core.schema import utf8_size
from stet.platform.database import Database, Stored
from stet.platform.transactions import Transaction
from stet.profiles.comments import store
from stet.profiles.comments.models import Comment

_BEHIND_ALL_UNREAD = timedelta(days=100 * 365)


@dataclass(frozen=True)
class Batch:
    """As many comments as fit in one prompt."""

    project_id: str
    feedback: list[Feedback]
    remaining: int
    sessions: int
    queued_at: dict[str, datetime]

    def send_to_the_back(self, transaction: Transaction) -> None:
        """While all fit in a prompt their order does not matter, so only a first reading costs a write."""
        for comment_id, queued_at in self.queued_at.items():
            if self.remaining or queued_at < transaction.now + _BEHIND_ALL_UNREAD / 2:
                path = store.comment_path(self.project_id, comment_id)
                transaction.update(path, {"queuedAt": transaction.now + _BEHIND_ALL_UNREAD})


def next_batch(db: Database, project_id: str, session_id: str | None) -> Batch:
    queue = store.comment_queue(project_id, session_id)
    found = db.query(replace(queue, limit=MAX_RELATED_COMMENTS))
    if not found:
        raise StetError("noComments", "There are no open comments to analyse. Add one, or send proposals.")
    return _batch(db, project_id, found, len(found) if len(found) < MAX_RELATED_COMMENTS else db.totals(queue)["count"])


def batch_again(db: Database, project_id: str, comment_ids: Sequence[str], remaining: int) -> Batch:
    """Those of an earlier analysis's comments that are still open. It left `remaining` others unread."""
    found = db.get(*(store.comment_path(project_id, each) for each in comment_ids[:MAX_RELATED_COMMENTS]))
    found = [stored for stored in found if stored.data.get("status") == "open"]
    return _batch(db, project_id, found, len(found) + remaining)


def _batch(db: Database, project_id: str, found: list[Stored], total: int) -> Batch:
    comments = [Comment.model_validate(stored.data) for stored in found]
    comments = comments[: how_many_fit(map(_size, comments))]
    conversations = store.read_conversations(db, project_id, comments)
    return Batch(
        project_id,
        [as_feedback(comment, conversations.get(comment.comment_id)) for comment in comments],
        remaining=max(0, total - len(comments)),
        sessions=len({comment.session_id for comment in comments} - {None}),
        queued_at={stored.id: stored.data["queuedAt"] for stored in found[: len(comments)]},
    )


def as_feedback(comment: Comment, conversation: Conversation | None) -> Feedback:
    return Feedback(
        comment.comment_id,
        comment.text,
        comment.created_at,
        by_member=comment.by_member,
        rating=comment.rating,
        profile_version=comment.profile_version,
        conversation=store.conversation_or_exchange(comment, conversation),
        message_index=comment.message_index if conversation else None,
    )


def _size(comment: Comment) -> Size:
    exchange = utf8_size(comment.exchange.model_dump_json()) if comment.exchange else 0
    return Size(utf8_size(comment.text), comment.conversation_bytes or exchange)
