"""Analysis of a document that is being edited with the client SDK, one worker at a time.

Events arrive late, twice and out of order, so an event is only a nudge: everything is decided from what is stored.
"""

import time
from collections.abc import Callable
from datetime import datetime, timedelta

from stet.core.errors import StetError
from stet.core.ids import random_id
from stet.platform.context import Caller, Context
from stet.platform.database import Data
from stet.platform.settings import TRIGGER_TIMEOUT_SECONDS
from stet.platform.transactions import Transaction, transact
from stet.writing import store
from stet.writing.analyze import analyze
from stet.writing.models import Analyze

PAUSE_SECONDS = 1.5
# A writer who never pauses still gets suggestions after this many.
_MOST_PAUSES = 10
# The offline checker takes a long text in several analyses.
_MOST_ANALYSES = 20


def keep_analyzed(ctx: Context, document_id: str, sleep: Callable[[float], None] = time.sleep) -> None:
    """Analyses until the suggestions match the text, unless another worker is doing so."""
    worker = _Worker(ctx, document_id)
    last_start = ctx.now() + timedelta(seconds=TRIGGER_TIMEOUT_SECONDS) - 2 * worker.lease_length
    is_first = True
    # Each round ends by looking again. After letting go it looks once more, for an edit whose event found it busy.
    while owner_id := worker.take_lease():
        revision = worker.wait_for_pause(sleep)
        is_last = not is_first and ctx.now() >= last_start
        is_first = False
        if is_last:
            worker.let_go()  # Out of time: edits made during this round must be free to start a worker of their own.
        worker.report(_outcome(ctx, owner_id, document_id, revision, sleep), may_go_on=not is_last)
        if is_last:
            return


def _outcome(ctx: Context, owner_id: str, document_id: str, revision: int, sleep: Callable[[float], None]) -> Data:
    try:
        for _ in range(_MOST_ANALYSES):
            analysis = analyze(ctx, Caller(owner_id), Analyze(document_id=document_id))
            if analysis.engine == "model" or "budget" not in analysis.skipped:
                break
            sleep(PAUSE_SECONDS)
    except StetError as error:
        return {"state": "error", "revision": revision, **error.body()}
    counts = analysis.model_dump(include={"engine", "filtered", "filtered_count", "skipped"})
    return {"state": "idle", "revision": revision, "error": None, **counts}


class _Worker:
    """The lease and the state are one document, which the owner may listen to."""

    def __init__(self, ctx: Context, document_id: str) -> None:
        self.ctx = ctx
        one_analysis = ctx.settings.longest_call_seconds(quick=True) + 15
        self.lease_length = timedelta(seconds=min(one_analysis, TRIGGER_TIMEOUT_SECONDS))
        self._id = random_id()
        self._document = store.document_path(document_id)
        self._status = store.status_path(document_id)
        self._revision = 0

    def take_lease(self) -> str | None:
        """The document's owner, if there is work and nobody else is doing it."""

        def decide(transaction: Transaction) -> str | None:
            document, status = transaction.get(self._document).data, transaction.root.data
            if self._is_another_working(status, transaction.now):
                return None
            if not document.get("autoAnalyze") or status.get("revision", 0) >= document["revision"]:
                return None
            self._revision, owner_id = document["revision"], str(document["ownerId"])
            self._write(transaction, {"state": "analyzing", "ownerId": owner_id}, holding=True)
            return owner_id

        return transact(self.ctx, self._status, decide, read=[self._document])

    def wait_for_pause(self, sleep: Callable[[float], None]) -> int:
        """The revision at which the typing paused."""
        for _ in range(_MOST_PAUSES):
            sleep(PAUSE_SECONDS)
            (document,) = self.ctx.db.get(self._document, fields=["revision"])
            previous, self._revision = self._revision, document.data.get("revision", self._revision)
            if self._revision == previous:
                break
        return self._revision

    def let_go(self) -> None:
        self.report({"state": "analyzing"}, may_go_on=False)

    def report(self, outcome: Data, *, may_go_on: bool) -> None:
        """Records a round, and keeps the lease only if the text has moved on."""

        def decide(transaction: Transaction) -> None:
            document, status = transaction.get(self._document).data, transaction.root.data
            is_outdated = status.get("revision", 0) > self._revision
            if not document or is_outdated or self._is_another_working(status, transaction.now):
                return
            holding = may_go_on and document["autoAnalyze"] and document["revision"] > self._revision
            self._write(transaction, outcome | ({"state": "analyzing"} if holding else {}), holding=holding)

        transact(self.ctx, self._status, decide, read=[self._document])

    def _is_another_working(self, status: Data, now: datetime) -> bool:
        return status.get("leaseHolder") not in (None, self._id) and now < status["leaseUntil"]

    def _write(self, transaction: Transaction, fields: Data, *, holding: bool) -> None:
        now = transaction.now
        lease = {"leaseHolder": self._id, "leaseUntil": now + self.lease_length}
        status = transaction.root.data | fields | (lease if holding else dict.fromkeys(lease))
        transaction.set(self._status, status | {"updatedAt": now})
