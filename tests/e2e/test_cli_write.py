"""`stet write` on real files."""

import json

from stet_cli.writing.documents import BackendDocument
from stet_cli.writing.proofreading import Proofreading
from tests.support.model_server import prompt_of


def fix(original, suggested):
    return {"type": "spelling", "originalText": original, "suggestedText": suggested, "confidence": 1}


def test_only_accepted_words_change_and_a_dismissal_lasts(user, model):
    text = (
        "\ufeff🚀 A sucess, teh end, a colour.\r\n\r\n```\r\nwrnog\r\n```\r\n\r\nSee [it](http://example.com/adress)."
    )
    file = user.cwd / "notes.md"
    file.write_bytes(text.encode())
    words = [("sucess", "success"), ("teh", "the"), ("colour", "color"), ("wrnog", "wrong"), ("adress", "address")]
    model.default = {"suggestions": [fix(*pair) for pair in words]}

    shown = user("write", "--backend", "notes.md", input="a\nwhat\ns\nd\n").stdout
    assert "🚀 A success, [-teh-]{+the+} end" in shown
    assert "Accepted 1, dismissed 1, left 1." in shown
    assert file.read_bytes() == text.replace("sucess", "success").encode()

    assert [each["originalText"] for each in user.json("write", "--backend", file)["suggestions"]] == ["teh"]
    user("write", "--backend", file, "--forget")
    assert user.json("write", "--backend", file, "--yes")["acceptedCount"] == 2
    assert (
        file.read_bytes() == text.replace("sucess", "success").replace("teh", "the").replace("colour", "color").encode()
    )


def test_a_running_stack_is_sent_nothing_unless_that_is_asked_for(user, model):
    (user.cwd / "private.md").write_text("We recieve it.")
    answer = user.json("write", "private.md")
    assert (answer["engine"], answer["documentId"], model.requests) == ("offline", None, [])


def test_candidates_need_no_model_and_the_end_of_input_accepts_nothing(user, model):
    (user.cwd / "a.txt").write_text("A sucess.")
    (user.cwd / "mine.json").write_text(json.dumps([fix("sucess", "success")]))
    assert "left 1" in user("write", "--backend", "a.txt", "--candidates", "mine.json").stdout
    assert ((user.cwd / "a.txt").read_text(), model.requests) == ("A sucess.", [])


def test_a_projects_key_in_the_environment_is_not_used_for_writing(stack, stet, model):
    (stet.cwd / "a.txt").write_text("A sucess.")
    model.default = {"suggestions": [fix("sucess", "success")]}
    key = {"STET_URL": stack.backend.console_url, "STET_KEY": "stet_of_an_agent"}
    assert stet.json("write", "--backend", "a.txt", "--yes", env=key)["acceptedCount"] == 1


def test_indented_paragraphs_of_plain_text_are_not_taken_for_code(user, model):
    (user.cwd / "essay.txt").write_text("\tIt was a sucess.\n")
    model.default = {"suggestions": []}
    user("write", "--backend", "essay.txt")
    assert "sucess" in prompt_of(model.requests[0])


def test_what_is_saved_in_an_editor_meanwhile_is_kept(stack, tmp_path):
    file = tmp_path / "a.md"
    file.write_text("A sucess.\n\nAt teh end.\n")
    document = Proofreading(BackendDocument(stack.client(), file), file)
    document.analyze([fix("sucess", "success"), fix("teh", "the")])

    def accept_after_typing(text, suggestion):
        file.write_text("A title\n\nA triumph.\n\nAt teh end.\n")
        return "accept"

    assert document.step_through(accept_after_typing)["accept"] == 1
    assert file.read_text() == "A title\n\nA triumph.\n\nAt the end.\n"
