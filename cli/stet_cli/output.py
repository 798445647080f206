"""Printing. Results go to stdout, and progress, notes and errors to stderr, so `--json` can be piped.

Markup is off on both consoles. Style with `rich.text.Text`, and pass whatever a user or a model wrote through `plain`.
"""

import json
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

import typer
from rich.console import Console
from rich.text import Text

from stet_cli.errors import ApiError, CommandError

T = TypeVar("T")

_LOG_EVERY_SECONDS = 10
Json = dict[str, Any]

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def _remember_json(context: typer.Context, wanted: bool) -> bool:
    context.meta["json"] = wanted  # So that an error is printed as JSON too.
    return wanted


JsonFlag = Annotated[bool, typer.Option("--json", help="Print the result as JSON.", callback=_remember_json)]


# Control characters other than tab and line feed, the marks that reorder text, and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with anything that a terminal would obey spelled out, such as `\\x1b`."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def plain(text: str, style: str = "") -> Text:
    """Someone's text, safe to print or to put in a table or panel."""
    return Text(printable(text), style=style)


def print_json(value: Any) -> None:
    """The API's models may be anywhere in the value."""
    from stet_cli.api.answers import to_json

    text = json.dumps(value, indent=2, ensure_ascii=False, default=to_json)
    typer.echo(_UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def status(message: str) -> None:
    err.print(plain(message), soft_wrap=True)


def note(message: str) -> None:
    err.print(plain(message, "yellow"), soft_wrap=True)


def print_error(error: CommandError, *, as_json: bool = False) -> None:
    if as_json:
        print_json(error.to_json())
        return
    line = Text.assemble(("Error: ", "bold red"), plain(str(error)))
    if isinstance(error, ApiError):
        line.append(plain(f" ({error.reason or error.status})", "dim"))
    err.print(line, soft_wrap=True)


@contextmanager
def step(doing: str) -> Iterator[None]:
    """Shows that something slow is under way: a spinner in a terminal, a line before and after in a log."""
    started = time.monotonic()
    if not err.is_terminal:
        err.print(plain(f"{doing}..."), soft_wrap=True)
    with err.status(plain(doing)):
        yield
    err.print(plain(f"✓ {doing} ({time.monotonic() - started:.0f} s)", "dim"), soft_wrap=True)


def with_progress(items: Iterable[T], doing: str, total: int) -> Iterator[T]:
    """The items, with a bar that fills as they are taken. In a log there is a line now and then instead."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = TextColumn(doing, markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, TimeRemainingColumn(elapsed_when_finished=True), console=err) as progress:
        logged_at = time.monotonic()
        for done, item in enumerate(progress.track(items, total), 1):
            yield item
            if not err.is_terminal and time.monotonic() > logged_at + _LOG_EVERY_SECONDS:
                status(f"{doing}: {done} of {total}")
                logged_at = time.monotonic()
