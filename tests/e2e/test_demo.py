"""The demo, with no model, a good one and a useless one."""

import uuid

import pytest

from stet_cli import sample
from stet_cli.sample.tour import tour
from tests.support.command import Command
from tests.support.model_server import Scripted, prompt_of, shape_of
from tests.support.triage import data_in, triager


@pytest.fixture
def client(stack):
    return stack.client(f"owner-{uuid.uuid4().hex}@example.com")


def waiting_for_the_console(client):
    """The statuses in the newest set, and how many suggestions the document has."""
    (project,) = client.get("/projects")["projects"]
    newest = client.get(f"/projects/{project['projectId']}/recommendations")["sets"][0]
    (document,) = client.get("/documents")["documents"]
    suggestions = client.get(f"/documents/{document['documentId']}")["suggestions"]
    return {edit["status"] for edit in newest["recommendations"] + newest["held"]}, len(suggestions)


def test_with_no_model_the_demo_says_so_and_runs_the_whole_job(tmp_path):
    shown = Command(tmp_path, tmp_path)("demo").stdout

    steps = ["No model is configured", "(placeholderChanged)", "[-10-]{+15+}", "(quoteNotFound)", "Dismissed the edit"]
    steps += [
        "Applied 4 edits as version 2",
        "asked for by",
        "user · systemPrompt",
        "byte for byte",
        "Promises a refund that only",
        "Expected: Hands the dispute",
        "That leaves 0 suggestions",
    ]
    assert [shown.index(step) for step in steps] == sorted(shown.index(step) for step in steps)
    assert shown.count(". Prices · ") == 3
    assert all(f"({reason})" in shown for reason in ("iterationLimit", "reversal", "dismissed"))
    assert list(tmp_path.glob("stacks/*")) == []


def test_a_good_model_writes_the_edits_the_reply_and_the_suggestions(client, model, capsys):
    edits = [{"type": "add", "addedContent": f"More {key}."} for key in ("bikes", "docks")]
    outcomes = [{"commentId": f"c{number}", "outcome": "noEditNeeded"} for number in range(1, 8)]
    typo = {"type": "spelling", "originalText": "recieve", "suggestedText": "receive", "confidence": 1}
    model.script(
        {"recommendations": edits, "outcomes": outcomes},
        "A quarter of an hour.",
        triager,
        lambda request: {
            "newProblems": [{"id": "n1", "title": "Overpromises"}],
            "filed": [{"id": each["id"], "problem": "n1"} for each in data_in(request)["comments"]],
        },
        {"suggestions": [typo]},
        {"suggestions": []},
    )
    tour(client, has_model=True)

    shown = capsys.readouterr().out
    assert "A quarter of an hour." in shown
    assert "Overpromises" in shown
    assert "written " not in shown
    assert "More bikes." in prompt_of(model.requests[1])
    assert "More docks." not in prompt_of(model.requests[1])
    assert waiting_for_the_console(client) == ({"pending", "held"}, 4)


@pytest.mark.parametrize(
    "reply",
    [lambda request: {"recommendations": [], "suggestions": []} if shape_of(request) else "Hm.", Scripted(status=401)],
    ids=["no edits", "failing"],
)
def test_a_useless_model_is_named_and_the_written_edits_take_over(client, model, capsys, reply):
    model.default = reply
    tour(client, has_model=True)

    shown = capsys.readouterr().out
    assert "goes on with the sample's written ones" in shown
    assert "goes on with the sample's written candidates" in shown
    assert waiting_for_the_console(client) == ({"pending", "held"}, 4)


def test_loading_the_sample_calls_no_model(client, model):
    sample.load(client)
    assert waiting_for_the_console(client) == ({"pending", "held"}, 4)
    assert model.requests == []
