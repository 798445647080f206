"""Where runs are kept, and reading a comment as a case.

A run's document lists its cases and their verdicts, and is all that a listener needs. Replies may repeat a user's
words, so they are kept below the comment, and go when it does.
"""

from stet.core.conversations.conversation import Conversation
from stet.core.runs.case import Case
from stet.core.runs.judging import judging_key
from stet.core.runs.recent_replies import RecentReplies
from stet.platform.database import Filter, Query, Stored
from stet.platform.settings import Settings
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import conversation_or_exchange, results_path
from stet.profiles.proof import run_path, runs_path
from stet.projects.store import profile_path
from stet.runs.models import RunRow


def prompts_path(project_id: str, run_id: str) -> str:
    return f"{run_path(project_id, run_id)}/private/prompts"


def replay_path(project_id: str, set_id: str) -> str:
    return f"{profile_path(project_id)}/replays/{set_id}"


def recent_path(comment_path: str) -> str:
    return f"{results_path(comment_path)}/recent"


def runs_of(project_id: str, set_id: str | None) -> Query:
    where: list[Filter] = [("candidate.setId", "==", set_id)] if set_id else []
    return Query(runs_path(project_id), where, order_by="createdAt", descending=True, fields=RunRow.field_names())


def results_of(comment_path: str) -> Query:
    """The recent replies have no `createdAt`, so this passes over them."""
    return Query(results_path(comment_path), order_by="createdAt", descending=True)


def as_case(comment: Comment, logged: Conversation | None) -> Case | None:
    conversation = conversation_or_exchange(comment, logged)
    if conversation is None:
        return None
    index = conversation.reply_index(comment.message_index if logged else None)
    chatted_at = comment.created_at if comment.session_id else None
    return Case(comment.text, comment.rating, comment.expect, conversation, index, chatted_at)


def read_recent(stored: Stored, comment: Comment, settings: Settings) -> RecentReplies:
    recent = RecentReplies.model_validate_json(stored.data.get("json", "{}"))
    recent.graded_by("" if comment.expect else judging_key(comment.text, settings.model))
    return recent
