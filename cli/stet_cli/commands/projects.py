"""Projects and their members."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer

from stet.core.profile.preset import EditsPerSection
from stet.projects.membership import ChatAccess, Member
from stet.projects.models import Members, ProjectView
from stet_cli.api.connection import connect
from stet_cli.commands.transfer import export_project, import_project
from stet_cli.errors import CommandError
from stet_cli.files.profiles import read_project
from stet_cli.output import Json, JsonFlag, note, print_json, step
from stet_cli.projects.choosing import ProjectOption, chosen_id, create_project, open_project
from stet_cli.questions import YesFlag, ask, confirm
from stet_cli.render.layout import say
from stet_cli.render.profiles import show_members, show_profile, show_projects

projects = typer.Typer(help="Create, choose, export and delete projects.", no_args_is_help=True)
members = typer.Typer(help="Say who may edit and test a project.", no_args_is_help=True)

ProjectArgument = Annotated[str, typer.Argument(metavar="NAME", help="A project's name or id.")]
_Labels = list[str] | None

_QUESTIONS = {
    "audience": "Who will talk to the agent?",
    "purpose": "What is it for?",
    "tone": "How should it sound?",
    "emphasis": "What must it get right?",
    "questions": "What should it ask people?",
}


# Typer takes a list of choices only as an enum.
class Masked(StrEnum):
    EMAIL = "email"
    PHONE = "phone"


class AppAccess(StrEnum):
    NONE = "none"
    READ = "read"
    COMMENT = "comment"


@projects.command()
def create(
    file: Annotated[Path, typer.Argument(help="Any existing prompt, Markdown under the five headings, or JSON.")],
    name: Annotated[
        str | None, typer.Option(help="The project's name.", show_default="the file's title or name")
    ] = None,
    verbatim: Annotated[
        bool, typer.Option("--verbatim", help="Keep it as it is, even if it is JSON or has the five headings.")
    ] = False,
    sections: Annotated[bool, typer.Option("--sections", help="Have the model sort it into five sections.")] = False,
    edits_per_section: Annotated[
        EditsPerSection | None,
        typer.Option(help="How many edits a set may make to each of five sections.", show_default="one"),
    ] = None,
    keep_versions: Annotated[int | None, typer.Option(metavar="N", help="How many versions to keep.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Create a project from a file, and choose it.

    A prompt that you use today is kept exactly as it is. With `--sections`, the model sorts its paragraphs into five
    sections instead, and no character is lost or reworded. To make one project from several files, use `push`.

    Two kinds of file are read differently, unless you give `--verbatim`. Markdown that has all five section headings
    becomes those sections, less the blank lines around each, and a title above them names the project. The headings may
    be at any level and in any letter case, or be keys such as `keyFramings`. A `.json` file may hold `sections`,
    `prompt` or `interview` as `createProject` takes them, a bare object of sections, or the output of `profile --json`.
    """
    if verbatim and sections:
        raise CommandError("Give either --verbatim or --sections.")
    request, notice = read_project(file, verbatim=verbatim)
    if notice:
        note(notice)
    if sections:
        request["layout"] = "sections"
    options = {"name": name, "editsPerSection": edits_per_section, "keepVersions": keep_versions}
    _create(request | {field: value for field, value in options.items() if value not in (None, "")}, as_json)


@projects.command()
def interview(name: Annotated[str, typer.Argument(help="The new project's name.")], as_json: JsonFlag = False) -> None:
    """Answer five questions, from which the model writes a prompt."""
    connect()  # Fails now rather than after the answers.
    answers = {field: ask(question) or "" for field, question in _QUESTIONS.items()}
    _create({"name": name, "interview": answers}, as_json)


@projects.command("list")
def list_projects(as_json: JsonFlag = False) -> None:
    """List your projects. A star marks the chosen one."""
    client = connect()
    found = list(client.items("/projects", "projects", returns=ProjectView))
    if as_json:
        print_json({"projects": found})
    else:
        show_projects(found, chosen_id(client))


@projects.command()
def use(name: ProjectArgument, as_json: JsonFlag = False) -> None:
    """Choose the project that other commands work on."""
    project = open_project(name)
    project.choose()
    if as_json:
        print_json({"projectId": project.id, "name": project.name})
    else:
        say(f"Commands now work on {project.name}.")


@projects.command()
def update(
    name: Annotated[str | None, typer.Option(help="A new name.")] = None,
    chat_access: Annotated[ChatAccess | None, typer.Option(help="Who may chat.")] = None,
    app_access: Annotated[
        list[AppAccess] | None,
        typer.Option(help="All that your app's signed-in users may do. Repeat it for both."),
    ] = None,
    chat_label: Annotated[
        str | None, typer.Option(metavar="LABEL", help="The label that guests chat with, such as latest.")
    ] = None,
    protect: Annotated[_Labels, typer.Option(metavar="LABEL", help="Let only the owner move this label.")] = None,
    unprotect: Annotated[_Labels, typer.Option(metavar="LABEL", help="Let editors move this label again.")] = None,
    require_proof: Annotated[_Labels, typer.Option(metavar="LABEL", help="Move it only to a proven text.")] = None,
    no_proof: Annotated[_Labels, typer.Option(metavar="LABEL", help="Let it move without proof again.")] = None,
    auto_triage: Annotated[
        bool | None, typer.Option("--auto-triage/--no-auto-triage", help="Triage comments as they arrive.")
    ] = None,
    mask: Annotated[list[Masked] | None, typer.Option(help="Put stand-ins for these in new comments.")] = None,
    unmask: Annotated[list[Masked] | None, typer.Option(help="Keep these in new comments again.")] = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Rename a project, or change who may chat, which labels are protected or need proof, and what is masked."""
    if app_access and AppAccess.NONE in app_access and len(set(app_access)) > 1:
        raise CommandError("Give --app-access none alone.")
    project = open_project(project_name)
    current = project.get(returns=ProjectView)
    changes: Json = {
        "name": name,
        "chatAccess": chat_access,
        "appAccess": sorted(set(app_access) - {AppAccess.NONE}) if app_access else None,
        "protectedLabels": _changed(current.protected_labels, protect, unprotect, "protected"),
        "provenLabels": _changed(current.proven_labels, require_proof, no_proof, "in need of proof"),
        "autoTriage": auto_triage,
        "mask": sorted({*current.mask, *(mask or [])} - {*(unmask or [])}) if mask or unmask else None,
    }
    updated = project.client.patch(
        project.path(), changes | ({"chatLabel": chat_label} if chat_label else {}), returns=ProjectView
    )
    if as_json:
        print_json(updated)
    else:
        show_projects([updated], chosen_id(project.client))
        say(f"Your app's users may: {', '.join(updated.app_access) or 'do nothing'}.")
        say(f"Only the owner moves: {', '.join(updated.protected_labels) or 'no label'}.")
        say(f"Proof is needed for: {', '.join(updated.proven_labels) or 'no label'}.")
        say(f"Masked in new comments: {', '.join(['card numbers', 'keys', *updated.mask])}.")
        say(f"Comments are triaged {'as they arrive' if updated.auto_triage else 'when you ask'}.")


projects.command("export")(export_project)
projects.command("import")(import_project)


@projects.command()
def delete(name: ProjectArgument, yes: YesFlag = False, as_json: JsonFlag = False) -> None:
    """Delete a project with its prompt, versions, comments and chats."""
    project = open_project(name)
    confirm(f"Delete {project.name} and all that belongs to it, for good?", yes=yes)
    answer = project.delete()
    if as_json:
        print_json(answer)
    else:
        say(f"Deleted {project.name}.")


@members.command("list")
def list_members(project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """List the members and the invitations."""
    found = list(open_project(project_name).items("members", key="members", returns=Member))
    if as_json:
        print_json({"members": found})
    else:
        show_members(found)


@members.command()
def add(
    user: Annotated[str, typer.Argument(help="An email address or a uid.")],
    role: Annotated[Literal["editor", "tester"], typer.Option(help="What they may do.")] = "tester",
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Add a member, or change their role."""
    who = {"email" if "@" in user else "uid": user}
    _show_members(open_project(project_name).post("members", role=role, returns=Members, **who), as_json)


@members.command()
def remove(
    user: Annotated[str, typer.Argument(help="An email address, a uid or a member's id.")],
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Remove a member, or withdraw an invitation."""
    project = open_project(project_name)
    for member in project.items("members", key="members", returns=Member):
        if user in (member.member_id, member.uid) or user.lower() == member.email:
            return _show_members(
                project.client.delete(project.path("members", member.member_id), returns=Members), as_json
            )
    raise CommandError(f"{user} is not a member of {project.name}.")


def _changed(labels: list[str], added: _Labels, removed: _Labels, state: str) -> _Labels:
    """None leaves the list as it is."""
    if not added and not removed:
        return None
    for label in removed or []:
        if label in (added or []):
            raise CommandError(f'"{label}" cannot be both added and taken away.')
        if label not in labels:
            note(f'"{label}" was not {state}.')
    return [label for label in dict.fromkeys([*labels, *(added or [])]) if label not in (removed or [])]


def _create(request: Json, as_json: bool) -> None:
    client = connect()
    with step("Creating the project"):
        project, created = create_project(client, request)
    project.choose()
    if created.notice:
        note(created.notice)
    if as_json:
        print_json(created)
        return
    if "interview" in request:
        show_profile(created.profile)
    say(f"Created {project.name} ({project.id}). Commands now work on it.", "green")


def _show_members(answer: Members, as_json: bool) -> None:
    if as_json:
        print_json(answer)
    else:
        show_members(answer.members)
