"""Killing the deployed task function part of the way through a job."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import httpx
import pytest

from stet.platform.jobs.shift import LEASE
from tests.support.server import serve_function
from tests.support.waiting import eventually


def kill_and_deliver_again(app, model, tasks, replies, is_saved=lambda: True):
    """The model gives `replies`, one call at a time. The worker dies in the next call, once `is_saved`."""
    killed = threading.Event()
    model.script(*replies, lambda _: killed.wait(120))
    settings = {"OPENAI_BASE_URL": model.url, "STET_DATABASE": app.backend.settings.database, "STET_RUN_CONCURRENCY": 1}
    with serve_function("stetrun", **settings) as worker, ThreadPoolExecutor() as pool:
        delivery = pool.submit(worker.http.post, "/", json={"data": tasks.waiting[0]})
        eventually(lambda: len(model.requests) == len(replies) + 1 and is_saved())
        worker.kill()
        killed.set()
        with pytest.raises(httpx.TransportError):
            delivery.result()

    app.clock.time = datetime.now(UTC) + LEASE
    tasks.deliver(app.backend)
