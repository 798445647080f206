"""The Python that runs the functions: only `functions/requirements.txt`, as when deployed."""

import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from stet_cli.errors import CommandError
from stet_cli.folders import SOURCES
from stet_cli.local.processes import run
from stet_cli.local.python_packages import import_from, venv_with

RUNTIME = f"python{sys.version_info.major}{sys.version_info.minor}"

_WRITE_MANIFEST = """
import pathlib
from firebase_functions.private.serving import functions_as_yaml, get_functions
pathlib.Path("functions.yaml").write_text(functions_as_yaml(get_functions()))
"""


def runtime_venv(requirements: Path, python: Path = Path(sys.executable), *, quietly: bool = False) -> Path:
    return venv_with(requirements, "Firebase's Python packages", python, quietly=quietly)


def provide_admin_sdk() -> None:
    """Makes `firebase_admin` importable in this process. An install leaves it out, but the functions have it."""
    if not find_spec("firebase_admin"):
        import_from(runtime_venv(SOURCES / "functions/requirements.txt"))


def start_installing(requirements: Path) -> None:
    """Gives pip a head start while npm is at work. `runtime_venv` later waits for it, or tries again and reports."""

    def install() -> None:
        with suppress(CommandError, OSError):
            runtime_venv(requirements, quietly=True)

    threading.Thread(target=install, daemon=True).start()


def write_manifest(functions: Path, env: Mapping[str, str]) -> None:
    """Lists the functions for the emulator, as it would itself.

    Left to it, two stacks starting together would pick the same port for this, and a setting that stops `main.py` from
    loading would give a stack that is "ready" with no functions in it.
    """
    run("Loading the functions", [functions / "venv/bin/python", "-c", _WRITE_MANIFEST], cwd=functions, env=env)
