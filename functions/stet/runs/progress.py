"""Counting finished cases in their run."""

from collections.abc import Sequence
from dataclasses import dataclass

from stet.core.runs.models import CaseResult
from stet.core.schema import utf8_size
from stet.platform.database import Data
from stet.platform.transactions import Transaction
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import comment_path, result_path
from stet.runs import store
from stet.runs.models import Run


@dataclass
class CaseWork:
    """What came of working on one case. One that was cut short has replies to keep, and no result."""

    comment_id: str
    result: CaseResult | None = None
    recent_json: str | None = None

    @property
    def size(self) -> int:
        return utf8_size((self.result.model_dump_json() if self.result else "") + (self.recent_json or ""))


def record(transaction: Transaction, run: Run, finished: Sequence[CaseWork]) -> None:
    rows = {row.comment_id: row for row in run.results}
    paths = [comment_path(run.project_id, work.comment_id) for work in finished]
    for work, comment in zip(finished, transaction.get_all(paths), strict=True):
        documents: dict[str, Data] = {}
        if work.recent_json:
            documents[store.recent_path(comment.path)] = {"json": work.recent_json}
        if work.result and rows[work.comment_id].verdict is None:
            rows[work.comment_id].verdict = work.result.verdict
            run.counts[work.result.verdict] += 1
            documents[result_path(comment.path, run.run_id)] = work.result.model_dump()
        if comment.exists and Comment.model_validate(comment.data).is_case:  # Or its words have just been deleted.
            for path, fields in documents.items():
                transaction.set(path, fields | {"ownerId": comment.data["ownerId"]})
    if not run.unfinished:
        run.stop(transaction)
