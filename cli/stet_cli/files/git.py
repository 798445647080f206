"""Asking git, which need not be installed."""

import os
import subprocess
from pathlib import Path


def run_git(folder: Path, *arguments: str | Path) -> subprocess.CompletedProcess[bytes] | None:
    """None if there is no git."""
    try:
        return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    except FileNotFoundError:
        return None


def git_output(folder: Path, *arguments: str | Path) -> bytes | None:
    """What it prints, or None if it fails. A path is never taken for a pattern."""
    done = run_git(folder, "--literal-pathspecs", *arguments)
    return done.stdout if done and not done.returncode else None


def listed_by_git(folder: Path, *arguments: str | Path) -> list[Path]:
    """What `git ls-files` names, from the folder."""
    listed = git_output(folder, "ls-files", "-z", *arguments) or b""
    return [Path(os.fsdecode(name)) for name in listed.split(b"\0") if name]
