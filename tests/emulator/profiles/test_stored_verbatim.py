"""A verbatim project in format version 2, which every later release must open whole and go on using."""

from pathlib import Path

import pytest

from tests.support import stored
from tests.support.edits import first_of, modify, propose

FIXTURE = Path(__file__).parents[2] / "fixtures" / "stored-v2-verbatim.json"
LABELLED = (
    "# Shop 🚲\r\n\r\n## Returns\r\n\r\n- Returns take 30 days.\r\n- Ask for the receipt.\r\n\r\n"
    "## Tone\r\n\r\nBe kind.\r\n"
)


@pytest.fixture
def owner(app):
    stored.load(app, FIXTURE.read_text(encoding="utf-8"))
    app.clock.advance(minutes=10)
    user = app.user("owner")
    return user.using(projectId=user.listProjects()["projects"][0]["projectId"])


def test_it_keeps_its_versions_label_blame_and_guard(owner):
    assert (owner.getPrompt(label="production")["text"], owner.getPrompt()["text"]) == (
        LABELLED,
        "Hello.\r\n" + LABELLED,
    )
    assert [row["note"] for row in owner.listVersions()["versions"]] == [None, "New policy", None]
    (comment,) = owner.listComments(status="addressed")["comments"]
    spans = [(span["version"], span["commentIds"]) for span in owner.getBlame()["spans"]]
    assert spans == [(3, []), (1, []), (2, [comment["commentId"]]), (1, []), (2, []), (1, [])]
    held = propose(owner, modify("30 days", "14 days", None), modify("Shop", "Store", None))["held"]
    assert [edit["heldReason"] for edit in held] == ["reversal", "previouslyDismissed"]


def test_its_set_can_be_finished_undone_and_rolled_back(owner):
    (edit_set,) = owner.listRecommendationSets()["sets"]
    assert [each["outcome"] for each in edit_set["outcomes"]] == ["edited", "noEditNeeded"]
    owner.applyAll(setId=edit_set["setId"])
    owner.undoRecommendation(**first_of(edit_set))
    expected = LABELLED.replace("30", "14").replace("receipt.", "receipt.\r\n- Ask for the box.")
    assert owner.getPrompt()["text"] == "Hello.\r\n" + expected
    owner.rollback(toVersion=2)
    assert owner.getRecommendationSet(setId=edit_set["setId"])["recommendations"][2]["inEffect"]
