"""Settling a save that could not be merged."""

import pytest

BASE = "Returns take 14 days.\nBe brief.\nAsk for the receipt.\nDelivery costs $5.\n"


@pytest.mark.parametrize(("prefer", "days"), [("yours", "30"), ("theirs", "21")])
def test_the_preferred_side_stands_in_a_conflict_and_other_changes_are_kept(app, prefer, days):
    user = app.user()
    owner = user.using(projectId=user.createProject(name="Shop", prompt=BASE)["projectId"])
    owner.editProfile(sections={"prompt": BASE.replace("14", "21").replace("$5", "$7")})
    save = {"sections": {"prompt": BASE.replace("14", "30").replace("brief", "kind")}, "baseVersion": 1}

    assert owner.refused("editProfile", **save, prefer=prefer, expectedVersion=1).reason == "stale"
    owner.editProfile(**save, prefer=prefer, expectedVersion=2)
    assert owner.getPrompt()["text"] == BASE.replace("14", days).replace("brief", "kind").replace("$5", "$7")
