"""What runs on a schedule."""

from stet.entry.dispatch import logged
from stet.platform.cleanup import clean_up
from stet.platform.context import Backend
from stet.platform.jobs.progress import catch_up_all
from stet.profiles.problems.models import Triage
from stet.profiles.proof import RUNS
from stet.projects.store import IMPROVEMENT, TRIAGE
from stet.runs.improving.models import Improvement
from stet.runs.models import Run


def daily_cleanup(backend: Backend) -> None:
    with logged(backend, "cleanup") as ctx:
        ctx.notes.update(clean_up(ctx))
        ctx.notes["runningRuns"] = catch_up_all(ctx, Run, RUNS)
        ctx.notes["runningTriages"] = catch_up_all(ctx, Triage, TRIAGE)
        ctx.notes["runningImprovements"] = catch_up_all(ctx, Improvement, IMPROVEMENT)
