"""Data in format version 1, which every later release must open whole and go on using."""

from pathlib import Path

import pytest

from stet.entry import schedule
from tests.support import stored
from tests.support.edits import first_of, modify, propose, remove, texts
from tests.support.writing import candidate

FIXTURE = Path(__file__).parents[1] / "fixtures" / "stored-v1.json"


@pytest.fixture
def owner(app):
    stored.load(app, FIXTURE.read_text(encoding="utf-8"))
    app.clock.advance(minutes=10)
    user = app.user("owner", admin=True)
    (project,), (document,) = user.listProjects()["projects"], user.listDocuments()["documents"]
    return user.using(projectId=project["projectId"], documentId=document["documentId"])


def test_the_project_keeps_its_members_config_and_spending(app, owner):
    assert [member["role"] for member in owner.listMembers()["members"]] == ["owner", "tester", "editor"]
    invited = app.user(email="editor@example.com", email_verified=True).using(**owner.bound)
    assert invited.getConfig()["behaviorRules"] == ["Never swear."]
    usage = owner.getUsage(days=1)
    assert (usage["allowances"]["recommendations"]["used"], usage["days"][0]["calls"]) == (3, 9)


def test_the_profile_keeps_its_history_and_its_guard(owner):
    assert texts(owner)["identityRole"] == "You help {{name}} with bicycles 🚲.\r\n"
    assert [row["source"] for row in owner.listVersions()["versions"]] == ["manual", "recommendation", "manual"]
    assert owner.editProfile(sections={"keyFramings": "Be frank."}, requestId="edit")["currentVersion"] == 3
    held = propose(owner, modify("30 days", "14 days"), remove("Use puns.", "communicationStyle"))["held"]
    assert [edit["heldReason"] for edit in held] == ["reversal", "previouslyDismissed"]
    owner.rollback(toVersion=1)
    (comment,) = owner.listComments(status="open")["comments"]
    assert comment["exchange"] == {"user": "Returns?", "assistant": "Quatorze jours."}
    assert owner.rollback(toVersion=2)["profile"]["sections"]["contentPriorities"]["content"].startswith(
        "Returns take 30"
    )


def test_its_sets_can_be_applied_and_undone(owner):
    pending, applied = owner.listRecommendationSets()["sets"]
    assert [each["reason"] for each in applied["rejected"]] == ["quoteNotFound"]
    owner.includeRecommendation(setId=pending["setId"], recommendationId=pending["held"][0]["id"])
    assert owner.applyAll(setId=pending["setId"])["appliedCount"] == 2
    owner.editProfile(sections={"contentPriorities": "Note: " + texts(owner)["contentPriorities"]})
    owner.undoRecommendation(**first_of(applied))
    assert texts(owner)["contentPriorities"] == "Note: Returns take 14 days. Delivery takes a week."


def test_the_conversation_goes_on(app, owner, model):
    tester = app.user("tester").using(**owner.bound)
    tester = tester.using(sessionId=tester.listSessions()["sessions"][0]["sessionId"])
    first, *_ = tester.listMessages()["messages"]
    assert first["words"] == [{"word": "jours", "translation": "days"}]
    assert tester.sendMessage(text="Returns?", requestId="first turn") == first
    model.script({"reply": "Salut.", "words": []})
    assert tester.sendMessage(text="Hi")["turn"] == 4
    prompt = [message["content"] for message in model.requests[0]["messages"]]
    assert prompt[-5:] == ["Sure?", "Quatorze jours.", "Thanks.", "Quatorze jours.", "Hi"]
    for kept in [
        "Europe/Paris",
        "Stay lawful.",
        "help a cyclist",
        "8 years old",
        "a tandem",
        "They asked about returns.",
    ]:
        assert kept in "\n".join(prompt)


def test_the_document_keeps_its_findings_areas_and_dismissals(owner, model):
    assert owner.createDocument(text="", externalId="ride")["title"] == "Ride"
    (pending,) = owner.analyze()["suggestions"]
    assert (pending["originalText"], model.requests) == ("teh", [])
    text = "First. " + owner.acceptSuggestion(suggestionId=pending["id"])["text"]
    assert text == "First. 🚲 The ride was excellent.\n\nWe saw the sea. What a colour!"
    again = [candidate("clarity", "excellent", "superb"), candidate("spelling", "colour", "color")]
    assert owner.analyze(text=text, candidates=again)["filtered"] == {"iterationLimit": 1, "dismissed": 1}
    assert [(area["start"], area["end"]) for area in owner.listModifiedAreas()["areas"]] == [(23, 32)]


def test_all_of_it_expires_or_can_be_deleted(app, owner):
    owner.deleteUserData(userId="me")
    app.clock.advance(days=100)
    schedule.daily_cleanup(app.backend)
    assert list(app.everything()) == ["admin/systemRules"]


def test_its_text_is_blamed_and_it_can_take_many_edits(app, owner):
    _, applied = owner.listRecommendationSets()["sets"]
    (span,) = [each for each in owner.getBlame()["spans"] if each["setId"]]
    assert texts(owner)["contentPriorities"][span["start"] : span["end"]] == "30"
    assert (span["version"], span["recommendationId"]) == (2, first_of(applied)["recommendationId"])
    owner.updateProject(editsPerSection="many")
    edit_set = propose(owner, modify("Returns", "Refunds"), modify("a week", "a day"))
    owner.applyAll(setId=edit_set["setId"])
    assert span in owner.getBlame()["spans"]
    assert [root["schemaVersion"] for root in app.documents("profiles").values()] == [3]
    owner.editProfile(sections={"contentPriorities": "Refunds take 14 days. Delivery takes a day."})
    assert owner.getRecommendationSet(setId=applied["setId"])["recommendations"][0]["inEffect"] is False
