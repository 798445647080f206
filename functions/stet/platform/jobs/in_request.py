"""A piece of a job's work that a request does in place of a task, such as grading a reply from the user's own agent."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from stet.core.errors import StetError
from stet.platform.context import Context
from stet.platform.jobs.meter import JobMeter
from stet.platform.jobs.progress import J, change_job, reserve
from stet.platform.transactions import Transaction, is_repeat

T = TypeVar("T")


def work_in_request(
    ctx: Context,
    job: J,
    calls: int,
    work: Callable[[JobMeter], T],
    save: Callable[[Transaction, J, T], None],
    *,
    read: Sequence[str],
) -> J:
    """`work` may make up to `calls` model calls, and the job pays for those made. A repeated request is saved once."""
    job = reserve(ctx, type(job), job.path, calls, draw=True) if calls else job
    if job.status != "running":
        raise StetError("stopped", f"This {job.kind} has stopped. {job.stop_message or ''}", stopReason=job.stop_reason)
    meter = JobMeter(ctx, calls)
    result, cost = work(meter), meter.take_cost()

    def finish(transaction: Transaction, job: J) -> J:
        job.reservation.calls += calls  # What was drawn goes back, less what was spent.
        job.spend(cost)
        if not is_repeat(ctx, transaction.root):
            job.note_progress(transaction.now)
            save(transaction, job, result)
            transaction.remember(request=ctx.request_key)
        return job

    return change_job(ctx, type(job), job.path, finish, read=read)
