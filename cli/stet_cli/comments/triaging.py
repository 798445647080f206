"""Having a project's comments triaged, from the count of its calls to the last comment."""

from stet.core.analysis.triage.models import UNSOLVED, Problem
from stet.profiles.problems.models import StartedTriage, TriageView
from stet_cli.api.polling import progress_of
from stet_cli.errors import CommandError
from stet_cli.output import note, status, with_progress
from stet_cli.projects.choosing import Project
from stet_cli.render.problems import planned, show_failures, show_largest


def triage_if_needed(project: Project) -> None:
    """Before a round. Comments that have words and fit in one call go to it as they are."""
    plan = project.post("triage", dryRun=True, returns=StartedTriage)
    if plan.is_needed:
        if (ended := run_triage(project, plan)).status != "done":
            raise CommandError(f"Triage stopped early. {ended.stop_message} What it found is kept.")
        if 0 < ended.total == ended.failed_count and not unsolved_problems(project):
            raise CommandError("Triage could read none of the comments, so there is nothing to answer.")
        show_largest(unsolved_problems(project))


def run_triage(project: Project, plan: StartedTriage, limit: int | None = None) -> TriageView:
    """`plan` is the answer to a dry run. Ctrl-C cancels the triage, which keeps what it has found."""
    status(planned(plan, is_running=plan.status == "running"))
    if plan.planned_calls > plan.calls_left:
        note(f"You have {plan.calls_left:,} calls left today. Triage will stop there, and keep what it has found.")
    started = project.post("triage", limit=limit, returns=StartedTriage)
    if started.status != "running":
        return started

    def look() -> tuple[int, bool]:
        triage = project.get("triage", returns=TriageView)
        return triage.done, triage.status == "running"

    try:
        for _ in with_progress(progress_of(look, "Triage goes on without this command."), "Triaging", started.total):
            pass
    except KeyboardInterrupt:
        project.client.delete(project.path("triage"))
        raise
    ended = project.get("triage", returns=TriageView)
    show_failures(ended.failed, ended.failed_count)
    return ended


def unsolved_problems(project: Project) -> list[Problem]:
    return [each for each in project.items("problems", key="problems", returns=Problem) if each.status in UNSOLVED]
