from stet.platform.settings import Settings
from tests.support.users import token_for


def test_the_host_apps_own_admin_claim_means_nothing_to_stet(app):
    theirs, ours = app.user(), app.user(stetAdmin=True)
    theirs.headers["Authorization"] = f"Bearer {token_for(theirs.uid, admin=True)}"
    assert "stetAdmin" in theirs.refused("getSystemRules").message
    assert theirs.refused("deleteUserData", userId=ours.uid).http_status == 403
    assert theirs.getUsage()["days"] is None
    assert ours.getSystemRules()["rules"] == []


def test_by_default_signing_up_is_not_enough_to_spend_the_budget_on_documents(app):
    app.configure(document_creators=Settings.model_fields["document_creators"].default)
    assert "stet grant" in app.user().refused("createDocument", text="Hello.").message
    assert app.user(stetCreator=True).createDocument(text="Hello.")["revision"] == 1
