"""A verbatim profile of several texts."""

import pytest

from tests.support.edits import apply, first_of, modify, propose, remove, texts

TEXTS = {
    "support.md": "Basic economy is not refundable.\nBe kind.\n",
    "agents/billing.md": "Charge $6 for delivery.\n",
    "model.json": '{"temperature": 0.3, "maxTokens": 77}',
}


@pytest.fixture
def owner(app):
    user = app.user()
    return user.using(projectId=user.createProject(name="Desk", texts=TEXTS)["projectId"])


def test_one_version_and_one_label_release_the_texts_together_and_in_order(owner):
    apply(owner, modify("kind", "warm", None), modify("$6", "$8", "agents/billing.md"))
    owner.setLabel(label="production", version=2)
    prompt = owner.getPrompt(label="production")
    assert list(prompt["texts"]) == owner.getProfile()["profile"]["names"] == list(TEXTS)
    assert prompt["text"] == TEXTS["support.md"].replace("kind", "warm")
    assert owner.getPrompt(version=2, name="agents/billing.md")["text"] == "Charge $8 for delivery.\n"
    assert "It has support.md" in owner.refused("getPrompt", name="other.md").message


def test_removing_a_text_reopens_its_comments_and_a_rollback_brings_all_back(owner):
    comment = owner.addComment(text="It is $8.")["commentId"]
    applied = apply(owner, modify("$6", "$8", None, relatedCommentIds=[comment]))
    waiting = propose(owner, modify("delivery", "shipping", None))
    owner.editProfile(sections={"agents/billing.md": None, "tone.md": "Be brief.\n"})
    assert list(texts(owner)) == ["support.md", "model.json", "tone.md"]
    assert owner.getComment(commentId=comment)["status"] == "open"
    assert owner.refused("applyAll", setId=waiting["setId"]).reason == "stale"
    assert owner.refused("undoRecommendation", **first_of(applied)).reason == "stale"

    owner.rollback(toVersion=2)
    owner.undoRecommendation(**first_of(applied))
    assert texts(owner) == TEXTS


def test_removing_a_text_that_someone_else_has_changed_is_a_conflict(owner):
    owner.editProfile(sections={"agents/billing.md": "Charge $8 for delivery.\n"})
    error = owner.refused("editProfile", sections={"agents/billing.md": None}, baseVersion=1)
    assert [conflict["section"] for conflict in error.details["conflicts"]] == ["agents/billing.md"]


def test_blame_answers_for_a_word_that_was_taken_out(owner):
    comment = owner.addComment(text="It is refundable now.")["commentId"]
    why = {"relatedCommentIds": [comment], "rationale": "The policy changed."}
    apply(owner, modify("is not refundable", "is refundable", None, **why), remove("Be kind.", None))
    first, second = (span for span in owner.getBlame()["spans"] if span["version"] == 2)
    assert (first["start"], first["end"], first["removed"]) == (17, 17, "not")
    assert (first["commentIds"], first["rationale"], second["removed"]) == ([comment], why["rationale"], "Be kind.")


def test_chat_sends_the_first_text_under_the_settings_of_model_json(owner, model):
    model.script("Hello.")
    owner.sendMessage(sessionId=owner.createSession()["sessionId"], text="Hi")
    (request,) = model.requests
    sent = str(request["messages"])
    assert (request["temperature"], "Be kind" in sent, "Charge" in sent) == (0.3, True, False)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"../secret.md": "Hi."}, "relative path"),
        ({"/etc/prompt": "Hi."}, "relative path"),
        ({".git/hooks/pre-commit": "Hi."}, "relative path"),
        ({"crew.yaml": "role: [\n"}, "crew.yaml is not valid YAML"),
        ({"model.json": '{"temprature": 1}'}, "temprature"),
        ({"tools.json": '"find_order"'}, "list of tools"),
        ({"empty.md": " "}, "blank"),
        ({f"{number}.md": "Hi." for number in range(51)}, "50"),
        ({"a.md": "a" * 200_000, "b.md": "b" * 100_001}, "300,000"),
    ],
)
def test_texts_that_cannot_be_saved_are_refused_by_name_and_change_nothing(app, owner, change, cause):
    before = app.everything()
    assert cause in owner.refused("editProfile", sections=change).message
    assert cause in app.user().refused("createProject", name="Other", texts=change).message
    assert app.everything() == before
