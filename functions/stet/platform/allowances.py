"""What one request spends: its model calls are reserved first, metered as they are made, and settled at its end."""

import threading
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from types import TracebackType
from typing import Self

from stet.core.errors import StetError
from stet.llm.meter import Tokens
from stet.platform.context import Context
from stet.platform.ledger import Kind, Ledger, calls_left
from stet.platform.queues import StillRunningError
from stet.platform.transactions import Transaction, transact


class Allowance:
    """One request's share of a user's allowance. It is the meter of every model call that the backend makes.

    Use it in a `with` block, whose end refunds what the provider never answered. `kind` is None for work that the
    user did not ask for. With a `key`, a repeat of the request cannot start while this one is running, so look for the
    request's stored result before reserving.
    """

    def __init__(self, ctx: Context, uid: str, kind: Kind | None, key: str | None = None) -> None:
        self.ctx = ctx
        self.settings = ctx.settings
        self.client = None
        self.quick = kind != "recommendations"
        self._ledger = Ledger.today(ctx, uid)
        self.path = self._ledger.path
        self.shard_path = self._ledger.shard_path
        self._kind = kind
        self._key = key
        self._runs_until: datetime | None = None
        self._reserved = 0
        self._begun = 0
        self._billed = 0
        self._answered = False
        self._recorded = False
        self._unrecorded = {"inputTokens": 0, "outputTokens": 0}
        self._lock = threading.Lock()

    def reserve(self, calls: int = 1) -> None:
        """Reserve all of this request's model calls, in a transaction of its own."""
        try:
            transact(self.ctx, self.path, lambda transaction: self.take(transaction, calls), read=[self.shard_path])
        except StetError as error:
            if error.reason == "databaseUnavailable" and self._runs_until:
                with suppress(StetError):
                    transact(self.ctx, self.path, lambda transaction: self._give_back(transaction, calls))
            raise
        self.confirm(calls)

    def reserve_up_to(self, calls: int) -> int:
        """Reserve as many as the day still allows, and at least one. Like a job, it leaves half of its shard."""

        def spare(transaction: Transaction) -> int:
            return min(calls_left(self.ctx, transaction.root), self._ledger.left_in_shard(transaction) // 2)

        if calls > 1:
            calls = max(1, min(calls, transact(self.ctx, self.path, spare, read=[self.shard_path])))
        self.reserve(calls)
        return calls

    def take(self, transaction: Transaction, calls: int) -> None:
        """Count the request and its calls in a transaction that reads `path`, and `shard_path` if there are calls."""
        counts = self._ledger.counts(transaction)
        if self._key:
            if self._key in counts.running:
                raise StillRunningError
            rounds = min(calls, 2)  # However many calls a request makes, at most two follow one another.
            each = self.settings.longest_call_seconds(quick=self.quick)
            if self._kind == "chatMessages":
                each = self.settings.model_timeout_seconds
            self._runs_until = counts.running[self._key] = transaction.now + timedelta(seconds=rounds * each + 5)
        self._ledger.charge(transaction, counts, self._kind, calls)

    def confirm(self, calls: int) -> None:
        """Note that a transaction which called `take` has committed."""
        self._reserved = calls

    def begin_call(self) -> None:
        """Claim a reserved call. A request that makes only one need not reserve it first."""
        with self._lock:
            if not self._reserved:
                self.reserve()
            if self._begun >= self._reserved:
                raise RuntimeError("More model calls were made than were reserved.")
            self._begun += 1

    def end_call(self, tokens: Tokens, *, answered: bool) -> None:
        """Note a call that the provider may bill. One that timed out unanswered still counts toward the day."""
        with self._lock:
            self._billed += 1
            self._answered |= answered
            self._unrecorded["inputTokens"] += tokens.input
            self._unrecorded["outputTokens"] += tokens.output
        self.ctx.cost.add_call(tokens)

    def record_tokens(self, transaction: Transaction) -> None:
        """Add the tokens to the day's usage in the commit that stores the result, which saves a round trip."""
        if any(self._unrecorded.values()):
            self._ledger.add_usage(transaction, **self._unrecorded)
        self._recorded = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if not self._reserved:
            return
        unsettled = self._billed < self._reserved or (any(self._unrecorded.values()) and not self._recorded)
        if error or unsettled:
            with suppress(StetError):  # The request's own outcome matters more, and an allowance renews by itself.
                settle = partial(self._settle, reserved=self._reserved, failed=error is not None)
                transact(self.ctx, self.path, settle)

    def _give_back(self, transaction: Transaction, calls: int) -> None:
        """A reservation whose answer was lost may have landed, and would hold up a repeat of the request."""
        if self._ledger.counts(transaction).running.get(self._key or "") == self._runs_until:
            self._settle(transaction, reserved=calls, failed=True)

    def _settle(self, transaction: Transaction, *, reserved: int, failed: bool) -> None:
        counts = self._ledger.counts(transaction)
        if failed and self._key:
            counts.running.pop(self._key, None)
        if self._kind and not self._answered:
            hour = counts.window(self._kind, transaction.now)
            hour.used = max(0, hour.used - 1)
        tokens = {} if self._recorded and not failed else self._unrecorded
        self._ledger.refund(transaction, counts, reserved - self._billed, tokens)
