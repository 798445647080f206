"""The manual's rollout: its shell examples in order, with the TypeScript agent and the package from a git URL."""

import re
import shlex
import shutil
import subprocess

from stet_cli.local import tools
from tests.support.command import ROOT
from tests.support.manual import examples
from tests.support.model_server import prompt_of
from tests.support.npm_package import copy_of_sources

EXAMPLE = ROOT / "examples/agent-ts"


def blocks(language):
    return examples("docs/releasing.md", language, start="Roll a version out")


def repository(folder):
    copy_of_sources(folder)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "Start"]):
        subprocess.run(["git", *command], cwd=folder, check=True, capture_output=True)
    return folder.as_uri()


def test_the_typescript_agent_is_rolled_out_to_and_its_thumbs_are_counted(stack, user, model, tmp_path_factory):
    model.default = lambda request: "Let me see."
    shutil.copytree(EXAMPLE, user.cwd, dirs_exist_ok=True)
    steps = "".join(blocks("sh")).replace("http://127.0.0.1:5002", stack.backend.console_url)
    steps = steps.replace("https://<your copy of Stet>", repository(tmp_path_factory.mktemp("stet")))
    script = f'stet() {{ {shlex.join(user.argv)} "$@"; }}\n{steps}'
    env = user.env | {"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": "test-key", "no_proxy": "127.0.0.1"}
    env |= {"PATH": tools.environment(tools.node())["PATH"], "npm_config_audit": "false"}
    result = subprocess.run(
        ["bash", "-exc", script], cwd=user.cwd, env=env, capture_output=True, text=True, timeout=900
    )
    assert result.returncode == 0, result.stderr[-2000:]

    asked = [re.search(r"name is (\w+).*?(\d+) days", prompt_of(each), re.DOTALL).groups() for each in model.requests]
    assert asked == [("ann", "30"), ("bo", "14"), ("bo", "30")]
    for line in blocks("text")[0].splitlines():
        assert " ".join(line.split()) in " ".join(result.stdout.split())
    assert [(row["version"], row["up"], row["down"]) for row in user.json("stats")["versions"]] == [
        (2, 2, 0),
        (1, 0, 1),
    ]
    assert not (user.cwd / "node_modules/firebase").exists()

    assert "has no rollout" in user("label", "end", "production", status=1).stderr
    user("label", "set", "production", "1", "--percent", "10")
    assert "Finish or end that first" in user("push", "prompt.md", "--label", "production", status=1).stderr
    (label,) = user.json("label", "end", "production")["labels"]
    assert (label["version"], label["rollout"]) == (2, None)


def test_the_guides_typescript_is_the_example_agents():
    source = (EXAMPLE / "agent.ts").read_text()
    assert all(line in source for block in blocks("ts") for line in block.splitlines())
