"""Data in format version 2, which every later release must open whole and go on using."""

import json
from pathlib import Path

import pytest

from stet.entry import schedule
from tests.support import stored
from tests.support.conversations import MESSAGES
from tests.support.edits import add, analysis, first_of, modify, propose, texts
from tests.support.runs import PROMPT, agent_and_judge
from tests.support.writing import candidate

FIXTURE = Path(__file__).parents[1] / "fixtures" / "stored-v2.json"


@pytest.fixture
def owner(app):
    stored.load(app, FIXTURE.read_text(encoding="utf-8"))
    app.clock.advance(minutes=10)
    user = app.user("owner", admin=True)
    (project,), (document,) = user.listProjects()["projects"], user.listDocuments()["documents"]
    return user.using(projectId=project["projectId"], documentId=document["documentId"])


def test_the_prompt_keeps_its_label_its_blame_and_its_guard_and_can_be_undone(owner):
    *_, applied = owner.listRecommendationSets()["sets"]
    assert owner.getPrompt(label="production")["text"] == texts(owner)["prompt"]
    assert [span["setId"] for span in owner.getBlame()["spans"]].count(applied["setId"]) == 2
    held = propose(owner, modify("30 days", "14 days", "prompt"), add("Use puns.", "prompt"))["held"]
    assert [edit["heldReason"] for edit in held] == ["reversal", "previouslyDismissed"]
    owner.undoRecommendation(**first_of(applied))
    assert texts(owner)["prompt"] == PROMPT.replace("a booking", "an appointment 🚲")


def test_comments_keep_their_conversations_and_keys_their_scopes(owner):
    rated, pinned, _ = owner.listComments()["comments"]
    assert owner.getComment(commentId=rated["commentId"])["conversation"]["messages"] == MESSAGES
    assert (pinned["pinned"], pinned["expect"]["contains"]) == (True, ["a week"])
    assert [key["scopes"] for key in owner.listKeys()["keys"]] == [["read"]]


def test_a_card_number_that_was_stored_reaches_no_answer_and_no_model_and_stays_in_the_export(app, owner, model):
    card, comment_id = "4242 4242 4242 4242", owner.listComments()["comments"][0]["commentId"]
    path = f"projects/{owner.bound['projectId']}/comments/{comment_id}"
    messages = [{"role": "user", "content": [{"type": "text", "text": card}]}, {"role": "assistant", "content": card}]
    old = {"text": card, "exchange": {"user": card, "assistant": card}, "messageIndex": 1, "status": "open"}
    app.firestore.document(path).update(old)
    app.firestore.document(f"{path}/conversations/whole").update({"json": json.dumps({"messages": messages})})

    model.default = analysis(add("Be kind.", "prompt"))
    owner.generateRecommendations()
    converted = owner.getComment(commentId=comment_id, converted=True)
    for shown in owner.getComment(commentId=comment_id), converted, owner.listComments(), model.requests:
        assert (card in str(shown), "[card-" in str(shown)) == (False, True)
    assert converted["conversation"]["messages"][0]["content"] == converted["text"]
    assert card in str(owner.exportProject())


def test_a_finished_run_opens_and_can_be_regraded_and_an_unfinished_one_ends(app, owner, model, tasks):
    model.default = agent_and_judge
    unfinished, finished = owner.listRuns()["runs"]
    cases = owner.listRunCases(runId=finished["runId"])["cases"]
    assert [case["candidate"]["samples"][0]["content"] for case in cases] == [
        "- Returns take 30 days.",
        "- Delivery takes a week.",
    ]
    regraded = owner.correctGrade(
        runId=finished["runId"], commentId=cases[0]["commentId"], side="candidate", grade="fail"
    )
    assert (cases[0]["verdict"], regraded["cases"][0]["verdict"]) == ("fixed", "stillFails")
    assert owner.getRun(runId=finished["runId"])["counts"]["stillPasses"] == 1
    owner.deleteLabel(label="production")
    owner.setLabel(label="production", version=2)
    tasks.deliver(app.backend)
    assert owner.getRun(runId=unfinished["runId"])["counts"]["regressed"] == 1


def test_the_document_keeps_its_suggestion_its_area_and_its_dismissal(owner):
    again = [candidate("clarity", "excellent", "superb"), candidate("spelling", "color", "colour")]
    analysed = owner.analyze(candidates=[*again, candidate("spelling", "teh", "the")])
    assert analysed["filtered"] == {"iterationLimit": 1, "dismissed": 1}
    accepted = owner.acceptSuggestion(suggestionId=analysed["suggestions"][0]["id"])
    assert accepted["text"] == "It was excellent. We saw the sea. What a color!"
    assert owner.getWritingDefaults()["dictionary"] == ["Stet"]


def test_all_of_it_expires_or_can_be_deleted(app, owner):
    owner.deleteUserData(userId="me")
    app.clock.advance(days=100)
    schedule.daily_cleanup(app.backend)
    assert app.everything() == {}
