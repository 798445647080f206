"""Where runs are kept, and reading a comment as a case.

A run's document lists its cases and their verdicts, and is all that a listener needs. Replies may repeat a user's
words, so they are kept below the comment, and go when it does.
"""

from dataclasses import dataclass, replace

from stet.core.conversations.conversation import Conversation
from stet.core.ids import derived_id
from stet.core.runs.case import Case
from stet.core.runs.corrections import Correction
from stet.core.runs.judging import judging_key
from stet.core.runs.models import CaseResult
from stet.core.runs.recent_replies import RecentReplies
from stet.platform.context import Context
from stet.platform.database import Filter, Query, Stored
from stet.platform.settings import Settings
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import (
    comment_path,
    conversation_in,
    conversation_or_exchange,
    conversation_path,
    result_path,
    results_path,
    with_diagnoses,
)
from stet.profiles.proof import run_path, runs_path
from stet.runs.models import CaseComment, Run, RunRow


def prompts_path(project_id: str, run_id: str) -> str:
    return f"{run_path(project_id, run_id)}/private/prompts"


def corrections_path(comment_path: str) -> str:
    return f"{results_path(comment_path)}/corrections"


def recent_path(comment_path: str) -> str:
    return f"{results_path(comment_path)}/recent"


def runs_of(project_id: str, set_id: str | None) -> Query:
    where: list[Filter] = [("candidate.setId", "==", set_id)] if set_id else []
    return Query(runs_path(project_id), where, order_by="createdAt", descending=True, fields=RunRow.field_names())


def results_of(comment_path: str) -> Query:
    """The diagnosis, the recent replies and the corrections have no `createdAt`, so this passes over them."""
    return Query(results_path(comment_path), order_by="createdAt", descending=True)


def as_case(comment: Comment, logged: Conversation | None) -> Case | None:
    conversation = conversation_or_exchange(comment, logged)
    if conversation is None:
        return None
    index = conversation.reply_index(comment.message_index if logged else None)
    chatted_at = comment.created_at if comment.session_id else None
    return Case(
        comment.comment_id,
        comment.wanted,
        comment.rating,
        comment.expect,
        conversation,
        index,
        prompt_name=comment.prompt_name,
        chatted_at=chatted_at,
    )


def corrections_in(stored: Stored) -> list[Correction]:
    return [Correction.model_validate(each) for each in stored.data.get("corrections", [])]


def read_recent(stored: Stored, comment: CaseComment, settings: Settings) -> RecentReplies:
    recent = RecentReplies.model_validate_json(stored.data.get("json", "{}"))
    recent.asked_at(f"{comment.message_index} {comment.conversation_bytes}")
    grader = comment.expect.model_dump_json() if comment.expect else judging_key(comment.wanted, settings.model)
    recent.graded_by(derived_id(grader, str(comment.corrected_at)))
    return recent


@dataclass(frozen=True)
class LoadedCase:
    case: Case | None
    """None if its comment or its conversation has been deleted."""
    result: CaseResult
    recent: RecentReplies


def load_case(ctx: Context, run: Run, comment_id: str, *, with_recent: bool = False) -> LoadedCase:
    path = comment_path(run.project_id, comment_id)
    paths = [path, conversation_path(path), result_path(path, run.run_id), *[recent_path(path)] * with_recent]
    stored, logged, earlier, *kept = with_diagnoses(ctx.db, ctx.db.get(*paths))
    prompts = {"baselinePrompt": run.baseline, "candidatePrompt": run.candidate}
    new = {"commentId": comment_id, "runId": run.run_id, "createdAt": ctx.now(), **prompts}
    result = CaseResult.model_validate(earlier.data or new)
    if not stored.exists:
        return LoadedCase(None, result, RecentReplies())
    comment = CaseComment.model_validate(stored.data)
    case = corrected_case(ctx, comment, logged, path)
    return LoadedCase(case, result, read_recent(kept[0], comment, ctx.settings) if kept else RecentReplies())


def read_case(ctx: Context, project_id: str, comment_id: str) -> Case | None:
    """None if its comment or its conversation has been deleted."""
    path = comment_path(project_id, comment_id)
    stored, logged = with_diagnoses(ctx.db, ctx.db.get(path, conversation_path(path)))
    return corrected_case(ctx, CaseComment.model_validate(stored.data), logged, path) if stored.exists else None


def corrected_case(ctx: Context, comment: CaseComment, logged: Stored, path: str) -> Case | None:
    case = as_case(comment, conversation_in(logged))
    if case and comment.corrected_at:
        return replace(case, corrections=corrections_in(*ctx.db.get(corrections_path(path))))
    return case
