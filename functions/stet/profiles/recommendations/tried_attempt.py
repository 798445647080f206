"""A set and its run as an attempt, which the model is shown when it revises the set."""

from stet.core.analysis.revision import FailedCase, TriedAttempt
from stet.core.errors import invalid, not_found
from stet.core.profile.edits.sets import EditSet
from stet.core.runs.models import CaseResult
from stet.core.structured_output import clipped
from stet.platform.database import Database
from stet.profiles.comments.models import Comment
from stet.profiles.comments.queue import as_feedback
from stet.profiles.comments.store import comment_path, read_conversations, result_path, with_diagnoses
from stet.profiles.proof import run_path

_MOST_FAILED_CASES = 40
_REPLY_CHARACTERS = 1_000


def tried_attempt(db: Database, project_id: str, run_id: str, tried: EditSet) -> TriedAttempt:
    """Its failures are what regressed, and what still fails of the set's own cases."""
    edits = tried.pending()
    (run,) = db.get(run_path(project_id, run_id), fields=["candidate", "results"])
    if not run.exists:
        raise not_found("run")
    if run.data["candidate"]["setId"] != tried.set_id:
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
    failed = [
        FailedCase(
            as_feedback(comment, conversations.get(comment.comment_id)),
            comment.expect,
            clipped(typical.text if (typical := result.candidate.typical) else "", _REPLY_CHARACTERS),
            result.why,
            was_right=result.verdict == "regressed",
        )
        for comment, result in cases
    ]
    if not failed:
        raise invalid("runId", "is a run in which nothing regressed and none of the set's own cases still fails")
    passed = sum(row["verdict"] in ("fixed", "stillPasses") for row in run.data["results"])
    return TriedAttempt(passed, len(run.data["results"]), edits=edits, failed=failed)
