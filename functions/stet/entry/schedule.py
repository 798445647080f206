"""What runs on a schedule."""

from stet.entry.dispatch import logged
from stet.platform.cleanup import clean_up
from stet.platform.context import Backend
from stet.platform.jobs.progress import catch_up_all
from stet.projects.store import IMPROVEMENT, RUNS, TRIAGE


def daily_cleanup(backend: Backend) -> None:
    with logged(backend, "cleanup") as ctx:
        ctx.notes.update(clean_up(ctx))
        ctx.notes["runningRuns"] = catch_up_all(ctx, "stet.runs.models:Run", RUNS)
        ctx.notes["runningTriages"] = catch_up_all(ctx, "stet.profiles.problems.models:Triage", TRIAGE)
        ctx.notes["runningImprovements"] = catch_up_all(ctx, "stet.runs.improving.models:Improvement", IMPROVEMENT)
