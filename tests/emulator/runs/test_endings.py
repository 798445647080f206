"""However its tasks fare, a run counts each case once, ends, and gives back what it did not spend."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from firebase_functions.https_fn import HttpsError

from stet.entry import schedule
from stet.entry.tasks import run_queued
from stet.platform.jobs.shift import Shift
from stet.platform.settings import TASK_WORK_SECONDS
from tests.support.model_server import Scripted
from tests.support.runs import agent_and_judge, calls_used, case, set_for


@pytest.fixture
def set_id(app, shop):
    """Six cases, which take four calls each, one at a time."""
    app.configure(run_concurrency=1)
    return set_for(shop, *(case(shop, "Returns", "Returns") for _ in range(6)))


@pytest.fixture
def noticed(monkeypatch):
    """Set once the task has seen that it may start no more calls."""
    event, take = threading.Event(), Shift._take

    def take_and_tell(shift, job):
        take(shift, job)
        if not shift.is_on:
            event.set()

    monkeypatch.setattr(Shift, "_take", take_and_tell)
    return event


def after(calls, action):
    """Replies to script, of which the last does something first."""

    def act(request):
        action()
        return agent_and_judge(request)

    return [*[agent_and_judge] * calls, act]


def test_a_dry_run_counts_and_a_run_reserves_before_it_works(app, shop, model, tasks, set_id):
    before = app.everything()
    plan = shop.startRun(setId=set_id, dryRun=True)
    assert (plan["runId"], plan["total"], plan["plannedCalls"], plan["callsLeft"]) == (None, 6, 24, 6000)
    assert app.everything() == before
    shop.startRun(setId=set_id)
    assert (calls_used(shop), model.requests, len(tasks.waiting)) == (24, [], 1)


def test_a_task_that_comes_twice_at_once_and_again_later_makes_no_call_twice(app, shop, model, tasks, set_id):
    run_id = shop.startRun(setId=set_id)["runId"]
    task, begun, go_on = tasks.waiting.pop(), threading.Event(), threading.Event()
    model.script(*after(0, lambda: (begun.set(), go_on.wait(30))))
    with ThreadPoolExecutor() as pool:
        first = pool.submit(run_queued, app.backend, task)
        assert begun.wait(30)
        with pytest.raises(HttpsError):
            run_queued(app.backend, task)
        go_on.set()
        first.result()
    run_queued(app.backend, task)
    run = shop.getRun(runId=run_id)
    assert (run["status"], run["counts"]["stillPasses"], len(model.requests), calls_used(shop)) == ("done", 6, 24, 24)


def test_a_task_whose_time_is_up_hands_over_in_the_middle_of_a_case(app, shop, model, tasks, set_id, noticed):
    run_id = shop.startRun(setId=set_id)["runId"]
    model.script(*after(5, lambda: (app.clock.advance(seconds=TASK_WORK_SECONDS + 1), noticed.wait(60))))
    run_queued(app.backend, tasks.waiting.pop())
    assert (shop.getRun(runId=run_id)["status"], len(tasks.waiting)) == ("running", 1)
    tasks.deliver(app.backend)
    assert (shop.getRun(runId=run_id)["counts"]["stillPasses"], len(model.requests), calls_used(shop)) == (6, 24, 24)


def test_a_cancelled_run_keeps_what_it_has(app, shop, model, tasks, set_id, noticed):
    run_id = shop.startRun(setId=set_id)["runId"]
    model.script(*after(8, lambda: (shop.cancelRun(runId=run_id), noticed.wait(60))))
    tasks.deliver(app.backend)
    run = shop.getRun(runId=run_id)
    assert (run["status"], run["stopReason"], run["counts"]["stillPasses"]) == ("cancelled", "cancelled", 2)
    assert calls_used(shop) == run["cost"]["modelCalls"] == len(model.requests) < 24


def test_a_run_that_reaches_the_cap_keeps_what_it_has_and_the_next_goes_on_from_there(app, shop, finished, set_id):
    app.configure(user_calls_per_day=14)
    run = finished(shop, setId=set_id)
    assert (run["status"], run["stopReason"], run["counts"]["stillPasses"]) == ("cancelled", "dailyCap", 3)
    assert ("14 model calls" in run["stopMessage"], calls_used(shop)) == (True, 14)
    assert shop.refused("startRun", setId=set_id).reason == "dailyCap"
    app.clock.advance(days=1)
    run = finished(shop, setId=set_id)
    assert (run["status"], run["counts"]["stillPasses"], run["cost"]["modelCalls"]) == ("done", 6, 10)


def test_a_refused_key_stops_the_run_and_costs_nothing(shop, model, finished, set_id):
    model.default = Scripted(status=401)
    run = finished(shop, setId=set_id)
    assert (run["counts"]["error"], calls_used(shop)) == (6, 0)


def test_a_queue_that_refuses_ends_the_run_at_once(shop, tasks, set_id):
    tasks.status = 403
    refused = shop.refused("startRun", setId=set_id)
    assert (refused.reason, "Cloud Tasks Enqueuer" in refused.message) == ("queueUnavailable", True)
    assert ([run["stopReason"] for run in shop.listRuns()["runs"]], calls_used(shop)) == (["queueUnavailable"], 0)


def test_a_lost_task_is_queued_again_by_whoever_looks(app, shop, tasks, set_id):
    run_id = shop.startRun(setId=set_id)["runId"]
    tasks.waiting.clear()
    app.clock.advance(minutes=2)
    shop.getRun(runId=run_id)
    shop.listRuns()
    assert len(tasks.waiting) == 1
    tasks.deliver(app.backend)
    assert shop.getRun(runId=run_id)["status"] == "done"


@pytest.mark.parametrize("runner", ["stet", "external"])
def test_the_cleanup_ends_a_run_that_nobody_looks_at(app, shop, tasks, set_id, runner):
    run_id = shop.startRun(setId=set_id, runner=runner)["runId"]
    app.clock.advance(hours=2)
    schedule.daily_cleanup(app.backend)
    stored = app.read(f"profiles/{shop.bound['projectId']}/runs/{run_id}")
    assert (stored["stopReason"], calls_used(shop)) == ("stalled", 0)


def test_deleting_a_project_gives_back_the_calls_of_its_run(app, shop, model, tasks, set_id):
    shop.startRun(setId=set_id)
    shop.deleteProject()
    tasks.deliver(app.backend)
    assert (calls_used(shop), model.requests) == (0, [])


def test_a_change_to_the_project_does_not_reach_a_run_under_way(app, shop, tasks, set_id):
    run_id = shop.startRun(setId=set_id)["runId"]
    shop.applyAll(setId=set_id)
    shop.deleteComment(commentId=shop.listComments()["comments"][0]["commentId"])
    tasks.deliver(app.backend)
    counts = shop.getRun(runId=run_id)["counts"]
    assert (counts["stillPasses"], counts["error"], calls_used(shop)) == (5, 1, 20)
