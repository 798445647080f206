"""The end of an improvement: its best attempt becomes a set, a run checks that, and the run's end decides."""

from stet.core.ids import derived_id
from stet.core.improving.presenting import attempt_to_present, hold_if_harmful, is_worth_a_check, present
from stet.core.improving.search import MOST_ATTEMPTS, Search
from stet.core.profile.edits.sets import EditSet
from stet.core.runs.comparison import text_key
from stet.core.runs.models import Tested
from stet.platform.jobs.models import Reservation
from stet.platform.jobs.progress import change_job_in
from stet.platform.transactions import Transaction
from stet.profiles.proof import config_key, run_path
from stet.profiles.store import ProfileRoot, read_set, set_fields, set_path
from stet.projects.store import profile_path
from stet.runs.improving import store
from stet.runs.improving.models import Improvement
from stet.runs.models import Run
from stet.runs.prompts import Prompts
from stet.runs.selection import related_ids
from stet.runs.store import prompts_path


def end_trying(transaction: Transaction, job: Improvement) -> None:
    if job.status != "running" or job.run_id:
        return
    search = store.search_in(transaction.get(store.search_path(job.project_id)))
    tried, edit_set = _best_set(transaction, job, search)
    if is_worth_a_check(search):
        _begin_check(transaction, job, search, tried)
    else:
        job.show(present(search, edit_set, None))
        job.stop(transaction)
    _save(transaction, job, edit_set)


def conclude(transaction: Transaction, run: Run) -> None:
    """In the commit that ends the final check."""

    def change(_: Transaction, job: Improvement) -> None:
        if job.status != "running" or job.run_id != run.run_id:
            return
        if run.status == "done":
            search = store.search_in(transaction.get(store.search_path(job.project_id)))
            edit_set = _stored_set(transaction, job, str(job.set_id))
            caveat = _changed_meanwhile(edit_set, run, _root(transaction, job).current_version)
            job.show(present(search, edit_set, run, run.results))
            job.summary += caveat
            _save(transaction, job, edit_set)
        job.stop(transaction, run.stop_reason, run.stop_message)

    change_job_in(transaction, Improvement, store.improvement_path(run.project_id), change)


def clear_away(transaction: Transaction, job: Improvement) -> None:
    """In the commit that ends it. If it was cut short, the edits that have been paid for are kept."""
    kept = " The best edits so far are kept, and have not been checked."
    if job.attempts and not job.set_id:
        search = store.search_in(transaction.get(store.search_path(job.project_id)))
        _, edit_set = _best_set(transaction, job, search)
        if hold_if_harmful(search, edit_set):
            kept = " Its edits are held, because they break a pinned case."
        _save(transaction, job, edit_set)
    if job.stop_reason:
        job.summary = f"It stopped early. {job.stop_message}{kept if job.set_id else ''}"
    job.waiting = []
    transaction.delete(store.search_path(job.project_id))
    for number in range(1, min(len(job.attempts) + 1, MOST_ATTEMPTS) + 1):
        for path in store.attempt_paths(job.project_id, number):
            transaction.delete(path)


def _changed_meanwhile(edit_set: EditSet, run: Run, version: int) -> str:
    """A person need not wait for the final check."""
    caveat = ""
    if {edit.id for edit in edit_set.edits if edit.status in ("pending", "applied")} != set(run.edit_ids):
        caveat += " The set was changed meanwhile, so this result is not about the edits that it has now."
    if any(edit.status == "applied" and edit.id in run.edit_ids for edit in edit_set.edits):
        caveat += " Edits that were applied before the check ended stay in the prompt, unless you undo them."
    elif version != run.baseline.version:
        caveat += f" This result is about version {run.baseline.version}, and the prompt is now at version {version}."
    return caveat


def _best_set(transaction: Transaction, job: Improvement, search: Search) -> tuple[EditSet, EditSet]:
    """As it was tried, and as it is to be stored. A person may have changed the set that it started from."""
    job.chosen_attempt = attempt_to_present(search) if search.attempts else None
    tried = store.set_in(transaction.get(store.attempt_paths(job.project_id, attempt_to_present(search))[0]))
    job.set_id, edit_set = tried.set_id, tried.model_copy(deep=True)
    if job.from_set_id:
        first = _stored_set(transaction, job, job.from_set_id)
        if first.set_id == tried.set_id:
            return tried, first
        if not first.superseded_by:
            first.supersede(edit_set)
            _save(transaction, job, first)
    return tried, edit_set


def _begin_check(transaction: Transaction, job: Improvement, search: Search, tried: EditSet) -> None:
    """The run takes over the calls that are still reserved."""
    stored = transaction.get(store.attempt_paths(job.project_id, attempt_to_present(search))[1])
    prompts, edits = Prompts.model_validate(stored.data), tried.pending()
    rows, now = search.cases_to_check(set(related_ids(edits))), transaction.now
    job.run_id = derived_id(job.improvement_id, "run")
    run = Run(
        **job.model_dump(include={"project_id", "runner", "created_by", "pinned_keys", "skipped_comments"}),
        path=run_path(job.project_id, job.run_id),
        run_id=job.run_id,
        created_at=now,
        progress_at=now,
        queued_at=now,
        reservation=job.reservation,
        planned_calls=2 * search.plan.samples * len(rows),
        budget=search.calls_for_the_check,
        samples=search.plan.samples,
        baseline=Tested(version=job.base_version),
        candidate=Tested(version=job.base_version, set_id=tried.set_id),
        edit_ids=[edit.id for edit in edits],
        is_comparison=True,
        results=rows,
        total=len(rows),
        cases_left_out=job.cases_left_out + len(search.plan.cases) - len(rows),
        baseline_key=text_key(prompts.baseline),
        candidate_key=text_key(prompts.candidate),
        config_key=config_key(prompts.config, transaction.ctx.settings),
    )
    run.decide()
    job.reservation = Reservation(shard_path=run.reservation.shard_path, taken_at=run.reservation.taken_at)
    transaction.set(run.path, run.model_dump())
    transaction.set(prompts_path(job.project_id, job.run_id), prompts.model_dump())


def _root(transaction: Transaction, job: Improvement) -> ProfileRoot:
    return ProfileRoot.of(transaction.get(profile_path(job.project_id)))


def _stored_set(transaction: Transaction, job: Improvement, set_id: str) -> EditSet:
    return read_set(transaction.get(set_path(job.project_id, set_id)), _root(transaction, job))


def _save(transaction: Transaction, job: Improvement, edit_set: EditSet) -> None:
    transaction.set(set_path(job.project_id, edit_set.set_id), set_fields(edit_set, _root(transaction, job)))
