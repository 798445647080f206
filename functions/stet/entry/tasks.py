"""What Cloud Tasks delivers. It delivers a task again after any failure, and sometimes after a success."""

from collections.abc import Callable
from typing import Any

from firebase_functions.https_fn import FunctionsErrorCode, HttpsError

from stet.core.errors import StetError, invalid
from stet.core.schema import validated
from stet.entry.dispatch import logged
from stet.platform.context import Backend
from stet.platform.jobs.models import Job
from stet.platform.jobs.shift import Shift, take_shift
from stet.platform.jobs.tasks import Task
from stet.profiles.problems.models import Triage
from stet.profiles.problems.work import work_on_triage
from stet.runs.improving.models import Improvement
from stet.runs.improving.work import work_on_improvement
from stet.runs.models import Run
from stet.runs.work import work_on_run

_WORK: dict[type[Job], Callable[[Shift[Any]], None]] = {
    Run: work_on_run,
    Triage: work_on_triage,
    Improvement: work_on_improvement,
}


def run_queued(backend: Backend, data: dict[str, Any]) -> None:
    try:
        with logged(backend, "workOnJob") as ctx:
            task = validated(Task, data, by_name=False)
            kind = next((each for each in _WORK if each.kind == task.kind), None)
            if kind is None:
                raise invalid("kind", "is no kind of job")
            ctx.notes["job"] = task.path
            take_shift(ctx, kind, task.path, _WORK[kind])
    except StetError as error:
        if error.reason not in ("notFound", "invalidInput"):  # Another delivery would do no better with these.
            raise HttpsError(FunctionsErrorCode[error.status], error.message) from None
