"""A task's work on an improvement: one step after another, each saved as it ends."""

from functools import cache, partial

from stet.core.improving.search import Propose
from stet.platform.jobs.progress import queue_or_stop
from stet.platform.jobs.shift import Shift
from stet.profiles.proof import run_path
from stet.runs.improving import store
from stet.runs.improving.ending import end_trying
from stet.runs.improving.models import Improvement, WaitingTrial
from stet.runs.improving.proposing import propose, save_next_attempt
from stet.runs.improving.trials import Answered, answered, note_trials, prompts_of
from stet.runs.models import Run


def work_on_improvement(shift: Shift[Improvement]) -> None:
    ctx, project_id = shift.ctx, shift.job.project_id
    search_path = store.search_path(project_id)
    agents = cache(lambda attempt: prompts_of(ctx, project_id, attempt).agents(ctx.settings))

    def ask(waiting: WaitingTrial) -> Answered:
        baseline, candidate = agents(waiting.attempt)
        agent = candidate if waiting.attempt else baseline
        return answered(
            shift.meter, project_id, waiting, lambda case: agent.reply(shift.meter, case.under(baseline.texts))
        )

    while shift.is_on and shift.job.needs_tasks:
        if shift.job.waiting:
            shift.run(shift.job.waiting, ask, note_trials, read=lambda _: [search_path])
        elif not (stored := ctx.db.get(search_path)[0]).exists:
            return  # It has just been cancelled.
        elif isinstance((search := store.search_in(stored)).next_step(), Propose):
            shift.run([search], partial(propose, shift), save_next_attempt, read=lambda _: [search_path])
        else:
            shift.change(end_trying, read=[search_path])
            if shift.job.run_id and shift.job.runner == "stet":
                queue_or_stop(ctx, Run.of(*ctx.db.get(run_path(project_id, shift.job.run_id))))
