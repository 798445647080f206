"""`project export` and `project import`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from stet.projects.models import ProjectView
from stet_cli.api.client import route
from stet_cli.api.connection import connect_as_person
from stet_cli.errors import CommandError
from stet_cli.files.text import replacing
from stet_cli.folders import invocation
from stet_cli.output import JsonFlag, note, print_json, step
from stet_cli.projects.choosing import Project, ProjectOption, open_project
from stet_cli.render.layout import say
from stet_cli.transfer import moving
from stet_cli.transfer.export_file import ExportFile, is_export


def export_project(
    file: Annotated[Path | None, typer.Argument(help="Such as backup.jsonl.", show_default="standard output")] = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a whole project to a file, apart from its keys, as a backup or for another backend."""
    if file and file.exists() and not (file.is_file() and (not file.stat().st_size or is_export(file))):
        raise CommandError(f"{file} exists and is not an export, so it is left as it is. Give another name.")
    project = open_project(project_name)
    if file is None:
        moving.export_project(project, sys.stdout.buffer)
        return
    with step(f"Exporting {project.name}"), replacing(file, mode=0o600) as draft:
        count = moving.export_project(project, draft)
    if as_json:
        print_json({"projectId": project.id, "documents": count})
    else:
        say(f"Wrote {count:,} documents to {file}. It holds people's conversations, so keep it private.", "green")


def import_project(
    file: Annotated[Path, typer.Argument(help="What `project export` wrote.")], as_json: JsonFlag = False
) -> None:
    """Make a new project from an export, and choose it. If it is interrupted, run it again to go on."""
    export = ExportFile.read(file)
    client = connect_as_person()
    imported = client.get(route("projects", moving.import_project(client, export)), returns=ProjectView)
    project = Project(client, imported.project_id, imported.name)
    project.choose()
    if others := len(list(project.items("members", key="members", limit=200))) - 1:
        note(f"The file shares the project with {others} besides you. `{invocation()} member list` shows who.")
    if imported.chat_access == "signedIn" or imported.app_access:
        note("The file opens the project to everyone who signs in to this backend, by its chatAccess or appAccess.")
    if as_json:
        print_json(imported)
    else:
        say(f"Imported {project.name} ({project.id}). Commands now work on it.", "green")
        say(f"It has no keys. Make them with `{invocation()} key create`.")
