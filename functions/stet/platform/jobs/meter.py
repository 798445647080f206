"""Counting a job's model calls against those that it has reserved."""

import threading

from stet.llm.meter import Tokens
from stet.platform.context import Context
from stet.platform.jobs.models import JobCost


class PausedError(Exception):
    """No more calls may start for now: the job has been cancelled, or this task's time or calls are used up."""


class JobMeter:
    """Any number of threads may share it."""

    client = None
    quick = False

    def __init__(self, ctx: Context, calls: int) -> None:
        self.ctx, self.settings = ctx, ctx.settings
        self.calls_left = calls
        self.ran_out = False
        self.is_closed = False
        self._unsaved = JobCost()
        self._lock = threading.Lock()

    @property
    def is_open(self) -> bool:
        return not (self.is_closed or self.ran_out)

    def begin_call(self) -> None:
        with self._lock:
            self.ran_out |= self.calls_left <= 0
            if not self.is_open:
                raise PausedError
            self.calls_left -= 1

    def end_call(self, tokens: Tokens, *, answered: bool) -> None:
        self.ctx.cost.add_call(tokens)
        with self._lock:
            self._unsaved.model_calls += 1
            self._unsaved.input_tokens += tokens.input
            self._unsaved.output_tokens += tokens.output
            self._unsaved.total_tokens += tokens.input + tokens.output

    def take_cost(self) -> JobCost:
        """What has been spent since this was last called."""
        with self._lock:
            cost, self._unsaved = self._unsaved, JobCost()
            return cost
