"""Whether a text has been proven by a run. Labels ask this, so the runs' paths are here, below `runs` itself."""

from stet.core.errors import StetError
from stet.core.ids import derived_id
from stet.core.profile.texts import Texts
from stet.platform.database import Data, Database, Filter, Query
from stet.projects.store import profile_path

RUNS = "runs"


def runs_path(project_id: str) -> str:
    return f"{profile_path(project_id)}/{RUNS}"


def run_path(project_id: str, run_id: str) -> str:
    return f"{runs_path(project_id)}/{run_id}"


def text_key(texts: Texts) -> str:
    """Proof belongs to a text, so a set's run also holds for the version that applying the whole set makes."""
    return derived_id(*(texts[key] for key in sorted(texts)))


def lack_of_proof(db: Database, project_id: str, texts: Texts, replaced: Texts | None) -> StetError | None:
    """The refusal, if any, of moving a proven label to `texts`. `replaced` is its text now, or None if it is new."""
    of_text: list[Filter] = [("candidateKey", "==", text_key(texts))]
    fields = ["status", "counts", "baselineKey"]
    found = db.query(Query(runs_path(project_id), of_text, "createdAt", descending=True, limit=1, fields=fields))
    problem = _problem_with(found[0].data, replaced) if found else "No run has checked this text."
    if problem is None:
        return None
    advice = "This label moves only to a proven text. Start a run, or have the owner force the move with a note."
    return StetError("unproven", f"{problem} {advice}", runId=found[0].id if found else None)


def _problem_with(run: Data, replaced: Texts | None) -> str | None:
    """A case that fails on both sides of a run may still pass on the label's text, unless that was the baseline."""
    counts = run["counts"]
    if counts["regressed"]:
        return f"{counts['regressed']} of the cases regressed in the last run of this text."
    if run["status"] != "done":
        return "The last run of this text has not finished."
    if counts["error"]:
        return f"{counts['error']} of the cases could not be run in the last run of this text."
    if counts["stillFails"] and replaced and run.get("baselineKey") != text_key(replaced):
        return (
            f"{counts['stillFails']} of the cases failed in the last run of this text, which did not compare it with "
            "the version that the label is on."
        )
    return None
