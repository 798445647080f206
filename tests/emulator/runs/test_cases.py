"""Which cases a run has."""

from tests.support.conversations import CONVERSATION
from tests.support.model_server import text_of
from tests.support.runs import PROMPT, case


def sources(shop):
    run = shop.getRun(runId=shop.startRun(version=1, runner="external")["runId"])
    return {row["commentId"]: row["source"] for row in run["results"]}


def test_a_comment_that_was_pinned_stays_a_case_until_it_is_closed(shop):
    unpinned, closed = (case(shop, "Returns", "30 days", pinned=True) for _ in range(2))
    for comment_id in unpinned, closed:
        shop.updateComment(commentId=comment_id, pinned=False)
    shop.updateComment(commentId=closed, status="closed")
    assert sources(shop) == {unpinned: "pinned"}


def test_the_newest_thumbs_ups_are_cases_unless_a_person_closes_them(shop, monkeypatch, app):
    monkeypatch.setattr("stet.core.runs.selection.MAX_THUMBS_UP", 2)
    praised = []
    for _ in range(4):
        app.clock.advance(seconds=1)
        praised.append(shop.addComment(rating="up", exchange={"user": "Returns", "assistant": "Yes."})["commentId"])
    shop.addComment(rating="up")
    shop.updateComment(commentId=praised[3], status="closed")
    assert sources(shop) == dict.fromkeys(praised[1:3], "thumbsUp")


def test_the_cases_that_do_not_fit_are_counted(app, shop):
    path = f"projects/{shop.bound['projectId']}/comments"
    stored = app.read(f"{path}/{case(shop, 'Returns', '30 days', pinned=True, status='addressed')}")
    client = app.firestore
    batch = client.batch()
    for number in range(599):
        batch.set(client.document(f"{path}/c{number}"), stored | {"commentId": f"c{number}", "pinned": number < 50})
    batch.commit()
    plan = shop.startRun(version=1, dryRun=True)
    assert (plan["total"], plan["casesLeftOut"], plan["skippedComments"]) == (500, 100, 0)


def test_a_template_that_stet_cannot_render_needs_the_users_own_agent(shop):
    case(shop, "Returns", "30 days", pinned=True)
    shop.editProfile(sections={"prompt": PROMPT + "{% if vip %}Be grand.{% endif %}"})
    assert "--command" in shop.refused("startRun", version=2, baseline=1).message
    assert shop.startRun(version=2, baseline=1, runner="external")["total"] == 1


def test_tools_json_and_model_json_take_the_place_of_the_logs_tools_and_the_config(app, model, finished):
    user = app.user()
    texts = {
        "z.yaml": 'name: shop\nprompt: "Returns take\\n14 days, {{name}}."\n',
        "a.md": "Other.",
        "model.json": "{}",
    }
    shop = user.using(projectId=user.createProject(name="Many", texts=texts)["projectId"])
    comment_id = shop.addComment(text="No.", conversation=CONVERSATION)["commentId"]
    shop.updateComment(commentId=comment_id, pinned=True, expect={"notContains": ["never"]})
    tools = '[{"name": "refund", "description": "Pays back.", "input_schema": {"type": "object"}}]'
    shop.editProfile(sections={"tools.json": tools, "model.json": '{"maxTokens": 77}'})
    model.default = "Yes."

    finished(shop, version=2, baseline=1)

    sent = [(each["tools"][0]["function"]["name"], 77 in each.values()) for each in model.requests]
    assert sent == [("get_order", False), ("refund", True)]
    assert {text_of(each["messages"][0]) for each in model.requests} == {"Returns take\n14 days, Ann."}
    run_id = shop.startRun(version=2, baseline=1, runner="external")["runId"]
    assert shop.listRunCases(runId=run_id)["cases"][0]["baseline"]["texts"] == texts
    other = shop.addComment(rating="up", conversation=CONVERSATION, promptName="a.md")["commentId"]
    cases = shop.listRunCases(runId=shop.startRun(version=2, runner="external")["runId"])["cases"]
    assert [each["candidate"]["prompt"] for each in cases if each["commentId"] == other] == ["Other."]
    shop.editProfile(sections={"model.json": '{"model": "other"}'})
    assert shop.refused("startRun", version=3).details["field"] == "model.json"
