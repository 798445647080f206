"""A set and its run as an attempt, which the model is shown when it revises the set."""

from stet.core.analysis.revision import FailedCase, TriedAttempt
from stet.core.errors import invalid, not_found
from stet.core.profile.edits.sets import EditSet
from stet.core.runs.models import CaseResult
from stet.core.structured_output import clipped
from stet.platform.database import Database
from stet.profiles.comments.queue import read_feedback
from stet.profiles.comments.store import comment_path, result_path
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
    ids = [row["commentId"] for row in rows[:_MOST_FAILED_CASES]]
    found = db.get(*(result_path(comment_path(project_id, each), run_id) for each in ids))
    results = {key: CaseResult.model_validate(each.data) for key, each in zip(ids, found, strict=True) if each.exists}
    failed = []
    for feedback, expect in read_feedback(db, project_id, [*results]):
        result = results[feedback.id]
        reply = clipped(typical.text if (typical := result.candidate.typical) else "", _REPLY_CHARACTERS)
        failed.append(FailedCase(feedback, expect, reply, result.why, was_right=result.verdict == "regressed"))
    if not failed:
        raise invalid("runId", "is a run in which nothing regressed and none of the set's own cases still fails")
    passed = sum(row["verdict"] in ("fixed", "stillPasses") for row in run.data["results"])
    return TriedAttempt(passed, len(run.data["results"]), edits=edits, failed=failed)
