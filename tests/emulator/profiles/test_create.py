import pytest

from stet.core.profile.preset import SECTION_KEYS
from tests.support.edits import texts
from tests.support.model_server import prompt_of

PROMPT = "# Help desk\r\n\r\nYou help cyclists.\r\n\r\nBe warm.\r\n\r\nReturns take 14 days.  "


def created(user, **fields):
    return texts(user.using(projectId=user.createProject(name="Shop", **fields)["projectId"]))


def test_a_project_starts_at_version_one_with_five_sections_in_order(owner):
    profile = owner.getProfile()
    assert tuple(profile["profile"]["sections"]) == SECTION_KEYS
    assert (profile["currentVersion"], profile["profileSource"]) == (1, "manual")
    assert [(row["version"], row["source"]) for row in owner.listVersions()["versions"]] == [(1, "manual")]
    assert owner.getPrompt()["text"].startswith(
        "## Identity and role\n\nYou are the help desk of a bicycle shop.\n\n## "
    )


def test_a_prompt_is_kept_verbatim_with_no_model_call_unless_sorting_is_asked_for(app, model):
    user = app.user()
    project = user.using(projectId=user.createProject(name="Shop", prompt=PROMPT)["projectId"])
    assert (project.getProject()["layout"], project.getPrompt()["text"]) == ("verbatim", PROMPT)
    assert model.requests == []


def test_a_prompt_is_sorted_by_whole_blocks(app, model):
    model.script({"placements": {"communicationStyle": [2], "keyFramings": [2, "x"], "nowhere": [3]}})
    sections = created(app.user(), prompt=PROMPT, layout="sections")
    assert sections["identityRole"] == "# Help desk\r\n\r\nYou help cyclists.\r\n\r\n"
    assert sections["communicationStyle"] == "Be warm.\r\n\r\nReturns take 14 days.  "


def test_with_no_model_a_prompt_goes_whole_into_the_first_section_and_the_answer_says_so(app):
    app.remove_model()
    project = app.user().createProject(name="Shop", prompt=PROMPT, layout="sections")
    assert project["profile"]["sections"]["identityRole"]["content"] == PROMPT
    assert "identityRole" in project["notice"]
    assert app.user().refused("createProject", name="Shop", interview={"tone": "Warm"}).reason == "modelNotConfigured"


def test_an_interview_is_one_model_call_even_when_repeated(app, model):
    model.script({key: f"Text of {key}." for key in SECTION_KEYS})
    user, request = app.user(), {"name": "Shop", "interview": {"audience": "Cyclists"}, "requestId": "once"}
    project = user.createProject(**request)
    assert user.createProject(**request) == project
    assert project["profileSource"] == "interview"
    assert project["profile"]["sections"]["keyFramings"]["content"] == "Text of keyFramings."
    assert ["Cyclists" in prompt_of(request) for request in model.requests] == [True]


@pytest.mark.parametrize(
    ("fields", "reason", "named"),
    [
        ({}, "invalidInput", "exactly one"),
        ({"sections": {}, "prompt": "Hi"}, "invalidInput", "exactly one"),
        ({"sections": {"tone": "Warm"}}, "invalidInput", "sections.tone"),
        ({"sections": {}, "colour": "red"}, "invalidInput", "colour"),
        ({"prompt": " \r\n"}, "invalidInput", "prompt"),
        ({"prompt": "a\0b"}, "invalidInput", "NUL"),
        ({"prompt": "字" * 100_001}, "tooLarge", "300,000"),
        ({"prompt": "字" * 33_334, "layout": "sections"}, "tooLarge", "100,000"),
        ({"sections": {"identityRole": "a" * 50_000, "keyFramings": "a" * 50_001}}, "tooLarge", "100,000"),
    ],
)
def test_bad_input_is_named_and_stores_nothing(app, fields, reason, named):
    error = app.user().refused("createProject", name="Shop", **fields)
    assert (error.http_status, error.status, error.reason) == (400, "INVALID_ARGUMENT", reason)
    assert named in error.message
    assert app.everything() == {}


@pytest.mark.parametrize(
    ("creators", "statuses"), [("claim", [200, 403, 403]), ("signedIn", [200, 200, 403]), ("anyone", [200, 200, 200])]
)
def test_the_setting_says_who_may_create(app, creators, statuses):
    app.configure(project_creators=creators)
    users = [app.user(stetCreator=True), app.user(), app.user(firebase={"sign_in_provider": "anonymous"})]
    assert [user.request("createProject", name="Shop", sections={}).status_code for user in users] == statuses
