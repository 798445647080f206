"""`stet write`, with no stack."""

import json
import signal
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from stet import Document
from tests.support.model_server import Scripted
from tests.support.waiting import eventually
from tests.support.writing import candidate, material, proofreader, reply

TEH, SUCESS = candidate("spelling", "teh", "the"), candidate("spelling", "sucess", "success")


@pytest.fixture
def write(stet, model):
    model.default = proofreader(TEH, SUCESS, candidate("spelling", "Zorbix", "Zorba"))
    env = {"OPENAI_BASE_URL": model.url}
    return lambda *arguments, **options: stet("write", "--model", *arguments, env=env, **options)


def flagged(result):
    return [each["originalText"] for each in json.loads(result.stdout)["suggestions"]]


def test_only_accepted_words_change_and_a_dismissal_lasts_with_no_second_call(write, tmp_path, model):
    text = "\ufeff🚀 A sucess at teh end.\r\n\r\n```\r\nteh\r\n```"
    (file := tmp_path / "notes.md").write_bytes(text.encode())
    file.chmod(0o640)

    assert "Accepted 0, dismissed 1, left 1." in write("notes.md", input="d\nq\n").stdout
    assert "Accepted 1" in write("notes.md", "--yes").stdout
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (text.replace("teh", "the", 1).encode(), 0o640)
    assert len(model.requests) == 1

    write("notes.md", "--forget")
    assert flagged(write("notes.md", "--json")) == ["sucess"]


def test_a_kept_word_holds_for_the_whole_repository(write, tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "docs").mkdir()
    (tmp_path / "a.md").write_text("Zorbix is here.")
    (tmp_path / "docs/b.md").write_text("Try teh Zorbix.")
    write("a.md", input="w\n")
    assert (tmp_path / ".stet/dictionary.txt").read_text() == "Zorbix\n"
    assert flagged(write("docs/b.md", "--json")) == ["teh"]


def test_check_names_each_place_fails_and_changes_nothing(stet, tmp_path):
    (tmp_path / "a.md").write_text("# Notes\n\nWe saw teh sea, and its colour.\n")
    (tmp_path / "b.md").write_text("Vielen Dank für Ihre Nachricht.\n")

    result = stet("write", "--check", "a.md", "b.md", status=1)
    assert result.stdout.splitlines() == ['a.md:3:8: spelling: "teh" → "the"', "1 suggestion in 2 files."]
    assert "otherLanguage" in result.stderr
    assert not (tmp_path / ".stet").exists()


def test_check_works_in_a_locale_that_has_only_ascii(stet, tmp_path):
    (tmp_path / "a.md").write_text("We saw teh sea.")
    result = stet("write", "--check", "a.md", status=1, env={"LC_ALL": "C", "PYTHONUTF8": "0"})
    assert '"teh" → "the"' in result.stdout


def test_check_passes_once_the_rest_is_dismissed(write, tmp_path):
    (tmp_path / "a.md").write_text("A sucess.")
    write("a.md", input="d\n")
    assert "0 suggestions" in write("a.md", "--check").stdout


def test_a_file_goes_to_no_model_unless_that_is_asked_for_and_paid_answers_are_kept(stet, write, tmp_path, model):
    (tmp_path / "a.md").write_text("A sucess at teh end.")
    assert stet.json("write", "a.md", env={"OPENAI_BASE_URL": model.url})["engine"] == "offline"
    assert model.requests == []

    write("a.md", "--json")
    stet("write", "a.md", input="d\nq\n")
    assert (flagged(write("a.md", "--json")), len(model.requests)) == (["teh"], 1)


def test_asking_for_a_model_or_a_backend_that_is_not_there_is_an_error(stet, tmp_path):
    (tmp_path / "a.md").write_text("A sucess.")
    assert "OPENAI_API_KEY" in stet("write", "a.md", "--model", status=1).stderr
    assert "No local stack" in stet("write", "a.md", "--backend", status=1).stderr


def test_a_check_that_passed_still_passes_a_year_later(write, tmp_path, model):
    document = Document("A sucess. We utilize it.", format="markdown", clock=lambda: datetime.now(UTC) - timedelta(365))
    mistake, wordy = document.analyze([SUCESS, candidate("clarity", "utilize", "use")]).suggestions
    document.dismiss(mistake)
    (tmp_path / "a.md").write_text(document.accept(wordy))
    (tmp_path / ".stet/documents").mkdir(parents=True)
    (tmp_path / ".stet/documents/a.md.jsonl").write_text(document.state)

    model.default = reply(SUCESS, candidate("clarity", "use", "wield"))
    assert "0 suggestions" in write("a.md", "--check").stdout
    assert flagged(write("a.md", "--json")) == ["use"]


def test_yes_accepts_only_what_is_sure_and_lists_the_rest(stet, tmp_path):
    (file := tmp_path / "a.md").write_text("We recieve it.\n\nKeep in tuch.\n")
    shown = stet("write", "a.md", "--yes").stdout
    assert file.read_text() == "We receive it.\n\nKeep in tuch.\n"
    assert 'a.md:3:9: spelling: "tuch" → ' in shown
    assert "Accepted 1, dismissed 0, left 1." in shown


def test_standard_input_is_checked_or_corrected_and_nothing_is_kept(stet, tmp_path):
    text = "🚀 We recieve it.\n\nKeep in tuch."
    assert stet("write", "-", "--yes", input=text).stdout == text.replace("recieve", "receive")
    assert '-:1:6: spelling: "recieve" → "receive"' in stet("write", "-", input=text).stdout
    assert "2 suggestions" in stet("write", "-", "--check", input=text, status=1).stdout
    assert stet.json("write", "-", "--yes", input=text)["text"] == text.replace("recieve", "receive")
    assert not (tmp_path / ".stet").exists()


@pytest.mark.parametrize("other", ["a.md", "--backend", "--forget"])
def test_standard_input_goes_alone(stet, other):
    assert "no other file" in stet("write", "-", other, input="", status=2).stderr


def test_the_memories_of_two_branches_merge(write, tmp_path):
    file, memory = tmp_path / "a.md", tmp_path / ".stet/documents/a.md"
    file.write_text("A sucess.\n\nAt teh end.\n")
    write("a.md", input="d\n")
    (ours,) = memory.iterdir()
    ours.rename(tmp_path / "ours")
    write("a.md", input="s\nd\n")
    (tmp_path / "ours").rename(ours)  # As a merge leaves it.
    file.write_text("A title\n\n" + file.read_text())
    assert flagged(write("a.md", "--json")) == []


def test_a_failure_names_its_cause_and_leaves_the_file_whole(write, tmp_path, model):
    (file := tmp_path / "a.md").write_text("A sucess.")
    (memory := tmp_path / ".stet/documents/a.md.jsonl").parent.mkdir(parents=True)
    memory.write_text('{"half a li')
    assert "a.md.jsonl" in write("a.md", "--yes", status=1).stderr

    write("a.md", "--forget")
    model.default = "That is not JSON."
    assert "modelBadReply" in write("a.md", "--yes", status=1).stderr
    assert file.read_text() == "A sucess."


def test_ctrl_c_does_not_wait_for_the_model(stet, tmp_path, model):
    (file := tmp_path / "a.md").write_text("A sucess.")
    model.default = Scripted(reply(SUCESS), delay=50)
    env = stet.env | {"OPENAI_BASE_URL": model.url}
    argv = [*stet.argv, "write", file, "--model", "--yes"]
    with subprocess.Popen(argv, env=env, stderr=subprocess.PIPE, text=True) as process:
        eventually(lambda: model.requests)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=30)[1]
    assert (process.returncode, file.read_text()) == (130, "A sucess.")


def test_the_options_reach_the_model(write, tmp_path, model):
    (tmp_path / "a.md").write_text("A sucess.")
    (tmp_path / "style.md").write_text("Say kit.")
    assert (
        flagged(write("a.md", "--json", "--language", "en-GB", "--style-guide", "style.md", "--type", "grammar")) == []
    )
    assert (material(model.requests[0])["language"], material(model.requests[0])["styleGuide"]) == ("en-GB", "Say kit.")


def test_a_hook_may_say_that_the_text_stays_here(stet):
    (stet.cwd / "a.md").write_text("All is well.\n")
    (stet.cwd / "none.json").write_text("[]")
    stet("write", "a.md", "--check", "--no-backend", "--candidates", "none.json")
