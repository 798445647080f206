"""`generateRecommendations` with the purpose `tidy`. The rules themselves are tested in tests/unit/profiles."""

import pytest

from tests.support.edits import propose, texts
from tests.support.model_server import shape_of
from tests.support.runs import PROMPT, agent_and_judge, calls_used, case, verbatim_project
from tests.support.tidying import findings, repeat
from tests.support.transfer import exported, imported

RETURNS, GIFTS, POLITE = "Returns take 14 days.", "Gifts are wrapped.", "Stay polite."


@pytest.fixture
def owner(app, model):
    """Its prompt has a rule that a case needs, one that its case does without, and a repeat."""
    user = verbatim_project(app.user("owner"))
    asked = {GIFTS: case(user, "Gifts please", "wrapped"), POLITE: case(user, "Repairs please", "booking")}
    edits = [{"type": "add", "addedContent": rule, "relatedCommentIds": [key]} for rule, key in asked.items()]
    user.applyAll(setId=propose(user, *edits)["setId"])
    user.editProfile(sections={"prompt": f"{texts(user)['prompt']}\n{RETURNS}\n"})
    reading = findings(repeat(RETURNS, RETURNS))
    model.default = lambda request: (reading if shape_of(request) == "Findings" else agent_and_judge)(request)
    return user


def needs(found):
    return {each["text"]: each["need"] for each in found["tidy"]["sentences"] if each["commentIds"]}


def test_it_states_its_calls_first_pays_for_those_it_makes_and_its_edits_apply_and_undo(owner, model):
    plan = owner.generateRecommendations(purpose="tidy", dryRun=True)
    assert (model.requests, calls_used(owner), owner.listRecommendationSets(purpose="tidy")["sets"]) == ([], 0, [])
    found = owner.generateRecommendations(purpose="tidy", requestId="once")
    assert needs(found) == {GIFTS: "needed", POLITE: "notNeeded"}
    assert 0 < found["tidy"]["agentCalls"] <= found["tidy"]["budget"] == plan["tidy"]["budget"]
    assert owner.generateRecommendations(purpose="tidy", requestId="once") == found
    assert calls_used(owner) == len(model.requests)

    owner.applyAll(setId=found["setId"])
    assert texts(owner)["prompt"] == f"{PROMPT}\n{GIFTS}\n"
    owner.undoRecommendation(setId=found["setId"], recommendationId=found["recommendations"][1]["id"])
    assert POLITE in texts(owner)["prompt"]


def test_a_result_says_when_the_config_or_the_text_has_changed_and_then_its_edits_are_stale(owner):
    set_id = owner.generateRecommendations(purpose="tidy")["setId"]
    assert owner.getRecommendationSet(setId=set_id)["tidy"]["outOfDate"] is None
    owner.updateConfig(temperature=0.1)
    (found,) = owner.listRecommendationSets(purpose="tidy")["sets"]
    assert "another config" in found["tidy"]["outOfDate"]
    owner.editProfile(sections={"prompt": texts(owner)["prompt"].replace(f"- {RETURNS}\n", "")})
    found = owner.getRecommendationSet(setId=set_id)
    assert ("text has changed" in found["tidy"]["outOfDate"], len(found["staleIds"])) == (True, 2)
    assert owner.refused("applyAll", setId=set_id).reason == "stale"


def test_it_keeps_to_the_allowance_and_leaves_the_rest_untested(app, owner, model):
    app.configure(user_calls_per_day=7)
    found = owner.generateRecommendations(purpose="tidy")
    assert (found["tidy"]["budget"], set(needs(found).values())) == (3, {"untested"})
    assert len(model.requests) <= 7


def test_five_sections_still_take_one_edit_each(app, model):
    user = app.user("owner")
    sections = {"identityRole": "You sell books. Be kind. Be brief.", "keyFramings": "Be kind. Be brief. Smile."}
    owner = user.using(projectId=user.createProject(name="Shop", sections=sections)["projectId"])
    model.script(findings(repeat("Be kind.", "Be kind."), repeat("Be brief.", "Be brief.")))
    found = owner.generateRecommendations(purpose="tidy")
    assert "already had an edit" in found["tidy"]["notes"][0]
    owner.applyAll(setId=found["setId"])
    assert texts(owner)["keyFramings"] == "Be brief. Smile."


def test_a_result_moves_with_its_project(app, owner):
    found = owner.generateRecommendations(purpose="tidy")
    (moved,) = imported(app.user("other"), exported(owner)).listRecommendationSets(purpose="tidy")["sets"]
    assert (needs(moved), moved["staleIds"]) == (needs(found), [])
