"""Whether a command works on files or on a project. Every command that can do both decides here."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stet_cli.errors import CommandError
from stet_cli.folders import invocation
from stet_cli.output import status

if TYPE_CHECKING:
    from stet_cli.recommendations.improving import PromptFiles

FilesOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--file",
        "-f",
        metavar="PATH",
        exists=True,
        help="Work on this prompt file, with no backend. Repeat it, or name a folder.",
    ),
]


def is_on_files(files: list[Path] | None, project_name: str | None) -> bool:
    """As the options say. With neither, a project if there is a backend."""
    if files and project_name is not None:
        raise CommandError("Give --file or --project, and not both.")
    if files or project_name is not None:
        return bool(files)
    from stet_cli.api.connection import has_backend

    return not has_backend()


def files_instead(files: list[Path] | None, project_name: str | None) -> "PromptFiles | None":
    """The files to work on, or None for a project."""
    if not is_on_files(files, project_name):
        return None
    from stet_cli.recommendations.improving import PromptFiles

    if files:
        return PromptFiles(files)
    try:
        found = PromptFiles([])
    except CommandError as error:
        advice = f"To work on a project, start a stack with `{invocation()} up`, or use `{invocation()} login URL`."
        raise CommandError(f"There is no backend, so this needs files, which --file names. {error} {advice}") from None
    status(f"There is no backend, so this works on {found}.")
    return found
