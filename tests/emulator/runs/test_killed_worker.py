"""The deployed task function, in a process that is killed part of the way through."""

from datetime import UTC, datetime

from tests.support.killing import kill_and_deliver_again
from tests.support.runs import agent_and_judge, calls_used, case, set_for


def test_the_next_delivery_finishes_the_run_and_counts_each_case_once(app, shop, model, tasks):
    app.clock.time = datetime.now(UTC)
    shop = shop.using(
        runId=shop.startRun(setId=set_for(shop, *(case(shop, "Returns", "Returns") for _ in range(6))))["runId"]
    )
    kill_and_deliver_again(
        app, model, tasks, [agent_and_judge] * 10, lambda: shop.getRun()["counts"]["stillPasses"] == 2
    )

    run = shop.getRun()
    assert (run["status"], sum(run["counts"].values()), run["counts"]["stillPasses"]) == ("done", 6, 6)
    assert (len(model.requests), calls_used(shop)) == (24 + 3, shop.getRun()["cost"]["modelCalls"])
    assert 24 <= calls_used(shop) < 24 + 3  # The third case had to begin again.
