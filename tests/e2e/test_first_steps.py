"""The shell examples of the README and of the first steps, in order."""

import json
import shlex
import subprocess

from tests.support.edits import analysis, modify
from tests.support.manual import shell
from tests.support.model_server import prompt_of, shape_of
from tests.support.triage import log, triager


def answer(request):
    if shape_of(request) in ("Diagnoses", "Filing"):
        return triager(request)
    if shape_of(request) is None:
        return "You have 30 days." if "30 days" in prompt_of(request) else "You have 14 days."
    if shape_of(request) != "Grading":
        return analysis(modify("14 days", "30 days", "prompt", relatedCommentIds=["c1"]))
    asked = json.loads(request["messages"][-1]["content"])
    return {"grade": "pass" if "Good" in asked.get("comment", "") or "30" in asked["newReply"]["content"] else "fail"}


def test_a_complaint_becomes_a_proven_and_released_edit_of_the_file(user, model):
    model.default = answer
    script = f'stet() {{ {shlex.join(user.argv)} "$@"; }}\n{shell("docs/first-steps.md")}'

    result = subprocess.run(["bash", "-exc", script], cwd=user.cwd, env=user.env, capture_output=True, text=True)

    assert result.returncode == 0, result.stderr[-2000:]
    assert "against version 1: 1 fixed, 1 still passing." in result.stdout
    assert "- Returns are accepted within 30 days.\n" in (user.cwd / "prompt.md").read_text()
    assert [(each["label"], each["version"]) for each in user.json("label", "list")["labels"]] == [("production", 2)]


def test_the_readme_leads_from_logs_to_a_released_edit(user, model):
    model.default = answer
    (user.cwd / "prompt.md").write_text("Returns take 14 days.\n")
    rows = [log("days", number) | {"solved": False} for number in range(3)]
    (user.cwd / "logs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    script = f'stet() {{ {shlex.join(user.argv)} "$@"; }}\n{shell("README.md")}'

    result = subprocess.run(["bash", "-exc", script], cwd=user.cwd, env=user.env, capture_output=True, text=True)

    assert result.returncode == 0, result.stderr[-2000:]
    assert (user.cwd / "prompt.md").read_text() == "Returns take 30 days.\n"
    assert [(each["label"], each["version"]) for each in user.json("label", "list")["labels"]] == [("production", 2)]
