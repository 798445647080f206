import pytest

from tests.support.writing import Writer, candidate, proofreader, quoted

SENTENCE = "We stayed at home because of the rain."


def test_text_is_stored_exactly_and_each_change_is_a_revision(write):
    text = "\ufeff Cafe\u0301\r\n\r\n🚀 "
    writer = write(text, title="Notes")
    assert (writer.text, writer.getDocument()["revision"]) == (text, 1)
    assert writer.saveDocument(text=text)["revision"] == 1
    saved = writer.saveDocument(text="New.", autoAnalyze=True)
    assert (saved["revision"], saved["title"], saved["autoAnalyze"]) == (2, "Notes", True)


def test_a_save_from_an_old_revision_is_stale(write):
    writer = write("One.")
    writer.saveDocument(text="Two.", expectedRevision=1)
    error = writer.refused("saveDocument", text="Three.", expectedRevision=1)
    assert (error.reason, error.details["revision"], writer.text) == ("stale", 2, "Two.")


@pytest.mark.parametrize("first", ["One.", "Two."])
def test_a_late_repeat_of_a_save_does_not_undo_a_newer_one(write, first):
    writer = write("One.")
    writer.saveDocument(text=first, requestId="first")
    writer.saveDocument(text="Three.")
    assert writer.saveDocument(text=first, requestId="first")["text"] == "Three."


@pytest.mark.parametrize("key", ["externalId", "requestId"])
def test_creating_again_returns_the_callers_same_document(app, key):
    user = app.user()
    created = user.createDocument(text="One.", **{key: "a/b.md"})
    assert user.createDocument(text="Two.", **{key: "a/b.md"}) == created
    assert app.user().createDocument(text="Two.", **{key: "a/b.md"})["documentId"] != created["documentId"]


def test_anonymous_users_create_nothing_where_signing_in_is_asked_for(app):
    app.configure(document_creators="signedIn")
    anonymous = app.user(firebase={"sign_in_provider": "anonymous"})
    assert anonymous.refused("createDocument", text="Hello.").http_status == 403
    assert app.user().createDocument(text="Hello.")["revision"] == 1


def test_a_list_has_the_callers_documents_newest_first(app):
    user = app.user()
    app.user().createDocument(text="Another's.")
    for title in "abc":
        user.createDocument(text="Text.", title=title)
    first = user.listDocuments(limit=2)
    second = user.listDocuments(limit=2, pageToken=first["nextPageToken"])
    assert [each["title"] for each in first["documents"] + second["documents"]] == ["c", "b", "a"]


def test_deleting_leaves_nothing_of_the_document(app, write, model):
    model.default = proofreader(candidate("clarity", "One", "1"), candidate("spelling", "Two", "2"))
    writer = write("One. Two.")
    writer.acceptSuggestion(suggestionId=writer.analyze()["suggestions"][0]["id"])
    assert app.user().refused("deleteDocument", documentId=writer.id).http_status == 404
    writer.deleteDocument()
    assert app.everything(except_in=["allowances", "usage", "deletions"]) == {}
    assert writer.refused("getDocument").http_status == 404


@pytest.mark.parametrize("character", ["天", "🚀"])
def test_the_largest_document_works_in_any_script_and_one_byte_more_is_refused(write, character):
    text = character * (200_000 // len(character.encode()))
    text += "." * (200_000 - len(text.encode()))
    writer = write(text)
    assert writer.refused("saveDocument", text=text + ".").reason == "tooLarge"
    width = len(character.encode("utf-16-le")) // 2
    fixes = [candidate("grammar", character * 200, character * 199, start=width * 200 * nth) for nth in range(200)]
    offered = writer.analyze(candidates=fixes)["suggestions"]
    assert len(offered) == 200
    assert writer.acceptSuggestion(suggestionId=offered[0]["id"])["text"] == text[1:]


def test_areas_follow_edits_made_without_the_api(app, write):
    writer = write("Intro is here. Old words.")
    writer.take("clarity", "Old words.", SENTENCE)
    writer.edit_directly(app, text=f"🚀 {SENTENCE} Intro is here.")
    assert writer.settled == [SENTENCE]
    assert writer.verdict("engagement", "the rain", "a storm") == "iterationLimit"


def test_an_area_is_unlisted_while_its_text_is_gone(write):
    writer = write("Intro is here. Old words.")
    writer.take("clarity", "Old words.", SENTENCE)
    (area,) = writer.listModifiedAreas()["areas"]
    writer.saveDocument(text="Intro is here.")
    assert writer.settled == []
    writer.saveDocument(text=f"Intro is here. {SENTENCE}")
    assert writer.listModifiedAreas()["areas"] == [area]


def test_an_area_expires_without_the_cleanup(app, write):
    writer = write("Old words.")
    writer.take("clarity", "Old words.", SENTENCE)
    app.clock.advance(days=30, seconds=-1)
    assert writer.settled == [SENTENCE]
    app.clock.advance(seconds=1)
    assert writer.settled == []
    assert writer.verdict("clarity", "the rain", "a storm") == "offered"


def test_a_released_area_is_open_at_once_but_not_to_its_old_wording(app, write):
    writer = write("Old words.")
    writer.take("clarity", "Old words.", SENTENCE)
    (area,) = writer.listModifiedAreas()["areas"]
    for _ in range(2):
        assert writer.releaseArea(areaId=area["id"], requestId="once")["areas"] == []
    assert writer.refused("releaseArea", areaId=area["id"]).http_status == 404
    assert app.documents("modifiedAreas") == {}
    assert writer.verdict("clarity", "the rain", "a storm") == "offered"
    assert writer.verdict("clarity", SENTENCE, "Old words.") == "reversal"


def test_a_save_costs_the_same_with_200_areas_as_with_2(app):
    app.configure(max_clarity_per_analysis=200)
    costs = []
    for count in (2, 200):
        writer = Writer(app.user(), " ".join(f"Draft {nth} stands here." for nth in range(count)))
        rewrites = [candidate("clarity", f"Draft {nth} stands", f"Sentence {nth} is") for nth in range(count)]
        for suggestion in writer.analyze(candidates=rewrites)["suggestions"]:
            writer.acceptSuggestion(suggestionId=suggestion["id"])
        text = writer.saveDocument(text=f"A new start. {writer.text} The end.")["text"]
        costs.append((app.cost["reads"], app.cost["writes"], app.cost["roundTrips"]))

        first = writer.listModifiedAreas(limit=1)
        areas = first["areas"] + writer.listModifiedAreas(pageToken=first["nextPageToken"])["areas"]
        assert [quoted(text, area) for area in areas] == [f"Sentence {nth} is" for nth in range(count)]
    assert costs == [(2, 2, 2)] * 2


def test_the_policy_shows_the_limits_in_force(app):
    app.configure(clarity_cooldown_seconds=60)
    policy = app.user().getPolicy()
    assert policy["clarity"] == {"maxIterations": 1, "cooldownSeconds": 60, "minConfidence": 0.8, "maxPerAnalysis": 3}
    assert (policy["engagement"]["maxPerAnalysis"], policy["spelling"]["maxIterations"]) == (2, None)
