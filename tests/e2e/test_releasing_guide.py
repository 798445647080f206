"""The guide to releasing, up to its rollout: the shell examples in order, with the example agent."""

import re
import shlex
import shutil
import subprocess
import sys
import textwrap

from tests.support.command import ROOT
from tests.support.edits import analysis
from tests.support.manual import examples
from tests.support.model_server import Scripted, prompt_of, shape_of

EXAMPLE = ROOT / "examples/agent"
LOOKUP = {"id": "call-1", "type": "function", "function": {"name": "get_order", "arguments": '{"number": 7}'}}
EDIT = {"type": "modify", "modifiedFrom": "14 days", "modifiedTo": "30 days", "relatedCommentIds": ["c1"]}


def blocks(language):
    return examples("docs/releasing.md", language, end="Roll a version out")


def answer(request):
    if shape_of(request):
        return analysis(EDIT)
    return "It is too late." if request["messages"][-1]["role"] == "tool" else Scripted(None, tool_calls=[LOOKUP])


def test_a_complaint_to_the_example_agent_becomes_its_next_prompt(stack, stet, user, model):
    model.default = answer
    shutil.copytree(EXAMPLE, user.cwd, dirs_exist_ok=True)
    script = f"""
        stet() {{ if [ "$STET_KEY" ]; then {shlex.join(stet.argv)} "$@"; else {shlex.join(user.argv)} "$@"; fi; }}
        python() {{ {shlex.quote(sys.executable)} "$@"; }}
        {"".join(blocks("sh")).replace("http://127.0.0.1:5002", stack.backend.console_url)}
        echo | STET_URL=$url STET_KEY=$agent_key python agent.py Bo 'And order 7?'
    """
    env = user.env | {"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": "test-key", "no_proxy": "127.0.0.1"}
    env["PYTHONPATH"] += f":{ROOT / 'clients/python'}"
    result = subprocess.run(
        ["bash", "-exc", script], cwd=user.cwd, env=env, capture_output=True, text=True, timeout=900
    )
    assert result.returncode == 0, result.stderr[-2000:]

    first, _, analysed, second, _ = map(prompt_of, model.requests)
    assert re.search(r"is Ann\..*14 days", first, re.DOTALL)
    assert all(part in analysed for part in ["Returns are 30 days now.", "get_order", "Helmet", "It is too late."])
    assert re.search(r"is Bo\..*30 days", second, re.DOTALL)
    assert "phone" not in second  # That change is only on staging.
    assert "30 days" in (user.cwd / "prompt.md").read_text()
    tallies = [(row["version"], row["up"], row["down"]) for row in user.json("stats")["versions"]]
    assert tallies == [(2, 1, 0), (1, 0, 1)]


def test_the_guides_python_is_the_example_agents():
    source = (EXAMPLE / "agent.py").read_text()
    for block in blocks("python"):
        assert any(textwrap.indent(block, " " * width) in source for width in (0, 4, 8))
