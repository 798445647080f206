"""Asking the user. Questions go to stderr and answers come from stdin, so that a script can pipe both ends."""

import sys
from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar, get_args

import typer

from stet_cli.errors import CommandError
from stet_cli.output import err, plain

T = TypeVar("T")

YesFlag = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Decision = Literal["accept", "dismiss", "skip", "quit"]


def ask(question: str) -> str | None:
    """One line, or None when there are no more."""
    err.print(plain(f"{question} ", "bold"), end="", soft_wrap=True)
    line = sys.stdin.readline()
    if not line or not sys.stdin.isatty():
        err.print(plain(line.strip()), soft_wrap=True)  # What a terminal would have echoed.
    return line.strip() if line else None


def confirm(question: str, *, yes: bool) -> None:
    if not yes and (ask(f"{question} [y/N]") or "").lower() not in ("y", "yes"):
        raise CommandError("Nothing was changed. Answer y, or give --yes.")


def ask_which(question: str, answers: Mapping[str, T]) -> T | None:
    """Asks until it gets one of the answers. None when there are no more lines."""
    while (answer := ask(question)) is not None:
        if answer.lower() in answers:
            return answers[answer.lower()]
    return None


def ask_decision() -> Decision:
    answers: dict[str, Decision] = {word: each for each in get_args(Decision) for word in (each, each[0])}
    return ask_which("[a]ccept, [d]ismiss, [s]kip or [q]uit?", answers) or "quit"
