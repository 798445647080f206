import json

import pytest

from tests.support.edits import first_of, texts

PROMPT = (
    "\ufeff# Shop 🚲\r\n\r\n## Returns\r\n\r\n"
    "- Returns take 14 days.\r\n- Ask for the receipt.\r\n- Refunds go to the card.\r\n"
)
DAYS = {"type": "modify", "modifiedFrom": "14 days", "modifiedTo": "30 days"}
BOX = {"type": "add", "addedContent": "Ask for the box.", "after": "the receipt"}
CARD = {"type": "remove", "removedContent": "Refunds go to the card."}


@pytest.fixture
def owner(app):
    user = app.user(email="owner@example.com", email_verified=True)
    return user.using(projectId=user.createProject(name="Shop", prompt=PROMPT, layout="verbatim")["projectId"])


def comments(user, *words):
    return [user.addComment(text=text)["commentId"] for text in words]


def statuses(user):
    return {comment["text"]: comment["status"] for comment in user.listComments()["comments"]}


def about(edit, *comment_ids):
    return edit | {"relatedCommentIds": list(comment_ids)}


def test_a_prompt_is_kept_byte_for_byte_with_no_model_call(owner, model):
    assert (owner.getPrompt()["text"], texts(owner), model.requests) == (PROMPT, {"prompt": PROMPT}, [])
    assert owner.getProfile()["profile"]["layout"] == "verbatim"
    for project in (owner.getProject(), owner.listProjects()["projects"][0]):
        assert (project["layout"], project["editsPerSection"], project["keepVersions"]) == ("verbatim", "many", 100)


def test_bad_input_is_named_and_changes_nothing(app, owner):
    five = owner.using(projectId=owner.createProject(name="Five", sections={})["projectId"])
    before = app.everything()
    refusals = [
        owner.refused("createProject", name="X", sections={}, layout="verbatim"),
        owner.refused("createProject", name="X", sections={"prompt": "Hi."}),
        owner.refused("updateProject", editsPerSection="one"),
        owner.refused("updateProject", keepVersions=1001),
        owner.refused("editProfile", sections={"keyFramings": "Hi."}),
        owner.refused("generateRecommendations", proposals=[DAYS | {"targetSection": "keyFramings"}]),
        five.refused("generateRecommendations", proposals=[DAYS]),
        owner.refused("generateRecommendations", dryRun=True),
    ]
    assert [each.details["field"] for each in refusals] == [
        *("prompt", "sections.prompt", "editsPerSection", "keepVersions", "sections.keyFramings"),
        *("proposals.0.targetSection", "proposals.0.targetSection", "dryRun"),
    ]
    assert app.everything() == before


def test_several_edits_under_one_heading_are_one_version_with_blame_and_come_off_alone(owner):
    (comment,) = comments(owner, "It is 30 days.")
    edit_set = owner.generateRecommendations(proposals=[about(DAYS, comment), BOX, CARD])
    assert {edit["heading"] for edit in edit_set["recommendations"]} == {"Returns"}
    owner.applyAll(setId=edit_set["setId"], note="New policy")
    edited = PROMPT.replace("14", "30").replace("Refunds go to the card", "Ask for the box")
    assert owner.getPrompt()["text"] == edited
    newest = owner.listVersions()["versions"][0]
    assert (newest["version"], newest["note"], newest["createdByEmail"]) == (2, "New policy", "owner@example.com")

    spans = owner.getBlame()["spans"]
    assert [span["version"] for span in spans] == [1, 2, 1, 2, 2]
    assert (spans[1]["start"], spans[1]["commentIds"]) == (edited.index("30") + 1, [comment])
    assert {"setId": spans[1]["setId"], "recommendationId": spans[1]["recommendationId"]} == first_of(edit_set)

    preview = owner.undoRecommendation(**first_of(edit_set), dryRun=True)["profile"]["sections"]["prompt"]["content"]
    assert (preview, owner.getPrompt()["text"]) == (edited.replace("30", "14"), edited)
    owner.undoRecommendation(**first_of(edit_set))
    assert owner.getPrompt()["text"] == preview
    owner.updateProject(keepVersions=2)
    owner.rollback(toVersion=2)
    owner.editProfile(sections={"prompt": edited + "Bye."})
    assert [row["version"] for row in owner.listVersions()["versions"]] == [5, 4, 1]
    assert owner.getBlame()["spans"][: len(spans)] == spans


def test_five_sections_can_take_many_edits_each(owner):
    made = owner.createProject(name="Five", sections={"keyFramings": PROMPT}, editsPerSection="many")
    five = owner.using(projectId=made["projectId"])
    edit_set = five.generateRecommendations(proposals=[each | {"targetSection": "keyFramings"} for each in (DAYS, BOX)])
    five.updateProject(editsPerSection="one")
    assert five.applyAll(setId=edit_set["setId"])["appliedCount"] == 2


def test_every_comment_gets_an_outcome_after_one_repair(app, owner, model):
    days, box, praise, clash, card, ignored = comments(owner, "30 days.", "Box.", "Lovely.", "Hm.", "Card.", "Other.")
    misquote = {"type": "remove", "removedContent": "Refunds are in cash."}
    no_edits = [
        {"commentId": "c3", "outcome": "noEditNeeded", "why": "It is praise."},
        {"commentId": "c4", "outcome": "needsDecision", "why": "It contradicts c1."},
    ]
    first = [about(DAYS, "c1"), about(BOX | {"after": "the invoice"}, "c2"), about(misquote, "c5")]
    model.script(
        {"recommendations": first, "outcomes": no_edits}, {"recommendations": [about(DAYS, "c1"), about(BOX, "c2")]}
    )

    edit_set = owner.generateRecommendations()

    asked, repair = (request["messages"] for request in model.requests)
    assert (json.loads(asked[1]["content"])["profile"], repair[:2]) == (PROMPT, asked)
    problems = json.loads(repair[-1]["content"].splitlines()[-1])
    assert [(each["quote"], each["reason"]) for each in problems["rejectedEdits"]] == [
        ("the invoice", "quoteNotFound"),
        ("Refunds are in cash.", "quoteNotFound"),
    ]
    assert problems["openComments"] == ["c2", "c5", "c6"]
    assert {each["commentId"]: each["outcome"] for each in edit_set["outcomes"]} == {
        **{days: "edited", box: "edited", praise: "noEditNeeded"},
        **{clash: "needsDecision", card: "editRejected", ignored: "unanswered"},
    }
    assert edit_set["outcomes"][1]["recommendationIds"] == [edit_set["recommendations"][1]["id"]]
    assert owner.closeComments(setId=edit_set["setId"])["commentIds"] == [praise]
    assert [text for text, status in statuses(owner).items() if status != "open"] == ["Lovely."]


def test_a_good_answer_costs_one_call_and_a_failed_repair_keeps_the_first_answer(app, owner, model):
    comments(owner, "30 days.")
    model.script({"recommendations": [about(DAYS, "c1")]})
    owner.generateRecommendations()
    assert owner.getUsage(days=1)["allowances"]["calls"]["used"] == 1
    comments(owner, "Unread, so first.")
    model.script({"recommendations": [about(DAYS, "c2")]}, "not JSON")
    edit_set = owner.generateRecommendations()
    assert [each["outcome"] for each in edit_set["outcomes"]] == ["unanswered", "edited"]
    assert json.loads(model.requests[1]["messages"][1]["content"])["comments"][0]["comment"] == "Unread, so first."


def test_the_model_sees_the_earlier_edit_on_a_comments_subject_and_each_type_has_its_own_fields(owner, model):
    owner.applyAll(setId=owner.generateRecommendations(proposals=[DAYS, CARD])["setId"])
    comments(owner, "Returns take 14 days, surely?")
    model.default = {"recommendations": []}
    owner.generateRecommendations()
    (earlier,) = json.loads(model.requests[0]["messages"][1]["content"])["earlierEdits"]
    assert (earlier["from"], earlier["to"], earlier["mayConcern"]) == ("14 days", "30 days", ["c1"])
    shapes = model.requests[0]["response_format"]["json_schema"]["schema"]["properties"]["recommendations"]
    assert [shape["required"][2:] for shape in shapes["items"]["anyOf"]] == [
        ["atStart", "after", "addedContent"],
        ["removedContent"],
        ["modifiedFrom", "modifiedTo"],
        ["atStart", "after", "movedContent"],
    ]


def test_only_the_first_apply_of_a_models_set_counts_and_none_is_refused(app, owner, model):
    app.configure(recommendation_requests_per_hour=3)
    comments(owner, "Wrong.")
    model.script({"recommendations": [about(DAYS, "c1"), BOX]}, {"recommendations": [about(CARD, "c1")]})
    first, second = owner.generateRecommendations(), owner.generateRecommendations()
    for edit_set in (first, second):
        for edit in edit_set["recommendations"]:
            owner.applyAll(setId=edit_set["setId"], recommendationIds=[edit["id"]])
    assert owner.getUsage(days=1)["allowances"]["recommendations"]["used"] == 3
    assert owner.getPrompt()["version"] == 4


def test_a_new_set_supersedes_the_old_one_and_keeps_its_decisions(app, owner):
    old = owner.generateRecommendations(proposals=[DAYS, BOX, CARD])
    owner.dismissRecommendation(**first_of(old))
    owner.applyAll(setId=old["setId"], recommendationIds=[old["recommendations"][1]["id"]])
    refresh = {"proposals": old["recommendations"], "supersedes": old["setId"]}
    before = app.everything()
    assert len(owner.generateRecommendations(**refresh, dryRun=True)["recommendations"]) == 2
    assert app.everything() == before

    new = owner.generateRecommendations(**refresh)

    assert [edit["status"] for edit in new["recommendations"]] == ["dismissed", "pending"]
    assert [each["reason"] for each in new["rejected"]] == ["duplicate"]
    old = owner.getRecommendationSet(setId=old["setId"])
    assert [edit["status"] for edit in old["recommendations"]] == ["dismissed", "applied", "superseded"]
    for refused in (
        owner.refused("includeRecommendation", **first_of(old)),
        owner.refused("applyAll", setId=old["setId"]),
        owner.refused("generateRecommendations", **refresh),
    ):
        assert (refused.reason, refused.details["supersededBy"]) == ("stale", new["setId"])


def test_a_save_is_merged_with_what_changed_since_its_base(app, owner):
    owner.editProfile(sections={"prompt": PROMPT.replace("14", "30")}, baseVersion=1)
    merged = owner.editProfile(sections={"prompt": PROMPT.replace("card", "bank")}, baseVersion=1)
    assert merged["profile"]["sections"]["prompt"]["content"] == PROMPT.replace("14", "30").replace("card", "bank")
    assert owner.editProfile(sections={"prompt": PROMPT}, baseVersion=1)["currentVersion"] == 3
    before = app.everything()
    error = owner.refused("editProfile", sections={"prompt": PROMPT.replace("14", "60")}, baseVersion=1)
    (conflict,) = error.details["conflicts"]
    assert conflict["line"] == 5
    assert [conflict[side] for side in ("base", "yours", "theirs")] == [
        f"- Returns take {n} days." for n in (14, 60, 30)
    ]
    assert owner.refused("editProfile", sections={"prompt": "Hi."}, baseVersion=9).reason == "stale"
    assert (error.http_status, app.everything()) == (409, before)


def test_saving_an_older_text_reopens_only_the_comments_that_no_edit_settles(owner):
    one, both, closed = comments(owner, "One.", "Both.", "Closed.")
    edit_set = owner.generateRecommendations(proposals=[about(DAYS, one, both, closed), about(BOX, both)])
    owner.updateComment(commentId=closed, status="closed")
    owner.applyAll(setId=edit_set["setId"])
    owner.editProfile(sections={"prompt": texts(owner)["prompt"].replace("30", "14")})
    edits = owner.getRecommendationSet(setId=edit_set["setId"])["recommendations"]
    assert [edit["inEffect"] for edit in edits] == [False, True]
    assert statuses(owner) == {"One.": "open", "Both.": "addressed", "Closed.": "closed"}


def test_a_session_talks_to_the_prompt_as_a_set_would_leave_it(owner):
    session = owner.createSession(setId=owner.generateRecommendations(proposals=[DAYS])["setId"])
    messages = owner.previewMessages(sessionId=session["sessionId"], text="Hi")["messages"]
    assert any(PROMPT.replace("14", "30").strip() in message["content"] for message in messages)


def test_a_set_names_the_edits_that_applying_would_refuse(owner):
    made = owner.generateRecommendations(proposals=[DAYS, BOX, CARD])
    days, box, card = (edit["id"] for edit in made["recommendations"])
    owner.applyAll(setId=made["setId"], recommendationIds=[box])
    owner.editProfile(sections={"prompt": "Hi.\r\n" + owner.getPrompt()["text"].replace("14", "21")})

    assert (made["staleIds"], owner.getRecommendationSet(setId=made["setId"])["staleIds"]) == ([], [days])
    assert owner.refused("applyAll", setId=made["setId"]).details["recommendationIds"] == [days]
    assert owner.dismissRecommendation(setId=made["setId"], recommendationId=card)["staleIds"] == [days]


def test_a_move_and_a_conflict_are_stored_sent_again_and_decided_alone(owner):
    move = {"type": "move", "movedContent": "Returns take 14 days.", "after": "the card"}
    clash = {"type": "add", "addedContent": "Pay in cash.", "conflict": {"quote": "to the card"}}
    first = owner.generateRecommendations(proposals=[move, clash])
    found = owner.generateRecommendations(proposals=first["recommendations"] + first["held"])
    conflict = {"kind": "contradicts", "section": "prompt", "quote": "Refunds go to the card."}
    assert [(each["heldReason"], each["conflict"]) for each in found["held"]] == [("conflicts", conflict)]
    owner.applyAll(setId=found["setId"])
    days = "- Returns take 14 days.\r\n"
    assert texts(owner) == {"prompt": PROMPT.replace(days, "") + days}
    owner.undoRecommendation(**first_of(found))
    assert texts(owner) == {"prompt": PROMPT}
