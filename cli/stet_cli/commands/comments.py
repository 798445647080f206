"""Testers' comments."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from stet_cli.comments.exporting import exported_comments
from stet_cli.comments.importing import import_comments
from stet_cli.comments.offline import add_kept, kept_instead, shown
from stet_cli.errors import CommandError
from stet_cli.files.comments import RatingFieldOption, read_comments
from stet_cli.output import Json, JsonFlag, note, print_json, with_progress
from stet_cli.projects.choosing import ProjectOption, open_project
from stet_cli.render.conversations import show_conversation
from stet_cli.render.layout import counted, say
from stet_cli.render.profiles import show_comments

comments = typer.Typer(help="Add and manage testers' comments.", no_args_is_help=True)

IdArgument = Annotated[str, typer.Argument(metavar="ID", help="A comment's id, from `comment list`.")]
UserIdOption = Annotated[str | None, typer.Option(metavar="ID", help="Only this person's, by your app's own id.")]
ContainsOption = Annotated[list[str] | None, typer.Option(metavar="TEXT", help="A good reply says this.")]
NotContainsOption = Annotated[list[str] | None, typer.Option(metavar="TEXT", help="It does not say this.")]


class Status(StrEnum):
    OPEN = "open"
    ADDRESSED = "addressed"
    CLOSED = "closed"
    ALL = "all"


@comments.command()
def add(
    text: Annotated[str, typer.Argument(help="What was wrong, or right.")],
    user: Annotated[str | None, typer.Option(metavar="TEXT", help="What the agent was asked.")] = None,
    assistant: Annotated[str | None, typer.Option(metavar="TEXT", help="What it replied.")] = None,
    pinned: Annotated[bool, typer.Option("--pin", help="Have every run check this case.")] = False,
    contains: ContainsOption = None,
    not_contains: NotContainsOption = None,
    file: Annotated[
        Path | None,
        typer.Option(metavar="PATH", exists=True, help="The prompt file that it is about. It is then kept in .stet/."),
    ] = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Add one comment, with the exchange that it is about. With no backend, it is kept in .stet/."""
    if (user is None) != (assistant is None):
        raise CommandError("Give both --user and --assistant, or neither.")
    expect = {name: value for name, value in (("contains", contains), ("notContains", not_contains)) if value}
    as_case = {name: value for name, value in (("pinned", pinned), ("expect", expect)) if value}
    if as_case and user is None:
        option = "--pin" if pinned else "An expectation"
        raise CommandError(f"{option} needs the reply that the comment is about. Give --user and --assistant.")
    if file and project_name:
        raise CommandError("Give --file or --project, and not both.")
    exchange = None if user is None else {"user": user, "assistant": assistant}
    if is_kept := bool(file or kept_instead(project_name)):
        added = add_kept({"text": text, "exchange": exchange} | as_case, file)
    else:
        if expect:
            from stet.core.runs.expectations import Expect
            from stet.core.schema import validated

            validated(Expect, expect)  # Before the first of the two requests.
        project = open_project(project_name)
        added = project.post("comments", text=text, exchange=exchange)
        if as_case:
            added |= project.client.patch(project.path("comments", added["commentId"]), as_case)
    if as_json:
        print_json(added)
    elif is_kept:
        say(f"Kept comment {added['commentId']} in .stet/ for the next round.")
    else:
        say(f"Added comment {added['commentId']}.")


@comments.command("import")
def import_file(
    file: Annotated[
        Path,
        typer.Argument(help="A sheet or JSON Lines of comments, of logged conversations, or of exported traces."),
    ],
    text: Annotated[str | None, typer.Option(help="The comment for logged conversations that have none.")] = None,
    rating_field: RatingFieldOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Add the comments in a file that the project does not have yet."""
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
    status: Annotated[Status | None, typer.Option(show_default="open, or all of one problem or person")] = None,
    problem: Annotated[str | None, typer.Option(metavar="ID", help="Only this problem's.")] = None,
    user_id: UserIdOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List comments."""
    status = status or (Status.ALL if problem or user_id else Status.OPEN)
    wanted = {"status": None if status is Status.ALL else status.value, "problemId": problem, "userId": user_id}
    if not (problem or user_id) and (kept := kept_instead(project_name)):
        found = [shown(each) for each in reversed(kept.records.values()) if wanted["status"] in (None, each["status"])]
    else:
        found = list(open_project(project_name).items("comments", key="comments", limit=200, **wanted))
    if as_json:
        print_json({"comments": found})
    else:
        show_comments(found)


@comments.command()
def show(comment_id: IdArgument, project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """Show a comment with its whole conversation."""
    if kept := kept_instead(project_name, comment_id):
        comment = shown(kept.records[comment_id])
    else:
        project = open_project(project_name)
        comment = project.client.get(project.path("comments", comment_id))
    if as_json:
        print_json(comment)
    else:
        show_comments([comment])
        show_conversation(comment)


@comments.command()
def close(comment_id: IdArgument, project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """Set a comment aside, so that the model no longer reads it."""
    _update(comment_id, {"status": Status.CLOSED}, "is closed", project_name, as_json)


@comments.command()
def reopen(comment_id: IdArgument, project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """Open a closed or addressed comment again."""
    _update(comment_id, {"status": Status.OPEN}, "is open", project_name, as_json)


@comments.command()
def pin(comment_id: IdArgument, project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """Have every run check this case."""
    _update(comment_id, {"pinned": True}, "is pinned", project_name, as_json)


@comments.command()
def unpin(comment_id: IdArgument, project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """Take a case's pin off. It stays a case until it is closed."""
    _update(comment_id, {"pinned": False}, "is not pinned", project_name, as_json)


@comments.command()
def expect(
    comment_id: IdArgument,
    contains: ContainsOption = None,
    not_contains: NotContainsOption = None,
    calls_tool: Annotated[str | None, typer.Option(metavar="NAME", help="It calls this tool.")] = None,
    calls_no_tool: Annotated[bool, typer.Option("--calls-no-tool", help="It calls no tool.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Have the judge grade the case again.")] = False,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Say what a reply to this case must do, so that code grades it and not a model. This replaces what it had."""
    given = {"contains": contains, "notContains": not_contains, "callsTool": calls_tool, "callsNoTool": calls_no_tool}
    expected = {name: value for name, value in given.items() if value}
    if bool(expected) == clear:
        raise CommandError("Give either what the reply must do, such as --contains TEXT, or --clear.")
    outcome = "is graded by the judge" if clear else "is graded by these expectations"
    _update(comment_id, {"expect": expected}, outcome, project_name, as_json)


@comments.command()
def export(project_name: ProjectOption = None) -> None:
    """Print every comment as a line of JSON, with its conversation, pin and expectations. `import` reads them."""
    for row in exported_comments(open_project(project_name)):
        typer.echo(json.dumps(row))


@comments.command()
def delete(
    comment_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="A comment's id.")] = None,
    user_id: UserIdOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Delete a comment, or all of one person's."""
    if bool(comment_id) == bool(user_id):
        raise CommandError("Give either a comment's id or --user-id.")
    if comment_id and (kept := kept_instead(project_name, comment_id)):
        kept.delete(comment_id)
        return print_json({"success": True}) if as_json else say(f"Deleted comment {comment_id}.")
    project = open_project(project_name)
    if comment_id:
        answer, what = project.client.delete(project.path("comments", comment_id)), f"comment {comment_id}"
    else:
        answer = project.client.delete(project.path("comments"), userId=user_id)
        what = counted(answer["deletedCount"], "comment")
    if as_json:
        print_json(answer)
    else:
        say(f"Deleted {what}.")
    return None


def _update(comment_id: str, changes: Json, outcome: str, project_name: str | None, as_json: bool) -> None:
    if kept := kept_instead(project_name, comment_id):
        kept.update(comment_id, changes)
        answer = shown(kept.records[comment_id])
    else:
        project = open_project(project_name)
        answer = project.client.patch(project.path("comments", comment_id), changes)
    if as_json:
        print_json(answer)
    else:
        say(f"Comment {comment_id} {outcome}.")
