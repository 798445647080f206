"""Rolling a version out to some of a label's users, and counting how they rate it."""

import pytest

from stet.core.rollouts.arms import is_in_rollout
from tests.support.model_server import prompt_of

IN, OUT = "ann", "bo"  # Their buckets for version 2 are 11 and 68.


def save(user, text):
    return user.editProfile(sections={"keyFramings": text})["currentVersion"]


def roll(user, percent, version=2, **fields):
    return user.setLabel(label="production", version=version, percent=percent, **fields)["labels"][0]


@pytest.fixture
def key(owner):
    owner.setLabel(label="production", version=1)
    save(owner, "Greet {{name}}.")
    roll(owner, 30)
    return owner.key("read", "comment")


def versions(key):
    return [key.getPrompt(label="production", userId=user)["version"] for user in (IN, OUT, "")]


def counted(owner):
    (stats,) = owner.getStats()["rollouts"]
    return [(stats[arm]["up"], stats[arm]["down"]) for arm in ("own", "rollout")]


def test_a_user_gets_their_arm_in_one_round_trip_and_a_client_gets_both(app, owner, key):
    assert versions(key) == [2, 1, 1]
    assert (app.cost["roundTrips"], app.cost["reads"]) == (1, 3)
    both = key.getPrompt(label="production")
    assert (both["version"], both["rollout"]["percent"]) == (1, 30)
    assert both["rollout"]["text"] == key.getPrompt(version=2)["text"] != both["text"]
    name = owner.getProject()["projectId"]
    langfuse = key.http.get(f"/public/v2/prompts/{name}", params={"userId": IN}, headers=key.headers)
    assert langfuse.json()["version"] == 1


@pytest.mark.parametrize("last", [1, 2])
def test_setting_the_label_with_no_percent_ends_or_finishes_it_and_the_history_has_each_step(owner, key, last):
    roll(owner, 70)
    roll(owner, 70)
    assert versions(key) == [2, 2, 1]
    assert roll(owner, None, last)["rollout"] is None
    assert (versions(key), owner.getStats()["rollouts"]) == ([last] * 3, [])
    steps = [(move["version"], move["rollout"]) for move in owner.listLabelMoves()["moves"]]
    assert steps == [(last, None), (1, {"version": 2, "percent": 70}), (1, {"version": 2, "percent": 30}), (1, None)]


def test_a_rollout_that_makes_no_sense_or_is_not_the_expected_one_changes_nothing(app, owner, key, join):
    editor = join("editor")
    before = app.everything()
    for user, fields, reason in [
        (owner, {"label": "staging", "version": 2, "percent": 10}, "invalidInput"),
        (owner, {"version": 1, "percent": 10}, "invalidInput"),
        (owner, {"version": 2, "percent": 0}, "invalidInput"),
        (owner, {"version": 2, "percent": 101}, "invalidInput"),
        (owner, {"version": 2, "percent": 0.5}, "invalidInput"),
        (owner, {"version": 3, "percent": 10}, "notFound"),
        (owner, {"version": 2, "expectedRolloutVersion": 0}, "stale"),
        (editor, {"version": 2, "percent": 50}, "permissionDenied"),
    ]:
        assert user.refused("setLabel", **{"label": "production"} | fields).reason == reason, fields
    assert app.everything() == before


def test_reaching_more_users_needs_proof_and_reaching_fewer_never_does(owner, key):
    owner.updateProject(provenLabels=["production"])
    for percent in (31, None):
        assert owner.refused("setLabel", label="production", version=2, percent=percent).reason == "unproven"
    roll(owner, 50, force=True, note="Urgent")
    roll(owner, 5)
    roll(owner, None, 1)
    assert owner.refused("setLabel", label="production", version=2, percent=5).reason == "unproven"


def test_a_rollouts_version_is_not_pruned(app, owner, key):
    app.configure(max_versions=1)
    for number in range(3):
        save(owner, f"Draft {number}.")
    assert roll(owner, None)["version"] == 2


def test_guests_chat_with_their_arm_and_are_asked_for_its_variables(owner, key, join, model):
    owner.updateProject(chatAccess="signedIn")
    seen = set()
    while len(seen) < 2:
        guest = join()
        message = guest.sendMessage(sessionId=guest.createSession()["sessionId"], text="Hi")
        is_in = is_in_rollout(guest.uid, 2, 30)
        assert message["profileVersion"] == key.getPrompt(label="production", userId=guest.uid)["version"] == 1 + is_in
        assert ("Greet" in prompt_of(model.requests[-1])) == is_in
        seen.add(is_in)
    assert guest.getProject()["variables"] == ["name"]


def test_only_ratings_since_the_start_count_and_only_the_first_of_each_user(owner, key, model):
    key.addComment(rating="down", profileVersion=1, userId=OUT)
    roll(owner, None, 1)
    roll(owner, 30)
    assert counted(owner) == [(0, 0), (0, 0)]
    key.addComment(rating="up", profileVersion=1, userId=OUT)
    key.addComment(text="Hmm.", profileVersion=2, userId=IN, externalId="chat-1")
    key.addComment(rating="up", externalId="chat-1")
    key.addComment(rating="up", profileVersion=2, userId=IN)
    key.addComment(rating="up", profileVersion=2)
    session = owner.createSession()["sessionId"]
    owner.addComment(
        rating="up", sessionId=session, messageId=owner.sendMessage(sessionId=session, text="Hi")["messageId"]
    )
    assert counted(owner) == [(1, 0), (2, 0)]
    roll(owner, 70)
    changed = key.addComment(rating="down", externalId="chat-1")
    key.addComment(rating="down", profileVersion=2, userId=OUT)
    assert counted(owner) == [(1, 0), (1, 1)]
    owner.deleteComment(commentId=changed["commentId"])
    assert counted(owner) == [(1, 0), (1, 0)]


def test_a_clear_difference_is_concluded_and_a_rating_changes_no_shared_document(app, owner, key):
    (stats,) = owner.getStats()["rollouts"]
    assert (stats["conclusion"], stats["rollout"]["share"]) == ("unclear", None)
    before = app.everything()
    for number in range(18):
        key.addComment(rating="up", profileVersion=1, userId=f"old-{number}")
        key.addComment(rating="down", profileVersion=2, userId=f"new-{number}")
    after = app.everything()
    assert {path: after[path] for path in before} == before
    (stats,) = owner.getStats()["rollouts"]
    assert (stats["conclusion"], stats["own"]["share"], stats["rollout"]["share"]) == ("worse", 1, 0)


def test_a_name_that_differs_only_by_case_is_refused_and_one_that_exists_is_called_that(owner):
    owner.setLabel(label="Beta", version=1)
    for name, other in [("beta", "Beta"), ("Production", "production"), ("LATEST", "latest")]:
        assert f'differs from "{other}" only by case' in owner.refused("setLabel", label=name, version=1).message
    assert "exists already" in owner.refused("setLabel", label="Beta", version=1, expectedVersion=0).message
