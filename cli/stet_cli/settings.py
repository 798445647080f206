"""The backend's settings as the command sees them: the caller's environment, over a project's own files."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from dotenv import dotenv_values

from stet.core.errors import StetError
from stet_cli.errors import CommandError

if TYPE_CHECKING:
    from stet.platform.settings import Settings

HOW_TO_SET_A_MODEL = "Set OPENAI_API_KEY, or OPENAI_BASE_URL and STET_MODEL for an OpenAI-compatible server."

SourceOption = Annotated[
    Path | None,
    typer.Option("--from", metavar="DIR", exists=True, file_okay=False, help="Use a project written by `init`."),
]


def project_variables(source: Path | None) -> dict[str, str]:
    variables: dict[str, str] = {}
    for file in _files(source):
        try:
            values = dotenv_values(file, encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise CommandError(f"{file} is not UTF-8 text, which Firebase needs. Save it as UTF-8.") from None
        variables |= {name: value for name, value in values.items() if value is not None}
    return variables


def read_settings(source: Path | None = None) -> "Settings":
    from stet.platform.settings import Settings

    try:
        return Settings(from_files=project_variables(source))
    except StetError as error:
        raise CommandError(error.message) from None


def variable_names() -> dict[str, str]:
    """The variable behind each field of Settings that a user sets."""
    from stet.platform.settings import Settings

    return {name: Settings.variables_of(name)[0] for name in Settings.model_fields if name != "project_id"}


def _files(source: Path | None) -> list[Path]:
    """Later ones win, as in the Firebase emulator."""
    return [source / "functions" / name for name in (".env", ".env.local", ".secret.local")] if source else []
