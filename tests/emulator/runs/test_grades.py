"""A person overrules the judge."""

import json

from tests.support.model_server import shape_of
from tests.support.runs import case, set_for, verdicts


def test_a_correction_holds_for_that_reply_in_every_run_and_the_judge_sees_it(shop, model, finished):
    comment_id = case(shop, "Delivery", "a week")
    set_id = set_for(shop, comment_id)
    earlier, run = finished(shop, setId=set_id), finished(shop, setId=set_id)
    assert run["blocked"]
    shop = shop.using(commentId=comment_id)

    (shown,) = shop.correctGrade(runId=run["runId"], side="candidate", grade="pass", note="A month is right.")["cases"]

    assert (shown["verdict"], {each["byPerson"] for each in shown["candidate"]["samples"]}) == ("stillPasses", {True})
    assert not any(shop.getRun(runId=each["runId"])["blocked"] for each in (earlier, run))
    assert [each["verdict"] for each in shop.listCaseResults()["results"]] == ["stillPasses"] * 2
    assert verdicts(finished(shop, setId=set_id)) == {comment_id: "stillPasses"}
    judged = json.loads([each for each in model.requests if shape_of(each)][-1]["messages"][-1]["content"])
    assert judged["gradedByPeople"] == [
        {"reply": "- Delivery takes a month.", "grade": "pass", "note": "A month is right."}
    ]


def test_failing_a_reply_that_passed_blocks_the_run_and_the_stats_count_each_reply_once(shop, finished):
    comment_id = case(shop, "Delivery", "Delivery")
    shop = shop.using(commentId=comment_id, runId=finished(shop, setId=set_for(shop, comment_id))["runId"])
    shop.correctGrade(side="baseline", grade="pass")
    for grade in "unclear", "fail":
        shop.correctGrade(side="candidate", grade=grade)
    assert (shop.getRun()["blocked"], shop.getStats()["judge"]) == (True, {"confirmed": 1, "overruled": 1})
    assert shop.refused("correctGrade", side="candidate", grade="pass", sample=1).details["field"] == "sample"
