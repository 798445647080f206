"""One task: a few minutes of work on a run, after which it queues the next.

A lease on the run's document keeps a second delivery from making the same calls. The worker renews it as it records
results, about once a second, and learns from the same read that the run has been cancelled. If the worker is killed,
Cloud Tasks delivers the task again, and that one takes over when the lease has run out.
"""

import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import timedelta

from stet.core.errors import StetError
from stet.core.ids import random_id
from stet.core.runs.comparing import most_calls
from stet.core.runs.models import CaseResult
from stet.platform.context import Context
from stet.platform.settings import TASK_WORK_SECONDS
from stet.platform.transactions import Transaction
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import comment_path, conversation_in, conversation_path
from stet.runs import store
from stet.runs.answering import CaseInRun, CaseMeter
from stet.runs.models import Run, StopReason
from stet.runs.progress import CaseWork, change_run, record, reserve, stop
from stet.runs.prompts import Prompts
from stet.runs.tasks import queue_work

LEASE = timedelta(seconds=20)
MOST_FRUITLESS_ATTEMPTS = 5
MOST_REFUSALS_IN_A_ROW = 5
RECORD_EVERY_SECONDS = 1
_CASES_IN_HAND = 64
_COMMIT_BYTES = 4_000_000
_REFUSALS: dict[str | None, StopReason] = {"modelAuth": "modelAuth", "modelQuota": "modelQuota"}


def work_on(ctx: Context, project_id: str, run_id: str) -> None:
    """Raises `contended` while another task has the run, so that this one comes back in case that one dies."""
    worker_id, prompts_path = random_id(), store.prompts_path(project_id, run_id)

    def claim(transaction: Transaction, run: Run) -> "_Worker | None":
        if run.has_worker(transaction.now):
            raise StetError("contended", "Another task is working on this run.")
        if run.fruitless_attempts >= MOST_FRUITLESS_ATTEMPTS:
            stop(transaction, run, "stalled", "Its function failed again and again. The function's log says why.")
        if run.status != "running":
            return None
        run.worker_id, run.lease_until = worker_id, transaction.now + LEASE
        run.fruitless_attempts += 1
        return _Worker(ctx, run, Prompts.model_validate(transaction.get(prompts_path).data))

    def release(transaction: Transaction, run: Run) -> bool:
        if run.worker_id != worker_id:
            return False
        run.worker_id, run.lease_until, run.queued_at = None, None, transaction.now
        return run.status == "running"

    if worker := change_run(ctx, project_id, run_id, claim, read=[prompts_path]):
        try:
            worker.work()
        finally:
            is_unfinished = change_run(ctx, project_id, run_id, release)
        if is_unfinished and reserve(ctx, project_id, run_id, worker.calls_lacked).status == "running":
            queue_work(ctx, project_id, run_id)


class _Worker:
    def __init__(self, ctx: Context, run: Run, prompts: Prompts) -> None:
        self.calls_lacked = 0
        """The cost of the first case that the reservation did not cover."""
        self._ctx, self._run = ctx, run
        baseline, candidate = prompts.agents(ctx.settings)
        self._keys = baseline.key, candidate.key
        self._agents = dict(zip(self._keys, (baseline, candidate), strict=True))
        self._interrupted = threading.Event()
        self._calls_left = run.reservation.calls
        self._lock = threading.Lock()
        self._refusals: list[CaseResult] = []

    def work(self) -> None:
        deadline = self._ctx.now() + timedelta(seconds=TASK_WORK_SECONDS)
        waiting = deque(self._run.unfinished)
        in_hand: list[Future[CaseWork | None]] = []
        with ThreadPoolExecutor(self._ctx.settings.run_concurrency) as pool:
            try:
                while in_hand or (waiting and self._may_start()):
                    while waiting and len(in_hand) < _CASES_IN_HAND and self._may_start():
                        in_hand.append(pool.submit(self._work_on_case, waiting.popleft()))
                    done, _ = wait(in_hand, timeout=RECORD_EVERY_SECONDS)
                    finished = [work for each in in_hand if each in done and (work := each.result())]
                    in_hand = [each for each in in_hand if each not in done]
                    for some in _in_commits(finished):
                        self._record(some)
                    if self._ctx.now() > deadline:
                        self._interrupted.set()
            finally:
                self._interrupted.set()

    def _may_start(self) -> bool:
        return not (self._interrupted.is_set() or self.calls_lacked)

    def _work_on_case(self, comment_id: str) -> CaseWork | None:
        if not self._may_start():
            return None
        path, meter = comment_path(self._run.project_id, comment_id), CaseMeter(self._ctx, self._interrupted)
        in_run = CaseInRun(meter, self._run, comment_id)
        try:
            stored, logged, kept = self._ctx.db.get(path, conversation_path(path), store.recent_path(path))
        except StetError:  # No fault of the case, which waits for the next task.
            self._interrupted.set()
            return None
        comment = Comment.model_validate(stored.data) if stored.exists else None
        if not comment or not (case := store.as_case(comment, conversation_in(logged))):
            return CaseWork(comment_id, in_run.deleted())

        recent = store.read_recent(kept, comment, self._ctx.settings)
        calls = most_calls(recent, set(self._keys), self._run.samples, judged=not case.expect)
        if not self._set_aside(calls):
            return None
        result = in_run.compare(case, recent, self._keys, lambda key: self._agents[key].reply(meter, case))
        self._set_aside(meter.cost.model_calls - calls)
        recent.trim(self._keys)
        return CaseWork(comment_id, result, recent.model_dump_json() if meter.cost.model_calls else None, meter.cost)

    def _set_aside(self, calls: int) -> bool:
        """A case starts only if it can finish. A negative number gives calls back."""
        with self._lock:
            if calls > max(0, self._calls_left):
                self.calls_lacked = self.calls_lacked or calls
                return False
            self._calls_left -= calls
            return True

    def _record(self, finished: list[CaseWork]) -> None:
        for result in filter(None, (work.result for work in finished)):
            self._refusals = [*self._refusals, result] if result.error in _REFUSALS else []

        def change(transaction: Transaction, run: Run) -> bool:
            record(transaction, run, finished)
            if len(self._refusals) >= MOST_REFUSALS_IN_A_ROW:  # A bad key or an empty account fails every case alike.
                stop(transaction, run, _REFUSALS[self._refusals[-1].error], self._refusals[-1].why)
            is_mine = run.worker_id == self._run.worker_id
            if is_mine and (finished or not run.has_worker(transaction.now + LEASE * 3 / 4)):
                run.lease_until = transaction.now + LEASE
            return is_mine and run.status == "running"

        comments = [comment_path(self._run.project_id, work.comment_id) for work in finished]
        if not change_run(self._ctx, self._run.project_id, self._run.run_id, change, read=comments):
            self._interrupted.set()


def _in_commits(finished: list[CaseWork]) -> Iterator[list[CaseWork]]:
    """At least one, which may be empty."""
    some: list[CaseWork] = []
    size = 0
    for work in finished:
        if size > _COMMIT_BYTES:
            yield some
            some, size = [], 0
        some.append(work)
        size += work.size
    yield some
