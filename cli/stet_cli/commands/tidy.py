"""Keeping a prompt short and consistent, in files or in a project."""

from pathlib import Path
from typing import Annotated

import typer

from stet.core.profile.edits.models import RecommendationSet
from stet_cli.errors import CommandError
from stet_cli.files.comments import RatingFieldOption
from stet_cli.folders import invocation
from stet_cli.output import JsonFlag, print_json, status, step
from stet_cli.projects.choosing import Project, ProjectOption, open_project
from stet_cli.recommendations.edits import pending_edits
from stet_cli.recommendations.sets import mark_shown
from stet_cli.render.edits import show_set
from stet_cli.render.layout import say
from stet_cli.render.tidying import show_needs
from stet_cli.runs import options
from stet_cli.targets import FilesOption, files_instead


def tidy(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", exists=True, help="The same as --file.")
    ] = None,
    files: FilesOption = None,
    comments: Annotated[
        Path | None, typer.Option(metavar="FILE", help="On files: more cases, as `comment import` reads them.")
    ] = None,
    rating_field: RatingFieldOption = None,
    budget: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="The most agent calls.", show_default="what the cases need, up to 600"),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what it may cost.")] = False,
    last: Annotated[bool, typer.Option("--last", help="Show the last result again, with no model call.")] = False,
    command: options.CommandOption = None,
    jobs: options.JobsOption = options.JOBS,
    timeout: options.TimeoutOption = options.TIMEOUT_SECONDS,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="On files: apply the pending edits without asking.")] = False,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Propose edits that merge repeats, resolve contradictions and remove rules that no case needs.

    It runs the cases that asked for each sentence without it, and reports the sentence as needed, notNeeded or
    untested. With --yes, a contradiction that no case or comment settles is still left for you to decide.
    """
    if last and (dry_run or comments or command or budget is not None):
        raise typer.BadParameter("--last runs nothing, so it takes no --dry-run, --comments, --command or --budget.")
    if prompts := files_instead([*(paths or []), *(files or [])], project_name):
        from stet_cli.recommendations.tidying import FileTidying

        tidying = FileTidying(prompts, budget, command, jobs, timeout)
        found = tidying.last() if last else tidying.run(comments, rating_field, dry_run=dry_run)
        if dry_run:
            return _show_plan(found, as_json=as_json)
        return tidying.decide(found, yes=yes, as_json=as_json)
    if comments or command or yes:
        raise CommandError("--comments, --command and --yes work only on files. Name them with --file.")
    project = open_project(project_name)
    if last:
        return _show(project, _last(project), as_json=as_json)
    plan = project.post("recommendations", purpose="tidy", budget=budget, dryRun=True, returns=RecommendationSet)
    if dry_run:
        return _show_plan(plan, as_json=as_json)
    status(plan.analysis_summary.overview)
    with step("Tidying"):
        made = project.post(
            "recommendations", purpose="tidy", budget=plan.tidy and plan.tidy.budget, returns=RecommendationSet
        )
    return _show(project, made, as_json=as_json)


def _show_plan(plan: RecommendationSet, *, as_json: bool) -> None:
    if as_json:
        print_json(plan)
    else:
        say(plan.analysis_summary.overview)


def _last(project: Project) -> RecommendationSet:
    for found in project.items("recommendations", key="sets", limit=1, purpose="tidy", returns=RecommendationSet):
        return found
    raise CommandError(f"{project.name} has not been tidied yet.")


def _show(project: Project, found: RecommendationSet, *, as_json: bool) -> None:
    mark_shown(project, found)
    if as_json:
        print_json(found)
        return
    show_set(found, {})
    show_needs(found)
    if pending_edits(found) and not found.stale_ids:
        say(f"Next: `{invocation()} apply`, or first `{invocation()} dismiss NUMBER`.", "dim")
