"""What a run asks, and what it concludes."""

import json

from tests.support.conversations import CONVERSATION, KEPT_MESSAGES, MESSAGES, TOOLS, looked_up, said
from tests.support.edits import analysis, modify, propose
from tests.support.model_server import Scripted, prompt_of, shape_of
from tests.support.runs import PROMPT, calls_used, case, set_for, verdicts


def test_each_verdict_and_one_failing_case_fails_no_other(shop, model, finished):
    expected = {
        case(shop, "Returns", "30 days"): "fixed",
        case(shop, "Returns", "60 days"): "stillFails",
        case(shop, "Repairs", "a booking"): "stillPasses",
        case(shop, "Returns", "Hmm"): "inconclusive",
        case(shop, "Broken", "Anything"): "error",
    }
    set_id = set_for(shop, *expected)
    pinned = case(shop, "Delivery", "a week", pinned=True, status="closed")
    case(shop, "Delivery", "Open, and no edit names it")
    before = shop.getProfile()

    run = finished(shop, setId=set_id)

    assert verdicts(run) == expected | {pinned: "regressed"}
    assert (run["status"], set(run["counts"].values()), run["cost"]["modelCalls"]) == ("done", {1}, len(model.requests))
    assert (calls_used(shop), shop.getProfile()) == (len(model.requests), before)
    (broken,) = shop.listRunCases(runId=run["runId"], verdict="regressed")["cases"]
    replies = [(broken[side]["grade"], broken[side]["samples"][0]["content"]) for side in ("baseline", "candidate")]
    assert replies == [("pass", "- Delivery takes a week."), ("fail", "- Delivery takes a month.")]
    assert shop.listRunCases(runId=run["runId"], verdict="error")["cases"][0]["error"] == "modelBadReply"


def test_the_request_is_the_conversation_with_only_the_prompt_changed(shop, model, finished):
    later = [said("user", "Thanks."), said("assistant", "Goodbye.")]
    conversation = CONVERSATION | {"messages": MESSAGES + later}
    comment_id = shop.addComment(text="Look again.", conversation=conversation, messageIndex=4)["commentId"]
    shop.updateComment(commentId=comment_id, expect={"callsTool": "get_order", "contains": ["[8]"]})
    called = Scripted(None, tool_calls=looked_up(8, "")[0]["tool_calls"], finish_reason="tool_calls")
    model.script("No.", called, "No.", "No.", called, called)

    assert verdicts(finished(shop, setId=set_for(shop, comment_id))) == {comment_id: "fixed"}

    old = PROMPT.replace("{{name}}", "Ann")
    new = old.replace("14 days", "30 days").replace("a week", "a month")
    assert [(request["messages"], request["tools"]) for request in model.requests[:2]] == [
        ([said("system", prompt), *KEPT_MESSAGES[1:4]], TOOLS) for prompt in (old, new)
    ]


def test_five_sections_are_sent_as_the_chat_sent_them(owner, model, finished):
    chat = owner.using(sessionId=owner.createSession()["sessionId"])
    chat.sendMessage(text="Hi")
    turn = chat.sendMessage(text="Returns?")
    comment = owner.addComment(text="It is 30.", sessionId=chat.bound["sessionId"], messageId=turn["messageId"])
    owner.updateComment(commentId=comment["commentId"], expect={"contains": ["30"]})
    finished(owner, setId=propose(owner, modify("14 days", "30 days"))["setId"])
    _, chatted, baseline, candidate = model.requests[:4]
    assert baseline == chatted
    assert candidate == json.loads(json.dumps(chatted).replace("14 days", "30 days"))


def test_the_judge_sees_one_reply_and_no_prompt(shop, model, finished):
    finished(shop, setId=set_for(shop, case(shop, "Returns", "30 days")))
    first, second = (prompt_of(request) for request in model.requests if shape_of(request))
    assert first.replace("take 14 days", "take 30 days") == second
    assert not any(word in first for word in ("You help", "baseline", "candidate"))


def test_a_difference_that_does_not_hold_up_is_no_verdict(shop, model, finished):
    comment_id = case(shop, "Returns", "Say 30.", expect={"contains": ["30 DAYS"]})
    model.script("30 days", "No", "No", "30 days", "30 days", "30 days")
    run = finished(shop, setId=set_for(shop, comment_id))
    assert (verdicts(run), run["conclusion"], run["blocked"]) == (
        {comment_id: "stillPasses"},
        "noClearDifference",
        False,
    )
    assert shop.listRunCases(runId=run["runId"])["cases"][0]["why"].startswith("Of 3 replies each, 2 passed")


def test_a_run_in_which_every_call_fails_checked_nothing(shop, model, finished):
    model.default = Scripted(status=400)
    run = finished(shop, setId=set_for(shop, case(shop, "Returns", "30 days"), case(shop, "Delivery", "a week")))
    assert (run["conclusion"], run["passRates"], run["counts"]["error"]) == (None, None, 2)
    assert run["summary"].startswith("Nothing was checked")


def test_an_unchanged_prompts_first_replies_are_not_paid_for_twice(shop, model, finished):
    comment_id = case(shop, "Returns", "30 days")
    assert finished(shop, setId=set_for(shop, comment_id))["cost"]["modelCalls"] == 8
    other = propose(shop, modify("14 days", "60 days", "prompt", relatedCommentIds=[comment_id]))["setId"]
    assert shop.startRun(setId=other, dryRun=True)["plannedCalls"] == 2
    assert finished(shop, setId=other)["cost"]["modelCalls"] == 2
    assert finished(shop, setId=other)["cost"]["modelCalls"] == 0

    shop.updateComment(commentId=comment_id, text="60 days")
    run = finished(shop, setId=other)
    assert (verdicts(run), [bool(shape_of(each)) for each in model.requests[10:]]) == (
        {comment_id: "fixed"},
        [True] * 2 + [False] * 4,  # The replies that settle a doubt are always fresh.
    )
    shop.updateConfig(temperature=0.1)
    assert finished(shop, setId=other)["cost"]["modelCalls"] == 6  # The same replies keep their grades.
    history = shop.listCaseResults(commentId=comment_id)["results"]
    assert [each["verdict"] for each in history] == ["fixed", "fixed", "stillFails", "stillFails", "fixed"]


def test_a_version_is_compared_with_a_label_on_the_addressed_cases(shop, finished):
    comment_id = case(shop, "Returns", "30 days")
    shop.setLabel(label="production", version=1)
    shop.applyAll(setId=set_for(shop, comment_id))
    run = finished(shop, version=2, baseline="production")
    assert (verdicts(run), run["baseline"]["version"]) == ({comment_id: "fixed"}, 1)
    assert verdicts(finished(shop, version=1)) == {comment_id: "regressed"}


def test_a_revision_shows_the_model_its_edits_and_what_they_broke(shop, model, finished):
    own, pinned = case(shop, "Returns", "30 days"), case(shop, "Delivery", "a week", pinned=True, status="closed")
    set_id = set_for(shop, own)
    run = finished(shop, setId=set_id)
    model.script(analysis(modify("14 days", "30 days", "prompt", relatedCommentIds=["c1"])))

    revised = shop.generateRecommendations(supersedes=set_id, runId=run["runId"])

    (shown,) = json.loads(prompt_of(model.requests[-1]).splitlines()[-1])["attempts"]
    assert [(edit["to"], edit.get("relatedCommentIds", [])) for edit in shown["triedEdits"]] == [
        ("30 days", ["c1"]),
        ("a month", []),
    ]
    assert [(each["comment"], each["replyWithEdits"]) for each in shown["failedCases"]] == [
        ("a week", "- Delivery takes a month.")
    ]
    proof = finished(shop, setId=revised["setId"])
    assert verdicts(proof) == {own: "fixed", pinned: "stillPasses"}
    for stale_or_clean in (run, proof):
        refused = shop.refused("generateRecommendations", supersedes=revised["setId"], runId=stale_or_clean["runId"])
        assert refused.details["field"] == "runId"


def test_only_a_comment_on_a_reply_can_be_pinned_and_an_empty_expectation_clears(shop):
    bare = shop.addComment(text="In general.")["commentId"]
    assert shop.refused("updateComment", commentId=bare, pinned=True).details["field"] == "pinned"
    assert shop.refused("startRun", setId=set_for(shop, bare)).reason == "noComments"
    comment_id = case(shop, "Returns", "30", expect={"callsNoTool": True})
    assert shop.updateComment(commentId=comment_id, expect={})["expect"] is None
    impossible = {"contains": ["30 days"], "notContains": ["30"]}
    assert shop.refused("updateComment", commentId=comment_id, expect=impossible).reason == "invalidInput"


def test_replies_go_with_their_comment_its_author_and_their_project(app, shop, finished):
    tester = app.user().using(**shop.bound)
    shop.addMember(uid=tester.uid, role="tester")
    deleted, removed, kept = case(shop, "One", "?"), case(tester, "Two", "?"), case(shop, "Three", "?")
    run = finished(shop, setId=set_for(shop, deleted, removed, kept))
    shop.deleteComment(commentId=deleted)
    tester.deleteUserData(userId="me")
    stored = str(app.everything())
    assert [f"say: {word}" in stored for word in ("One", "Two", "Three")] == [False, False, True]
    assert [each["comment"] for each in shop.listRunCases(runId=run["runId"])["cases"]] == ["", "", "?"]
    shop.deleteProject()
    assert not app.everything(except_in=["allowances", "usage", "deletions"])


def test_an_expectation_reads_a_tool_calls_arguments_as_the_tool_would(shop):
    comment_id = case(shop, "Where?", "Not there.", expect={"notContains": ["Zürich"], "contains": ['"old town"']})
    calls = [
        {"id": "a", "type": "function", "function": {"name": "go", "arguments": json.dumps({"to": [to]})}}
        for to in ('Bern, "old\ntown"', 'Zürich, "old town"')
    ]
    run = shop.startRun(setId=set_for(shop, comment_id), runner="external")
    replies = {side: [{"tool_calls": [call]}] * 3 for side, call in zip(("baseline", "candidate"), calls, strict=True)}
    assert shop.answerRunCase(runId=run["runId"], commentId=comment_id, **replies)["cases"][0]["verdict"] == "regressed"
