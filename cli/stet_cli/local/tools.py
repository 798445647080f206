"""Finds Java, Node and firebase-tools, and installs into the cache whichever this machine lacks."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from stet_cli.errors import CommandError
from stet_cli.local.cache import cache_folder, cached, fingerprint, is_cached
from stet_cli.local.processes import run
from stet_cli.local.python_packages import venv_with

LEAST_JAVA = (21,)
LEAST_NODE = (20, 19)
NPM_INSTALL_FLAGS = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]

_PINNED_FIREBASE_TOOLS = Path(__file__).with_name("firebase-tools")
_PINNED_CONDA_SOLVER = Path(__file__).with_name("conda-requirements.txt")
_INSTALL_FROM_CONDA_FORGE = """
import asyncio, sys, rattler

async def install(prefix, *specs):
    records = await rattler.solve(["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)

try:
    asyncio.run(install(*sys.argv[1:]))
except Exception as error:  # rattler's errors share no base class.
    sys.exit(str(error))
"""

# Keeps Google's libraries from looking for a metadata server, and firebase-tools from asking questions or for news.
OFFLINE = {"NO_GCE_CHECK": "true", "METADATA_SERVER_DETECTION": "none", "CI": "true", "NO_UPDATE_NOTIFIER": "1"}


def find_java() -> Path | None:
    homes = [Path(os.environ["JAVA_HOME"])] if os.environ.get("JAVA_HOME") else []
    homes += sorted(Path("/usr/lib/jvm").glob("*"))
    homes += sorted(Path("/Library/Java/JavaVirtualMachines").glob("*/Contents/Home"))
    homes.append(cache_folder() / "java/lib/jvm")
    return _first_recent([shutil.which("java"), *(home / "bin/java" for home in homes)], LEAST_JAVA)


def find_node() -> Path | None:
    on_path = shutil.which("node") if shutil.which("npm") else None
    return _first_recent([on_path, cache_folder() / "node/bin/node"], LEAST_NODE)


def has_firebase() -> bool:
    return is_cached(_packages_name("firebase-tools", _PINNED_FIREBASE_TOOLS))


@cache
def java() -> Path:
    return find_java() or from_conda_forge("java", "openjdk 21.*") / "lib/jvm/bin/java"


@cache
def node() -> Path:
    return find_node() or from_conda_forge("node", "nodejs 22.*") / "bin/node"


def firebase() -> Path:
    """The pinned Firebase CLI. Run it with `environment()`."""
    return node_packages("firebase-tools", "Installing firebase-tools, once", _PINNED_FIREBASE_TOOLS) / ".bin/firebase"


def node_packages(name: str, doing: str, project: Path) -> Path:
    """A `node_modules` in the cache that holds what the project's lock file lists."""
    env = environment(node())

    def install(folder: Path) -> None:
        for file in ("package.json", "package-lock.json"):
            shutil.copy(project / file, folder)
        run("npm", ["npm", "ci", *NPM_INSTALL_FLAGS], cwd=folder, env=env)

    return cached(_packages_name(name, project), doing, install) / "node_modules"


def environment(*tools: Path) -> dict[str, str]:
    """The caller's environment, with these tools first on the PATH."""
    elsewhere = [str(tool.parent) for tool in tools if shutil.which(tool.name) != str(tool)]
    path = os.pathsep.join([*elsewhere, *os.get_exec_path()])
    return {**os.environ, **OFFLINE, "PATH": path, "NO_COLOR": "1"}


def from_conda_forge(name: str, *specs: str) -> Path:
    """A prefix in the cache that holds these packages. It needs neither conda nor root."""
    if is_cached(name):
        return cache_folder() / name

    def install(prefix: Path) -> None:
        run("conda-forge's installer", [solver / "bin/python", "-I", "-c", _INSTALL_FROM_CONDA_FORGE, prefix, *specs])

    try:
        solver = venv_with(_PINNED_CONDA_SOLVER, "an installer for conda-forge")
        return cached(name, f"Installing {specs[0]} from conda-forge, once", install)
    except CommandError as error:
        raise CommandError(f"{error}\nCould not install {specs[0]}. Try again, or install it yourself.") from error


def version_of(program: Path) -> tuple[int, ...]:
    """The first version number that the program prints, or () if it does not run."""
    try:
        answer = subprocess.run([program, "--version"], capture_output=True, text=True, check=True, timeout=60)
    except (OSError, subprocess.SubprocessError):
        return ()
    found = re.search(r"\d+(\.\d+)*", answer.stdout)
    return tuple(int(part) for part in found[0].split(".")) if found else ()


def _first_recent(candidates: Iterable[str | Path | None], least: tuple[int, ...]) -> Path | None:
    programs = (Path(candidate) for candidate in candidates if candidate)
    return next((program for program in programs if version_of(program) >= least), None)


def _packages_name(name: str, project: Path) -> str:
    return f"{name}-{fingerprint([project / 'package-lock.json'])}"
