"""Every change to a job that has started. Each is one transaction on its document, so work is counted once."""

import pkgutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from stet.core.errors import StetError
from stet.platform.context import Context
from stet.platform.database import Query
from stet.platform.jobs.models import Job
from stet.platform.jobs.reservation import reserve_up_to, settle
from stet.platform.jobs.tasks import queue_work
from stet.platform.ledger import Ledger
from stet.platform.transactions import Transaction, transact

LONGEST_IDLE = timedelta(hours=1)
_LONGEST_UNATTENDED = timedelta(minutes=1)
_LEAST_TOP_UP = 100  # For a job that has outgrown its plan.
_SHARDS_TRIED = 5

J = TypeVar("J", bound=Job)
T = TypeVar("T")


def change_job(
    ctx: Context, kind: type[J], path: str, change: Callable[[Transaction, J], T], *, read: Sequence[str] = ()
) -> T:
    """Saves what `change` does to the job. Once that has ended and no call is under way, the rest is refunded."""

    return transact(ctx, path, lambda transaction: change_job_in(transaction, kind, path, change), read=read)


def change_job_in(transaction: Transaction, kind: type[J], path: str, change: Callable[[Transaction, J], T]) -> T:
    """The same, as a part of any transaction."""
    job = kind.of(transaction.get(path))
    before = job.model_dump()
    result = change(transaction, job)
    if job.status != "running" and not job.has_worker(transaction.now):
        _settle(transaction, job)
    if changed := {name: value for name, value in job.model_dump().items() if value != before[name]}:
        transaction.update(path, changed)
    return result


def queue_or_stop(ctx: Context, job: Job) -> None:
    """Queues a new job's first task. If Cloud Tasks refuses that, the job ends and the refusal is raised."""
    try:
        queue_work(ctx, job)
    except StetError as error:
        message = error.message
        change_job(
            ctx, type(job), job.path, lambda transaction, now: now.stop(transaction, "queueUnavailable", message)
        )
        raise


def cancel(ctx: Context, kind: type[J], path: str) -> J:
    def change(transaction: Transaction, job: J) -> J:
        job.stop(transaction, "cancelled", "An editor cancelled it.")
        return job

    return change_job(ctx, kind, path, change)


def reserve(ctx: Context, kind: type[J], path: str, calls: int, *, draw: bool = False) -> J:
    """See that the job has this many calls reserved, or stop it. `draw` takes them out for the caller to spend."""

    def attempt(transaction: Transaction, job: J) -> J | None:
        if job.status == "running" and job.reservation.calls < calls:
            if not job.reservation.is_settled:  # The next one may be on another day, or another shard.
                _settle(transaction, job)
                return None
            spent = job.cost.model_calls
            wanted = max(calls, job.planned_calls - spent, spent, _LEAST_TOP_UP)
            ledgers = [Ledger.today(ctx, job.created_by) for _ in range(_SHARDS_TRIED)]
            ledger = next((each for each in ledgers if each.left_in_shard(transaction) >= calls), ledgers[0])
            try:
                job.reservation = reserve_up_to(transaction, ledger, wanted, calls, None)
            except StetError as error:
                if error.reason != "dailyCap":
                    raise
                job.stop(transaction, "dailyCap", error.message.replace("this request", "the rest"))
        if job.status == "running" and draw:
            job.reservation.calls -= calls
        return job

    while (job := change_job(ctx, kind, path, attempt)) is None:
        pass
    return job


def catch_up(ctx: Context, job: J) -> J:
    """A task can be lost, as when the local stack restarts. So whoever looks at a job queues it again, or ends it."""

    def is_idle(job: J) -> bool:
        return job.status == "running" and not job.waits_for_another_job and ctx.now() > job.progress_at + LONGEST_IDLE

    def is_unattended(job: J) -> bool:
        last_sign = max(job.queued_at, job.lease_until or job.queued_at)
        return job.status == "running" and job.needs_tasks and ctx.now() > last_sign + _LONGEST_UNATTENDED

    def revive(transaction: Transaction, job: J) -> tuple[J, bool]:
        if is_idle(job):
            job.stop(transaction, "stalled", "It made no progress for an hour.")
        if needs_task := is_unattended(job):
            job.queued_at = transaction.now
        return job, needs_task

    if is_idle(job) or is_unattended(job):
        job, needs_task = change_job(ctx, type(job), job.path, revive)
        if needs_task:
            with suppress(StetError):  # It has been logged, and the next look tries again.
                queue_work(ctx, job)
    return job


def catch_up_all(ctx: Context, kind: str, collection_id: str) -> int:
    """In every project. The query needs a collection-group index on `status`.

    `kind` names the job's class as `module:Class`. It is imported only if one is running, which on most days none is.
    """
    found = ctx.db.query(Query(collection_id, [("status", "==", "running")], scope="group", fields=[]))
    for each in found:
        with suppress(StetError):
            catch_up(ctx, pkgutil.resolve_name(kind).of(*ctx.db.get(each.path)))
    return len(found)


def abandon_all(ctx: Context, collection: str) -> None:
    """Ends the jobs that are about to be deleted, and gives back their calls without waiting for their workers."""

    def abandon(transaction: Transaction, job: Job) -> None:
        job.stop(transaction, "cancelled", "Its project was deleted.")
        job.worker_id, job.lease_until = None, None

    for each in ctx.db.query(Query(collection, [("status", "==", "running")], fields=[])):
        with suppress(StetError):  # The deletion matters more, and an allowance renews by itself.
            change_job(ctx, Job, each.path, abandon)


def _settle(transaction: Transaction, job: Job) -> None:
    if not job.reservation.is_settled:
        job.reservation = settle(transaction, job.created_by, job.reservation)
