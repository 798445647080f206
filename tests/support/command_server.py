"""Runs the command in a process of its own, forked from one that has loaded the libraries already.

Loading them is most of a short command. Stet's command itself is loaded afresh each time, in the call's environment.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from functools import cache
from multiprocessing import forkserver
from pathlib import Path
from unittest.mock import patch

_LOADED_ONCE = [
    __name__,
    "typer",
    "rich.console",
    "rich.table",
    "httpx",
    "openai.resources.chat",
    "stet.library.profile",
    "stet.library.document",
]
_STREAMS = ("stdin", "stdout", "stderr")


@cache
def _started_server():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_LOADED_ONCE)
    with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(sys.path)):
        forkserver.ensure_running()
    return context


def run_forked(arguments, *, input, cwd, env, timeout):
    """As `subprocess.run` does for `python -m stet_cli`, capturing the output as text."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "stdin").write_text(input or "")
        process = _started_server().Process(target=_be_the_command, args=(arguments, folder, cwd, env))
        process.start()
        try:
            process.join(timeout)
            if process.exitcode is None:
                raise subprocess.TimeoutExpired(arguments, timeout)
        finally:
            if process.exitcode is None:
                process.kill()
        printed = [(folder / stream).read_text() for stream in ("stdout", "stderr")]
        return subprocess.CompletedProcess(arguments, process.exitcode, *printed)


def _be_the_command(arguments, folder, cwd, env):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update({name: str(value) for name, value in env.items()})
    tempfile.tempdir = None
    for number, stream in enumerate(_STREAMS):
        os.dup2(os.open(folder / stream, os.O_WRONLY | os.O_CREAT | os.O_APPEND if number else os.O_RDONLY), number)
    sys.stdin = open(0)  # noqa: SIM115  # multiprocessing has replaced it with an empty file.
    sys.argv[1:] = arguments
    runpy.run_module("stet_cli", run_name="__main__")
