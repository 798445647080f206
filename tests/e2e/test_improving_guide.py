"""The guide to improving a prompt, and the other pages' examples that need a project, run in order as one script."""

import shlex
import subprocess

from tests.support.edits import analysis, modify, remove
from tests.support.manual import shell
from tests.support.model_server import shape_of

REPLIES = {
    "Grading": {"grade": "pass"},
    None: "It is $8.",
}
EDITS = analysis(remove("End every reply with a baking pun.", "prompt"), modify("$6", "$8", "prompt"))


def test_every_example_in_the_guide_works(user, model):
    model.default = lambda request: REPLIES.get(shape_of(request), EDITS)
    steps = shell("docs/improving.md", end="Improve files, with no backend")
    steps += "".join(shell(f"docs/{page}.md") for page in ("chat", "security", "writing"))
    steps = steps.replace("tester@", f"tester-of-{user.email[:20]}@")
    script = f'stet() {{ {shlex.join(user.argv)} "$@"; }}\n{steps}'

    result = subprocess.run(
        ["bash", "-exc", script], cwd=user.cwd, env=user.env, input="", capture_output=True, text=True, timeout=900
    )

    assert result.returncode == 0, result.stderr[-2000:]
    assert "Delivery costs $8." in user("profile", "--version", 3).stdout
    assert user("profile").stdout.strip() == (user.cwd / "bakery.md").read_text().strip()
    oldest = user.json("comment", "list", "--status", "all")["comments"][-1]
    assert "How much is delivery?" in user("comment", "show", oldest["commentId"]).stdout
    assert (user.cwd / "notes.md").read_text() == "You will receive the parcel on Friday.\n"
