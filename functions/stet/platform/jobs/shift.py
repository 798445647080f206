"""One task's turn at a job: a few minutes of work, after which it queues the next.

A lease on the job's document keeps a second delivery from making the same calls. The shift renews it as it saves
results, about once a second, and learns from the same read that the job has been cancelled. If its instance is killed,
Cloud Tasks delivers the task again, and that one takes over when the lease has run out.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import timedelta
from typing import Generic, TypeVar

from stet.core.errors import StetError
from stet.core.ids import random_id
from stet.platform.context import Context
from stet.platform.jobs.meter import JobMeter, PausedError
from stet.platform.jobs.models import Job, StopReason
from stet.platform.jobs.progress import change_job, reserve
from stet.platform.jobs.tasks import queue_work
from stet.platform.settings import TASK_WORK_SECONDS
from stet.platform.transactions import Transaction

LEASE = timedelta(seconds=20)
MOST_FRUITLESS_ATTEMPTS = 5
SAVE_EVERY_SECONDS = 1
REFUSALS: dict[str | None, StopReason] = {"modelAuth": "modelAuth", "modelQuota": "modelQuota"}
"""Errors that would fail every other call alike."""
_ITEMS_IN_HAND = 64
_COMMIT_BYTES = 4_000_000

J = TypeVar("J", bound=Job)
Item = TypeVar("Item")
Result = TypeVar("Result")


def take_shift(ctx: Context, kind: type[J], path: str, work: Callable[["Shift[J]"], None]) -> None:
    """Raises `contended` while another task has the job, so that this one comes back in case that one dies."""
    worker_id = random_id()

    def claim(transaction: Transaction, job: J) -> J:
        if job.has_worker(transaction.now):
            raise StetError("contended", f"Another task is working on this {job.kind}.")
        if job.fruitless_attempts >= MOST_FRUITLESS_ATTEMPTS:
            job.stop(transaction, "stalled", "Its function failed again and again. The function's log says why.")
        if job.status == "running":
            job.worker_id, job.lease_until = worker_id, transaction.now + LEASE
            job.fruitless_attempts += 1
        return job

    job = change_job(ctx, kind, path, claim)
    if job.status == "running":
        shift, refusal = Shift(ctx, job), None
        try:
            work(shift)
        except StetError as error:
            if error.reason not in REFUSALS:
                raise
            refusal = error
        finally:
            job = shift.release(refusal)
        if job.status == "running" and job.worker_id is None and job.needs_tasks:
            queue_work(ctx, job)


class Shift(Generic[J]):
    def __init__(self, ctx: Context, job: J) -> None:
        self.ctx = ctx
        self.job = job
        """As it was last saved."""
        self.meter = JobMeter(ctx, job.reservation.calls)
        self._worker_id = job.worker_id
        self._deadline = ctx.now() + timedelta(seconds=TASK_WORK_SECONDS)

    @property
    def is_on(self) -> bool:
        """Whether the job is still running, is still this task's, and the task has time left."""
        return not self.meter.is_closed

    def run(
        self,
        items: Iterable[Item],
        do: Callable[[Item], Result | None],
        save: Callable[[Transaction, J, list[Result]], None],
        *,
        read: Callable[[Result], Sequence[str]] = lambda _: (),
        size: Callable[[Result], int] = lambda _: 0,
    ) -> None:
        """Calls `do` on several items at a time, and has `save` commit their results with the job as they come.

        It may return before every item is done, so call it again with what the job still lacks while `is_on`. An item
        is left for later if `do` returns None or lets `PausedError` through. `save` may be called again for the same
        results. `read` names the documents that it will get for a result, and `size` is the bytes that it will write.
        """

        def attempt(item: Item) -> Result | None:
            try:
                return do(item) if self.meter.is_open else None
            except PausedError:
                return None

        waiting = deque(items)
        in_hand: list[Future[Result | None]] = []
        failure: BaseException | None = None
        with ThreadPoolExecutor(self.ctx.settings.run_concurrency) as pool:
            try:
                while in_hand or (waiting and self.meter.is_open):
                    while waiting and len(in_hand) < _ITEMS_IN_HAND and self.meter.is_open:
                        in_hand.append(pool.submit(attempt, waiting.popleft()))
                    done, _ = wait(in_hand, timeout=SAVE_EVERY_SECONDS)
                    finished = [each for each in in_hand if each in done]
                    in_hand = [each for each in in_hand if each not in done]
                    failure = failure or next(filter(None, (each.exception() for each in finished)), None)
                    self.meter.is_closed |= failure is not None  # What the other items have paid for is still saved.
                    results = [each.result() for each in finished if not each.exception()]
                    for some in _in_commits([each for each in results if each is not None], size):
                        self._save(some, save, [path for each in some for path in read(each)])
            except BaseException:
                self.meter.is_closed = True
                raise
        if failure:
            raise failure
        if self.meter.ran_out and self.is_on:
            self._take(reserve(self.ctx, type(self.job), self.job.path, 1))
            self.meter.calls_left, self.meter.ran_out = self.job.reservation.calls, False

    def change(self, change: Callable[[Transaction, J], None], *, read: Sequence[str] = ()) -> None:
        """Saves a step that needed no model call."""
        self._save([None], lambda transaction, job, _: change(transaction, job), read)

    def release(self, refusal: StetError | None) -> J:
        cost = self.meter.take_cost()

        def change(transaction: Transaction, job: J) -> J:
            job.spend(cost)
            if refusal:
                job.stop(transaction, REFUSALS[refusal.reason], refusal.message)
            if job.worker_id == self._worker_id:
                job.worker_id, job.lease_until, job.queued_at = None, None, transaction.now
            return job

        return change_job(self.ctx, type(self.job), self.job.path, change)

    def _save(
        self, results: list[Result], save: Callable[[Transaction, J, list[Result]], None], read: Sequence[str]
    ) -> None:
        """With no results it only looks at the job, and writes just often enough to keep the lease."""
        needs_renewal = not self.job.has_worker(self.ctx.now() + LEASE * 3 / 4)
        cost = self.meter.take_cost() if results or needs_renewal else None

        def change(transaction: Transaction, job: J) -> J:
            if cost:
                job.spend(cost)
            if cost and job.worker_id == self._worker_id:
                job.lease_until = transaction.now + LEASE
                if results:
                    job.note_progress(transaction.now)
                    save(transaction, job, results)
            return job

        self._take(change_job(self.ctx, type(self.job), self.job.path, change, read=read))

    def _take(self, job: J) -> None:
        self.job = job
        if job.status != "running" or job.worker_id != self._worker_id or self.ctx.now() > self._deadline:
            self.meter.is_closed = True


def _in_commits(results: list[Result], size: Callable[[Result], int]) -> Iterator[list[Result]]:
    """At least one, which may be empty."""
    some: list[Result] = []
    total = 0
    for result in results:
        if total > _COMMIT_BYTES:
            yield some
            some, total = [], 0
        some.append(result)
        total += size(result)
    yield some
