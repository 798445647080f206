"""Transactions that check versions instead of taking locks.

Each aggregate has one root document, and every change to the aggregate rewrites the root's list of recent commits.
Reads are plain. A write to a document that was read carries that read's version as a precondition, so the commit
fails if the root has moved, and the decision is made again on fresh data.

The list of commits is also the memory that makes retries safe. A commit whose answer was lost finds its own id there,
and a repeated `requestId` finds the receipt that it left.
"""

import json
import random
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from stet.core.errors import StetError
from stet.core.ids import random_id
from stet.platform.context import Context
from stet.platform.database import SCHEMA_VERSION, Data, Stored
from stet.platform.failures import ConflictError, MissingError, OutageError, unavailable
from stet.platform.queues import contended, few_at_a_time, one_at_a_time
from stet.platform.wire import Write

REMEMBERED_COMMITS = 200
PATIENCE_SECONDS = 20
MAX_OUTAGES = 3

T = TypeVar("T")


class _InconsistentReadsError(Exception):
    """The decision may rest on documents from different moments, and no commit will check them."""


class Transaction:
    """One attempt: what it has read, and the writes that it will commit together. Write each document once."""

    def __init__(self, ctx: Context, root: str, read: Sequence[str], key: str | None, missing: set[str]) -> None:
        self.ctx = ctx
        self._read = {document.path: document for document in ctx.db.get(root, *read)}
        self.root = self._read[root]
        self.now = ctx.now()
        self.commit_id = key or random_id()
        self.receipt = self.find_commit(self.commit_id)
        """What `remember` was given, if this request has already been carried out. Otherwise None."""
        self._new_receipt: Data = {}
        self._writes: dict[str, Write] = {}
        self._missing = missing
        self._read_again = False
        self._begun: Callable[[], bytes] | None = None

    def begin(self) -> None:
        """Commit in a Firestore transaction, which checks the same as a batched write and takes a round trip more.

        That trip starts now, and passes while the decision is made. So call this once the request is accepted and its
        reads are done. Nothing is read in the transaction, so one that is never committed holds no lock.
        """
        self._begun = self.ctx.db.begin()

    def get(self, path: str) -> Stored:
        """A document, at no cost if it was named in `read`."""
        return self.get_all([path])[0]

    def get_all(self, paths: Sequence[str]) -> list[Stored]:
        if unread := [path for path in paths if path not in self._read]:
            self._read_again = True
            self._read |= {document.path: document for document in self.ctx.db.get(*unread)}
        return [self._read[path] for path in paths]

    def set(self, path: str, data: Data, *, schema_version: int = SCHEMA_VERSION) -> None:
        """Create or replace a document."""
        self._writes[path] = Write("set", path, {**data, "schemaVersion": schema_version})

    def update(self, path: str, fields: Data) -> None:
        """Replace these top-level fields and keep the others. An unread document is left alone if it is gone."""
        if path not in self._missing:
            earlier = self._writes.get(path) or Write("update", path)
            self._writes[path] = earlier._replace(data=earlier.data | fields)

    def require_unchanged(self, path: str, field: str) -> None:
        """Commit only if a document of another aggregate is still as it was read. Its `field` is written back."""
        self.update(path, {field: self.get(path).data[field]})

    def count(self, path: str, fields: Data, **amounts: int) -> None:
        """Add to counters, creating the document if need be. Never conflicts, even if the document was read."""
        self._writes[path] = Write("update", path, {**fields, "schemaVersion": SCHEMA_VERSION}, increments=amounts)

    def delete(self, path: str) -> None:
        self._writes[path] = Write("delete", path)

    def remember(self, **receipt: Any) -> None:
        """Leave a few small JSON values, such as ids, for a repeat of this request to answer with."""
        self._new_receipt |= receipt

    def acknowledge(self) -> None:
        """Leave a receipt although nothing changed, or a late repeat of this request could undo newer work."""
        if self.ctx.request_key:
            self.update(self.root.path, {})

    def find_commit(self, commit_id: str) -> Data | None:
        for line in self._commits() if commit_id in self.root.data.get("commits", "") else ():
            if line.startswith(commit_id):
                receipt: Data = json.loads(line.removeprefix(commit_id) or "{}")
                return receipt
        return None

    def _commits(self) -> list[str]:
        commits: str = self.root.data.get("commits", "")
        return commits.splitlines()

    def _decide(self, decide: Callable[["Transaction"], T]) -> T:
        """A commit checks its reads by itself. A refusal, or an answer that writes nothing, is checked here."""
        try:
            result = decide(self)
        except StetError:
            if self._reads_may_be_inconsistent():
                raise _InconsistentReadsError from None
            raise
        if not self._writes and self._reads_may_be_inconsistent():
            raise _InconsistentReadsError
        return result

    def _reads_may_be_inconsistent(self) -> bool:
        first_read = min(document.read_time for document in self._read.values())
        if any(document.update_time and document.update_time > first_read for document in self._read.values()):
            return True
        return self._read_again and self.ctx.db.get(self.root.path, fields=[])[0].update_time != self.root.update_time

    def _commit(self) -> None:
        if self._writes:
            line = self.commit_id + (json.dumps(self._new_receipt) if self._new_receipt else "")
            self.update(self.root.path, {"commits": "\n".join([*self._commits(), line][-REMEMBERED_COMMITS:])})
            self.ctx.db.commit([self._guarded(write) for write in self._writes.values()], self._begun)

    def _guarded(self, write: Write) -> Write:
        """A document that was read must still be as it was, and an update needs one to update."""
        seen = self._read.get(write.path)
        if write.increments:
            return write
        if seen and seen.exists:
            return write._replace(expects=seen.update_time)
        if write.kind == "update":
            return write._replace(expects=True)
        return write._replace(expects=False) if seen and write.kind == "set" else write

    def _missing_among_blind_updates(self) -> list[str]:
        updates = [write.path for write in self._writes.values() if write.kind == "update" and not write.increments]
        unread = [path for path in updates if path not in self._read]
        return [document.path for document in self.ctx.db.get(*unread, fields=[]) if not document.exists]


def is_repeat(ctx: Context, root: Stored) -> bool:
    """Whether one of the root's recent commits has remembered this request."""
    return ctx.request_key is not None and ctx.request_key in root.data.get("commits", "")


def transact(
    ctx: Context,
    root: str,
    decide: Callable[[Transaction], T],
    *,
    read: Sequence[str] = (),
    key: str | None = None,
) -> T:
    """Read `root` and `read` in one round trip, call `decide`, and commit its writes whole or not at all.

    `decide` may run several times, so it must change nothing except through its transaction. With a `key` (the
    context's `request_key`) it must first look at `receipt`, and answer without writing if there is one. The commit
    is a batched write, unless `decide` calls `begin`.
    """
    unanswered: dict[str, T] = {}
    missing: set[str] = set()
    outages: list[OutageError] = []
    with one_at_a_time(root, PATIENCE_SECONDS):
        for _ in _attempts(outages):
            with few_at_a_time():
                transaction = Transaction(ctx, root, read, key, missing)
                if landed := [commit for commit in unanswered if transaction.find_commit(commit) is not None]:
                    return unanswered[landed[0]]
                try:
                    result = transaction._decide(decide)
                    transaction._commit()
                    return result
                except MissingError:
                    missing.update(transaction._missing_among_blind_updates())
                except (_InconsistentReadsError, ConflictError):
                    pass
                except OutageError as outage:
                    outages.append(outage)
                    if key is None:  # With one, the next attempt finds its receipt.
                        unanswered[transaction.commit_id] = result
    raise unavailable(outages[-1]) if outages else contended()


def _attempts(outages: list[OutageError]) -> Iterator[None]:
    """Yields for each attempt, with longer and longer pauses between, until time is up or `outages` are too many."""
    deadline, longest_pause = time.monotonic() + PATIENCE_SECONDS, 0.02
    yield
    while len(outages) < MAX_OUTAGES and time.monotonic() < deadline:
        time.sleep(random.uniform(0, longest_pause))
        longest_pause = min(1, 2 * longest_pause)
        yield
