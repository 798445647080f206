"""The cases that a set failed in a run, which the model is shown when it revises the set."""

from stet.core.analysis.failed_attempt import FailedCase
from stet.core.errors import invalid, not_found
from stet.core.runs.models import CaseResult
from stet.platform.database import Database
from stet.profiles.comments.models import Comment
from stet.profiles.comments.queue import as_feedback
from stet.profiles.comments.store import comment_path, read_conversations, result_path, with_diagnoses
from stet.profiles.proof import run_path

_MOST_FAILED_CASES = 12


def failed_cases(db: Database, project_id: str, run_id: str, set_id: str) -> list[FailedCase]:
    """What regressed, then what still fails of the set's own cases."""
    (run,) = db.get(run_path(project_id, run_id), fields=["candidate", "results"])
    if not run.exists:
        raise not_found("run")
    if run.data["candidate"]["setId"] != set_id:
        raise invalid("runId", "must be a run of the set that `supersedes` names")
    rows = [row for row in run.data["results"] if row["verdict"] == "regressed"]
    rows += [row for row in run.data["results"] if (row["verdict"], row["source"]) == ("stillFails", "set")]
    paths = [comment_path(project_id, row["commentId"]) for row in rows[:_MOST_FAILED_CASES]]
    found = db.get(*(each for path in paths for each in (path, result_path(path, run_id))))
    cases = [
        (Comment.model_validate(comment.data), CaseResult.model_validate(result.data))
        for comment, result in zip(with_diagnoses(db, found[::2]), found[1::2], strict=True)
        if comment.exists and result.exists
    ]
    conversations = read_conversations(db, project_id, [comment for comment, _ in cases])
    return [
        FailedCase(as_feedback(comment, conversations.get(comment.comment_id)), comment.expect, result)
        for comment, result in cases
    ]
