"""`improve --prove` and `replay --file`, on a file of comments."""

import json
import sys

from stet.library.comments import comments_from
from stet_cli.comments.kept import KeptComments
from tests.support.edits import analysis, modify
from tests.support.model_server import Scripted
from tests.unit.cli.test_improve import Repository


def test_a_files_comment_stays_as_a_case_and_guards_its_fix(tmp_path, model):
    repo = Repository(tmp_path, model)
    row = {"comment": "It is 30.", "user": "Returns?", "assistant": "Secret.", "expect": {"contains": ["30 days"]}}
    (tmp_path / "rows.json").write_text(json.dumps([row]))
    command = "--command", f"'{sys.executable}' -S -c 'import json; print(json.loads(input())[\"prompt\"])'"
    model.script(analysis(modify("14 days", "30 days", "prompt", relatedCommentIds=["c1"])))
    assert "1 fixed" in repo.improve("--comments", "rows.json", "--prove", *command, "--yes").stdout
    repo.commit()
    assert b"Secret" not in repo.git("log", "-p").stdout
    repo.file.write_text(repo.file.read_text().replace("30 days", "a while"))
    assert repo.stet.json("replay", "--file", "docs/agent.md", *command, status=3)["counts"]["regressed"] == 1


def test_edits_that_do_not_help_are_not_saved_and_the_budget_is_stated_first(tmp_path, model):
    repo = Repository(tmp_path, model)
    row = {"comment": "It is 30.", "user": "Returns?", "assistant": "No.", "expect": {"contains": ["30 days"]}}
    (tmp_path / "rows.json").write_text(json.dumps([row]))
    before, model.default = (
        repo.file.read_text(),
        analysis(modify("14 days", "20 days", "prompt", relatedCommentIds=["c1"])),
    )
    ended = repo.improve(
        "--comments", "rows.json", "--prove", "--budget", "20", "--command", "echo No.", "--yes", status=3
    )
    assert ended.stderr.index("At most 20 calls to the agent") < ended.stderr.index(
        "Attempt 1, with 1 edit: 0 of 1 case"
    )
    assert ("Nothing is recommended" in ended.stdout, repo.file.read_text()) == (True, before)


ECHO = "--command", "cat"
ROW = {"comment": "It is 30.", "user": "Returns?", "assistant": "No.", "expect": {"contains": ["30 days"]}}
FIX = analysis(modify("14 days", "30 days", "prompt", relatedCommentIds=["c1"]))


def test_a_loop_that_is_cut_short_can_be_checked_later_but_not_within_a_budget(tmp_path, model):
    repo = Repository(tmp_path, model)
    (tmp_path / "rows.json").write_text(json.dumps([ROW]))
    model.script(FIX, Scripted(status=401))
    ended = repo.improve("--comments", "rows.json", "--prove", status=1)
    assert "The best edits so far are kept" in ended.stderr
    assert "takes no --budget" in repo.improve("--prove", "--budget", "20", *ECHO, status=1).stderr
    assert "1 fixed" in repo.improve("--prove", *ECHO, "--yes").stdout


def test_a_command_that_cannot_be_run_ends_the_loop_and_keeps_the_edits(tmp_path, model):
    repo = Repository(tmp_path, model)
    (tmp_path / "rows.json").write_text(json.dumps([ROW]))
    model.default = FIX
    ended = repo.improve("--comments", "rows.json", "--prove", "--command", "no-such-agent", status=1)
    assert ("The command could not be run" in ended.stderr, len(model.requests)) == (True, 1)
    assert "1 fixed" in repo.improve("--prove", *ECHO, "--yes").stdout


def test_comments_that_were_kept_from_the_model_start_no_round_before_the_checked_edits_are_decided(tmp_path, model):
    repo = Repository(tmp_path, model)
    exchanges = [{"user": f"Returns {number}?", "assistant": "No."} for number in range(20)]
    given = [{"text": "It is 30.", "exchange": each, "expect": ROW["expect"]} for each in exchanges]
    KeptComments(tmp_path).keep(comments_from(given))
    model.default = FIX
    ended = repo.improve("--prove", "--budget", "40", *ECHO)
    asked = len(model.requests)
    repo.improve("--yes")
    assert ("30 days" in repo.file.read_text(), len(model.requests)) == (True, asked)
    assert "4 of them are kept from the editing model" in ended.stderr
