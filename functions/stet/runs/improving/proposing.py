"""Asking the model for an improvement's next attempt."""

from dataclasses import dataclass

from stet.chat.models import SystemRules
from stet.chat.store import SYSTEM_RULES
from stet.core.analysis.feedback import Feedback
from stet.core.analysis.reply import FeedbackAnalysis
from stet.core.errors import StetError
from stet.core.ids import derived_id
from stet.core.improving.revising import revision_of
from stet.core.improving.search import Search
from stet.core.profile.edits.sets import EditSet
from stet.core.runs.expectations import Expect
from stet.core.structured_output import Message
from stet.llm import calls
from stet.platform.context import Context
from stet.platform.jobs.meter import PausedError
from stet.platform.jobs.shift import REFUSALS, Shift
from stet.platform.transactions import Transaction
from stet.profiles.comments.queue import Batch, batch_again, read_feedback
from stet.profiles.recommendations.generate import analyse_batch
from stet.profiles.store import ProfileRoot
from stet.projects.access import Access
from stet.projects.store import profile_path, project_path
from stet.runs.improving import store
from stet.runs.improving.models import Improvement
from stet.runs.prompts import Prompts


@dataclass(frozen=True)
class NextAttempt:
    search: Search
    """With the new attempt, or with the reason why there is none."""
    number: int
    made: tuple[EditSet, Prompts, Batch] | None = None
    reason: str | None = None


def propose(shift: Shift[Improvement], search: Search) -> NextAttempt:
    """A failure ends the trying, and the attempts so far are kept."""
    number = len(search.attempts) + 1
    try:
        return NextAttempt(search, number, _next_attempt(shift, search, number))
    except StetError as error:
        if error.reason.startswith("database"):  # The next task may do better.
            raise
        search.give_up(error.message)
        return NextAttempt(search, number, reason=error.reason)


def save_next_attempt(transaction: Transaction, job: Improvement, results: list[NextAttempt]) -> None:
    (found,) = results
    if job.status != "running":
        return
    if found.made:
        edit_set, prompts, batch = found.made
        store.save_attempt(transaction, job, found.number, edit_set, prompts)
        batch.send_to_the_back(transaction)
    store.save_search(transaction, job, found.search)
    if not found.made and not found.search.attempts:
        job.stop(transaction, REFUSALS.get(found.reason, "modelFailed"), found.search.stopped_by)


def _next_attempt(shift: Shift[Improvement], search: Search, number: int) -> tuple[EditSet, Prompts, Batch]:
    ctx, job, asked = shift.ctx, shift.job, list[FeedbackAnalysis]()
    project, stored, rules = ctx.db.get(project_path(job.project_id), profile_path(job.project_id), SYSTEM_RULES)
    root = ProfileRoot.of(stored)
    if root.current_version != job.base_version:
        raise StetError("stale", "The prompt was changed meanwhile.")
    calls.require_model(ctx.settings)
    access = Access(project.data, job.created_by, "editor")
    profile = root.load(ctx, access, ctx.now())
    batch = batch_again(ctx.db, job.project_id, job.comment_ids, job.remaining_comments)

    def ask(messages: list[Message], shape: type[FeedbackAnalysis]) -> FeedbackAnalysis:
        try:
            asked.append(calls.ask(shift.meter, messages, shape))
        except PausedError:
            if asked:  # The first answer has been paid for, and stands without its repair.
                raise StetError("stopped", "There was no time for a second call.") from None
            raise
        return asked[-1]

    def set_of(attempt: int) -> EditSet:
        return store.set_in(*ctx.db.get(store.attempt_paths(job.project_id, attempt)[0]))

    revision = revision_of(search, set_of, lambda ids: _failed_comments(ctx, job.project_id, ids))
    proposed = analyse_batch(ctx, access, profile, batch, ask, revision, search.plan.unseen_ids)
    edit_set = profile.check(proposed, derived_id(job.improvement_id, str(number)))
    batch.describe(edit_set)
    prompts = Prompts(
        baseline=profile.texts,
        candidate=search.add(profile, edit_set),
        config=access.project.config,
        admin_rules=SystemRules.model_validate(rules.data).rules,
    )
    return edit_set, prompts, batch


def _failed_comments(ctx: Context, project_id: str, ids: list[str]) -> dict[str, tuple[Feedback, Expect | None]]:
    return {feedback.id: (feedback, expect) for feedback, expect in read_feedback(ctx.db, project_id, ids)}
