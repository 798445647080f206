"""Labels, keys and ratings, for an agent that runs elsewhere."""

from enum import StrEnum
from typing import Annotated

import typer

from stet.core.schema import Done
from stet.profiles.labels.models import LabelMove, Labels
from stet.projects.models import CreatedKey, Key
from stet_cli.errors import ApiError, CommandError
from stet_cli.folders import invocation
from stet_cli.output import Json, JsonFlag, note, print_json
from stet_cli.projects.choosing import Project, ProjectOption, open_project
from stet_cli.render.layout import local_time, say, table
from stet_cli.render.releases import show_labels, show_moves, show_stats
from stet_cli.several import for_each

labels = typer.Typer(help="Release a version to your agent, at once or in a rollout.", no_args_is_help=True)
keys = typer.Typer(help="Let your own programs call a project.", no_args_is_help=True)

LabelArgument = Annotated[str, typer.Argument(help="Such as production or staging.")]
NoteOption = Annotated[str | None, typer.Option("--note", help="Kept in the label's history.")]
ForceOption = Annotated[bool, typer.Option("--force", help="As the owner, with --note: move it without proof.")]


class Scope(StrEnum):
    READ = "read"
    COMMENT = "comment"
    EDIT = "edit"


@labels.command("list")
def list_labels(project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """List the labels, with the version that each is on."""
    _show_labels(open_project(project_name).get("labels", returns=Labels), as_json)


@labels.command("set")
def set_label(
    label: LabelArgument,
    version: Annotated[
        str | None,
        typer.Argument(
            help="A version's number, or another label.", show_default="latest, or with --percent the rollout's"
        ),
    ] = None,
    percent: Annotated[int | None, typer.Option(min=1, max=100, help="Roll it out to this share of users.")] = None,
    why: NoteOption = None,
    force: ForceOption = False,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Put a label on a version. Agents that read the label get that version from then on."""
    if version == "":
        raise CommandError("The version is empty. Give a number or a label.")
    project = open_project(project_name)
    move: Json = {"percent": percent, "note": why, "force": force}
    if percent and version is None and (expected := _rolling_out(project, label)):
        move |= expected | {"version": expected["expectedRolloutVersion"]}
    else:
        move["version"] = project.version_of(version or "latest")
    _move(project, label, move, as_json)


@labels.command()
def finish(
    label: LabelArgument,
    why: NoteOption = None,
    force: ForceOption = False,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Finish a rollout: everyone gets its version."""
    project = open_project(project_name)
    expected = _require_rollout(project, label)
    move = {"version": expected["expectedRolloutVersion"], "note": why, "force": force}
    _move(project, label, expected | move, as_json)


@labels.command()
def end(
    label: LabelArgument, why: NoteOption = None, project_name: ProjectOption = None, as_json: JsonFlag = False
) -> None:
    """End a rollout: everyone gets the label's own version again."""
    project = open_project(project_name)
    expected = _require_rollout(project, label)
    _move(project, label, expected | {"version": expected["expectedVersion"], "note": why}, as_json)


@labels.command("delete")
def delete_label(
    label: LabelArgument, why: NoteOption = None, project_name: ProjectOption = None, as_json: JsonFlag = False
) -> None:
    """Delete a label. Its history stays."""
    project = open_project(project_name)
    _show_labels(project.client.delete(project.path("labels", label), note=why, returns=Labels), as_json)


@labels.command()
def history(
    label: Annotated[str | None, typer.Argument(help="Only this label's.")] = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List every move, newest first."""
    moves = list(
        open_project(project_name).items("label-moves", key="moves", label=label, limit=200, returns=LabelMove)
    )
    if as_json:
        print_json({"moves": moves})
    elif label and not moves:
        say(f"No label named {label} has been moved.")
    else:
        show_moves(moves)


@keys.command("create")
def create_key(
    name: Annotated[str, typer.Argument(help="What will use it, such as Website or CI.")],
    scopes: Annotated[list[Scope], typer.Option("--scope", help="What it may do. Repeat it for several.")],
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Make a key, and print its secret. That is the only time that it is shown."""
    key = open_project(project_name).post("keys", name=name, scopes=scopes, returns=CreatedKey)
    if as_json:
        print_json(key)
    else:
        note(f"Made the key {key.key_id}. Keep its secret now, since it cannot be shown again:")
        say(key.secret or "")


@keys.command("list")
def list_keys(project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """List the keys that work."""
    found = list(open_project(project_name).items("keys", key="keys", returns=Key))
    if as_json:
        print_json({"keys": found})
    else:
        rows = ([key.key_id, key.name, ", ".join(key.scopes), local_time(key.created_at)] for key in found)
        table(["Id", "Name", "Scopes", "Made"], rows, empty="There are no keys.")


@keys.command()
def revoke(
    ids: Annotated[list[str], typer.Argument(metavar="ID", help="Ids from `key list`.")],
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Revoke keys, so that their next requests are refused."""
    project = open_project(project_name)

    def revoke_one(key_id: str) -> None:
        answer = project.client.delete(project.path("keys", key_id), returns=Done)
        return print_json(answer) if as_json else say(f"Revoked the key {key_id}.")

    for_each(ids, revoke_one, as_json=as_json)


def stats(project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """Count the thumbs and comments by version, and say whether each rollout has helped."""
    from stet.profiles.comments.models import Stats  # It is slow to load, and the other commands here do without.

    project = open_project(project_name)
    found = project.get("profile", "stats", limit=100, returns=Stats)
    if as_json:
        print_json(found)
    else:
        show_stats(found)


def _rolling_out(project: Project, label: str) -> Json | None:
    """The fields that make a move fail if the label's rollout has changed. None if it has no rollout."""
    current = project.get("labels", returns=Labels).named(label)
    if not current or not current.rollout:
        return None
    return {"expectedVersion": current.version, "expectedRolloutVersion": current.rollout.version}


def _require_rollout(project: Project, label: str) -> Json:
    if expected := _rolling_out(project, label):
        return expected
    raise CommandError(f"{label} has no rollout. `{invocation()} label list` shows the labels.")


def _move(project: Project, label: str, move: Json, as_json: bool) -> None:
    try:
        _show_labels(project.client.put(project.path("labels", label), move, returns=Labels), as_json)
    except ApiError as error:
        if error.reason == "unproven":
            against = f" --baseline {own}" if (own := error.details.get("baselineVersion")) else ""
            note(f"`{invocation()} replay --version {move['version']}{against}` checks that version.")
        raise


def _show_labels(answer: Labels, as_json: bool) -> None:
    if as_json:
        print_json(answer)
    else:
        show_labels(answer)
