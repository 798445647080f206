"""Checking a set or a version on the cases, and looking at earlier runs."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from stet_cli.errors import CommandError
from stet_cli.output import JsonFlag, note, print_json
from stet_cli.projects.choosing import Project, ProjectOption, open_project
from stet_cli.recommendations.sets import SetOption, open_set
from stet_cli.render.layout import say
from stet_cli.render.runs import show_run, show_runs
from stet_cli.runs import options, reports
from stet_cli.runs.running import Evidence, planned, read_evidence

_RELEASED = "production"


def replay(
    set_id: SetOption = None,
    version: Annotated[
        str | None, typer.Option(metavar="VERSION", help="Check a version, by its number or label, and not a set.")
    ] = None,
    baseline: Annotated[
        str | None,
        typer.Option(
            metavar="VERSION",
            help="The number or label to compare with.",
            show_default="for a set, the newest version; for a version, production or else the one before",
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
    """Answer each case with and without a change, and compare. Exits with 3 if the change is blocked."""
    if set_id and version:
        raise CommandError("Give --set or --version, and not both.")
    project = open_project(project_name)
    what: dict[str, object] = {"baseline": int(baseline) if baseline and baseline.isdecimal() else baseline}
    if version:
        number = project.version_of(version)
        what |= {"version": number} | ({} if baseline else {"baseline": _predecessor(project, number)})
    else:
        what["setId"] = open_set(project, set_id)["setId"]
    runner = options.runner_for(project, samples, command, jobs, timeout)
    if dry_run:
        plan = runner.plan(**what)
        return print_json(plan) if as_json else say(planned(plan))

    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
    evidence = runner.run(**what)
    if as_json:
        print_json(evidence.run | {"cases": evidence.cases})
    else:
        show_run(evidence.run, evidence.cases)
    if junit:
        junit.write_bytes(reports.as_junit(evidence, project.name))
    exit_with(evidence)
    return None


def runs(
    run_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Show this run, with every case.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many.")] = 10,
    project_name: ProjectOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List the newest runs, or show one."""
    project = open_project(project_name)
    if run_id:
        found = read_evidence(project, run_id)
        if as_json:
            print_json(found.run | {"cases": found.cases})
        else:
            show_run(found.run, found.cases, every_case=True)
        return
    newest = list(islice(project.items("runs", key="runs", limit=min(limit, 200)), limit))
    if as_json:
        print_json({"runs": newest})
    else:
        show_runs(newest)


def exit_with(evidence: Evidence) -> None:
    if evidence.interrupted:
        raise KeyboardInterrupt
    if evidence.run["blocked"]:
        note("The change is blocked.")
    elif evidence.exit_status:
        note("Some cases could not be run, so a regression may have been missed.")
    raise typer.Exit(evidence.exit_status)


def _predecessor(project: Project, version: int) -> int | str:
    """What the version would replace, since nothing can regress in a run of a text against itself."""
    if any(each["label"] == _RELEASED and each["version"] != version for each in project.get("labels")["labels"]):
        return _RELEASED
    kept = (each["version"] for each in project.items("profile", "versions", key="versions"))
    return int(next((each for each in kept if each < version), version))
