import json

import pytest

from tests.support.edits import add, analysis, apply
from tests.support.model_server import Scripted

GOOD = analysis(add("Helmets cost extra."))
FAILURES = [
    # The reply, the error, and whether the provider may have billed for it.
    (Scripted(json.dumps(GOOD)[:40], finish_reason="length"), "modelBadReply", True),
    (Scripted(GOOD, finish_reason="content_filter"), "modelBadReply", True),
    (Scripted(GOOD, finish_reason=None), "modelBadReply", True),
    (Scripted(""), "modelBadReply", True),
    (Scripted(None, refusal="I can't help with that."), "modelBadReply", True),
    (Scripted("Sure! Here are my ideas."), "modelBadReply", True),
    (Scripted({"unexpected": True}), "modelBadReply", True),
    (Scripted(raw=b'{"choices": []}'), "modelBadReply", True),
    (Scripted(raw=b"<html>Sign in to the wifi</html>"), "modelBadReply", False),
    (Scripted(status=401), "modelAuth", False),
    (Scripted(status=429, error_code="insufficient_quota"), "modelQuota", False),
    (Scripted(status=429, error_code="rate_limit_exceeded"), "modelUnavailable", False),
    (Scripted(status=404), "modelUnavailable", False),
    (Scripted(status=500), "modelUnavailable", False),
    (Scripted(GOOD, hang_up=True), "modelUnavailable", True),
    (Scripted(GOOD, hang_up=True, whole=True), "modelUnavailable", False),
    (Scripted(GOOD, delay=30), "modelTimeout", True),
    (Scripted(GOOD, pause=0.2, whole=True), "modelTimeout", True),
]


def used(user):
    return {name: spent["used"] for name, spent in user.getUsage()["allowances"].items() if spent["used"]}


@pytest.mark.parametrize(("reply", "reason", "billed"), FAILURES)
def test_a_model_failure_has_its_name_stores_nothing_and_is_refunded_if_unbilled(
    app, owner, model, reply, reason, billed
):
    app.configure(model_timeout_seconds=0.5 if reason == "modelTimeout" else 30)
    owner.addComment(text="Mention helmets.")
    before = app.everything()
    model.default = reply

    error = owner.refused("generateRecommendations", requestId="again")

    assert (error.reason, error.http_status) == (reason, 504 if reason == "modelTimeout" else 503)
    assert app.everything(except_in=["allowances", "usage"]) == before
    assert used(owner).get("calls", 0) == billed
    assert used(owner).get("recommendations", 0) == (billed and reason != "modelTimeout")
    app.configure(model_timeout_seconds=30)
    model.default = GOOD
    assert len(owner.generateRecommendations(requestId="again")["recommendations"]) == 1


def test_a_passing_fault_is_retried_once_and_lack_of_credit_never(owner, model):
    owner.addComment(text="Mention helmets.")
    model.script(Scripted(status=503), GOOD, Scripted(status=429, error_code="insufficient_quota"))
    owner.generateRecommendations()
    assert owner.refused("generateRecommendations").reason == "modelQuota"
    assert (len(model.requests), used(owner)) == (3, {"calls": 1, "recommendations": 1})


def test_generating_and_applying_share_the_hourly_allowance_and_the_rest_is_free(app, owner, model):
    app.configure(recommendation_requests_per_hour=2)
    owner.addComment(text="Mention helmets.")
    model.default = GOOD
    owner.applyAll(setId=owner.generateRecommendations()["setId"])
    owner.addComment(text="Mention lamps.")
    app.clock.advance(minutes=45)

    error = owner.refused("generateRecommendations")
    assert (error.http_status, error.reason, error.details["retryAfterSeconds"]) == (429, "rateLimited", 900)
    assert (error.response.headers["Retry-After"], len(model.requests)) == ("900", 1)
    apply(owner, add("One."), add("Two.", "keyFramings"))
    owner.rollback(toVersion=1)
    app.clock.advance(minutes=15)
    owner.generateRecommendations()


def test_a_set_that_took_the_last_of_the_hour_can_still_be_applied(app, owner, model):
    app.configure(recommendation_requests_per_hour=1)
    owner.addComment(text="Mention helmets.")
    model.default = GOOD

    assert owner.applyAll(setId=owner.generateRecommendations()["setId"])["appliedCount"] == 1


def test_daily_caps_hold_for_each_user_and_for_everyone_until_midnight(app, owner, join):
    app.configure(user_calls_per_day=2, total_calls_per_day=3)

    def chat(user, times):
        session_id = user.createSession()["sessionId"]
        return [user.request("sendMessage", sessionId=session_id, text="Hi").status_code for _ in range(times)]

    assert (chat(owner, 3), app.cost["outcome"]) == ([200, 200, 429], "dailyCap")
    assert (chat(join("tester"), 2), app.cost["outcome"]) == ([200, 429], "dailyCap")
    app.clock.advance(hours=14)
    assert chat(owner, 1) == [200]


def test_usage_adds_up_the_tokens_and_the_log_has_them_without_the_text(app, owner):
    session_id = owner.createSession()["sessionId"]
    turns = [owner.sendMessage(sessionId=session_id, text="A secret", requestId=f"r{n}")["usage"] for n in range(3)]
    assert (app.cost["requestId"], app.cost["inputTokens"]) == ("r2", turns[2]["inputTokens"])
    assert not any(text in json.dumps(app.logs) for text in ("A secret", "Hello", "bicycle", "test-key"))
    assert owner.getUsage()["days"] is None
    today, yesterday = app.user(admin=True).getUsage(days=2)["days"]
    tokens = {name: sum(turn[name] for turn in turns) for name in ("inputTokens", "outputTokens")}
    assert (today, yesterday["calls"]) == ({"day": "2030-03-04", "calls": 3, **tokens}, 0)
