"""Labels, keys and ratings, for an agent that runs elsewhere."""

from enum import StrEnum
from typing import Annotated

import typer

from stet_cli.api.client import Json
from stet_cli.errors import ApiError
from stet_cli.folders import invocation
from stet_cli.output import JsonFlag, note, print_json
from stet_cli.projects.choosing import ProjectOption, open_project
from stet_cli.render.layout import local_time, say, table

labels = typer.Typer(help="Name the versions that your agent runs.", no_args_is_help=True)
keys = typer.Typer(help="Let your own programs call a project.", no_args_is_help=True)

LabelArgument = Annotated[str, typer.Argument(help="Such as production or staging.")]
NoteOption = Annotated[str | None, typer.Option("--note", help="Kept in the label's history.")]


class Scope(StrEnum):
    READ = "read"
    COMMENT = "comment"
    EDIT = "edit"


@labels.command("list")
def list_labels(project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """List the labels, with the version that each is on."""
    _show_labels(open_project(project_name).get("labels"), as_json)


@labels.command("set")
def set_label(
    label: LabelArgument,
    version: Annotated[str, typer.Argument(help="A version's number, or another label.")] = "latest",
    why: NoteOption = None,
    force: Annotated[bool, typer.Option("--force", help="As the owner, with --note: move it without proof.")] = False,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Put a label on a version. Agents that read the label get that version from then on."""
    project = open_project(project_name)
    move = {"version": project.version_of(version), "note": why, "force": force}
    try:
        _show_labels(project.client.put(project.path("labels", label), move), as_json)
    except ApiError as error:
        if error.reason == "unproven":
            against = f" --baseline {own}" if (own := error.details.get("baselineVersion")) else ""
            note(f"`{invocation()} replay --version {move['version']}{against}` checks that version.")
        raise


@labels.command("delete")
def delete_label(
    label: LabelArgument, why: NoteOption = None, project_name: ProjectOption = None, as_json: JsonFlag = False
) -> None:
    """Delete a label. Its history stays."""
    project = open_project(project_name)
    _show_labels(project.client.delete(project.path("labels", label), note=why), as_json)


@labels.command()
def history(
    label: Annotated[str | None, typer.Argument(help="Only this label's.")] = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List every move, newest first."""
    moves = list(open_project(project_name).items("label-moves", key="moves", label=label, limit=200))
    if as_json:
        print_json({"moves": moves})
    else:
        rows = (
            [
                local_time(move["movedAt"]),
                move["label"],
                move["previousVersion"],
                move["version"],
                move["movedByEmail"] or move["movedBy"],
                f"Forced: {move['note']}" if move["forced"] else move["note"],
            ]
            for move in moves
        )
        table(["Moved", "Label", "From", "To", "By", "Note"], rows, empty="No label has been moved.")


@keys.command("create")
def create_key(
    name: Annotated[str, typer.Argument(help="What will use it, such as Website or CI.")],
    scopes: Annotated[list[Scope], typer.Option("--scope", help="What it may do. Repeat it for several.")],
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Make a key, and print its secret. That is the only time that it is shown."""
    key = open_project(project_name).post("keys", name=name, scopes=scopes)
    if as_json:
        print_json(key)
    else:
        note(f"Made the key {key['keyId']}. Keep its secret now, since it cannot be shown again:")
        say(key["secret"])


@keys.command("list")
def list_keys(project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """List the keys that work."""
    found = list(open_project(project_name).items("keys", key="keys"))
    if as_json:
        print_json({"keys": found})
    else:
        rows = ([key["keyId"], key["name"], ", ".join(key["scopes"]), local_time(key["createdAt"])] for key in found)
        table(["Id", "Name", "Scopes", "Made"], rows, empty="There are no keys.")


@keys.command()
def revoke(
    key_id: Annotated[str, typer.Argument(metavar="ID", help="A key's id, from `key list`.")],
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Revoke a key. Its next request is refused."""
    project = open_project(project_name)
    answer = project.client.delete(project.path("keys", key_id))
    if as_json:
        print_json(answer)
    else:
        say(f"Revoked the key {key_id}.")


def stats(project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """Count the thumbs and comments of the 100 newest versions that have any."""
    project = open_project(project_name)
    found = project.client.get(project.path("profile", "stats"), limit=100)
    if as_json:
        print_json(found)
    else:
        unknown = [found["unknownVersion"] | {"version": "unknown"}] if any(found["unknownVersion"].values()) else []
        rows = ([row["version"], row["up"], row["down"], row["comments"]] for row in [*found["versions"], *unknown])
        table(["Version", "Up", "Down", "Comments"], rows, empty="There are no ratings or comments.")


def _show_labels(answer: Json, as_json: bool) -> None:
    if as_json:
        print_json(answer)
    else:
        rows = [[row["label"], row["version"], local_time(row["movedAt"])] for row in answer["labels"]]
        table(["Label", "Version", "Moved"], [["latest", answer["currentVersion"], ""], *rows], empty="")
