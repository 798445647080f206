"""A task's work on a triage, a wave at a time.

Each diagnosis is saved on its comment as it comes, so the next task, or the next triage, starts from what is stored.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from stet.core.analysis.triage.batches import COMMENTS_PER_CALL, readings
from stet.core.analysis.triage.diagnosing import diagnose
from stet.core.analysis.triage.filing import MOST_PROBLEMS_SHOWN, file_comments
from stet.core.analysis.triage.models import Diagnosis, Problem, Untriaged
from stet.core.analysis.triage.planning import DEFAULT_LIMIT, LEAST_COMMENTS, plan_for
from stet.core.conversations.conversation import Conversation
from stet.llm import calls
from stet.platform.jobs.meter import PausedError
from stet.platform.jobs.shift import Shift
from stet.platform.transactions import Transaction
from stet.profiles.comments import store
from stet.profiles.comments.diagnoses import chosen_reply, save_diagnosis
from stet.profiles.comments.models import Comment
from stet.profiles.comments.queue import as_feedback
from stet.profiles.problems.models import Triage
from stet.profiles.problems.store import ProblemChanges, largest
from stet.profiles.problems.waiting import newest_unread
from stet.profiles.store import ProfileRoot
from stet.projects.store import profile_path, project_path


@dataclass(frozen=True)
class _Found:
    comment: Comment
    """As the model saw it."""
    outcome: Diagnosis | Untriaged
    conversation: Conversation | None = None
    problem: Problem | None = None


def work_on_triage(shift: Shift[Triage]) -> None:
    db, project_id = shift.ctx.db, shift.job.project_id
    texts = ProfileRoot.of(*db.get(profile_path(project_id))).profile.texts
    ask, path = partial(calls.ask, shift.meter), partial(store.comment_path, project_id)

    def read(comments: Sequence[Comment]) -> Iterator[_Found]:
        logged, by_id = store.read_conversations(db, project_id, comments), {each.comment_id: each for each in comments}
        given = [
            replace(as_feedback(each, logged.get(key)), message_index=chosen_reply(each, logged.get(key)))
            for key, each in by_id.items()
        ]
        for key, outcome in diagnose(ask, texts, given):
            yield _Found(by_id[key], outcome, logged.get(key))

    def file(comments: Sequence[Comment]) -> Iterator[_Found]:
        known = [Problem.model_validate(each.data) for each in db.query(largest(project_id, limit=MOST_PROBLEMS_SHOWN))]
        by_id = {each.comment_id: each for each in comments}
        for key, outcome in file_comments(ask, known, [as_feedback(each, None) for each in comments]):
            if isinstance(outcome, Untriaged):
                yield _Found(by_id[key], outcome)
            else:
                yield _Found(by_id[key], outcome.diagnosis, problem=outcome.problem)

    while shift.is_on:
        ids = shift.job.waiting[:COMMENTS_PER_CALL]
        stored = store.with_diagnoses(db, db.get(*map(path, ids)))
        found = [Comment.model_validate(each.data) for each in stored if each.exists]
        wave = [each for each in found if each.status == "open" and not each.problem_id]
        if not ids:
            _end_or_go_on(shift)
        elif len(wave) < len(ids):
            shift.change(partial(_pass_over, ids=set(ids) - {each.comment_id for each in wave}))
        else:
            unread = readings(wave, lambda comment: comment.waiting.bytes_to_read)
            steps = [read(each) for each in unread] or [file(wave)]
            shift.run(steps, _until_paused, _save, read=lambda some: [path(each.comment.comment_id) for each in some])


def _until_paused(step: Iterator[_Found]) -> list[_Found] | None:
    """What a step has paid for is kept, even if it may make no further call."""
    found: list[_Found] = []
    with suppress(PausedError):
        found.extend(step)
    return found or None


def _save(transaction: Transaction, triage: Triage, results: list[list[_Found]]) -> None:
    problems, found = ProblemChanges(transaction, triage.project_id), [each for some in results for each in some]
    problems.existing(each.problem.problem_id for each in found if each.problem)
    for each in found:
        stored = transaction.get(store.comment_path(triage.project_id, each.comment.comment_id))
        comment = each.comment
        if not stored.exists or Comment.model_validate(stored.data | {"diagnosis": comment.diagnosis}) != comment:
            continue  # Someone has changed it meanwhile, and the next look at the wave sees how.
        if isinstance(each.outcome, Untriaged):
            triage.finish(comment.comment_id, each.outcome)
            transaction.update(stored.path, {"queuedAt": transaction.now + store.BEHIND_ALL_UNREAD})
            continue
        if not comment.diagnosis:
            transaction.update(stored.path, save_diagnosis(transaction, stored.path, each.outcome, each.conversation))
        if each.problem:
            transaction.update(stored.path, problems.move(comment, problems.get_or_create(each.problem)))
            triage.finish(comment.comment_id)
    problems.save()


def _pass_over(transaction: Transaction, triage: Triage, ids: set[str]) -> None:
    """These have been deleted, closed or filed by hand."""
    for stored in transaction.get_all([store.comment_path(triage.project_id, each) for each in ids]):
        triage.finish(stored.id)
        if stored.data.get("problemId"):  # A round that read it just before may have put it back in the queue.
            transaction.update(stored.path, {"queuedAt": store.FILED})


def _end_or_go_on(shift: Shift[Triage]) -> None:
    (project,) = shift.ctx.db.get(project_path(shift.job.project_id), fields=["autoTriage"])
    arrived = []
    if project.data.get("autoTriage"):
        arrived = newest_unread(shift.ctx, shift.job.project_id, DEFAULT_LIMIT, since=shift.job.created_at)

    def change(transaction: Transaction, triage: Triage) -> None:
        if len(arrived) < LEAST_COMMENTS:
            triage.stop(transaction)
        else:
            triage.waiting, triage.total = [each.comment_id for each in arrived], triage.total + len(arrived)
            triage.planned_calls += plan_for([each.waiting for each in arrived]).planned_calls

    shift.change(change)
