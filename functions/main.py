"""The deployed functions and their options. Each imports its own work when it first runs, to keep cold starts short."""

# ruff: noqa: E402
import gc

gc.disable()  # Importing leaves almost no garbage, and looking for it is a tenth of a cold start.

import os
from pathlib import Path
from typing import Any

os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # Looking for them opens every installed package.

import firebase_admin
import flask
from firebase_functions import https_fn, options

from stet.entry import callables, rest
from stet.platform import connection  # noqa: F401  Every function needs it, and it loads faster now than later.
from stet.platform.context import Backend
from stet.platform.settings import TRIGGER_TIMEOUT_SECONDS, Settings

CONCURRENCY = 80
SERVED = os.environ.get("FUNCTION_TARGET")  # An instance serves one function.

if SERVED:
    settings = Settings()
else:  # The Firebase CLI is learning the region and the database, and has not yet put .env in the environment.
    from dotenv import dotenv_values

    settings = Settings(from_files=dotenv_values(Path(__file__).with_name(".env"), encoding="utf-8-sig"))
backend = Backend(settings)
firebase_admin.initialize_app(options={"projectId": settings.project_id} if settings.project_id else None)
os.environ.setdefault("THREADS", str(CONCURRENCY))  # Or gunicorn would serve only 4 requests at a time.

options.set_global_options(
    region=settings.region,
    memory=options.MemoryOption.MB_512,
    cpu=1,
    concurrency=CONCURRENCY,
    max_instances=settings.max_instances,
    timeout_sec=settings.function_timeout_seconds,
)
SECRETS = ["OPENAI_API_KEY"]  # Named on each function, since the global option garbles them.


@https_fn.on_request(secrets=SECRETS)
def stet_api(request: flask.Request) -> flask.Response:
    return rest.serve(backend, request)


@callables.screened(backend)
@https_fn.on_call(secrets=SECRETS, enforce_app_check=settings.enforce_app_check)
def stet_call(request: https_fn.CallableRequest[Any]) -> dict[str, Any]:
    return callables.call(backend, request)


@https_fn.on_request(secrets=SECRETS)
def stet_stream(request: flask.Request) -> flask.Response:
    return callables.serve_stream(backend, request)


if SERVED not in ("stet_api", "stet_call", "stet_stream"):  # Those are spared loading what these are declared with.
    from firebase_functions import firestore_fn, scheduler_fn, tasks_fn

    from stet.projects.store import MEMORY_REQUESTS, TRIAGE_REQUESTS

    @firestore_fn.on_document_written(
        document="documents/{documentId}",
        database=settings.database,
        secrets=SECRETS,
        timeout_sec=TRIGGER_TIMEOUT_SECONDS,
    )
    def stet_auto_analyze(event: firestore_fn.Event[Any]) -> None:
        from stet.entry import triggers

        after = event.data.after
        triggers.document_written(backend, event.params["documentId"], after.to_dict() if after else None)

    @firestore_fn.on_document_created(
        document=MEMORY_REQUESTS, database=settings.database, secrets=SECRETS, timeout_sec=TRIGGER_TIMEOUT_SECONDS
    )
    def stet_memory(event: firestore_fn.Event[Any]) -> None:
        from stet.entry import triggers

        triggers.memory_requested(backend, event.params["projectId"], event.params["sessionId"], event.params["turn"])

    @firestore_fn.on_document_created(
        document=TRIAGE_REQUESTS, database=settings.database, secrets=SECRETS, timeout_sec=TRIGGER_TIMEOUT_SECONDS
    )
    def stet_auto_triage(event: firestore_fn.Event[Any]) -> None:
        from stet.entry import triggers

        triggers.triage_requested(backend, event.params["projectId"], event.params["requestId"])

    @tasks_fn.on_task_dispatched(
        retry_config=options.RetryConfig(max_attempts=12, min_backoff_seconds=5, max_backoff_seconds=60),
        rate_limits=options.RateLimits(max_concurrent_dispatches=10),
        secrets=SECRETS,
        timeout_sec=settings.task_timeout_seconds,
    )
    def stetrun(request: https_fn.CallableRequest[Any]) -> None:
        """Its queue takes its name, and a queue's name cannot hold an underscore."""
        from stet.entry import tasks

        tasks.run_queued(backend, request.data)

    @scheduler_fn.on_schedule(schedule="17 3 * * *", timeout_sec=1800)
    def stet_cleanup(event: scheduler_fn.ScheduledEvent) -> None:
        from stet.entry import schedule

        schedule.daily_cleanup(backend)


gc.freeze()
gc.enable()
