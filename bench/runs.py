"""A run of many cases, from `startRun` to its end, and a second one on the same baseline."""

import time
from collections.abc import Iterator

import httpx

from bench.functions import STET, BenchError, serving
from bench.rig import Rig
from bench.rows import Row
from stet_cli.local.ports import HOST
from tests.support.edits import modify, propose
from tests.support.model_server import Scripted
from tests.support.runs import agent_and_judge, case, verbatim_project
from tests.support.task_inbox import task_inbox
from tests.support.users import User

CASES = 200
CONCURRENCY = 16
MODEL_SECONDS = 1
LEAST_SHARE = 0.8


def runs(rig: Rig) -> Iterator[Row]:
    """From `startRun` to the end of the run, once.

    Each task reaches the function at once, with none of Cloud Tasks' delay.
    """
    settings = {"STET_RUN_CONCURRENCY": str(CONCURRENCY), "STET_USER_CALLS_PER_DAY": str(20 * CASES)}
    rig.model.default = lambda request: Scripted(agent_and_judge(request), delay=MODEL_SECONDS)
    with (
        task_inbox() as inbox,
        serving(STET, "stet_api", **settings) as api,
        serving(STET, "stetrun", **settings) as worker,
        httpx.Client(base_url=f"http://{HOST}:{api.port}", timeout=600) as http,
    ):
        owner = verbatim_project(User(http))
        for number in range(CASES):
            case(owner, f"Returns {number}", "30 days", pinned=True)

        def run(wording: str) -> tuple[int, float]:
            set_id = propose(owner, modify("14 days", wording, "prompt"))["setId"]
            calls_before, started = len(rig.model.requests), time.perf_counter()
            run_id = owner.startRun(setId=set_id)["runId"]
            while inbox.waiting:
                http.post(f"http://{HOST}:{worker.port}", json={"data": inbox.waiting.popleft()})
            ended = owner.getRun(runId=run_id)
            if ended["status"] != "done" or ended["counts"]["error"]:
                raise BenchError(f"The run is {ended['status']}, with {ended['counts']['error']} errors.")
            return len(rig.model.requests) - calls_before, time.perf_counter() - started

        calls, seconds = run("30 days")
        rig.model.default = agent_and_judge  # The second run is only counted, so the model need not take its time.
        second_calls, _ = run("60 days")

    rate, ideal = calls / seconds, CONCURRENCY / MODEL_SECONDS
    yield Row(
        f"A run of {CASES} cases, {CONCURRENCY} calls at a time, with a model that takes {MODEL_SECONDS} s",
        f"{rate:.1f} calls/s",
        f"ideal {ideal:.0f}",
        f"{rate / ideal:.0%}",
        f"≥ {LEAST_SHARE:.0%}",
        rate >= LEAST_SHARE * ideal,
    )
    share = second_calls / calls
    yield Row(
        "Another set on that baseline",
        f"{second_calls} calls",
        f"first run {calls}",
        f"{share:.2f}×",
        "≤ 0.5×",
        share <= 0.5,
    )
