"""Having a project's comments triaged, from the count of its calls to the last comment."""

import time
from collections.abc import Iterator

from stet_cli.api.client import Json
from stet_cli.errors import CommandError
from stet_cli.output import note, status, with_progress
from stet_cli.projects.choosing import Project
from stet_cli.render.problems import planned, show_failures, show_largest

_POLL_SECONDS = 1
_MOST_FAILED_POLLS = 30


def triage_if_needed(project: Project) -> None:
    """Before a round. Comments that have words and fit in one call go to it as they are."""
    plan = project.post("triage", dryRun=True)
    if plan["isNeeded"]:
        if (ended := run_triage(project, plan))["status"] != "done":
            raise CommandError(f"Triage stopped early. {ended['stopMessage']} What it found is kept.")
        if 0 < ended["total"] == ended["failedCount"] and not unsolved_problems(project):
            raise CommandError("Triage could read none of the comments, so there is nothing for a round to answer.")
        show_largest(unsolved_problems(project))


def run_triage(project: Project, plan: Json, limit: int | None = None) -> Json:
    """`plan` is the answer to a dry run. Ctrl-C cancels the triage, which keeps what it has found."""
    status(planned(plan))
    if plan["plannedCalls"] > plan["callsLeft"]:
        note(f"You have {plan['callsLeft']:,} calls left today. Triage will stop there, and keep what it has found.")
    started = project.post("triage", limit=limit)
    if started["status"] != "running":
        return started
    try:
        for _ in with_progress(_wait(project), "Triaging", started["total"]):
            pass
    except KeyboardInterrupt:
        project.client.delete(project.path("triage"))
        raise
    ended = project.get("triage")
    show_failures(ended["failed"], ended["failedCount"])
    return ended


def unsolved_problems(project: Project) -> list[Json]:
    return [each for each in project.items("problems", key="problems") if each["status"] in ("open", "recurred")]


def _wait(project: Project) -> Iterator[None]:
    """Yields once for each comment that is done. Triage does not need this process, so a bad network is borne."""
    done = failures = 0
    while True:
        time.sleep(_POLL_SECONDS)
        try:
            triage, failures = project.get("triage"), 0
        except CommandError as error:
            if (failures := failures + 1) < _MOST_FAILED_POLLS:
                continue
            raise CommandError(f"{error} Triage goes on without this command.") from error
        yield from [None] * (triage["done"] - done)
        done = triage["done"]
        if triage["status"] != "running":
            return
