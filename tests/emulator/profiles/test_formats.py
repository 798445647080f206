from tests.support.edits import add, first_of, modify, propose, texts

TEXTS = {
    "agents.yaml": "researcher:\n  goal: Find sources.\nwriter:\n  goal: Write well.\n",
    "prompt.js": "export const prompt = String.raw`Look orders up.`;\n",
}


def project_of(app):
    owner = app.user()
    return owner.using(projectId=owner.createProject(name="Crew", texts=TEXTS)["projectId"])


def test_a_stored_set_shows_prose_writes_the_files_own_quoting_and_is_undone(app):
    owner = project_of(app)
    edit_set = propose(owner, add('Say: "none".', None, after="Find sources."))
    (edit,) = edit_set["recommendations"]
    assert (edit["targetSection"], edit["heading"]) == ("agents.yaml", "researcher.goal")
    assert edit["previewAfter"] == 'Find sources. Say: "none".'
    owner.applyAll(setId=edit_set["setId"])
    assert texts(owner)["agents.yaml"] == TEXTS["agents.yaml"].replace(
        "Find sources.", r'"Find sources. Say: \"none\"."'
    )
    owner.undoRecommendation(**first_of(edit_set))
    assert texts(owner) == TEXTS


def test_an_included_edit_that_would_break_its_file_changes_nothing(app):
    owner = project_of(app)
    edit_set = propose(owner, modify("orders up", "orders up with `find`", None), modify("well", "clearly", None))
    (held,) = edit_set["held"]
    owner.includeRecommendation(setId=edit_set["setId"], recommendationId=held["id"])
    assert "would break prompt.js" in owner.refused("applyAll", setId=edit_set["setId"]).message
    assert texts(owner) == TEXTS
