"""Commands for working on Stet itself, in a checkout."""

import os
import sys

import typer

from stet_cli.folders import SOURCES

COMMAND_OPTIONS = {
    "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True},
    "add_help_option": False,
}
"""Every argument is handed over, `--help` too."""


def test(context: typer.Context) -> None:
    """Run lint, types and every test."""
    _hand_over("tests", context.args)


def bench(context: typer.Context) -> None:
    """Measure speed, memory and billed operations."""
    _hand_over("bench", context.args)


def _hand_over(module: str, arguments: list[str]) -> None:
    path = os.pathsep.join(str(SOURCES / folder) for folder in (".", "cli", "functions"))
    os.execve(sys.executable, [sys.executable, "-P", "-m", module, *arguments], {**os.environ, "PYTHONPATH": path})
