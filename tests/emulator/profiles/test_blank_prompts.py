import pytest

from stet import Profile, StetError
from stet.core.profile.preset import SECTION_KEYS

BLANKS = ["", " \r\n\t\u00a0"]


@pytest.mark.parametrize("blank", BLANKS)
def test_a_blank_prompt_is_not_saved_on_a_backend(app, owner, blank):
    verbatim = owner.using(projectId=owner.createProject(name="Shop", prompt="Be kind.")["projectId"])
    before = app.everything()
    refusals = [
        verbatim.refused("editProfile", sections={"prompt": blank}),
        verbatim.refused("editProfile", sections={"prompt": blank}, baseVersion=1),
        owner.refused("editProfile", sections=dict.fromkeys(SECTION_KEYS, blank)),
    ]
    assert [(each.reason, "blank" in each.message) for each in refusals] == [("invalidInput", True)] * 3
    assert app.everything() == before


def test_one_section_of_five_may_be_emptied(owner):
    assert owner.editProfile(sections={"identityRole": ""})["currentVersion"] == 2


def test_sections_that_started_empty_can_go_back_to_that(owner):
    empty = owner.using(projectId=owner.createProject(name="Shop", sections={})["projectId"])
    empty.editProfile(sections={"identityRole": "Be kind."})
    assert empty.rollback(toVersion=1)["currentVersion"] == 3


@pytest.mark.parametrize("blank", BLANKS)
def test_a_blank_prompt_is_not_saved_by_the_library(blank):
    profile = Profile("Be kind.")
    for save in (profile.edit, Profile, lambda text: Profile(text, profile.state)):
        with pytest.raises(StetError, match="blank") as refusal:
            save(blank)
        assert refusal.value.reason == "invalidInput"
    assert (profile.text, profile.version) == ("Be kind.", 1)
