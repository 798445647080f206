"""The improving loop as a background job."""

import itertools
from datetime import UTC, datetime

import pytest

from stet.entry import schedule
from stet.platform.jobs.meter import JobMeter
from tests.support.edits import analysis, modify
from tests.support.killing import kill_and_deliver_again
from tests.support.model_server import Scripted, prompt_of, shape_of
from tests.support.runs import PROMPT, agent_and_judge, calls_used, case, set_for, verdicts

FIX = modify("14 days", "30 days", "prompt", relatedCommentIds=["c1"])
HARM = modify("a week", "a month", "prompt")


def editing(model, *answers):
    """The editing model gives these in turn, and then the last again."""
    left = list(answers)

    def reply(request):
        if shape_of(request) != "FeedbackAnalysis":
            return agent_and_judge(request)
        return left.pop(0) if len(left) > 1 else left[0]

    model.default = reply


def agent_calls(model):
    return sum(not shape_of(request) for request in model.requests)


def private_documents(app, shop):
    return [path for path in app.everything() if f"{shop.bound['projectId']}/improvement/latest/" in path]


@pytest.fixture
def cases(shop):
    return case(shop, "Returns", "30 days"), case(shop, "Delivery", "a week", pinned=True, status="closed")


def test_it_drops_the_edit_that_breaks_a_pinned_case_and_proves_the_rest(app, shop, model, tasks, cases):
    editing(model, analysis(FIX, HARM), analysis(FIX))
    plan = shop.startImprovement(dryRun=True)
    assert (plan["budget"], plan["improvementId"], model.requests) == (124, None, [])
    shop.startImprovement()
    assert (shop.startImprovement()["wasUnderWay"], len(tasks.waiting)) == (True, 1)
    tasks.deliver(app.backend)

    done = shop.getImprovement()
    assert (done["status"], done["isBetter"], done["chosenAttempt"]) == ("done", True, 2)
    assert [(each["passed"], each["breaksPinned"]) for each in done["attempts"]] == [(1, True), (2, False)]
    run = shop.getRun(runId=done["runId"])
    assert verdicts(run) == dict(zip(cases, ["fixed", "stillPasses"], strict=True))
    assert agent_calls(model) == done["tryingCalls"] + run["replies"]
    assert calls_used(shop) == len(model.requests)
    assert [each["setId"] for each in shop.listRecommendationSets()["sets"]] == [done["setId"]]
    assert private_documents(app, shop) == []

    shop.setLabel(label="production", version=1)
    shop.updateProject(provenLabels=["production"])
    shop.applyAll(setId=done["setId"])
    shop.setLabel(label="production", version=2)
    assert shop.getPrompt(label="production")["version"] == 2


def test_when_nothing_helps_the_edits_are_held(app, shop, model, tasks, cases):
    editing(model, analysis(FIX | {"modifiedTo": "20 days"}))
    shop.startImprovement()
    tasks.deliver(app.backend)
    done = shop.getImprovement()
    found = shop.getRecommendationSet(setId=done["setId"])
    assert (done["isBetter"], found["recommendations"], found["held"][0]["heldReason"]) == (False, [], "notBetter")
    assert found["analysisSummary"]["noChangeReason"] == done["summary"]


def test_a_set_to_start_from_is_replaced_only_by_a_better_one(app, shop, model, tasks, cases):
    editing(model, analysis(FIX))
    first = set_for(shop, cases[0])
    shop.startImprovement(setId=first)
    tasks.deliver(app.backend)
    second = shop.getImprovement()["setId"]
    assert shop.getRecommendationSet(setId=first)["supersededBy"] == second

    shop.startImprovement(setId=second)
    tasks.deliver(app.backend)
    assert (shop.getImprovement()["setId"], shop.getImprovement()["isBetter"]) == (second, True)


def test_cancelling_keeps_the_edits_that_were_paid_for(app, shop, model, tasks, cases):
    editing(model, analysis(FIX))
    shop.startImprovement(runner="external")
    tasks.deliver(app.backend)
    stopped = shop.cancelImprovement()
    assert (stopped["status"], stopped["waiting"], calls_used(shop)) == ("cancelled", [], 1)
    assert "have not been checked" in stopped["summary"]
    assert shop.getRecommendationSet(setId=stopped["setId"])["recommendations"][0]["modifiedTo"] == "30 days"
    assert private_documents(app, shop) == []


def test_the_users_own_agent_answers_each_trial_once_and_then_the_final_check(app, shop, model, tasks, cases):
    editing(model, analysis(FIX))
    shop.startImprovement(runner="external", budget=30)
    tasks.deliver(app.backend)
    for trial in shop.listTrials()["trials"]:
        answer = {"attempt": trial["attempt"], "commentId": trial["commentId"], "reply": trial["call"]["prompt"]}
        shop.answerTrial(**answer)
        assert shop.answerTrial(**answer)["tryingCalls"] <= 2
    tasks.deliver(app.backend)

    run = shop.using(runId=shop.getImprovement()["runId"])
    while waiting := run.listRunCases(waiting=True)["cases"]:
        for each in waiting:
            sides = {side: [each[side]["prompt"]] * each["repliesWanted"] for side in ("baseline", "candidate")}
            run.answerRunCase(commentId=each["commentId"], **sides)
    done = shop.getImprovement()
    assert (done["status"], done["isBetter"], done["tryingCalls"], agent_calls(model)) == ("done", True, 2, 0)
    assert calls_used(shop) == len(model.requests)


def test_the_cleanup_ends_it_during_a_long_final_check_only_if_that_has_stalled(app, shop, model, tasks, cases):
    editing(model, analysis(FIX))
    shop.startImprovement(runner="external", budget=30)
    tasks.deliver(app.backend)
    for trial in shop.listTrials()["trials"]:
        shop.answerTrial(attempt=trial["attempt"], commentId=trial["commentId"], reply=trial["call"]["prompt"])
    tasks.deliver(app.backend)
    run = shop.using(runId=shop.getImprovement()["runId"])

    app.clock.advance(minutes=50)
    run.answerRunCase(commentId=run.listRunCases()["cases"][0]["commentId"], baseline="No.", candidate="No.")
    app.clock.advance(minutes=50)
    schedule.daily_cleanup(app.backend)
    assert shop.getImprovement()["status"] == "running"

    app.clock.advance(minutes=50)
    schedule.daily_cleanup(app.backend)
    assert app.read(f"projects/{shop.bound['projectId']}/improvement/latest")["stopReason"] == "stalled"


def test_a_reply_that_a_task_had_no_time_to_grade_counts_against_the_budget(
    app, shop, model, tasks, cases, monkeypatch
):
    begin_call, begun = JobMeter.begin_call, itertools.count(1)

    def close_before_the_first_grade(meter):
        meter.is_closed |= next(begun) == 3
        begin_call(meter)

    shop.deleteComment(commentId=cases[1])
    monkeypatch.setattr(JobMeter, "begin_call", close_before_the_first_grade)
    editing(model, analysis(FIX))
    shop.startImprovement(budget=12)
    tasks.deliver(app.backend)
    done = shop.getImprovement()
    assert (done["isBetter"], done["tryingCalls"]) == (True, 2)
    assert agent_calls(model) == 2 + shop.getRun(runId=done["runId"])["replies"]


def test_edits_that_are_applied_during_the_final_check_are_not_said_to_be_held(app, shop, model, tasks):
    def reply(request):
        if len(model.requests) == 4:
            shop.applyAll(setId=shop.getImprovement()["setId"])
        return agent_and_judge(request)

    case(shop, "Delivery", "a week")
    model.script(analysis(FIX))
    model.default = reply
    shop.startImprovement()
    tasks.deliver(app.backend)
    assert "applied before the check ended stay in the prompt" in shop.getImprovement()["summary"]


def test_a_model_that_fails_at_once_is_named(app, shop, model, tasks, cases):
    editing(model, Scripted(status=401))
    shop.startImprovement()
    tasks.deliver(app.backend)
    assert (shop.getImprovement()["stopReason"], shop.getImprovement()["setId"]) == ("modelAuth", None)


def test_a_prompt_that_changes_meanwhile_ends_the_revising_and_is_not_overwritten(app, shop, model, tasks, cases):
    def answer_and_change(request):
        shop.editProfile(sections={"prompt": PROMPT + "- Be kind.\n"})
        return analysis(FIX | {"modifiedTo": "20 days"})

    model.script(answer_and_change)
    shop.startImprovement()
    tasks.deliver(app.backend)
    assert "The prompt was changed meanwhile." in shop.getImprovement()["summary"]
    assert "about version 1, and the prompt is now at version 2" in shop.getImprovement()["summary"]
    assert shop.getProfile()["currentVersion"] == 2


def test_many_comments_bring_the_overall_view_and_keep_some_cases_unseen(app, shop, model, tasks):
    for number in range(20):
        case(shop, f"Returns {number:02}?", "30 days", expect={"contains": ["30 days"]})
    shop.addComment(rating="up", exchange={"user": "Repairs?", "assistant": "Book one."})
    editing(model, analysis(FIX | {"relatedCommentIds": [f"c{n}" for n in range(21)]}))
    shop.startImprovement(budget=150)
    tasks.deliver(app.backend)
    run = shop.getRun(runId=shop.getImprovement()["runId"])
    unseen = [each["question"] for each in shop.listRunCases(runId=run["runId"])["cases"] if each["unseen"]]
    asked = " ".join(prompt_of(each) for each in model.requests if shape_of(each) == "FeedbackAnalysis")
    assert sum(run["unseenCounts"].values()) == len(unseen) == 4
    assert not any(question in asked for question in unseen)
    assert ('"thumbsUp": 1' in asked, agent_calls(model) <= 150) == (True, True)


def test_it_goes_on_after_its_instance_is_killed_without_asking_the_model_again(app, shop, model, tasks, cases):
    app.clock.time = datetime.now(UTC)
    shop.startImprovement()
    kill_and_deliver_again(
        app,
        model,
        tasks,
        [analysis(FIX), agent_and_judge, agent_and_judge],
        lambda: shop.getImprovement()["tryingCalls"] == 1,
    )

    done = shop.getImprovement()
    assert (done["status"], done["isBetter"], done["tryingCalls"]) == ("done", True, 2)
    assert sum(shape_of(request) == "FeedbackAnalysis" for request in model.requests) == 1
