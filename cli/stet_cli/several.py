"""Commands that take several ids."""

from collections.abc import Callable

import typer

from stet.core.errors import StetError
from stet_cli.errors import CommandError, as_failure
from stet_cli.output import print_error


def for_each(ids: list[str], act: Callable[[str], None], *, as_json: bool) -> None:
    """An id that fails is named, and keeps no other from its turn. The command then exits with 1."""
    has_failed = False
    for each in dict.fromkeys(ids):
        try:
            act(each)
        except (CommandError, StetError) as error:
            failure, has_failed = as_failure(error), True
            if len(ids) > 1:
                failure.args = (f"{each}: {failure}",)
            print_error(failure, as_json=as_json)
    if has_failed:
        raise typer.Exit(1)
