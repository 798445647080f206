"""Every change to a run that has started. Each is one transaction on its document, so a case is counted once."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TypeVar

from stet.core.errors import StetError
from stet.core.runs.models import CaseResult
from stet.core.schema import utf8_size
from stet.platform.context import Context
from stet.platform.database import Data
from stet.platform.ledger import Ledger
from stet.platform.transactions import Transaction, transact
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import comment_path, result_path
from stet.profiles.proof import run_path
from stet.runs import store
from stet.runs.models import Run, RunCost, StopReason
from stet.runs.reservation import reserve_up_to, settle
from stet.runs.tasks import queue_work

LONGEST_IDLE = timedelta(hours=1)
_LONGEST_UNATTENDED = timedelta(minutes=1)

T = TypeVar("T")


@dataclass
class CaseWork:
    """What came of working on one case. One that was cut short has replies to keep, and no result."""

    comment_id: str
    result: CaseResult | None = None
    recent_json: str | None = None
    cost: RunCost = field(default_factory=RunCost)

    @property
    def size(self) -> int:
        return utf8_size((self.result.model_dump_json() if self.result else "") + (self.recent_json or ""))


def change_run(
    ctx: Context, project_id: str, run_id: str, change: Callable[[Transaction, Run], T], *, read: Sequence[str] = ()
) -> T:
    """Saves what `change` does to the run. Once that has ended and no call is under way, the rest is refunded."""

    def decide(transaction: Transaction) -> T:
        run = Run.of(transaction.root)
        before = run.model_dump()
        result = change(transaction, run)
        if run.status != "running" and not run.has_worker(transaction.now):
            _settle(transaction, run)
        if changed := {name: value for name, value in run.model_dump().items() if value != before[name]}:
            transaction.update(transaction.root.path, changed)
        return result

    return transact(ctx, run_path(project_id, run_id), decide, read=read)


def stop(transaction: Transaction, run: Run, reason: StopReason | None, message: str | None = None) -> None:
    """With no reason, the run is done."""
    if run.status == "running":
        run.status, run.ended_at = "cancelled" if reason else "done", transaction.now
        run.stop_reason, run.stop_message = reason, message
        transaction.delete(store.prompts_path(run.project_id, run.run_id))


def record(transaction: Transaction, run: Run, finished: Sequence[CaseWork]) -> None:
    rows = {row.comment_id: row for row in run.results}
    paths = [comment_path(run.project_id, work.comment_id) for work in finished]
    for work, comment in zip(finished, transaction.get_all(paths), strict=True):
        _add_cost(run, work.cost)
        documents: dict[str, Data] = {}
        if work.recent_json:
            documents[store.recent_path(comment.path)] = {"json": work.recent_json}
        if work.result and rows[work.comment_id].verdict is None:
            rows[work.comment_id].verdict = work.result.verdict
            run.counts[work.result.verdict] += 1
            documents[result_path(comment.path, run.run_id)] = work.result.model_dump()
        if documents:
            run.progress_at, run.fruitless_attempts = transaction.now, 0
        if comment.exists and Comment.model_validate(comment.data).is_case:  # Or its words have just been deleted.
            for path, fields in documents.items():
                transaction.set(path, fields | {"ownerId": comment.data["ownerId"]})
    if not run.unfinished:
        stop(transaction, run, None)


def reserve(ctx: Context, project_id: str, run_id: str, calls: int, *, draw: bool = False) -> Run:
    """See that the run has this many calls reserved, or stop it. `draw` takes them out for the caller to spend."""

    def attempt(transaction: Transaction, run: Run) -> Run | None:
        if run.status == "running" and run.reservation.calls < calls:
            if not run.reservation.is_settled:  # The next one may be on another day, or another shard.
                _settle(transaction, run)
                return None
            wanted = max(calls, run.planned_calls - run.cost.model_calls)
            try:
                run.reservation = reserve_up_to(transaction, Ledger.today(ctx, run.created_by), wanted, calls, None)
            except StetError as error:
                if error.reason != "dailyCap":
                    raise
                stop(transaction, run, "dailyCap", error.message.replace("this request", "the other cases"))
        if run.status == "running" and draw:
            run.reservation.calls -= calls
        return run

    while (run := change_run(ctx, project_id, run_id, attempt)) is None:
        pass
    return run


def catch_up(ctx: Context, run: Run) -> Run:
    """A task can be lost, as when the local stack restarts. So whoever looks at a run queues it again, or ends it."""

    def is_idle(run: Run) -> bool:
        return run.status == "running" and ctx.now() > run.progress_at + LONGEST_IDLE

    def is_unattended(run: Run) -> bool:
        last_sign = max(run.queued_at, run.lease_until or run.queued_at)
        return run.status == "running" and run.runner == "stet" and ctx.now() > last_sign + _LONGEST_UNATTENDED

    def revive(transaction: Transaction, run: Run) -> tuple[Run, bool]:
        if is_idle(run):
            stop(transaction, run, "stalled", "No case was answered for an hour.")
        if needs_task := is_unattended(run):
            run.queued_at = transaction.now
        return run, needs_task

    if is_idle(run) or is_unattended(run):
        run, needs_task = change_run(ctx, run.project_id, run.run_id, revive)
        if needs_task:
            with suppress(StetError):  # It has been logged, and the next look tries again.
                queue_work(ctx, run.project_id, run.run_id)
    return run


def catch_up_all(ctx: Context) -> int:
    found = ctx.db.query(store.STILL_RUNNING)
    for each in found:
        with suppress(StetError):
            catch_up(ctx, Run.of(*ctx.db.get(each.path)))
    return len(found)


def _add_cost(run: Run, cost: RunCost) -> None:
    run.cost = RunCost(**{name: amount + getattr(cost, name) for name, amount in run.cost})
    run.reservation.calls -= cost.model_calls
    run.reservation.input_tokens += cost.input_tokens
    run.reservation.output_tokens += cost.output_tokens


def _settle(transaction: Transaction, run: Run) -> None:
    if not run.reservation.is_settled:
        run.reservation = settle(transaction, run.created_by, run.reservation)
