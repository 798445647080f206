"""Saving cases' replies with their run. A case's result always holds the grades that its row counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from stet.core.runs.corrections import apply_corrections
from stet.core.runs.models import CaseResult
from stet.core.schema import utf8_size
from stet.platform.transactions import Transaction
from stet.profiles.comments.store import comment_path, result_path
from stet.runs import store
from stet.runs.models import CaseComment, Run


@dataclass
class CaseWork:
    """All of one case's replies so far, and those of them that a later run may use again."""

    result: CaseResult
    recent_json: str | None = None

    @property
    def size(self) -> int:
        return utf8_size(self.result.model_dump_json() + (self.recent_json or ""))


def record(transaction: Transaction, run: Run, finished: Sequence[CaseWork]) -> None:
    """One case's replies can settle another's verdict, as when they show that the agent is noisy."""
    paths = [comment_path(run.project_id, work.result.comment_id) for work in finished]
    comments = [CaseComment.model_validate(each.data) if each.exists else None for each in transaction.get_all(paths)]
    before = {row.comment_id: row.verdict for row in run.results}
    for work, path, comment in zip(finished, paths, comments, strict=True):
        if comment and comment.corrected_at:
            apply_corrections(work.result, store.corrections_in(transaction.get(store.corrections_path(path))))
        run.note(work.result)
    run.decide(can_ask=run.status != "done")
    verdicts = {row.comment_id: row.verdict for row in run.results}

    for comment_id, verdict in verdicts.items():
        if verdict and verdict != before[comment_id]:
            transaction.update(result_path(comment_path(run.project_id, comment_id), run.run_id), {"verdict": verdict})
    for work, path, comment in zip(finished, paths, comments, strict=True):
        if comment and comment.is_case:  # Or its words have just been deleted.
            owner = {"ownerId": comment.owner_id}
            work.result.verdict = verdicts[comment.comment_id]
            transaction.set(result_path(path, run.run_id), work.result.explained().model_dump() | owner)
            if work.recent_json:
                transaction.set(store.recent_path(path), {"json": work.recent_json} | owner)
    if not run.waiting:
        run.stop(transaction)
