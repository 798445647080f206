"""Checking a set or a version on the cases, and looking at earlier runs."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from stet.profiles.labels.models import Labels
from stet.profiles.versions.models import VersionRow
from stet.runs.models import RunRow
from stet_cli.errors import CommandError
from stet_cli.output import JsonFlag, note, print_json
from stet_cli.projects.choosing import Project, ProjectOption, open_project
from stet_cli.recommendations.sets import SetOption, open_set
from stet_cli.render.layout import counted, say
from stet_cli.render.runs import show_run, show_runs
from stet_cli.runs import options, reports
from stet_cli.runs.running import Evidence, planned, read_evidence
from stet_cli.targets import FilesOption, files_instead

_RELEASED = "production"


def replay(
    set_id: SetOption = None,
    version: Annotated[
        str | None, typer.Option(metavar="VERSION", help="Check a version, by its number or label, and not a set.")
    ] = None,
    files: FilesOption = None,
    comments: Annotated[Path | None, typer.Option(metavar="FILE", help="On files: more cases, from this file.")] = None,
    baseline: Annotated[
        str | None,
        typer.Option(
            metavar="VERSION",
            help="The number or label to compare with. On files, a git ref.",
            show_default="for a set, the newest version; for a version, production or else the one before; "
            "for files, their last other state",
        ),
    ] = None,
    samples: options.SamplesOption = 1,
    command: options.CommandOption = None,
    jobs: options.JobsOption = options.JOBS,
    timeout: options.TimeoutOption = options.TIMEOUT_SECONDS,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Also write JUnit XML.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count the cases and the calls, and stop.")] = False,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Check a change: run the cases with it and without it.

    In a project it checks the pending edits of the set that was last shown, unless you name another set or a version.
    On files it checks them as they are now against an earlier state. The exit status is 3 if the change is blocked, and
    1 if a case could not be run or none could be graded.
    """
    if sum(map(bool, (set_id, version, files))) > 1:
        raise CommandError("Give only one of --set, --version and --file.")
    prompts = None if set_id or version else files_instead(files, project_name)
    if comments and not prompts:
        raise CommandError("--comments goes with --file. A project's cases come from `comment import`.")
    if junit and not dry_run:
        junit.parent.mkdir(parents=True, exist_ok=True)
    if prompts:
        from stet_cli.comments.kept import KeptComments
        from stet_cli.files.comments import comments_in
        from stet_cli.runs.baselines import Baseline, baseline_for
        from stet_cli.runs.on_files import FileRunner

        on_files = FileRunner(KeptComments.about(prompts.chosen), samples, command, jobs, timeout)
        sides = baseline_for(prompts, baseline), Baseline(str(prompts), prompts.profile.texts)
        _, cases = comments_in(comments)
        if dry_run:
            total = on_files.count(cases)
            said = f"{counted(total, 'case')}, against {sides[0].name}."
            return print_json({"total": total, "baseline": {"name": sides[0].name}}) if as_json else say(said)
        return _report(on_files.run(*sides, cases), str(prompts), junit, as_json)
    project = open_project(project_name)
    what: dict[str, object] = {"baseline": int(baseline) if baseline and baseline.isdecimal() else baseline}
    if version:
        number = project.version_of(version)
        what |= {"version": number} | ({} if baseline else {"baseline": _predecessor(project, number)})
    else:
        what["setId"] = open_set(project, set_id).set_id
    runner = options.runner_for(project, samples, command, jobs, timeout)
    if dry_run:
        plan = runner.plan(**what)
        return print_json(plan) if as_json else say(planned(plan))

    return _report(runner.run(**what), project.name, junit, as_json)


def _report(evidence: Evidence, name: str, junit: Path | None, as_json: bool) -> None:
    if as_json:
        print_json(evidence.to_json())
    else:
        show_run(evidence.run, evidence.cases)
    if junit:
        junit.write_bytes(reports.as_junit(evidence, name))
    exit_with(evidence)


def runs(
    run_id: Annotated[str | None, typer.Argument(metavar="ID", help="Show this run, with every case.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many runs to list.")] = 10,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List the newest runs, or show one."""
    project = open_project(project_name)
    if run_id:
        found = read_evidence(project, run_id)
        if as_json:
            print_json(found.to_json())
        else:
            show_run(found.run, found.cases, every_case=True)
        return
    newest = list(islice(project.items("runs", key="runs", limit=min(limit, 200), returns=RunRow), limit))
    if as_json:
        print_json({"runs": newest})
    else:
        show_runs(newest)


def exit_with(evidence: Evidence) -> None:
    if evidence.interrupted:
        raise KeyboardInterrupt
    if evidence.run.blocked:
        note("The change is blocked.")
    elif evidence.exit_status:
        cause = "Some cases could not be run" if evidence.has_failed else "No case could be graded"
        note(f"{cause}, so a regression may have been missed.")
    raise typer.Exit(evidence.exit_status)


def _predecessor(project: Project, version: int) -> int | str:
    """What the version would replace, since nothing can regress in a run of a text against itself."""
    if (released := project.get("labels", returns=Labels).named(_RELEASED)) and released.version != version:
        return _RELEASED
    kept = (each.version for each in project.items("profile", "versions", key="versions", returns=VersionRow))
    return next((each for each in kept if each < version), version)
