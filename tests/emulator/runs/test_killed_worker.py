"""The deployed task function, in a process that is killed part of the way through."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import httpx
import pytest

from stet.platform.jobs.shift import LEASE
from tests.support.runs import agent_and_judge, calls_used, case, set_for
from tests.support.server import serve_function
from tests.support.waiting import eventually


def test_the_next_delivery_finishes_the_run_and_counts_each_case_once(app, shop, model, tasks):
    app.clock.time = datetime.now(UTC)
    shop = shop.using(
        runId=shop.startRun(setId=set_for(shop, *(case(shop, "Returns", "Returns") for _ in range(6))))["runId"]
    )
    killed = threading.Event()
    model.script(*[agent_and_judge] * 10, lambda _: killed.wait(120))
    settings = {"OPENAI_BASE_URL": model.url, "STET_DATABASE": app.backend.settings.database, "STET_RUN_CONCURRENCY": 1}
    with serve_function("stetrun", **settings) as worker, ThreadPoolExecutor() as pool:
        delivery = pool.submit(worker.http.post, "/", json={"data": tasks.waiting[0]})
        eventually(lambda: len(model.requests) == 11 and shop.getRun()["counts"]["stillPasses"] == 2)
        worker.kill()
        killed.set()
        with pytest.raises(httpx.TransportError):
            delivery.result()

    app.clock.time = datetime.now(UTC) + LEASE
    tasks.deliver(app.backend)

    run = shop.getRun()
    assert (run["status"], sum(run["counts"].values()), run["counts"]["stillPasses"]) == ("done", 6, 6)
    assert (len(model.requests), calls_used(shop)) == (24 + 3, shop.getRun()["cost"]["modelCalls"])
    assert 24 <= calls_used(shop) < 24 + 3  # The third case had to begin again.
