import json
from datetime import UTC, datetime

import pytest

from stet.entry import triggers
from tests.support.killing import kill_and_deliver_again
from tests.support.model_server import Scripted, shape_of
from tests.support.runs import calls_used, verbatim_project
from tests.support.triage import counts, data_in, log, thumbs_down, triager


@pytest.fixture
def shop(app, model):
    model.default = triager
    return verbatim_project(app.user())


@pytest.fixture
def triaged(app, shop, tasks):
    def triaged(**fields):
        shop.startTriage(**fields)
        tasks.deliver(app.backend)
        return shop.getTriage()

    return triaged


def problem(shop, title):
    return next(each for each in shop.listProblems()["problems"] if each["title"] == title)


def test_triage_states_its_cost_then_diagnoses_and_files_each_comment_once(shop, model, triaged):
    (rude,), _ = thumbs_down(shop, "rude"), thumbs_down(shop, "dates", 2, profileVersion=1)
    shop.addComment(text="FAULT-dates again")
    shop.addComment(rating="up", conversation=log("praised"))
    plan = shop.startTriage(dryRun=True)
    assert (plan["status"], plan["total"], plan["plannedCalls"], plan["isNeeded"]) == ("planned", 4, 2, True)
    assert not model.requests

    ended = triaged()
    assert (ended["status"], ended["done"], ended["cost"]["modelCalls"], calls_used(shop)) == ("done", 4, 2, 2)
    assert list(counts(shop).items()) == [("dates", 3), ("rude", 1)]
    assert problem(shop, "dates")["countsByVersion"] == {"1": 2, "unknown": 1}
    comment = shop.getComment(commentId=rude)
    expected = {"messageIndex": 1, "fault": "FAULT-rude", "expected": "Says 30 days.", "cause": "instructions"}
    assert (comment["diagnosis"], comment["messageIndex"], comment["exchange"]["assistant"]) == (
        expected,
        1,
        "FAULT-rude",
    )
    assert [each["commentId"] for each in shop.listComments(problemId=comment["problemId"])["comments"]] == [rude]
    assert (shop.startTriage()["total"], len(model.requests)) == (0, 2)


@pytest.mark.parametrize("who", ["tester", "app user", "key"])
def test_a_diagnosis_is_kept_from_its_comments_author(app, shop, triaged, who):
    shop.updateProject(appAccess=["comment"])
    author = shop.key("comment") if who == "key" else app.user().using(**shop.bound)
    if who == "tester":
        shop.addMember(uid=author.uid, role="tester")
    sent = {"rating": "down", "conversation": log("rude"), "externalId": "one"}
    comment_id = author.addComment(**sent)["commentId"]
    triaged()

    path = f"projects/{shop.bound['projectId']}/comments/{comment_id}"
    seen = [author.addComment(**sent), app.read(path)]  # The rules let its author read that document.
    seen += [author.getComment(commentId=comment_id), author.listComments()] if who == "tester" else []
    assert "Says 30 days." not in str(seen)
    for answer in shop.getComment(commentId=comment_id), shop.listComments(), shop.updateComment(commentId=comment_id):
        assert "Says 30 days." in str(answer)


@pytest.mark.parametrize("ending", ["deleted", "sent again"])
def test_a_diagnosis_goes_with_the_words_that_it_was_about(app, shop, triaged, ending):
    (comment_id,) = thumbs_down(shop, "rude", externalId="one")
    triaged()
    if ending == "deleted":
        shop.deleteComment(commentId=comment_id)
    else:
        assert shop.addComment(text="Too slow.", externalId="one")["diagnosis"] is None
    assert "Says 30 days." not in str(app.everything())


def test_a_few_comments_with_words_need_no_triage(shop):
    for number in range(6):
        shop.addComment(text=f"Wrong {number}.", conversation=log("dates"))
    assert not shop.startTriage(dryRun=True)["isNeeded"]


def test_a_limit_takes_the_newest(app, shop, triaged):
    thumbs_down(shop, "old", 2)
    app.clock.advance(minutes=1)
    thumbs_down(shop, "new", 3)
    assert shop.startTriage(limit=3, dryRun=True)["remainingComments"] == 2
    triaged(limit=3)
    assert counts(shop) == {"new": 3}


def test_a_reply_that_a_person_named_or_pinned_stands(shop, triaged):
    (named,), (pinned,) = thumbs_down(shop, "rude", messageIndex=3), thumbs_down(shop, "rude")
    shop.updateComment(commentId=pinned, pinned=True)
    triaged()
    assert [shop.getComment(commentId=each)["diagnosis"]["messageIndex"] for each in (named, pinned)] == [3, 3]


def test_a_comment_that_fails_is_reported_and_only_it_is_tried_again(shop, model, triaged):
    (poison,), _ = thumbs_down(shop, "poison"), thumbs_down(shop, "rude", 3)
    model.default = lambda request: "No." if "FAULT-poison" in json.dumps(request) else triager(request)
    ended = triaged()
    assert (ended["status"], ended["done"], counts(shop)) == ("done", 4, {"rude": 3})
    assert [(each["commentId"], each["reason"]) for each in ended["failed"]] == [(poison, "modelBadReply")]
    model.default = triager
    assert (triaged()["total"], counts(shop)) == (1, {"rude": 3, "poison": 1})


def test_a_bad_key_stops_it_and_what_was_paid_for_is_kept(shop, model, triaged):
    thumbs_down(shop, "rude", 3)
    model.script(triager, Scripted(status=401))
    assert triaged()["stopReason"] == "modelAuth"
    assert (triaged()["plannedCalls"], counts(shop)) == (1, {"rude": 3})
    assert [shape_of(request) for request in model.requests] == ["Diagnoses", "Filing", "Filing"]


def test_cancelling_gives_back_the_calls_and_starting_twice_starts_one(app, shop, model, tasks):
    thumbs_down(shop, "rude", 3)
    assert (shop.startTriage()["status"], shop.startTriage()["status"], len(tasks.waiting)) == ("running", "running", 1)
    assert shop.cancelTriage()["status"] == "cancelled"
    tasks.deliver(app.backend)
    assert (calls_used(shop), model.requests) == (0, [])


def test_what_a_person_does_during_a_call_wins(shop, model, triaged):
    deleted, corrected, _ = thumbs_down(shop, "rude", 3)

    def meanwhile(request):
        shop.deleteComment(commentId=deleted)
        shop.updateComment(commentId=corrected, diagnosis={"fault": "FAULT-dates", "messageIndex": 3})
        return triager(request)

    model.script(meanwhile)
    assert (triaged()["done"], counts(shop)) == (3, {"rude": 1, "dates": 1})
    assert shop.getComment(commentId=corrected)["messageIndex"] == 3


def test_it_goes_on_after_a_kill_and_pays_for_no_diagnosis_twice(app, shop, model, tasks):
    app.clock.time = datetime.now(UTC)
    thumbs_down(shop, "rude", 3)
    shop.startTriage()
    kill_and_deliver_again(app, model, tasks, [triager])
    assert (shop.getTriage()["status"], counts(shop)) == ("done", {"rude": 3})
    assert [shape_of(request) for request in model.requests] == ["Diagnoses", "Filing", "Filing"]


def test_auto_triage_starts_at_three_comments_and_takes_those_that_come_meanwhile(app, shop, tasks):
    def fire():
        requests = [path for path in app.everything() if "/triageRequests/" in path]
        for path in requests:
            triggers.triage_requested(app.backend, shop.bound["projectId"], path.rpartition("/")[2])
        return len(requests), len(tasks.waiting)

    thumbs_down(shop, "rude")
    assert fire() == (0, 0)
    shop.updateProject(autoTriage=True)
    thumbs_down(shop, "rude")
    assert fire() == (1, 0)
    thumbs_down(shop, "rude")
    assert fire() == (1, 1)
    thumbs_down(shop, "dates", 3)
    assert fire() == (3, 1)
    tasks.deliver(app.backend)
    assert (counts(shop), fire()) == ({"rude": 3, "dates": 3}, (0, 0))


def test_an_editor_renames_merges_closes_and_moves_and_the_counts_follow(shop, triaged):
    (moved, _), _, (last,) = thumbs_down(shop, "rude", 2), thumbs_down(shop, "dates", 3), thumbs_down(shop, "curt")
    triaged()
    rude, dates = (problem(shop, title)["problemId"] for title in ("rude", "dates"))
    shop.updateComment(commentId=moved, problemId=dates)
    shop.updateComment(commentId=last, newProblem="Too short")
    shop.updateProblem(problemId=dates, title="Wrong dates", status="closed")
    assert (counts(shop, status="open"), counts(shop, status="closed")) == (
        {"rude": 1, "Too short": 1},
        {"Wrong dates": 4},
    )
    assert shop.updateProblem(problemId=dates, mergeInto=rude)["count"] == 5
    assert (counts(shop), len(shop.listComments(problemId=rude)["comments"])) == ({"rude": 5, "Too short": 1}, 5)
    assert shop.refused("updateComment", commentId=moved, problemId=dates).reason == "notFound"


def test_a_problem_recurs_only_on_the_version_that_addressed_it_or_a_later_one(shop, triaged):
    thumbs_down(shop, "rude", profileVersion=1)
    triaged()
    shop.editProfile(sections={"prompt": "Be polite."})
    shop.updateProblem(problemId=problem(shop, "rude")["problemId"], status="addressed")
    for fields, status in (
        ({"profileVersion": 1}, "addressed"),
        ({}, "addressed"),
        ({"profileVersion": 2}, "recurred"),
    ):
        thumbs_down(shop, "rude", **fields)
        triaged()
        assert problem(shop, "rude")["status"] == status


def test_every_way_of_removing_a_comment_takes_it_out_of_its_problem(app, shop, triaged):
    tester = app.user().using(**shop.bound)
    shop.addMember(uid=tester.uid, role="tester")
    (one,), _, _ = thumbs_down(shop, "rude"), thumbs_down(shop, "rude", 2, userId="ann"), thumbs_down(tester, "rude")
    thumbs_down(shop, "rude", externalId="chat-1")
    triaged()
    shop.deleteComment(commentId=one)
    assert shop.deleteComments(userId="ann")["deletedCount"] == 2
    tester.deleteUserData(userId="me")
    assert counts(shop) == {"rude": 1}
    shop.addComment(rating="up", externalId="chat-1")
    assert counts(shop) == {}


def test_problems_and_triage_go_with_their_project(app, shop, triaged):
    thumbs_down(shop, "rude")
    triaged()
    thumbs_down(shop, "rude")
    shop.startTriage()
    shop.deleteProject()
    assert (calls_used(shop), [path for path in app.everything() if path.startswith("projects/")]) == (2, [])


def test_triage_reads_a_masked_conversation_whole(shop, model, triaged):
    shop.updateProject(mask=["email"])
    conversation = log("rude") | {"user_email": "ann@example.org", "ip": "203.0.113.7"}
    conversation["messages"][0]["content"] = "I am ann@example.org, card 4242 4242 4242 4242. " + "More. " * 20_000
    shop.addComment(text="Rude to ann@example.org.", conversation=conversation)
    triaged()
    assert data_in(model.requests[0])["comments"][0]["conversation"][0]["content"].count("More.") == 20_000
    assert not any(secret in json.dumps(model.requests) for secret in ("ann@", "4242 4242", "203.0"))


def test_a_round_answers_problems_and_its_run_tests_the_faulty_reply_on_comments_it_never_saw(
    app, shop, model, triaged
):
    thumbs_down(shop, "dates", 20)
    thumbs_down(shop, "rude", 2)
    triaged()
    worded = shop.addComment(text="Too long.")["commentId"]
    answers = [{"commentId": f"c{number}", "outcome": "needsDecision", "why": "Unsure."} for number in (11, 12, 13)]
    edit = {
        "type": "modify",
        "modifiedFrom": "14 days",
        "modifiedTo": "30 days",
        "relatedCommentIds": [f"c{number}" for number in range(1, 11)],
    }
    model.script({"recommendations": [edit], "outcomes": answers})
    found = shop.generateRecommendations()
    shown = data_in(model.requests[-1])
    assert [(each["title"], each["count"]) for each in shown["problems"]] == [("dates", 20), ("rude", 2)]
    assert (len(shown["comments"]), found["outcomes"][-1]["commentId"], found["remainingComments"]) == (13, worded, 0)
    assert found["recommendations"][0]["problemIds"] == [problem(shop, "dates")["problemId"]]

    run = shop.using(runId=shop.startRun(setId=found["setId"], runner="external")["runId"])
    cases = run.listRunCases()["cases"]
    assert [case["source"] for case in cases] == ["set"] * 10 + ["problem"] * 10
    assert {(len(case["messages"]), case["comment"]) for case in cases} == {(1, "Says 30 days.")}

    shop.applyAll(setId=found["setId"])
    assert (counts(shop, status="addressed"), counts(shop, status="open")) == ({"dates": 20}, {"rude": 2})
    model.default = {"recommendations": [], "outcomes": []}
    shop.generateRecommendations()
    assert [each["title"] for each in data_in(model.requests[-1])["problems"]] == ["rude"]
    shop.rollback(toVersion=1)
    assert counts(shop, status="open") == {"dates": 20, "rude": 2}
