from tests.support.users import token_for


def test_the_host_apps_own_admin_claim_means_nothing_to_stet(app):
    theirs, ours = app.user(), app.user(stetAdmin=True)
    theirs.headers["Authorization"] = f"Bearer {token_for(theirs.uid, admin=True)}"
    assert "stetAdmin" in theirs.refused("getSystemRules").message
    assert theirs.refused("deleteUserData", userId=ours.uid).http_status == 403
    assert theirs.getUsage()["days"] is None
    assert ours.getSystemRules()["rules"] == []
