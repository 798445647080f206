"""The `stet` command in a process of its own, as a user runs it."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.command_server import run_forked

ROOT = Path(__file__).parents[2]
PROGRAM = [sys.executable, "-m", "stet_cli"]


def environment_without_settings():
    """A developer's own model and settings must neither change a test nor be spent by one."""
    return {name: value for name, value in os.environ.items() if not name.startswith(("STET_", "OPENAI_"))}


def _usual_environment():
    source = os.pathsep.join([str(ROOT / "cli"), str(ROOT / "functions")])
    return environment_without_settings() | {"PYTHONPATH": source}


def _read_at_the_start(env):
    """Python reads these as it starts, so a call that changes one cannot be forked."""
    return {name: value for name, value in env.items() if name.startswith(("PYTHON", "LC_", "LANG", "TZ"))}


@dataclass
class Command:
    home: Path
    cwd: Path

    @property
    def argv(self):
        return [*PROGRAM]

    @property
    def env(self):
        return _usual_environment() | {"STET_HOME": str(self.home), "COLUMNS": "120"}

    def __call__(self, *arguments, input="", status=0, env=None):
        """Runs it, and requires this exit status. The result has `stdout` and `stderr`."""
        command, env = [*self.argv, *map(str, arguments)], self.env | (env or {})
        options = {"input": input, "cwd": self.cwd, "env": env, "timeout": 900}
        if command[: len(PROGRAM)] == PROGRAM and _read_at_the_start(env) == _read_at_the_start(_usual_environment()):
            result = run_forked(command[len(PROGRAM) :], **options)
        else:
            result = subprocess.run(command, capture_output=True, text=True, **options)
        assert result.returncode == status, result.stdout + result.stderr
        assert "Traceback" not in result.stderr, result.stderr
        return result

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)


def survivors(processes, seconds=60):
    """Those that have not ended after a generous wait. One that only awaits reaping has ended."""
    deadline = time.monotonic() + seconds
    while (alive := [process for process in processes if _is_alive(process)]) and time.monotonic() < deadline:
        time.sleep(0.1)
    return alive


def _is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
