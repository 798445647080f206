"""What a project lets its app's signed-in users do, and its guests."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from stet.entry.operations import OPERATIONS
from tests.support.saved_world import copy_world
from tests.support.world import any_reply

GRANTED = {"read": {"getPrompt", "listLabels"}, "comment": {"addComment"}}


@pytest.mark.parametrize("scopes", [[], ["read"], ["comment"], ["read", "comment"]])
def test_an_apps_user_gets_exactly_the_operations_that_are_granted(app, model, scopes):
    model.default = any_reply
    owner, requests = copy_world(app, app.user())
    owner.updateProject(appAccess=scopes)
    user, requests = app.user().using(**owner.bound), requests | {"getPrompt": {"label": "staging"}}
    names = [name for name, operation in OPERATIONS.items() if "projectId" in operation.path_fields]
    statuses = {name: user.request(name, **requests.get(name, {})).status_code for name in names}
    granted = {name for scope in scopes for name in GRANTED[scope]}
    assert statuses == {name: 200 if name in granted else 404 for name in names}


def test_only_the_owner_opens_a_project_to_its_app(owner, join):
    assert owner.getProject()["appAccess"] == []
    editor = join("editor")
    assert editor.refused("updateProject", appAccess=["read"]).http_status == 403
    assert owner.refused("updateProject", appAccess=["edit"]).http_status == 400
    owner.updateProject(appAccess=["read"])
    assert editor.updateProject(name="Renamed", appAccess=["read"])["appAccess"] == ["read"]


@pytest.mark.parametrize("role", [None, "tester"])
def test_read_gives_only_what_a_label_names(owner, join, role):
    owner.setLabel(label="production", version=1)
    owner.editProfile(sections={"keyFramings": "Unreleased."})
    owner.updateProject(appAccess=["read"])
    user = join(role)

    def as_langfuse(**params):
        path = f"/public/v2/prompts/{owner.bound['projectId']}"
        return user.http.get(path, params=params, headers=user.headers).status_code

    assert (user.getPrompt(label="production")["version"], as_langfuse()) == (1, 200)
    for unreleased in ({"label": "latest"}, {"version": 2}, {"version": 1}):
        assert (user.refused("getPrompt", **unreleased).http_status, as_langfuse(**unreleased)) == (403, 403)
    assert user.refused("getPrompt").http_status == 403
    assert owner.key("read").getPrompt()["version"] == 2


def test_a_users_comment_is_an_outsiders_and_is_in_their_own_name(owner, join):
    owner.updateProject(appAccess=["comment"])
    user = join()
    comment = user.addComment(rating="down")
    assert (comment["byMember"], comment["userId"]) == (False, user.uid)
    assert user.refused("addComment", rating="down", userId="another").details["field"] == "userId"
    assert user.addComment(rating="down", userId=user.uid)["userId"] == user.uid
    assert join("tester").addComment(rating="down", userId="another")["byMember"]


def test_an_external_id_is_each_users_own_and_cannot_block_anyone_elses(owner, join):
    owner.updateProject(appAccess=["comment"])
    first, second = join(), join()
    for user in (first, first, second, owner.key("comment")):
        user.addComment(rating="down", externalId="reply-1")
    first.addComment(rating="up", externalId="reply-1")
    ratings = {each["userId"]: each["rating"] for each in owner.listComments()["comments"]}
    assert ratings == {first.uid: "up", second.uid: "down", None: "down"}


def test_each_user_has_an_exact_daily_limit_that_a_repeat_does_not_use(app, owner, join):
    app.configure(app_user_comments_per_day=3)
    owner.updateProject(appAccess=["comment"])
    user, tester = join(), join("tester")
    for _ in range(4):
        user.addComment(rating="up", requestId="same")
    with ThreadPoolExecutor(5) as pool:
        statuses = pool.map(lambda _: user.request("addComment", rating="up").status_code, range(5))
    assert sorted(statuses) == [200, 200, 429, 429, 429]
    assert user.refused("addComment", rating="up").reason == "dailyCap"
    for other in (join(), *[tester] * 4):
        other.addComment(rating="up")
    app.clock.advance(days=1)
    user.addComment(rating="up")


def test_a_guest_rates_their_own_chat_and_no_other_with_no_app_access(owner, join, model):
    model.default = any_reply
    owner.updateProject(chatAccess="signedIn")
    guest, other = join(), join()
    about = {"sessionId": guest.createSession()["sessionId"]}
    about["messageId"] = guest.sendMessage(**about, text="Hi")["messageId"]
    vote = guest.addComment(rating="down", **about)
    assert (vote["byMember"], vote["profileVersion"], vote["exchange"]["user"]) == (False, 1, "Hi")
    assert other.refused("addComment", rating="down", **about).http_status == 404
    assert guest.refused("addComment", rating="down").http_status == 404
    assert guest.refused("addComment", text="No rating.", **about).http_status == 404
    assert other.refused("deleteComment", commentId=vote["commentId"]).http_status == 404
    guest.deleteComment(commentId=vote["commentId"])
    assert owner.listComments()["comments"] == []
