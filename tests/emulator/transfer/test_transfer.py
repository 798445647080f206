"""Exporting a project, and importing it into another database as someone else."""

import json
import re
import uuid
from copy import deepcopy
from pathlib import Path

import pytest

from stet.entry import schedule
from stet.transfer import exporting
from stet.transfer.kinds import exported_path, is_left_out, kind_of
from tests.support import stored
from tests.support.app import App
from tests.support.conversations import MESSAGES
from tests.support.edits import add, apply, first_of, texts
from tests.support.transfer import exported, imported, page_of
from tests.support.world import any_reply, build_world

ROOT = Path(__file__).parents[3]


@pytest.fixture
def world(app, model):
    """The owner of a project that has every kind of document."""
    model.default = any_reply
    owner, requests = build_world(app.user())
    owner.correctGrade(**requests["correctGrade"])
    owner.addMember(email="tester@example.com", role="tester")
    owner.updateSession(variables={"name": "Ann"})
    owner.sendMessage(text="Hi 🚲")
    conversation = {"messages": MESSAGES}
    owner.setLabel(version=2, percent=20)
    owner.key("comment").addComment(rating="down", conversation=conversation, profileVersion=2, externalId="log-1")
    owner.updateComment(expect={"contains": ["30"]})
    owner.startRun(setId=owner.bound["setId"], runner="external")
    return owner


@pytest.fixture
def elsewhere(model):
    return App(f"second-{uuid.uuid4().hex}", model.url)


def find(documents, start):
    return next(each["data"] for each in documents if each["path"].startswith(start))


def test_an_import_exports_the_same_and_answers_the_same(world, elsewhere, monkeypatch):
    documents = exported(world)
    copy = imported(elsewhere.user(), documents, page=7).using(commentId=world.bound["commentId"])
    monkeypatch.setattr(exporting, "PAGE_DOCUMENTS", 3)
    monkeypatch.setattr(exporting, "_READ_AT_ONCE", 2)
    assert exported(copy) == documents
    reads = "getProfile getBlame listVersions listLabels listLabelMoves listComments listProblems getStats getConfig"
    for name in [*reads.split(), "listRecommendationSets", "listSessions", "listCaseResults"]:
        assert getattr(copy, name)() == getattr(world, name)(), name
    assert [each["byMember"] for each in copy.listComments()["comments"]] == [False, True, True]
    assert [each.get("email") or each["uid"] for each in copy.listMembers()["members"]] == [
        copy.uid,
        "leaving",
        "tester@example.com",
    ]
    assert {run["status"] for run in copy.listRuns()["runs"]} <= {"done", "cancelled"}
    copy.undoRecommendation(**first_of(copy.listRecommendationSets()["sets"][-1]))
    assert "Be frank." not in texts(copy)["keyFramings"]


def test_an_export_has_all_that_deleting_removes_apart_from_secrets_and_ties_to_its_backend(app, world):
    documents, before = exported(world), app.everything()
    text = json.dumps(documents)
    hashes = [data["secretHash"] for data in before.values() if "secretHash" in data]
    assert hashes
    assert [each for each in [*hashes, world.bound["projectId"], "usage/"] if each in text] == []
    world.deleteProject()
    left = app.everything()
    assert [path for path in left if world.bound["projectId"] in path] == []
    removed = {exported_path(path) for path in before.keys() - left.keys() if not path.startswith("modifiedAreas/")}
    assert {each["path"] for each in documents} == {path for path in removed if not is_left_out(path)}


def test_every_collection_of_a_project_in_the_docs_is_exported_or_left_out_on_purpose():
    pages = "".join((ROOT / "docs" / page).read_text() for page in ("security.md", "architecture.md"))
    paths = [re.sub("[{}]", "", path) for path in re.findall(r"`(\S+/\{p\}/\S+)`", pages)]
    below = [exported_path(path) for path in paths if path.startswith(("projects/p/", "profiles/p/"))]
    assert len(below) > 15
    assert [path for path in below if not kind_of(path) and not is_left_out(path)] == []


def test_a_document_of_an_unknown_kind_fails_the_export(app, owner):
    app.firestore.document(f"projects/{owner.bound['projectId']}/comments/c/notes/n").set({})
    assert "project/comments/c/notes/n" in owner.refused("exportProject").message


def test_an_export_is_of_one_moment_although_the_project_changes_between_pages(owner, monkeypatch):
    comment_ids = [owner.addComment(text=f"Fault {number}.")["commentId"] for number in range(4)]
    whole = exported(owner)
    monkeypatch.setattr(exporting, "PAGE_DOCUMENTS", 3)
    first = owner.exportProject()
    owner.deleteComment(commentId=max(comment_ids))
    apply(owner, add("Later."))
    assert first["documents"] + exported(owner, first["nextPageToken"]) == whole


@pytest.mark.parametrize("fixture", sorted(path.name for path in (ROOT / "tests/fixtures").glob("stored-v*.json")))
def test_a_project_in_an_earlier_format_moves_whole(app, elsewhere, fixture):
    stored.load(app, (ROOT / "tests/fixtures" / fixture).read_text(encoding="utf-8"))
    for project_id, project in app.documents("projects").items():
        owner = app.user(project["ownerId"]).using(projectId=project_id)
        copy = imported(elsewhere.user(), exported(owner))
        assert exported(copy) == exported(owner)
        assert copy.listRecommendationSets() == owner.listRecommendationSets()
        assert len(copy.getBlame()["spans"]) == len(owner.getBlame()["spans"])


def test_a_users_own_keys_are_never_taken_for_a_time(app, owner, elsewhere):
    path = f"comments/{owner.addComment(text='Curt.')['commentId']}"
    odd = {"$time": "soon", "$$time": [1, 1.0]}
    app.firestore.document(f"projects/{owner.bound['projectId']}/{path}").update({"odd": odd})
    copy = imported(elsewhere.user(), exported(owner))
    assert elsewhere.read(f"projects/{copy.bound['projectId']}/{path}")["odd"] == odd


def test_an_unfinished_import_is_no_project_and_goes_on_where_it_stopped(world, elsewhere):
    documents, user = exported(world), elsewhere.user()
    assert user.importProject(**page_of(documents, 0, 5)) == {"imported": 5, "projectId": None}
    assert user.listProjects()["projects"] == []
    for repeated_or_early in (page_of(documents, 0, 5), page_of(documents, 6, 9), page_of(documents, 0, 0)):
        assert user.importProject(**repeated_or_early)["imported"] == 5
    assert elsewhere.user().importProject(**page_of(documents, 5, 9))["imported"] == 0
    done = user.importProject(**page_of(documents, 5, len(documents)))
    assert user.importProject(**page_of(documents, 5, len(documents))) == done
    elsewhere.clock.advance(days=3)
    schedule.daily_cleanup(elsewhere.backend)
    assert exported(user.using(projectId=done["projectId"])) == documents


def test_the_cleanup_deletes_an_abandoned_import(world, elsewhere):
    documents, user = exported(world), elsewhere.user()
    user.importProject(**page_of(documents, 0, len(documents) - 1))
    elsewhere.clock.advance(days=3)
    assert user.refused("importProject", **page_of(documents, 0, 0)).reason == "stale"
    schedule.daily_cleanup(elsewhere.backend)
    assert elsewhere.everything() == {}


def test_a_copy_beside_its_original_never_touches_it(app, world):
    documents, before = exported(world), app.everything()
    theirs = {"projectId": world.bound["projectId"], "ownerId": world.uid}
    for path in ("project", "profile"):
        find(documents, path).update(theirs)
    shard = next(path for path in before if path.startswith("usage/"))
    held = {"calls": 500, "shardPath": shard, "takenAt": {"$time": app.clock().isoformat()}}
    find(documents, "profile/runs/").update(theirs, reservation=held)
    copy = imported(app.user(), documents)
    assert {each["ownerId"] for each in app.documents("modifiedAreas").values()} == {world.uid, copy.uid}
    for run in copy.listRuns()["runs"]:
        copy.cancelRun(runId=run["runId"])
    copy.undoRecommendation(**first_of(copy.listRecommendationSets()["sets"][-1]))
    copy.deleteProject()
    assert {path: data for path, data in app.everything().items() if not path.startswith("deletions/")} == before


def test_a_malformed_document_is_refused_by_its_number_and_nothing_of_its_page_is_written(world, elsewhere):
    documents, user = exported(world), elsewhere.user()
    paths = ["admin/systemRules", "project/keys/k", "project/comments/../../x", "project/triageRequests/t", "profile"]
    changes = [("project/comments/", {"path": path}) for path in paths]
    changes += [
        ("project", {"data": {"name": "x" * 501}}),
        ("project", {"data": {"members": [{"uid": "another", "role": "owner"}]}}),
        ("project", {"data": {"members": 3}}),
        ("profile", {"data": {"packedHistory": {"pieces": {}, "stamps": []}}}),
        ("profile", {"data": {"schemaVersion": 99}}),
        ("profile/runs/", {"data": {"status": "running"}}),
        ("profile/runs/", {"data": {"project_id": "another"}}),
        ("project/comments/", {"data": {"problemId": "a/b"}}),
        ("project/comments/", {"data": {"commentId": "another"}}),
        ("project/comments/", {"data": {"createdAt": "2030-01-01T00:00:00Z"}}),
        ("project/comments/", {"data": {"text": None}}),
        ("project/comments/", {"data": {"tallyUp": 2**70}}),
    ]
    for start, change in changes:
        changed = deepcopy(documents)
        number, document = next((n, each) for n, each in enumerate(changed, 1) if each["path"].startswith(start))
        document.update(change, data=document["data"] | change.get("data", {}))
        refusal = user.refused("importProject", **page_of(changed, 0, len(changed)))
        assert (refusal.reason, refusal.details.get("document")) == ("invalidInput", number), change
    whole = page_of(documents, 0, len(documents))
    assert "newer Stet" in user.refused("importProject", **whole | {"schemaVersion": 99}).message
    elsewhere.configure(project_creators="claim")
    assert user.refused("importProject", **whole).http_status == 403
    assert elsewhere.everything() == {}
    assert elsewhere.user(stetCreator=True).importProject(**whole)["projectId"]
