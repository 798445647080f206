"""Firestore fails and processes die in mid-request. The state is from before or after, and a retry is safe."""

import uuid

import httpx
import pytest

from tests.support import firestore_proxy as faults
from tests.support.saved_world import copy_world
from tests.support.server import serve_function
from tests.support.users import User
from tests.support.world import any_reply, build_world

CHANGES = [
    "createProject",
    "addComment",
    "editProfile",
    "generateRecommendations",
    "applyAll",
    "undoRecommendation",
    "rollback",
    "sendMessage",
    "saveDocument",
    "acceptSuggestion",
    "deleteSession",
]


@pytest.fixture(scope="module")
def running_proxy(emulator):
    with faults.firestore_proxy(emulator) as proxy:
        yield proxy


@pytest.fixture
def proxy(running_proxy, model, monkeypatch):
    model.default = any_reply
    running_proxy.faults.clear()
    monkeypatch.setenv("FIRESTORE_EMULATOR_HOST", running_proxy.host)
    return running_proxy


def state(user):
    """All that a user can see, without the ids and times that differ between two equal worlds."""
    profile, document = user.getProfile(), user.getDocument()
    sets = user.listRecommendationSets()["sets"]
    return {
        "projects": len(user.listProjects()["projects"]),
        "sections": [section["content"] for section in profile["profile"]["sections"].values()],
        "versions": [row["version"] for row in user.listVersions()["versions"]],
        "comments": [(comment["text"], comment["status"]) for comment in user.listComments()["comments"]],
        "edits": [[edit["status"] for edit in each["recommendations"]] for each in sets],
        "turns": [session["turnCount"] for session in user.listSessions()["sessions"]],
        "document": (document["text"], document["revision"], len(document["suggestions"])),
    }


def before_and_after(world, operation):
    """What the operation does when nothing goes wrong, on a world of its own."""
    user, requests = world
    before = state(user)
    getattr(user, operation)(**requests.get(operation, {}))
    assert state(user) != before
    return before, state(user)


def spent(user):
    return {name: each["used"] for name, each in user.getUsage()["allowances"].items()}


@pytest.mark.parametrize("operation", CHANGES)
def test_a_passing_fault_is_ridden_out_and_the_change_lands_once(proxy, app, operation):
    reference = app.user()
    _, after = before_and_after(copy_world(app, reference), operation)
    for method, injected in [
        ("Commit", [faults.failed]),
        ("Commit", [faults.answer_lost, faults.answer_lost]),
        ("Commit", faults.landing_late()),
        ("BeginTransaction", [faults.failed, faults.delayed]),
        ("BatchGetDocuments", [faults.cut_midway, faults.failed]),
    ]:
        if method == "BeginTransaction" and operation not in ("applyAll", "acceptSuggestion"):
            continue
        user, requests = copy_world(app, app.user())
        proxy.inject(method, *injected)
        getattr(user, operation)(**requests.get(operation, {}))
        assert len(proxy.faults.pop(method)) < len(injected)
        assert (state(user), spent(user)) == (after, spent(reference)), (method, injected)


@pytest.mark.parametrize("operation", CHANGES)
@pytest.mark.parametrize("last", [faults.failed, faults.answer_lost])
def test_an_outage_is_named_and_the_same_request_can_be_sent_again(proxy, app, operation, last):
    before, after = before_and_after(copy_world(app, app.user()), operation)
    user, requests = copy_world(app, app.user())
    fields = requests.get(operation, {}) | {"requestId": "same"}
    proxy.inject("Commit", faults.failed, faults.failed, last)
    error = user.refused(operation, **fields)
    assert (error.http_status, error.reason) == (503, "databaseUnavailable")
    assert state(user) in (before, after)
    app.clock.advance(minutes=1)
    getattr(user, operation)(**fields)
    assert state(user) == after


def test_a_query_that_fails_midway_starts_again(proxy, owner):
    for text in "abc":
        owner.addComment(text=text)
    proxy.inject("RunQuery", faults.cut_midway)
    assert [comment["text"] for comment in owner.listComments()["comments"]] == ["c", "b", "a"]


@pytest.fixture(scope="module")
def survivor(running_proxy, scripted_server):
    variables = {
        "FIRESTORE_EMULATOR_HOST": running_proxy.host,
        "STET_DATABASE": f"killed-{uuid.uuid4().hex}",
        "OPENAI_BASE_URL": scripted_server.url,
    }
    with serve_function(**variables) as server:
        yield server.http, variables


@pytest.mark.parametrize("operation", ["applyAll", "acceptSuggestion", "sendMessage"])
@pytest.mark.parametrize("lands", [False, True])
def test_a_process_killed_at_its_commit_leaves_before_or_after(proxy, survivor, operation, lands):
    http, variables = survivor
    before, after = before_and_after(build_world(User(http)), operation)
    user, requests = build_world(User(http))
    fields = requests.get(operation, {}) | {"requestId": "same"}

    with serve_function(**variables, STET_MODEL_TIMEOUT_SECONDS=5) as doomed:

        def kill(forward, context):
            if lands:
                forward()
            doomed.kill()
            return faults.failed(forward, context)

        proxy.inject("Commit", *[faults.passing] * (operation == "sendMessage"), kill)  # Its first commit reserves.
        with pytest.raises(httpx.TransportError):
            user.using(doomed.http).request(operation, **fields)

    assert state(user) == (after if lands else before)
    getattr(user, operation)(**fields)
    assert state(user) == after
