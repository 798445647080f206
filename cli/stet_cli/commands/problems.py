"""From many comments to a few problems."""

from typing import Annotated

import typer

from stet.core.analysis.triage.models import Problem, ProblemStatus
from stet.profiles.problems.models import StartedTriage
from stet_cli.api.answers import to_json
from stet_cli.comments.triaging import run_triage, unsolved_problems
from stet_cli.errors import CommandError
from stet_cli.folders import invocation
from stet_cli.output import Json, JsonFlag, print_json
from stet_cli.projects.choosing import ProjectOption, open_project
from stet_cli.render.layout import counted, say
from stet_cli.render.problems import planned, show_problems
from stet_cli.several import for_each

problem = typer.Typer(help="Rename, merge, close or reopen a problem.", no_args_is_help=True)

IdArgument = Annotated[str, typer.Argument(metavar="ID", help="A problem's id, from `problems`.")]
IdsArgument = Annotated[list[str], typer.Argument(metavar="ID", help="Ids from `problems`.")]


def triage(
    limit: Annotated[
        int | None, typer.Option(min=1, help="The most comments to read, newest first.", show_default="200")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what it would cost.")] = False,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Have the model find what went wrong in each open comment, and group the faults into problems."""
    project = open_project(project_name)
    plan = project.post("triage", limit=limit, dryRun=True, returns=StartedTriage)
    if not plan.total:
        nothing = to_json(plan) | ({} if dry_run else {"status": "done"})
        return print_json(nothing) if as_json else say("Every open comment is under a problem already.")
    if dry_run:
        return print_json(plan) if as_json else say(planned(plan, is_running=plan.status == "running"))
    result = run_triage(project, plan, limit)
    if as_json:
        print_json(result)
        raise typer.Exit(1 if result.status == "cancelled" else 0)
    show_problems(unsolved_problems(project))
    say(f"That took {counted(result.cost.model_calls, 'model call')}.", "dim")
    if result.status == "cancelled":
        raise CommandError(f"Triage stopped early. {result.stop_message} What it found is kept.")
    return say(f"Next: `{invocation()} recommend` proposes edits for the largest.", "dim")


def problems(
    status: Annotated[
        ProblemStatus | None, typer.Option(help="Only those with this status.", show_default="all")
    ] = None,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List the problems, largest first.

    `comment list --problem ID` lists the comments of one.
    """
    found = list(
        open_project(project_name).items("problems", key="problems", status=status, limit=200, returns=Problem)
    )
    if as_json:
        print_json({"problems": found})
    else:
        show_problems(found)


@problem.command()
def rename(
    problem_id: IdArgument,
    title: Annotated[str, typer.Argument(help="The new title.")],
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Give a problem another title."""
    _update([problem_id], {"title": title}, project_name, as_json)


@problem.command()
def merge(
    problem_id: IdArgument,
    into: Annotated[str, typer.Argument(metavar="INTO", help="The id of the problem that stays.")],
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Move a problem's comments to another, and delete it."""
    _update([problem_id], {"mergeInto": into}, project_name, as_json)


@problem.command()
def close(ids: IdsArgument, project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """Set problems aside, so that `recommend` passes over them."""
    _update(ids, {"status": "closed"}, project_name, as_json)


@problem.command()
def reopen(ids: IdsArgument, project_name: ProjectOption = None, as_json: JsonFlag = False) -> None:
    """Open closed or addressed problems again."""
    _update(ids, {"status": "open"}, project_name, as_json)


def _update(ids: list[str], changes: Json, project_name: str | None, as_json: bool) -> None:
    project = open_project(project_name)

    def update_one(problem_id: str) -> None:
        changed = project.client.patch(project.path("problems", problem_id), changes, returns=Problem)
        return print_json(changed) if as_json else show_problems([changed])

    for_each(ids, update_one, as_json=as_json)
