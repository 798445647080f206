"""`./run` in a clone where nothing has run yet. A stand-in for the environment's Python records what pip is asked."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOR_USERS = ["functions/requirements.txt", "cli/requirements.txt"]
FOR_DEVELOPERS = [*FOR_USERS, "requirements.txt"]


@pytest.mark.parametrize(("command", "lists"), [("up", FOR_USERS), ("test", FOR_DEVELOPERS), ("bench", FOR_DEVELOPERS)])
def test_each_command_installs_what_it_needs_once(tmp_path, command, lists):
    python = tmp_path / "functions/venv/bin/python"
    python.parent.mkdir(parents=True)
    (tmp_path / "cli").mkdir()
    for name in ["run", *FOR_DEVELOPERS]:
        shutil.copy(ROOT / name, tmp_path / name)
    python.write_text('#!/bin/sh\nprintf "%s\\n" "$@" >> arguments\n')
    python.chmod(0o755)
    (tmp_path / "functions/venv/installed.txt").touch()

    for _ in range(2):
        subprocess.run([sys.executable, "run", command], cwd=tmp_path, check=True)

    asked = [line for line in (tmp_path / "arguments").read_text().splitlines() if line.startswith("--requirement")]
    assert asked == [f"--requirement={tmp_path / name}" for name in lists]
