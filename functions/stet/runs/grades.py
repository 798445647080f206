"""A person overrules a grade."""

from functools import partial

from stet.core.errors import invalid, not_found, too_large
from stet.core.runs.corrections import MAX_CORRECTIONS, apply_corrections, with_correction
from stet.core.runs.models import CaseResult, Sample, Side
from stet.platform.context import Caller, Context
from stet.platform.jobs.progress import change_job
from stet.platform.transactions import Transaction, transact
from stet.profiles.comments.store import comment_path, result_path
from stet.profiles.proof import run_path
from stet.projects.access import read_authorized
from stet.runs import store
from stet.runs.cases import read_cases
from stet.runs.models import CaseComment, CorrectGrade, Run, RunCases
from stet.runs.progress import CaseWork, record
from stet.runs.selection import in_pages


def correct_grade(ctx: Context, caller: Caller, request: CorrectGrade) -> RunCases:
    """Editors. Grades one reply by hand. That holds in every run that has the reply, and the judge learns from it."""
    project_id, path = request.project_id, comment_path(request.project_id, request.comment_id)
    paths = run_path(project_id, request.run_id), result_path(path, request.run_id)
    _, (root, stored) = read_authorized(ctx, caller, project_id, "editor", *paths)
    run = Run.of(root)
    if not stored.exists:
        raise not_found("reply to this case in this run")
    sample = _chosen(getattr(CaseResult.model_validate(stored.data), request.side), request.sample)
    corrections = store.corrections_path(path)
    transact(ctx, path, partial(_keep, request, sample), read=[corrections], key=ctx.request_key)

    for each in in_pages(ctx.db, store.results_of(path), 10):
        result = CaseResult.model_validate(each.data)
        if any(other.reply_id == sample.reply_id for side in result.sides for other in side.samples):
            regrade = partial(_regrade, each.path, corrections)
            regraded = change_job(
                ctx, Run, run_path(project_id, result.run_id), regrade, read=[each.path, path, corrections]
            )
            run = regraded if regraded.run_id == run.run_id else run
    return RunCases(
        cases=list(read_cases(ctx, run, [row for row in run.results if row.comment_id == request.comment_id]))
    )


def _chosen(side: Side, number: int | None) -> Sample:
    sample = side.typical if number is None else next(iter(side.samples[number:]), None)
    if sample is None:
        raise invalid("side" if number is None else "sample", f"names no reply: that side has {len(side.samples)}")
    return sample


def _keep(request: CorrectGrade, sample: Sample, transaction: Transaction) -> None:
    """The comment counts its corrections, for Firestore to add up."""
    if not transaction.root.exists:
        raise not_found("comment")
    if transaction.receipt is not None:
        return
    comment, path = CaseComment.model_validate(transaction.root.data), store.corrections_path(transaction.root.path)
    earlier = store.corrections_in(transaction.get(path))
    corrections = with_correction(earlier, sample, request.grade, request.note, by_judge=not comment.expect)
    if len(corrections) > MAX_CORRECTIONS:
        raise too_large("This case's corrections", MAX_CORRECTIONS, "replies")
    agreed = [each.grade == each.judged for each in corrections if each.judged]
    tallies = {"tallyConfirmed": agreed.count(True), "tallyOverruled": agreed.count(False)}
    transaction.set(path, {"corrections": [each.model_dump() for each in corrections], "ownerId": comment.owner_id})
    transaction.update(transaction.root.path, tallies | {"correctedAt": transaction.now})


def _regrade(path: str, corrections_path: str, transaction: Transaction, run: Run) -> Run:
    stored, corrections = transaction.get_all([path, corrections_path])
    if stored.exists:
        before, result = (CaseResult.model_validate(stored.data) for _ in range(2))
        apply_corrections(result, store.corrections_in(corrections))
        if result != before:
            record(transaction, run, [CaseWork(result)])
    return run
