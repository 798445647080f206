"""From a comment to a checked edit, and on to a regression, with no backend."""

import json
import sys

import pytest

from tests.support.edits import analysis, modify
from tests.support.model_server import prompt_of
from tests.unit.cli.test_improve import Repository

AGENT = """
import json, sys
case = json.load(sys.stdin)
print(next((line for line in case["prompt"].splitlines() if case["messages"][-1]["content"] in line), "No idea."))
"""
COMMAND = "--command", f"'{sys.executable}' -S -I agent.py"
DAYS = {"type": "modify", "modifiedFrom": "14 days", "modifiedTo": "30 days"}


@pytest.fixture
def repo(tmp_path, model):
    (tmp_path / "agent.py").write_text(AGENT)
    return Repository(tmp_path, model)


def add(repo, text, question, *options):
    return repo.stet.json("comment", "add", text, "--user", question, "--assistant", "Ask Ann.", *options)["commentId"]


def replay(repo, *options, status=0):
    return repo.stet.json("replay", "--file", "docs/agent.md", *COMMAND, *options, status=status)


@pytest.mark.parametrize("commits", [0, 1, 2])
def test_a_comment_waits_for_the_next_round_and_then_guards_its_fix(repo, model, commits):
    comment_id = add(repo, "It is 30 days.", "Returns take", "--contains", "30 days")
    model.script(analysis(modify("14 days", "30 days", "prompt", relatedCommentIds=["c1"])))

    proven = repo.improve("--prove", *COMMAND, "--yes")

    assert ("It is 30 days." in prompt_of(model.requests[0]), len(model.requests)) == (True, 1)
    assert ("Better: 100% of replies pass" in proven.stdout, "30 days" in repo.file.read_text()) == (True, True)
    if commits:
        repo.commit()
    repo.file.write_text(repo.file.read_text().replace("- Returns take 30 days. \n", ""))
    if commits > 1:
        repo.commit()
    assert [(each["commentId"], each["verdict"]) for each in replay(repo, status=3)["cases"]] == [
        (comment_id, "regressed")
    ]
    assert replay(repo, "--baseline", "main~2" if commits > 1 else "main~1" if commits else "main")["counts"][
        "stillFails"
    ]
    assert "Say what is wrong" in repo.improve(status=1).stderr


def test_yes_saves_nothing_that_is_blocked(repo):
    repo.stet("comment", "expect", add(repo, "Right.", "Returns take", "--pin"), "--contains", "14 days")
    before = repo.file.read_text()
    shown = json.loads(repo.improve(*repo.proposing(DAYS), "--prove", *COMMAND, "--yes", "--json", status=3).stdout)
    assert (shown["run"]["conclusion"], repo.file.read_text()) == ("worse", before)


def test_a_comment_is_kept_with_no_model_and_only_for_its_own_file(repo, model):
    repo.stet("improve", "docs/agent.md", "--comment", "Too many puns.")
    (repo.folder / "other.md").write_text("Be brief.")
    assert "Say what is wrong" in repo.stet("improve", "other.md", status=1).stderr
    assert "No model" in repo.stet("improve", "docs/agent.md", status=1).stderr
    model.script(analysis())
    repo.improve("--yes")
    assert "Too many puns." in prompt_of(model.requests[0])


def test_git_gets_no_conversation_and_two_branches_never_conflict(repo):
    shared = add(repo, "Shared.", "Secret question")
    repo.commit()
    repo.git("checkout", "-b", "side")
    add(repo, "On the side.", "Returns")
    repo.stet("comment", "pin", shared)
    repo.commit()
    repo.git("checkout", "main")
    repo.stet("comment", "close", shared)
    repo.commit()
    assert repo.git("diff", "--name-only", "--diff-filter=MD", "main~1", "side").stdout == b""
    repo.git("merge", "side")

    listed = repo.stet.json("comment", "list", "--status", "all")["comments"]
    assert [(each["text"], each["status"], each["pinned"]) for each in listed] == [
        ("On the side.", "open", False),
        ("Shared.", "closed", True),
    ]
    assert b"Secret" not in repo.git("log", "-p").stdout
    repo.git("clean", "-dfx", ".stet")
    refused = repo.stet("replay", "--file", "docs/agent.md", *COMMAND, status=1).stderr
    assert ("2 kept cases cannot be run here" in refused, "no case to run" in refused) == (True, True)


def test_deleting_a_kept_comment_leaves_none_of_its_words(repo):
    repo.stet("comment", "delete", add(repo, "Secret words.", "Secret question"))
    assert not any("Secret" in path.read_text() for path in repo.folder.glob(".stet/*/*"))


def test_bad_input_is_named_before_any_reply_is_asked_for(repo):
    add(repo, "Needs a judge.", "Returns")
    assert "No model" in repo.stet("replay", "--file", "docs/agent.md", *COMMAND, status=1).stderr
    assert (
        "no commit nowhere" in repo.stet("replay", "--file", "docs/agent.md", "--baseline", "nowhere", status=1).stderr
    )


def write_cases(repo, **fields):
    row = {"text": "Right.", "exchange": {"user": "Returns take", "assistant": "Ask Ann."}}
    (repo.folder / "cases.jsonl").write_text(json.dumps(row | fields))
    repo.file.write_text(repo.file.read_text().replace("14 days", "7 days"))
    return "--comments", "cases.jsonl"


@pytest.mark.parametrize("is_in_git", [True, False])
def test_a_case_that_is_both_kept_and_given_has_the_pin_and_expectations_of_either(repo, is_in_git):
    add(repo, "Right.", "Returns take", *["--pin", "--contains", "14 days"] * is_in_git)
    repo.commit()
    if is_in_git:
        repo.git("clean", "-dfx", ".stet")
    given = write_cases(repo) if is_in_git else write_cases(repo, pinned=True, expect={"contains": ["14 days"]})
    assert [(each["pinned"], each["verdict"]) for each in replay(repo, *given, status=3)["cases"]] == [
        (True, "regressed")
    ]


def test_given_expectations_that_the_kept_ones_overrule_are_not_passed_over_in_silence(repo):
    add(repo, "Right.", "Returns take", "--contains", "days")
    given = write_cases(repo, expect={"contains": ["14 days"]})
    assert "is graded as .stet/ says" in repo.stet("replay", "--file", "docs/agent.md", *given, *COMMAND).stderr


def test_the_same_comment_can_be_kept_for_a_second_file(repo):
    (repo.folder / "other.md").write_text("Be brief.")
    for path in ("docs/agent.md", "other.md"):
        repo.stet("comment", "add", "Too many puns.", "--file", path)
    for path in ("docs/agent.md", "other.md"):
        assert len(repo.stet.json("comment", "list", "--file", path)["comments"]) == 1


def test_a_shallow_clone_does_not_pass_by_comparing_a_file_with_itself(repo):
    given = write_cases(repo, expect={"contains": ["14 days"]})
    repo.commit()
    repo.git("clone", "--depth", "1", repo.folder.as_uri(), "clone")
    assert "is shallow" in repo.stet("replay", "--file", "clone/docs/agent.md", *given, *COMMAND, status=1).stderr


def test_a_run_that_grades_no_case_is_no_success(repo, model):
    model.default = {"why": "It never says.", "grade": "unclear"}
    options = *write_cases(repo), *COMMAND, "--junit", "run.xml"
    repo.stet("replay", "--file", "docs/agent.md", *options, env={"OPENAI_BASE_URL": model.url}, status=1)
    assert '<error message="Nothing was checked' in (repo.folder / "run.xml").read_text()


def test_a_case_that_is_given_twice_loses_no_expectation(repo):
    given, path = write_cases(repo, expect={"contains": ["14 days"]}), repo.folder / "cases.jsonl"
    strict = json.loads(path.read_text())
    path.write_text("\n".join(map(json.dumps, [strict, strict | {"expect": None}])))
    assert replay(repo, *given, status=3)["counts"]["regressed"] == 1
    path.write_text("\n".join(map(json.dumps, [strict, strict | {"expect": {"contains": ["days"]}}])))
    assert "given twice" in repo.stet("replay", "--file", "docs/agent.md", *given, *COMMAND, status=1).stderr


def test_an_empty_command_does_not_make_the_model_the_agent(repo, model):
    options = *write_cases(repo, expect={"contains": ["14 days"]}), "--command", ""
    repo.stet("replay", "--file", "docs/agent.md", *options, env={"OPENAI_BASE_URL": model.url}, status=1)
    assert not model.requests


def test_comments_whose_edits_were_not_shown_to_help_can_be_tried_again(repo, model):
    add(repo, "It is 30 days.", "Returns take", "--contains", "30 days")
    model.default = analysis(modify("14 days", "30 days", "prompt", relatedCommentIds=["c1"]))
    repo.improve("--prove", "--command", "echo No.", "--yes", status=3)
    repo.improve("--prove", "--command", "echo No.", "--yes", status=3)
    repo.improve("--prove", *COMMAND, "--budget", "200", "--yes")
    assert "30 days" in repo.file.read_text()
