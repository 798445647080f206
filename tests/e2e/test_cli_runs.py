"""Runs from the command, on the Cloud Tasks emulator."""

import json
import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import psutil
import pytest

from stet_cli.projects.choosing import create_project
from tests.support.command import survivors
from tests.support.conversations import CONVERSATION
from tests.support.edits import analysis
from tests.support.model_server import shape_of
from tests.support.runs import EDITS, PROMPT, agent_and_judge
from tests.support.waiting import eventually

AGENT = """
import json, sys
case = json.load(sys.stdin)
question = case["messages"][-1]["content"]
if question == "Broken":
    sys.exit("No database.")
line = next(line for line in case["prompt"].splitlines() if question in line)
print(json.dumps({"content": line}) if question == "Returns" else line)
"""
ECHO = f"""'{sys.executable}' -S -c 'import json; print(json.loads(input())["prompt"])'"""


@pytest.fixture
def shop(stack, user, model):
    model.default = agent_and_judge
    return create_project(stack.client(user.email), {"name": "Shop", "prompt": PROMPT, "layout": "verbatim"})[0]


def case(project, question, wanted, **changes):
    comment_id = project.post("comments", text=wanted, exchange={"user": question, "assistant": "Old."})["commentId"]
    project.client.patch(project.path("comments", comment_id), changes)
    return comment_id


def test_replay_exits_with_a_status_that_ci_can_act_on(user, shop):
    own = case(shop, "Returns", "30 days")
    shop.post("recommendations", proposals=EDITS)
    passed = user("replay")
    assert "1 case, with 4 model calls" in passed.stderr
    assert any("14 days" in line and "30 days" in line for line in passed.stdout.splitlines())

    case(shop, "Broken", "Anything")
    user("replay", status=1)

    pinned = case(shop, "Delivery", "a week <\x1b>", status="closed")
    user("comment", "pin", pinned)
    user("comment", "expect", pinned, "--contains", "a week")
    replayed = user.json("replay", "--junit", "out/junit.xml", status=3)
    cases = {each["commentId"]: each for each in replayed["cases"]}
    assert [cases[each]["verdict"] for each in (own, pinned)] == ["fixed", "regressed"]
    suite = ElementTree.parse(user.cwd / "out/junit.xml").find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "errors", "skipped")] == ["3", "1", "1", "0"]
    assert "After: - Delivery takes a month." in suite.find("testcase[@time]/failure").text
    assert "1 regressed" in user("runs", replayed["runId"]).stdout


def test_a_version_is_checked_on_the_users_own_program_and_gates_a_label(user, shop, model):
    (user.cwd / "agent.py").write_text(AGENT)
    command = "--command", f"'{sys.executable}' agent.py"
    case(shop, "Returns", "It is 30.", pinned=True, expect={"contains": ["30 days"]})
    broken = case(shop, "Broken", "Anything", pinned=True)
    user("label", "set", "production")
    user("project", "update", "--require-proof", "production")
    shop.post("recommendations", proposals=EDITS)
    user("apply")
    assert "replay --version 2 --baseline 1" in user("label", "set", "production", status=1).stderr

    assert "not found" in user("replay", "--version", "2", "--command", "no-such-agent", status=1).stderr
    assert "No database." in user("replay", "--version", "2", *command, status=1).stdout
    user("comment", "delete", broken)
    assert "against version 1 (production): 1 fixed" in user("replay", "--version", "latest", *command).stdout
    user("label", "set", "production")
    assert (model.requests, [run["status"] for run in user.json("runs")["runs"]]) == ([], ["done", "done", "cancelled"])


def test_a_program_that_hangs_is_ended_with_all_that_it_started(user, shop):
    case(shop, "Returns", "30 days", pinned=True)
    hangs = "sleep 60 & echo $! > pid; wait"
    assert "--timeout" in user("replay", "--version", "1", "--command", hangs, "--timeout", "2", status=1).stdout
    pid = int((user.cwd / "pid").read_text())
    assert not survivors([each for each in psutil.process_iter() if each.pid == pid], seconds=5)


def test_ctrl_c_cancels_the_run_and_blames_no_case_on_the_program(user, shop):
    case(shop, "Returns", "30 days", pinned=True)
    command = [*user.argv, "replay", "--version", "1", "--command", "touch started; sleep 60"]
    with subprocess.Popen(command, cwd=user.cwd, env=user.env, start_new_session=True) as replay:
        eventually((user.cwd / "started").exists)
        os.killpg(replay.pid, signal.SIGINT)  # As a terminal does.
    (run,) = shop.get("runs")["runs"]
    assert (run["stopReason"], run["counts"]["error"]) == ("cancelled", 0)


@pytest.mark.parametrize(
    ("revision", "options", "status", "kept"),
    [
        (["30 days"], [], 0, ["30 days"]),
        (["30 days"], ["--command", ECHO], 0, ["30 days"]),
        (["60 days", "a month"], [], 3, []),
    ],
    ids=["mended", "by the user's program", "no better"],
)
def test_prove_presents_the_best_attempt_unapplied(user, shop, model, revision, options, status, kept):
    case(shop, "Returns", "30 days")
    case(shop, "Delivery", "a week", pinned=True, status="closed")
    first, later = (
        analysis(
            *(edit | {"modifiedTo": to, "relatedCommentIds": ["c1"]} for edit, to in zip(EDITS, each, strict=False))
        )
        for each in (["30 days", "a month"], revision)
    )
    model.script(first)
    model.default = lambda each: agent_and_judge(each) if shape_of(each) in (None, "Grading") else later

    proven = user.json("recommend", "--prove", "--budget", "60", *options, status=status)

    assert [edit["modifiedTo"] for edit in proven["recommendations"]] == kept
    assert (proven["improvement"]["isBetter"], len(proven["improvement"]["attempts"])) == (bool(kept), 2)
    assert shop.get("profile")["currentVersion"] == 1
    if kept:
        assert (proven["run"]["counts"]["fixed"], user.json("apply")["appliedCount"]) == (1, 1)


def test_exported_cases_import_into_another_project_whole(stack, user, shop):
    case(shop, "Returns", "30\u2028days", pinned=True, status="closed", expect={"contains": ["30"]})
    shop.client.patch(shop.path("profile"), {"sections": {"prompt": "Be kind."}})
    shop.post("comments", rating="down", conversation=CONVERSATION, profileVersion=2)
    shop.post("comments", text="In general.")
    (user.cwd / "cases.jsonl").write_text(user("comment", "export").stdout)
    create_project(stack.client(user.email), {"name": "Copy", "prompt": PROMPT, "layout": "verbatim"})
    user("comment", "import", "cases.jsonl", "-p", "Copy")

    def rows(name):
        found = map(json.loads, user("comment", "export", "-p", name).stdout.splitlines())
        of_the_project = {"id", "createdAt", "externalId", "profileVersion"}
        return [{key: row[key] for key in row.keys() - of_the_project} for row in found]

    assert rows("Copy")[::-1] == rows("Shop")


def test_push_sends_the_kept_comments_along_once(stack, user):
    (user.cwd / "prompt.md").write_text(PROMPT)
    exchange = "--user", "Returns", "--assistant", "Old."
    kept = user.json("comment", "add", "It is 30.", *exchange, "--contains", "30", "--file", "prompt.md")["commentId"]
    assert "Sent 1 comment" in user("push", "prompt.md").stdout
    (sent,) = user.json("comment", "list", "-p", "prompt")["comments"]
    assert (sent["externalId"], sent["exchange"]["user"], sent["expect"]["contains"]) == (kept, "Returns", ["30"])
    user("comment", "delete", sent["commentId"], "-p", "prompt")
    assert "Sent" not in user("push", "prompt.md").stdout
