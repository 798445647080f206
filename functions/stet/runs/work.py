"""A task's work on a run: the replies that its cases want, round after round."""

from functools import partial

from stet.core.runs.sampling import Sampler
from stet.core.runs.scoreboard import CaseRow
from stet.platform.jobs.shift import REFUSALS, Shift
from stet.platform.transactions import Transaction
from stet.profiles.comments.store import comment_path
from stet.runs import store
from stet.runs.answering import add_replies
from stet.runs.models import Run
from stet.runs.progress import CaseWork, record
from stet.runs.prompts import Agent, Prompts

MOST_REFUSALS_IN_A_ROW = 5


def work_on_run(shift: Shift[Run]) -> None:
    project_id = shift.job.project_id
    (stored,) = shift.ctx.db.get(store.prompts_path(project_id, shift.job.run_id))
    if not stored.exists:
        return
    agents = Prompts.model_validate(stored.data).agents(shift.ctx.settings)
    refused: set[str] = set()

    def save(transaction: Transaction, run: Run, finished: list[CaseWork]) -> None:
        record(transaction, run, finished)
        for result in (work.result for work in finished):
            if result.error not in REFUSALS:
                refused.clear()
                continue
            refused.add(result.comment_id)
            if len(refused) >= MOST_REFUSALS_IN_A_ROW:
                run.stop(transaction, REFUSALS[result.error], result.why)

    while shift.is_on:
        if not shift.job.waiting:
            shift.change(lambda transaction, run: record(transaction, run, []))
        shift.run(
            shift.job.waiting,
            partial(_work_on_case, shift, agents),
            save,
            read=lambda work: [comment_path(project_id, work.result.comment_id)],
            size=lambda work: work.size,
        )


def _work_on_case(shift: Shift[Run], agents: tuple[Agent, Agent], row: CaseRow) -> CaseWork:
    run, (baseline, candidate) = shift.job, agents
    is_starting = row.tries < run.samples
    loaded = store.load_case(shift.ctx, run, row.comment_id, with_recent=is_starting)
    recent_before = loaded.recent.model_dump_json()

    def fill(sampler: Sampler) -> None:
        sampler.recent, sampler.reusable = loaded.recent, run.samples if is_starting else 0
        count, case = row.tries + row.replies_wanted, sampler.case
        sampler.fill("baseline", count, lambda: baseline.reply(shift.meter, case), baseline.key)
        sampler.fill("candidate", count, lambda: candidate.reply(shift.meter, case), candidate.key)

    add_replies(shift.meter, loaded.case and loaded.case.under(baseline.texts), loaded.result, fill)
    if not run.is_comparison:
        loaded.result.candidate.reused = loaded.result.baseline.reused
    loaded.recent.trim([baseline.key, candidate.key])
    recent = loaded.recent.model_dump_json()
    return CaseWork(loaded.result, recent if recent != recent_before else None)
