"""A task's work on a run."""

from stet.platform.jobs.shift import REFUSALS, Shift
from stet.platform.transactions import Transaction
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import comment_path, conversation_in, conversation_path
from stet.runs import store
from stet.runs.answering import CaseInRun
from stet.runs.models import Run
from stet.runs.progress import CaseWork, record
from stet.runs.prompts import Prompts

MOST_REFUSALS_IN_A_ROW = 5


def work_on_run(shift: Shift[Run]) -> None:
    ctx, project_id = shift.ctx, shift.job.project_id
    (stored,) = ctx.db.get(store.prompts_path(project_id, shift.job.run_id))
    if not stored.exists:
        return
    baseline, candidate = Prompts.model_validate(stored.data).agents(ctx.settings)
    keys, agents = (baseline.key, candidate.key), {each.key: each for each in (baseline, candidate)}
    refusals: set[str] = set()

    def work_on_case(comment_id: str) -> CaseWork:
        path, in_run = comment_path(project_id, comment_id), CaseInRun(shift.meter, shift.job, comment_id)
        stored, logged, kept = ctx.db.get(path, conversation_path(path), store.recent_path(path))
        comment = Comment.model_validate(stored.data) if stored.exists else None
        if not comment or not (case := store.as_case(comment, conversation_in(logged))):
            return CaseWork(comment_id, in_run.deleted())
        recent = store.read_recent(kept, comment, ctx.settings)
        result = in_run.compare(case, recent, keys, lambda key: agents[key].reply(shift.meter, case))
        recent.trim(keys)
        recent_json = recent.model_dump_json()
        is_new = any(recent.by_prompt.values()) and recent_json != kept.data.get("json")
        return CaseWork(comment_id, result, recent_json if is_new else None)

    def save(transaction: Transaction, run: Run, finished: list[CaseWork]) -> None:
        record(transaction, run, finished)
        for result in filter(None, (work.result for work in finished)):
            if result.error not in REFUSALS:
                refusals.clear()
                continue
            refusals.add(result.comment_id)
            if len(refusals) >= MOST_REFUSALS_IN_A_ROW:
                run.stop(transaction, REFUSALS[result.error], result.why)

    while shift.is_on:
        shift.run(
            shift.job.unfinished,
            work_on_case,
            save,
            read=lambda work: [comment_path(project_id, work.comment_id)],
            size=lambda work: work.size,
        )
