"""An agent's files that are kept in git."""

from pathlib import Path
from typing import Annotated, NoReturn

import typer

from stet_cli.api.connection import connect
from stet_cli.comments.kept import KeptComments
from stet_cli.errors import CommandError
from stet_cli.files.repository import LOCK_NAME, ChosenFiles, one_at_a_time
from stet_cli.files.text import read_text
from stet_cli.output import JsonFlag, plain, print_json
from stet_cli.projects.choosing import ProjectOption
from stet_cli.render.diff import word_diff
from stet_cli.render.layout import card, counted, say
from stet_cli.sync.linking import files_to_sync, is_linked, new_project, with_their_projects
from stet_cli.sync.merging import Side
from stet_cli.sync.project_files import Outcome, ProjectFiles

PathsArgument = Annotated[
    list[Path] | None,
    typer.Argument(metavar="PATH", help="The agent's files, or a folder of them.", show_default="those in stet.lock"),
]
CheckFlag = Annotated[bool, typer.Option("--check", help="Change nothing. Exit with 1 if the two differ.")]
PreferOption = Annotated[Side | None, typer.Option(help="The side whose words stay where both have changed.")]


def push(
    paths: PathsArgument = None,
    check: CheckFlag = False,
    prefer: PreferOption = None,
    note: Annotated[str | None, typer.Option(help="Kept with the new version, such as a commit's subject.")] = None,
    label: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Also put this label on the resulting version.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="A new project's name.", show_default="the first path's")] = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Save files to their project, keeping the edits made there. The first push creates the project."""
    chosen = files_to_sync(paths or [])
    for path in chosen.paths.values():
        if (path.exists() or path in (paths or [])) and not read_text(path).strip():
            raise CommandError(f"{path} is empty, and an agent needs a prompt.")
    if not chosen.paths:
        raise CommandError(f"There is no text file in {', '.join(map(str, paths or []))}.")
    client = connect()
    with one_at_a_time(chosen.root):
        is_new = project_name is None and not client.key_project_id and not is_linked(chosen)
        first = (paths or [chosen.root])[0]
        if is_new and check:
            raise CommandError(f"{first} has no project in {LOCK_NAME} yet. Push it, or name one with --project.")
        if is_new:
            new_project(client, chosen, name or (first.resolve().name if first.is_dir() else first.stem))
        found = with_their_projects(client, chosen, project_name)
        if check:
            _check(found, as_json)
        for files in found:
            outcome = files.push(prefer, note)
            outcome.saved = [*chosen.paths.values()] if is_new else outcome.saved
            if not as_json:
                _report(files, outcome)
            if label:
                move = {"version": outcome.version, "note": note, "expectedRolloutVersion": 0}
                client.put(files.project.path("labels", label), move)
            if as_json:
                print_json(outcome.as_json())
            elif label:
                say(f"{label} is on version {outcome.version}.", "green")
    for files in found:
        _send_comments(files, quietly=as_json)


def pull(
    paths: PathsArgument = None,
    check: CheckFlag = False,
    prefer: PreferOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Bring a project's edits into its files, keeping the changes made there."""
    chosen, client = files_to_sync(paths or []), connect()
    found = with_their_projects(client, chosen, project_name)
    if check:
        _check(found, as_json)
    for files in found:
        outcome = files.pull(prefer)
        if as_json:
            print_json(outcome.as_json())
        else:
            _report(files, outcome)


def _send_comments(files: ProjectFiles, *, quietly: bool) -> None:
    paths = [pair.path for pair in files.pairs.values() if pair.path.exists()]
    if paths and (kept := KeptComments.about(ChosenFiles.named(paths))).records:
        from stet_cli.comments.sending import send_kept_comments
        from stet_cli.recommendations.improving import PromptFiles

        if (added := send_kept_comments(files.project, PromptFiles(paths), kept)) and not quietly:
            say(f"Sent {counted(added, 'comment')} from .stet/ along.", "green")


def _check(found: list[ProjectFiles], as_json: bool) -> NoReturn:
    for files in found:
        outcome = files.check()
        if as_json:
            print_json(outcome.as_json())
        elif not outcome.ahead:
            _report(files, outcome)
        for pair in (pair for pair in files.pairs.values() if pair.path in outcome.ahead and not as_json):
            title = plain(f"From version {files.version} to {pair.path}", "bold")
            card(title, word_diff(pair.in_project or "", pair.in_file or ""))
            advice = "Push or pull to merge them." if pair.file or pair.link else "Pull it."
            say(f"{pair.path} differs from {files.project.name}. {advice}", "yellow")
    raise typer.Exit(1 if any(files.check().ahead for files in found) else 0)


def _report(files: ProjectFiles, outcome: Outcome) -> None:
    version = f"version {outcome.version} of {outcome.project.name}"
    if saved := [path for path in outcome.saved if path.exists()]:
        say(f"Saved {', '.join(map(str, saved))} as {version}.", "green")
    for path in (path for path in outcome.saved if not path.exists()):
        say(f"{path} is gone, so {version} no longer has its text.", "green")
    for path in outcome.written:
        say(
            f"Brought the edits in {version} into {path}." if path.exists() else f"Deleted {path}, as in {version}.",
            "green",
        )
    for path in outcome.ahead:
        say(f"{path} has changes that {version} lacks. Push them when they are ready.")
    if outcome.saved or outcome.written:
        say(f"Commit the {'files' if len(files.pairs) > 1 else 'file'} and {LOCK_NAME} together.", "dim")
    elif not outcome.ahead:
        paths = [pair.path for pair in files.pairs.values() if pair.file]
        say(
            f"{paths[0]} is the same as {version}."
            if len(paths) == 1
            else f"The {counted(len(paths), 'file')} are the same as {version}."
        )
