"""The few shapes that everything is printed in."""

from collections.abc import Iterable, Sequence
from datetime import datetime

import typer
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from stet_cli.output import out, plain


def say(message: str, style: str = "") -> None:
    out.print(plain(message, style), soft_wrap=True)


def say_exactly(text: str) -> None:
    """A file or a pipe gets the very bytes. Only a terminal needs protecting from them."""
    if out.file.isatty():
        say(text)
    else:
        typer.echo(text.encode(), nl=False)


def card(title: Text, *parts: RenderableType, border: str = "dim") -> None:
    out.print(Panel(Group(*parts), title=title, title_align="left", border_style=border))


def table(headings: list[str], rows: Iterable[Sequence[object]], *, empty: str) -> None:
    """A column named "Id" is never broken across lines, so that it can be copied."""
    grid = Table(box=None, pad_edge=False, header_style="bold")
    for heading in headings:
        grid.add_column(heading, overflow="fold", no_wrap=heading == "Id")
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else plain("" if cell is None else str(cell)) for cell in row))
    out.print(grid if grid.row_count else plain(empty))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"
