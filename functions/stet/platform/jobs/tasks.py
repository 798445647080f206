"""Handing a job to Cloud Tasks, which delivers it to the `stetrun` function until that succeeds."""

from pydantic import Field

from stet.core.errors import StetError
from stet.core.schema import Input
from stet.platform.context import Context
from stet.platform.jobs.models import Job
from stet.platform.logs import describe, log

FUNCTION = "stetrun"  # The queue takes this name, and may not hold an underscore.


class Task(Input):
    kind: str
    path: str = Field(pattern=r"^[\w-]+/[\w-]+(/[\w-]+/[\w-]+)*$", max_length=1_000)


def queue_work(ctx: Context, job: Job) -> None:
    from firebase_admin import exceptions, functions
    from google.auth.exceptions import GoogleAuthError

    options = functions.TaskOptions(dispatch_deadline_seconds=ctx.settings.task_timeout_seconds)
    try:
        queue = functions.task_queue(f"locations/{ctx.settings.region}/functions/{FUNCTION}")
        queue.enqueue({"data": Task(kind=job.kind, path=job.path).model_dump()}, options)
    except (exceptions.FirebaseError, GoogleAuthError, ValueError) as error:
        log("Cloud Tasks refused a task", "ERROR", **describe(error))
        raise StetError(
            "queueUnavailable",
            f"Cloud Tasks did not take the {job.kind} ({type(error).__name__}). Check that the {FUNCTION} function is "
            "deployed, and that the functions' service account has the roles Cloud Tasks Enqueuer and Service "
            "Account User.",
        ) from error
