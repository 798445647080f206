import pytest
from google.cloud.firestore import DELETE_FIELD

from tests.support.model_server import prompt_of


def save(user, text):
    return user.editProfile(sections={"keyFramings": text})["currentVersion"]


def kept(owner):
    return [row["version"] for row in owner.listVersions()["versions"]]


def test_a_label_holds_its_version_while_latest_moves_on(app, owner):
    first = owner.getPrompt()
    owner.setLabel(label="production", version=1)
    save(owner, "Be brief.")
    key = owner.key("read")
    assert key.getPrompt(label="latest") == key.getPrompt() == key.getPrompt(version=2) != first
    assert key.getPrompt(version=1) == key.getPrompt(label="production") == first
    assert (app.cost["roundTrips"], app.cost["reads"]) == (1, 3)


def test_what_is_not_there_is_404_and_what_makes_no_sense_is_400(app, owner):
    before = app.everything()
    for operation, fields, status in [
        ("getPrompt", {"label": "production"}, 404),
        ("getPrompt", {"version": 2}, 404),
        ("getPrompt", {"label": "latest", "version": 1}, 400),
        ("getPrompt", {"label": "a/b"}, 400),
        ("setLabel", {"label": "staging", "version": 2}, 404),
        ("setLabel", {"label": "latest", "version": 1}, 400),
        ("deleteLabel", {"label": "staging"}, 404),
        ("updateProject", {"chatLabel": "staging"}, 404),
    ]:
        assert owner.refused(operation, **fields).http_status == status, (operation, fields)
    assert app.everything() == before


def test_an_etag_answers_304_until_the_label_moves_and_never_to_a_revoked_key(owner):
    owner.setLabel(label="production", version=1)
    key = owner.key("read")
    etag = key.request("getPrompt", label="production").headers["ETag"]

    def ask(sent=etag):
        return key.request("getPrompt", label="production", headers={"If-None-Match": sent})

    version = save(owner, "Be brief.")
    assert (ask().status_code, ask().content, ask().headers["ETag"]) == (304, b"", etag)
    assert ask(f'"other", W/{etag}').status_code == 304
    owner.setLabel(label="production", version=version)
    moved = ask()
    assert moved.json()["version"] == version
    owner.revokeKey(keyId=key.key_id)
    assert ask(moved.headers["ETag"]).status_code == 401


def test_every_move_is_in_the_history_and_a_stale_one_is_refused(owner, join):
    editor = join("editor")
    save(owner, "Be brief.")
    editor.setLabel(label="staging", version=1, expectedVersion=0)
    owner.setLabel(label="production", version=1)
    owner.setLabel(label="staging", version=2, expectedVersion=1, note="Shorter")
    owner.setLabel(label="staging", version=2)
    stale = editor.refused("setLabel", label="staging", version=1, expectedVersion=1)
    assert (stale.reason, stale.details["labelVersion"]) == ("stale", 2)
    assert [label["label"] for label in editor.deleteLabel(label="staging")["labels"]] == ["production"]
    moves = owner.listLabelMoves(label="staging")["moves"]
    assert [(move["previousVersion"], move["version"], move["movedBy"], move["note"]) for move in moves] == [
        (2, None, editor.uid, None),
        (1, 2, owner.uid, "Shorter"),
        (None, 1, editor.uid, None),
    ]


def test_only_the_owner_moves_a_protected_label_or_lifts_its_protection(owner, join):
    owner.setLabel(label="production", version=1)
    for other in (join("editor"), owner.key("edit")):
        for operation, fields in [
            ("setLabel", {"label": "production", "version": 1}),
            ("deleteLabel", {"label": "production"}),
            ("updateProject", {"protectedLabels": []}),
            ("updateProject", {"chatLabel": "latest"}),
        ]:
            assert other.refused(operation, **fields).http_status == 403
        other.updateProject(name="Renamed", protectedLabels=["production"], chatLabel=None)
    owner.updateProject(protectedLabels=[])
    assert owner.listProjects()["projects"][0]["protectedLabels"] == []
    other.deleteLabel(label="production")


def test_guests_chat_with_the_chat_label_or_else_production_and_members_with_the_newest(owner, join, model):
    owner.setLabel(label="production", version=1)
    owner.updateProject(chatAccess="signedIn", chatLabel="production")
    owner.updateProject(name="Renamed")
    save(owner, "Greet {{name}}.")
    guest, tester = join(), join("tester")

    def chat(user):
        message = user.sendMessage(sessionId=user.createSession()["sessionId"], text="Hi")
        return message["profileVersion"], "Greet" in prompt_of(model.requests[-1]), user.getProject()["variables"]

    assert (chat(guest), chat(tester)) == ((1, False, []), (2, True, ["name"]))
    assert owner.refused("deleteLabel", label="production").details["field"] == "label"
    owner.updateProject(chatLabel="latest")
    assert chat(guest) == chat(tester)
    owner.updateProject(chatLabel=None)
    assert chat(guest) == (1, False, [])
    owner.deleteLabel(label="production")
    assert chat(guest) == chat(tester)


def test_a_labelled_version_is_pruned_only_after_its_last_label_has_left(app, owner):
    app.configure(max_versions=2)
    version = save(owner, "Shipped.")
    for label in ("canary", "staging"):
        owner.setLabel(label=label, version=version)
    for number in range(4):
        save(owner, f"Draft {number}.")
    assert kept(owner) == [6, 5, 2, 1]
    owner.deleteLabel(label="staging")
    owner.setLabel(label="canary", version=save(owner, "Next."))
    assert kept(owner) == [7, 6, 2, 1]  # So the release can still be taken back.
    save(owner, "Later.")
    assert kept(owner) == [8, 7, 1]


@pytest.mark.parametrize("guard", ["protectedLabels", "provenLabels"])
def test_what_a_protected_or_proven_label_has_named_is_kept_even_after_the_label_is_deleted(app, owner, guard):
    app.configure(max_versions=1)
    owner.setLabel(label="v1.live", version=save(owner, "Named before the label was guarded."))
    owner.updateProject(**{guard: ["v1.live"]})
    owner.setLabel(label="v1.live", version=save(owner, "Shipped."), force=True, note="Urgent")
    owner.deleteLabel(label="v1.live")
    for number in range(3):
        save(owner, f"Draft {number}.")
    assert kept(owner) == [6, 3, 2, 1]
    (root,) = [data for data in app.everything().values() if "releases" in data]
    assert root["releases"] == {"v1.live": {"versions": [2, 3], "forced": [3] if guard == "provenLabels" else []}}


def test_releases_from_before_they_were_listed_are_found_in_the_labels_history(app, owner):
    for text in ("Shipped.", "Shipped again."):
        owner.setLabel(label="production", version=save(owner, text))
    app.firestore.document(f"profiles/{owner.getProject()['projectId']}").update({"releases": DELETE_FIELD})
    app.configure(max_versions=1)
    for number in range(3):
        save(owner, f"Draft {number}.")
    assert kept(owner) == [6, 3, 2, 1]


def test_labels_go_with_their_project(app, owner):
    owner.setLabel(label="production", version=1)
    owner.deleteProject()
    assert app.everything(except_in=["deletions"]) == {}
