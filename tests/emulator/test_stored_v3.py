"""Data in format version 3, which every later release must open whole and go on using."""

from pathlib import Path

import pytest

from tests.support import stored
from tests.support.edits import texts
from tests.support.runs import PROMPT

FIXTURE = Path(__file__).parents[1] / "fixtures" / "stored-v3.json"


@pytest.fixture
def owner(app):
    stored.load(app, FIXTURE.read_text(encoding="utf-8"))
    app.clock.advance(minutes=10)
    user = app.user("owner")
    (project,) = user.listProjects()["projects"]
    return user.using(projectId=project["projectId"])


def test_the_texts_keep_their_order_their_blame_and_their_pending_edit_and_can_be_undone(owner):
    (found,) = owner.listRecommendationSets()["sets"]
    assert list(texts(owner)) == ["support.md", "agents/crew.yaml", "model.json"]
    assert ("14", "The policy changed.") in [(span["removed"], span["rationale"]) for span in owner.getBlame()["spans"]]
    owner.applyAll(setId=found["setId"])
    owner.undoRecommendation(setId=found["setId"], recommendationId=found["recommendations"][1]["id"])
    assert texts(owner)["support.md"] == PROMPT.replace("14", "30").replace("a booking", "an appointment")
    assert texts(owner)["agents/crew.yaml"] == "packer:\n  goal: Pack the boxes.\n"


def test_the_rollout_the_run_and_the_problem_open(owner):
    prompt = owner.getPrompt(label="production")
    assert (prompt["text"], prompt["rollout"]["version"], prompt["rollout"]["percent"]) == (PROMPT, 2, 30)
    (run,) = owner.listRuns()["runs"]
    assert (run["counts"]["fixed"], run["blocked"], owner.getStats()["judge"]["confirmed"]) == (1, False, 1)
    assert [(each["title"], each["count"]) for each in owner.listProblems()["problems"]] == [("dates", 3)]
    filed = [each for each in owner.listComments()["comments"] if each["problemId"]]
    assert [each["diagnosis"]["fault"] for each in filed] == ["FAULT-dates"] * 3
