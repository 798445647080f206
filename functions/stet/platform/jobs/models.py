"""What every job stores, and what it shows of that."""

from datetime import datetime
from typing import TYPE_CHECKING, ClassVar, Literal, Self

from pydantic import Field

from stet.core.errors import not_found
from stet.core.schema import ApiModel
from stet.llm.usage import Usage

if TYPE_CHECKING:
    from stet.platform.database import Stored
    from stet.platform.transactions import Transaction

JobStatus = Literal["running", "done", "cancelled"]
StopReason = Literal["cancelled", "dailyCap", "stalled", "queueUnavailable", "modelAuth", "modelQuota", "modelFailed"]


class JobCost(Usage):
    model_calls: int = 0


class Reservation(ApiModel):
    calls: int = 0
    """Those that are still unspent."""
    input_tokens: int = 0
    output_tokens: int = 0
    shard_path: str
    taken_at: datetime

    @property
    def is_settled(self) -> bool:
        return not (self.calls or self.input_tokens or self.output_tokens)


class JobView(ApiModel):
    status: JobStatus = "running"
    stop_reason: StopReason | None = Field(None, description="Why it was `cancelled` before it finished.")
    stop_message: str | None = None
    planned_calls: int = Field(description="The model calls that it expects to make.")
    cost: JobCost = Field(default_factory=JobCost)
    created_by: str
    created_at: datetime
    ended_at: datetime | None = None


class Job(JobView):
    kind: ClassVar[str] = "job"
    """Its name in tasks and in errors."""

    path: str = Field(exclude=True)
    reservation: Reservation
    progress_at: datetime
    queued_at: datetime
    worker_id: str | None = None
    lease_until: datetime | None = None
    fruitless_attempts: int = 0

    @classmethod
    def of(cls, stored: "Stored") -> Self:
        if not stored.exists:
            raise not_found(cls.kind)
        return cls.model_validate(stored.data | {"path": stored.path})

    @property
    def needs_tasks(self) -> bool:
        """False for a job that its caller's own requests carry forward."""
        return True

    @property
    def waits_for_another_job(self) -> bool:
        """Then it makes no progress of its own, and it is the other that can stall."""
        return False

    def has_worker(self, now: datetime) -> bool:
        return self.lease_until is not None and now < self.lease_until

    def stop(self, transaction: "Transaction", reason: StopReason | None = None, message: str | None = None) -> None:
        """With no reason, the job is done. One that has ended stays as it is."""
        if self.status == "running":
            self.status, self.ended_at = "cancelled" if reason else "done", transaction.now
            self.stop_reason, self.stop_message = reason, message
            self.on_stop(transaction)

    def on_stop(self, transaction: "Transaction") -> None:
        """What else this kind of job does in the commit that ends it."""

    def note_progress(self, now: datetime) -> None:
        self.progress_at, self.fruitless_attempts = now, 0

    def spend(self, cost: JobCost) -> None:
        self.cost = JobCost(**{name: amount + getattr(cost, name) for name, amount in self.cost})
        self.reservation.calls -= cost.model_calls
        self.reservation.input_tokens += cost.input_tokens
        self.reservation.output_tokens += cost.output_tokens
