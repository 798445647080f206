"""Writing a Firebase project to deploy."""

import re
import shlex
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from stet_cli.errors import CommandError
from stet_cli.folders import invocation
from stet_cli.local.console import built_console
from stet_cli.local.project import DEFAULT_DATABASE, DEFAULT_REGION, write_json, write_project
from stet_cli.local.regions import require_every_service
from stet_cli.output import JsonFlag, print_json
from stet_cli.render.layout import say
from stet_cli.settings import variable_names


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False, help="Where to write the project.")],
    project: Annotated[str | None, typer.Option(metavar="ID", help="The Firebase project to deploy to.")] = None,
    region: Annotated[str, typer.Option(metavar="NAME", help="Where the functions run.")] = DEFAULT_REGION,
    any_region: Annotated[bool, typer.Option("--any-region", help="Take a region that Stet does not know.")] = False,
    database: Annotated[
        str | None, typer.Option(metavar="NAME", help="Stet's own Firestore database.", show_default="stet")
    ] = None,
    whole_project: Annotated[
        bool,
        typer.Option("--whole-project", help="Deploy over the default database's rules and the default site."),
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a Firebase project that is ready to deploy. It leaves an existing app's files, rules and site alone."""
    database = database or (DEFAULT_DATABASE if whole_project else "stet")
    _require(r"[a-z]+(-[a-z]+)+\d+", region, "--region is a Google Cloud region, such as europe-west1")
    if not any_region:
        require_every_service(region)
    if database != DEFAULT_DATABASE:
        rule = "--database is 4 to 63 lower-case letters, digits and hyphens, starting with a letter"
        _require(r"[a-z][a-z0-9-]{2,61}[a-z0-9]", database, rule)
    if project is not None:
        _require(r"[a-z][a-z0-9-]{4,28}[a-z0-9]", project, "--project is a project's ID, such as my-app-1a2b3")

    with tempfile.TemporaryDirectory(prefix="stet-") as scratch:
        draft = Path(scratch)
        write_project(draft, region=region, database=database, console=built_console(), has_own_site=not whole_project)
        (draft / "functions/.env").write_text(_settings_file({"region": region, "database": database}))
        (draft / "functions/.gitignore").write_text("venv/\n__pycache__/\n*.local\n")
        if project:
            write_json(draft / ".firebaserc", {"projects": {"default": project}})
        files = _copy_without_overwriting(draft, folder)

    if as_json:
        print_json({"folder": str(folder.resolve()), "files": [str(file) for file in files]})
        return
    say(f"Wrote {len(files)} files to {folder}. The settings are in functions/.env.")
    say(_next_steps(folder, project, whole_project))


def _require(pattern: str, value: str, rule: str) -> None:
    if not re.fullmatch(pattern, value):
        raise CommandError(f"{rule}, and {value!r} is not.")


def _settings_file(chosen: dict[str, str]) -> str:
    """Every setting with its meaning. Those left at their default are commented out."""
    from stet.platform.settings import Settings

    entries = ["# Deploy again after a change. OPENAI_API_KEY is a Firebase secret: never put it here.\n"]
    for name, variable in variable_names().items():
        field = Settings.model_fields[name]
        if name in chosen:
            entries.append(f"# {field.description} To change it, run `stet init` again.\n{variable}={chosen[name]}\n")
        elif variable != "OPENAI_API_KEY":
            entries.append(f"# {field.description}\n# {variable}={'' if field.default is None else field.default}\n")
    return "\n".join(entries)


def _copy_without_overwriting(draft: Path, folder: Path) -> list[Path]:
    """Writes every file or, if anything is in the way of one, none."""
    files = sorted(path.relative_to(draft) for path in draft.rglob("*") if path.is_file())
    parents = {parent for file in files for parent in file.parents}
    taken = [file for file in files if _is_taken(folder / file)]
    taken += [parent for parent in parents if _is_taken(folder / parent) and not (folder / parent).is_dir()]
    if taken:
        names = ", ".join(str(path) for path in sorted(taken, key=lambda path: len(path.parts))[:5])
        more = f" and {len(taken) - 5} more" if len(taken) > 5 else ""
        raise CommandError(f"{folder} already has {names}{more}. Nothing was written. Choose a new folder.")
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        with (folder / file).open("xb") as copy:
            copy.write((draft / file).read_bytes())
    return files


def _is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def _next_steps(folder: Path, project: str | None, whole_project: bool) -> str:
    steps = [
        f"cd {shlex.quote(str(folder))}",
        f"python3.{sys.version_info.minor} -m venv functions/venv",
        "functions/venv/bin/pip install -r functions/requirements.txt",
    ]
    if not project:
        steps.append("firebase use --add")
    if not whole_project:
        steps += ["firebase hosting:sites:create SITE", "firebase target:apply hosting stet SITE"]
    steps += ["firebase functions:secrets:set OPENAI_API_KEY", "firebase deploy"]
    trial = f"{invocation()} up --from {shlex.quote(str(folder))}"
    return "\n  ".join([f"Try it here with `{trial}`. To deploy it, with the Firebase CLI:\n", *steps])
