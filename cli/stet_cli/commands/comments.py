"""Testers' comments."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from stet.core.runs.expectations import Expect
from stet.core.schema import validated
from stet.profiles.comments.models import Comment, CommentDetails, CommentStatus, DeletedComments
from stet_cli.api.answers import read_answer, to_json
from stet_cli.comments.exporting import exported_comments
from stet_cli.comments.importing import import_comments
from stet_cli.comments.named import NamedComments
from stet_cli.comments.offline import add_kept, kept_about, shown
from stet_cli.errors import CommandError
from stet_cli.files.comments import RatingFieldOption, read_comments
from stet_cli.output import Json, JsonFlag, note, print_json, with_progress
from stet_cli.projects.choosing import ProjectOption, open_project
from stet_cli.render.conversations import show_conversation
from stet_cli.render.layout import counted, say
from stet_cli.render.profiles import show_comments
from stet_cli.several import for_each
from stet_cli.targets import FilesOption, is_on_files

comments = typer.Typer(help="Add, import and manage comments on the agent's replies.", no_args_is_help=True)

_IDS_HELP = "Ids from `comment list`."
IdsArgument = Annotated[list[str], typer.Argument(metavar="ID", help=_IDS_HELP)]
UserIdOption = Annotated[str | None, typer.Option(metavar="ID", help="Only this person's, by your app's own id.")]
ContainsOption = Annotated[list[str] | None, typer.Option(metavar="TEXT", help="A good reply says this.")]
NotContainsOption = Annotated[list[str] | None, typer.Option(metavar="TEXT", help="A good reply does not say this.")]


@comments.command()
def add(
    text: Annotated[str, typer.Argument(help="What was wrong, or right.")],
    user: Annotated[str | None, typer.Option(metavar="TEXT", help="What the agent was asked.")] = None,
    assistant: Annotated[str | None, typer.Option(metavar="TEXT", help="What it replied.")] = None,
    pinned: Annotated[bool, typer.Option("--pin", help="Have every run check this case.")] = False,
    contains: ContainsOption = None,
    not_contains: NotContainsOption = None,
    files: FilesOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Add one comment, with the reply that it is about.

    It needs no model. A comment with `--user` and `--assistant` is also a case, which runs can check. On
    files, it is kept in `.stet/`, where `improve` and the other `comment` commands find it.
    """
    if (user is None) != (assistant is None):
        raise CommandError("Give both --user and --assistant, or neither.")
    expect = {name: value for name, value in (("contains", contains), ("notContains", not_contains)) if value}
    as_case = {name: value for name, value in (("pinned", pinned), ("expect", expect)) if value}
    if as_case and user is None:
        option = "--pin" if pinned else "An expectation"
        raise CommandError(f"{option} needs the reply that the comment is about. Give --user and --assistant.")
    exchange = None if user is None else {"user": user, "assistant": assistant}
    if is_kept := is_on_files(files, project_name):
        added = add_kept({"text": text, "exchange": exchange} | as_case, files)
    else:
        if expect:
            validated(Expect, expect)  # Before the first of the two requests.
        project = open_project(project_name)
        added = project.post("comments", text=text, exchange=exchange, returns=CommentDetails)
        if as_case:
            changed = project.client.patch(project.path("comments", added.comment_id), as_case, returns=Comment)
            added = read_answer(CommentDetails, to_json(added) | to_json(changed))
    if as_json:
        print_json(added)
    elif is_kept:
        say(f"Kept comment {added.comment_id} in .stet/ for the next set.")
    else:
        say(f"Added comment {added.comment_id}.")


@comments.command("import")
def import_file(
    file: Annotated[
        Path,
        typer.Argument(help="A sheet or JSON Lines of comments, or of logged conversations."),
    ],
    text: Annotated[str | None, typer.Option(help="The comment for logged conversations that have none.")] = None,
    rating_field: RatingFieldOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Add the comments in a file that the project does not have yet.

    The file is CSV, a Markdown table, JSON Lines or a JSON list, with or without a code fence around it. Columns can be
    separated by commas, semicolons, tabs or bars. The header can be in any letter case and have a title above it.

    The comment is in the column or key `comment`, `text` or `feedback`. What the agent was asked is in `user`, `user
    message` or `question`, and what it replied is in `assistant`, `reply`, `response` or `answer`. Those two are
    optional, but a run needs them. A row may also have `pinned` (true or false), `expect` (its expectations as JSON),
    `rating` (a thumb) and `messages` (a whole logged conversation). A rating of `neutral` counts as none, and ratings
    on another scale, such as stars, are left out.

    Every row is checked before any is sent, and each fault is named with its line. Empty rows are ignored. Other
    columns, and rows with no comment, are left out and named.

    You can import a file again after an interruption, or when it has grown. A row is skipped if the project already has
    its comment and conversation, open or not, and that comment only gains the pin, expectations or status that it
    lacks. To find those rows, the command reads each stored comment once. A row with an `externalId` is known by that
    instead, and updates its comment.
    """
    read = read_comments(file, text=text, rating_field=rating_field)
    for notice in read.notices:
        note(notice)
    project = open_project(project_name)
    results = list(with_progress(import_comments(project, read.comments), "Importing", len(read.comments)))
    added = sum(is_new for _, is_new in results)
    if as_json:
        ids = [comment_id for comment_id, _ in results]
        print_json({"commentIds": ids, "addedCount": added, "existingCount": len(results) - added})
    else:
        known = f" The project already had {len(results) - added}." if added < len(results) else ""
        say(f"Added {counted(added, 'comment')}.{known}")


@comments.command("list")
def list_comments(
    status: Annotated[
        Literal[CommentStatus, "all"] | None,
        typer.Option(help="Only those with this status.", show_default="open, or all of one problem or person"),
    ] = None,
    problem: Annotated[str | None, typer.Option(metavar="ID", help="Only this problem's.")] = None,
    user_id: UserIdOption = None,
    files: FilesOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List comments."""
    if files and (problem or user_id):
        raise CommandError("--problem and --user-id need a project, so they do not go with --file.")
    status = status or ("all" if problem or user_id else "open")
    wanted = {"status": None if status == "all" else status, "problemId": problem, "userId": user_id}
    if not (problem or user_id) and is_on_files(files, project_name):
        records = reversed(kept_about(files).records.values())
        found: list[Comment] = [shown(each) for each in records if wanted["status"] in (None, each["status"])]
    else:
        found = list(open_project(project_name).items("comments", key="comments", limit=200, returns=Comment, **wanted))
    if as_json:
        print_json({"comments": found})
    else:
        show_comments(found)


@comments.command()
def show(
    ids: IdsArgument, files: FilesOption = None, project_name: ProjectOption = None, as_json: JsonFlag = False
) -> None:
    """Show comments with their whole conversations."""
    found = NamedComments(ids, files, project_name)

    def show_one(comment_id: str) -> None:
        comment = found.get(comment_id)
        if as_json:
            print_json(comment)
        else:
            show_comments([comment])
            show_conversation(comment)

    for_each(ids, show_one, as_json=as_json)


@comments.command()
def close(
    ids: IdsArgument, files: FilesOption = None, project_name: ProjectOption = None, as_json: JsonFlag = False
) -> None:
    """Set comments aside, so that the model no longer reads them."""
    _update(ids, {"status": "closed"}, "is closed", files, project_name, as_json)


@comments.command()
def reopen(
    ids: IdsArgument, files: FilesOption = None, project_name: ProjectOption = None, as_json: JsonFlag = False
) -> None:
    """Open closed or addressed comments again."""
    _update(ids, {"status": "open"}, "is open", files, project_name, as_json)


@comments.command()
def pin(
    ids: IdsArgument, files: FilesOption = None, project_name: ProjectOption = None, as_json: JsonFlag = False
) -> None:
    """Have every run check these cases."""
    _update(ids, {"pinned": True}, "is pinned", files, project_name, as_json)


@comments.command()
def unpin(
    ids: IdsArgument, files: FilesOption = None, project_name: ProjectOption = None, as_json: JsonFlag = False
) -> None:
    """Take the pin off these cases. Each stays a case until it is closed."""
    _update(ids, {"pinned": False}, "is not pinned", files, project_name, as_json)


@comments.command()
def expect(
    ids: IdsArgument,
    contains: ContainsOption = None,
    not_contains: NotContainsOption = None,
    calls_tool: Annotated[str | None, typer.Option(metavar="NAME", help="A good reply calls this tool.")] = None,
    calls_no_tool: Annotated[bool, typer.Option("--calls-no-tool", help="A good reply calls no tool.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Have the judge grade the case again.")] = False,
    files: FilesOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Say what a reply to these cases must do, so that code grades it. This replaces their expectations."""
    given = {"contains": contains, "notContains": not_contains, "callsTool": calls_tool, "callsNoTool": calls_no_tool}
    expected = {name: value for name, value in given.items() if value}
    if bool(expected) == clear:
        raise CommandError("Give either what the reply must do, such as --contains TEXT, or --clear.")
    outcome = "is graded by the judge" if clear else "is graded by these expectations"
    _update(ids, {"expect": expected}, outcome, files, project_name, as_json)


@comments.command()
def export(project_name: ProjectOption = None) -> None:
    """Print every comment as a line of JSON, with its conversation, pin and expectations. `import` reads them."""
    for row in exported_comments(open_project(project_name)):
        typer.echo(json.dumps(row))


@comments.command()
def delete(
    ids: Annotated[list[str] | None, typer.Argument(metavar="ID", help=_IDS_HELP)] = None,
    user_id: UserIdOption = None,
    files: FilesOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Delete comments by their ids, or all of one person's."""
    if bool(ids) == bool(user_id):
        raise CommandError("Give either a comment's id or --user-id.")
    if not ids:
        if files:
            raise CommandError("--user-id needs a project, so it does not go with --file.")
        project = open_project(project_name)
        answer = project.client.delete(project.path("comments"), userId=user_id, returns=DeletedComments)
        return print_json(answer) if as_json else say(f"Deleted {counted(answer.deleted_count, 'comment')}.")
    found = NamedComments(ids, files, project_name)

    def delete_one(comment_id: str) -> None:
        answer = found.delete(comment_id)
        return print_json(answer) if as_json else say(f"Deleted comment {comment_id}.")

    return for_each(ids, delete_one, as_json=as_json)


def _update(
    ids: list[str], changes: Json, outcome: str, files: list[Path] | None, project_name: str | None, as_json: bool
) -> None:
    found = NamedComments(ids, files, project_name)

    def update_one(comment_id: str) -> None:
        answer = found.update(comment_id, changes)
        return print_json(answer) if as_json else say(f"Comment {comment_id} {outcome}.")

    for_each(ids, update_one, as_json=as_json)
