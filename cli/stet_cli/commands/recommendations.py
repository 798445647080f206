"""From comments to an applied version: recommend, review, decide, apply and undo."""

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stet.core.profile.edits.models import RecommendationSet
from stet.core.profile.edits.outcomes import NEEDS_NO_EDIT
from stet.profiles.recommendations.models import Applied, ClosedComments, ProfileChanged
from stet.profiles.view import ProfileView
from stet_cli.api.answers import to_json
from stet_cli.comments.triaging import triage_if_needed
from stet_cli.errors import ApiError, CommandError
from stet_cli.files.text import read_json_list
from stet_cli.folders import invocation
from stet_cli.output import JsonFlag, note, print_json, step
from stet_cli.projects.choosing import NoteOption, Project, ProjectOption, open_project
from stet_cli.recommendations.edits import pending_edits
from stet_cli.recommendations.sets import (
    SetOption,
    comments_of,
    decide,
    edit_ids,
    mark_shown,
    newest_set,
    open_edits,
    open_set,
)
from stet_cli.render.edits import show_set
from stet_cli.render.layout import counted, say
from stet_cli.render.profiles import show_changes
from stet_cli.render.sets import show_applied, show_sets, show_statuses
from stet_cli.runs import options

if TYPE_CHECKING:
    from stet_cli.runs.improved import Improved

_EDIT_HELP = "An edit's number, its section or heading, or its id."
EditsArgument = Annotated[list[str], typer.Argument(metavar="EDIT...", help=_EDIT_HELP)]


def recommend(
    proposals: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check your own edits, a JSON list, with no model call.")
    ] = None,
    prove: Annotated[
        bool, typer.Option("--prove", help="Try the edits on the cases, revise them, and check the best.")
    ] = False,
    budget: options.BudgetOption = None,
    samples: options.SamplesOption = 1,
    command: options.CommandOption = None,
    jobs: options.JobsOption = options.JOBS,
    timeout: options.TimeoutOption = options.TIMEOUT_SECONDS,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Turn a project's open comments into a set of edits.

    Nothing changes until `apply`. Each edit has a number, and the comments that asked for it. Removed words are red and
    added words are green, or without colour they read `[-6-]{+8+}`. A held edit waits until you `include` it, and a
    rejected one cannot be applied. The reason is given for each of those, and for each comment that got no edit.

    If the comments are many, or have only a thumb, it first runs `triage` to group them into problems.

    With `--prove`, edits that are not shown to be better are held, and the exit status is 3.
    """
    if not prove and (command or samples > 1 or budget is not None):
        raise CommandError("--budget, --command and --samples need --prove.")
    edits = read_json_list(proposals, "proposals", "recommendations", "held") if proposals else None
    project = open_project(project_name)
    if not proposals:
        triage_if_needed(project)

    def propose() -> RecommendationSet:
        with step("Checking the proposals" if proposals else "Waiting for the model"):
            return project.post("recommendations", proposals=edits, returns=RecommendationSet)

    found = propose() if proposals or not prove else None
    if found and not (prove and pending_edits(found)):
        _show(project, found, as_json)
        return
    from stet_cli.runs.on_backend import improve_project

    try:
        improved = improve_project(
            options.runner_for(project, samples, command, jobs, timeout), budget, found.set_id if found else None
        )
    except ApiError as error:
        if not (found or error.reason == "noComments"):
            raise
        _show(project, found or propose(), as_json)
        note(f"These edits have not been checked. {error}")
        raise typer.Exit(1) from error
    _show(project, improved.found, as_json, improved)
    improved.exit()


def refresh(set_id: SetOption = None, project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """Make a new set from a stale one's undecided edits, with no model call."""
    project = open_project(project_name)
    old = open_set(project, set_id)
    new = project.post("recommendations", proposals=open_edits(old), supersedes=old.set_id, returns=RecommendationSet)
    _show(project, new, as_json)


def review(
    set_id: Annotated[
        str | None, typer.Option("--set", metavar="ID", help="A set of edits.", show_default="the newest")
    ] = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a set's edits as diffs."""
    project = open_project(project_name)
    _show(project, open_set(project, set_id) if set_id else newest_set(project), as_json)


def sets(
    limit: Annotated[int, typer.Option(min=1, help="How many sets to list.")] = 10,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List the newest sets of edits."""
    newest = open_project(project_name).items(
        "recommendations", key="sets", limit=min(limit, 20), returns=RecommendationSet
    )
    found = list(islice(newest, limit))
    if as_json:
        print_json({"sets": found})
    else:
        show_sets(found)


def dismiss(
    edits: EditsArgument, set_id: SetOption = None, project_name: ProjectOption = None, as_json: JsonFlag = False
) -> None:
    """Leave edits out. If one is proposed again, it is held."""
    _decide("dismiss", edits, set_id, project_name, as_json)


def include(
    edits: EditsArgument, set_id: SetOption = None, project_name: ProjectOption = None, as_json: JsonFlag = False
) -> None:
    """Make held or dismissed edits pending, so that `apply` takes them."""
    _decide("include", edits, set_id, project_name, as_json)


def apply(
    edits: Annotated[
        list[str] | None, typer.Argument(metavar="[EDIT]...", help=_EDIT_HELP, show_default="all pending")
    ] = None,
    why: NoteOption = None,
    set_id: SetOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Apply a set's pending edits as one new version.

    It takes the set that `recommend`, `review` or `refresh` last showed you, so you never apply a colleague's newer set
    unread. If the words of an edit have changed meanwhile, it refuses with `stale`. `refresh` then checks the same
    edits against the current prompt.
    """
    project = open_project(project_name)
    found = open_set(project, set_id)
    ids = edit_ids(found, edits) if edits else None
    try:
        applied = project.post(
            "recommendations", "apply-all", setId=found.set_id, recommendationIds=ids, note=why, returns=Applied
        )
    except ApiError as error:
        if error.reason == "stale":
            note(f"`{invocation()} refresh` checks the same edits against the current prompt.")
        raise
    if as_json:
        print_json(applied)
    else:
        show_applied(applied)


def undo(
    edit: Annotated[str, typer.Argument(help=_EDIT_HELP)],
    set_id: SetOption = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Reverse one applied edit as a new version, and keep all later changes."""
    project = open_project(project_name)
    found, before = open_set(project, set_id), project.get("profile", returns=ProfileView)
    undone = project.post(
        "recommendations",
        "undo",
        setId=found.set_id,
        recommendationId=edit_ids(found, [edit])[0],
        returns=ProfileChanged,
    )
    if as_json:
        print_json(undone)
    else:
        show_changes(before.profile, undone.profile)
        say(f"Undone as version {undone.version.number}.", "green")


def close_comments(set_id: SetOption = None, project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """Close a set's comments that are covered already, ask for nothing, or are not the prompt's fault."""
    project = open_project(project_name)
    closed = project.post(
        "recommendations", "close-comments", setId=open_set(project, set_id).set_id, returns=ClosedComments
    )
    if as_json:
        print_json(closed)
    else:
        say(f"Closed {counted(len(closed.comment_ids), 'comment')}.", "green")


def _show(project: Project, found: RecommendationSet, as_json: bool, improved: "Improved | None" = None) -> None:
    mark_shown(project, found)
    if as_json:
        print_json(to_json(found) | (improved.to_json() if improved else {}))
        return
    show_set(found, comments_of(project, found), improved.evidence.verdicts if improved and improved.evidence else None)
    if improved:
        improved.show()
    if pending_edits(found):
        say(f"Next: `{invocation()} apply`, or first `{invocation()} dismiss NUMBER`.", "dim")
    if any(each.outcome in NEEDS_NO_EDIT for each in found.outcomes):
        say(f"`{invocation()} close-comments` closes those that need no edit.", "dim")


def _decide(action: str, edits: list[str], set_id: str | None, project_name: str | None, as_json: bool) -> None:
    project = open_project(project_name)
    found = decide(project, open_set(project, set_id), action, edits)
    if as_json:
        print_json(found)
    else:
        show_statuses(found)
