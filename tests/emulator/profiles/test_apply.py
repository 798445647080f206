import pytest

from tests.emulator.conftest import SECTIONS
from tests.support.edits import add, apply, first_of, modify, propose, remove, texts

RETURNS = modify("14 days", "30 days")
CALM = remove("Use exclamation marks often.", "communicationStyle")


def statuses(user):
    return {comment["text"]: comment["status"] for comment in user.listComments()["comments"]}


def versions(user):
    return [row["version"] for row in user.listVersions()["versions"]]


def test_what_was_previewed_lands_in_one_commit_with_everything_that_goes_with_it(app, owner):
    comment = owner.addComment(text="It is 30 days.")["commentId"]
    owner.addComment(text="Unrelated.")
    edit_set = propose(owner, RETURNS | {"relatedCommentIds": [comment]}, CALM)
    before = app.everything()

    applied = owner.applyAll(setId=edit_set["setId"])

    assert (applied["appliedCount"], applied["version"]["number"], applied["rollbackAvailable"]) == (2, 2, True)
    for edit in edit_set["recommendations"]:
        section = applied["profile"]["sections"][edit["targetSection"]]
        assert (section["content"], section["isEdited"]) == (edit["previewAfter"], True)
        assert section["editSource"] == "recommendation"
    assert applied["profile"]["sections"]["identityRole"]["isEdited"] is False
    expected = {"profile": applied["profile"], "currentVersion": 2, "profileSource": "feedback", "pushedVersion": None}
    assert owner.getProfile() == expected
    assert statuses(owner) == {"It is 30 days.": "addressed", "Unrelated.": "open"}
    assert owner.getVersion(version=2)["recommendationSetId"] == edit_set["setId"]
    changed = [path for path, data in app.everything().items() if before.get(path) != data]
    kinds = ["comments", "modifiedAreas", "modifiedAreas", "profiles", "recommendationSets", "versions"]
    assert sorted(path.split("/")[-2] for path in changed) == kinds
    assert len({stored.update_time for stored in app.context().db.get(*changed)}) == 1


def test_a_dismissed_edit_stays_dismissed(owner):
    edit_set = propose(owner, RETURNS, CALM)
    owner.dismissRecommendation(**first_of(edit_set))
    assert owner.applyAll(setId=edit_set["setId"])["appliedCount"] == 1
    after = owner.getRecommendationSet(setId=edit_set["setId"])["recommendations"]
    assert [each["status"] for each in after] == ["dismissed", "applied"]
    assert texts(owner)["contentPriorities"] == SECTIONS["contentPriorities"]


def test_a_held_edit_waits_until_it_is_included(owner):
    edit_set = propose(owner, add("Greet {{name}}."))
    assert owner.refused("applyAll", setId=edit_set["setId"]).reason == "nothingToApply"
    included = owner.includeRecommendation(**first_of(edit_set))
    assert (included["held"], included["recommendations"][0]["status"]) == ([], "pending")
    assert owner.applyAll(setId=edit_set["setId"])["appliedCount"] == 1
    assert owner.refused("applyAll", setId=edit_set["setId"]).reason == "alreadyApplied"
    assert owner.refused("dismissRecommendation", **first_of(edit_set)).reason == "alreadyApplied"


def test_one_stale_section_stops_the_whole_set_but_other_sections_do_not_matter(app, owner):
    both, one = propose(owner, RETURNS, CALM), propose(owner, RETURNS)
    owner.editProfile(sections={"communicationStyle": "Be warm. Use exclamation marks often."})
    before = app.everything()
    error = owner.refused("applyAll", setId=both["setId"])
    assert (error.http_status, error.reason, error.details["sections"]) == (409, "stale", ["communicationStyle"])
    assert app.everything() == before
    assert owner.applyAll(setId=one["setId"])["version"]["number"] == 3


def test_the_size_limit_is_checked_again_on_apply(owner):
    edit_set = propose(owner, add("a" * 60_000))
    owner.editProfile(sections={"keyFramings": "b" * 60_000})
    assert owner.refused("applyAll", setId=edit_set["setId"]).reason == "tooLarge"


def test_some_apply_now_and_the_rest_later(owner):
    edit_set = propose(owner, RETURNS, CALM)
    chosen = {"setId": edit_set["setId"], "recommendationIds": [edit_set["recommendations"][1]["id"]]}
    assert owner.applyAll(**chosen)["appliedCount"] == 1
    assert "14 days" in texts(owner)["contentPriorities"]
    assert owner.refused("applyAll", **chosen).reason == "alreadyApplied"
    assert owner.refused("applyAll", **chosen | {"recommendationIds": ["unknown"]}).reason == "notFound"
    assert owner.applyAll(setId=edit_set["setId"])["version"]["number"] == 3


def test_a_deleted_comment_does_not_stop_an_apply_and_does_not_come_back(app, owner):
    ids = [owner.addComment(text=text)["commentId"] for text in ("Gone.", "Kept.")]
    edit_set = propose(owner, RETURNS | {"relatedCommentIds": ids})
    owner.deleteComment(commentId=ids[0])
    owner.applyAll(setId=edit_set["setId"])
    assert statuses(owner) == {"Kept.": "addressed"}


def test_history_only_grows(owner):
    apply(owner, RETURNS)
    apply(owner, CALM)
    kept = [owner.getVersion(version=number) for number in (1, 2, 3)]
    rolled = owner.rollback(toVersion=1)
    assert (rolled["restoredVersion"], rolled["currentVersion"], rolled["profile"]) == (1, 4, kept[0]["profile"])
    assert owner.getVersion(version=4)["restoredFrom"] == 1
    apply(owner, add("Helmets cost extra."))
    assert versions(owner) == [5, 4, 3, 2, 1]
    assert [owner.getVersion(version=number) for number in (1, 2, 3)] == kept


def test_the_newest_ten_versions_are_kept_and_the_first(app, owner):
    for number in range(12):
        owner.editProfile(sections={"keyFramings": f"Draft {number}"})
    assert versions(owner) == [*range(13, 3, -1), 1]
    assert owner.refused("rollback", toVersion=3).http_status == 404
    app.configure(max_versions=2)
    owner.rollback(toVersion=4)
    assert versions(owner) == [14, 13, 1]


def test_a_rollback_reopens_comments_and_releases_areas_and_rolling_forward_restores_them(app, owner):
    comment = owner.addComment(text="It is 30 days.")["commentId"]
    edit_set = apply(owner, RETURNS | {"relatedCommentIds": [comment]})
    areas = app.documents("modifiedAreas")
    (area,) = areas.values()
    assert (area["targetType"], area["targetId"]) == ("profile", owner.bound["projectId"])
    assert texts(owner)["contentPriorities"][area["start"] : area["end"]] == "30"

    owner.rollback(toVersion=1)
    assert (statuses(owner), app.documents("modifiedAreas")) == ({"It is 30 days.": "open"}, {})
    assert owner.getRecommendationSet(setId=edit_set["setId"])["recommendations"][0]["inEffect"] is False
    assert propose(owner, RETURNS)["held"] == []

    owner.rollback(toVersion=2)
    assert (statuses(owner), app.documents("modifiedAreas")) == ({"It is 30 days.": "addressed"}, areas)


def test_a_comment_that_was_set_aside_stays_so_through_rollbacks(owner):
    comment = owner.addComment(text="It is 30 days.")["commentId"]
    apply(owner, RETURNS | {"relatedCommentIds": [comment]})
    owner.updateComment(commentId=comment, status="closed")
    for version in (1, 2):
        owner.rollback(toVersion=version)
        assert statuses(owner) == {"It is 30 days.": "closed"}


def test_a_late_repeat_of_a_request_that_changed_nothing_does_not_undo_newer_work(owner):
    edit = first_of(propose(owner, RETURNS))

    def ask_for_what_is_so_already():
        owner.editProfile(sections={"keyFramings": ""}, requestId="first")
        owner.includeRecommendation(**edit, requestId="first")

    ask_for_what_is_so_already()
    owner.editProfile(sections={"keyFramings": "Newer."})
    owner.dismissRecommendation(**edit)
    ask_for_what_is_so_already()
    assert texts(owner)["keyFramings"] == "Newer."
    assert owner.getRecommendationSet(setId=edit["setId"])["recommendations"][0]["status"] == "dismissed"


def test_an_expected_version_guards_edits_and_rollbacks(owner):
    assert owner.editProfile(sections={"keyFramings": "One\r\n"}, expectedVersion=1)["currentVersion"] == 2
    assert owner.editProfile(sections={"keyFramings": "One\r\n"})["currentVersion"] == 2
    assert owner.refused("editProfile", sections={"keyFramings": "Two"}, expectedVersion=1).reason == "stale"
    assert owner.refused("rollback", toVersion=1, expectedVersion=1).details["currentVersion"] == 2


def test_a_repeated_request_gets_the_same_answer_and_does_nothing_twice(app, owner):
    edit_set = propose(owner, RETURNS)
    requests = [
        ("addComment", {"text": "Hello."}),
        ("generateRecommendations", {"proposals": [CALM]}),
        ("applyAll", {"setId": edit_set["setId"]}),
        ("undoRecommendation", first_of(edit_set)),
        ("editProfile", {"sections": {"keyFramings": "One"}}),
        ("rollback", {"toVersion": 1}),
        ("deleteComment", {"commentId": owner.addComment(text="Gone.")["commentId"]}),
    ]
    answers = [getattr(owner, name)(**fields, requestId="same") for name, fields in requests]
    before = app.everything()
    assert [getattr(owner, name)(**fields, requestId="same") for name, fields in requests] == answers
    assert app.everything() == before


def test_the_largest_profile_goes_through_the_whole_loop_in_any_script(app):
    user = app.user()
    sections = {"identityRole": "🚲" * 12_400 + "甲", "contentPriorities": "字" * 16_500 + "乙"}
    user = user.using(projectId=user.createProject(name="Large", sections=sections)["projectId"])
    whole = sections["contentPriorities"]
    apply(user, modify(whole, whole[:-1] + "丙"), modify("甲", "丁", "identityRole"))
    assert texts(user)["contentPriorities"].endswith("丙")
    user.rollback(toVersion=1)
    assert sections.items() <= texts(user).items()


@pytest.mark.parametrize(("keep", "is_labelled", "expected"), [(2, False, True), (1, False, False), (1, True, True)])
def test_rollback_is_said_to_be_available_only_if_it_would_succeed(owner, keep, is_labelled, expected):
    owner.updateProject(keepVersions=keep)
    assert owner.applyAll(setId=propose(owner, CALM)["setId"])["rollbackAvailable"]  # Version 1 is always kept.
    if is_labelled:
        owner.setLabel(label="production", version=2)
    request = {"setId": propose(owner, RETURNS)["setId"], "requestId": "once"}
    assert [owner.applyAll(**request)["rollbackAvailable"] for _ in range(2)] == [expected, expected]
    if expected:
        assert owner.rollback(toVersion=2)["currentVersion"] == 4
    else:
        assert owner.refused("rollback", toVersion=2).reason == "notFound"
