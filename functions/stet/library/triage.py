"""Triage with no backend. Its state is apart from a `Profile`'s, since a diagnosis may repeat what a user said."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import CancelledError
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any, TypeVar

from stet.core.analysis.feedback import Feedback
from stet.core.analysis.triage.batches import Ask, R, readings, waves
from stet.core.analysis.triage.diagnosing import diagnose
from stet.core.analysis.triage.filing import file_comments
from stet.core.analysis.triage.models import Diagnosis, Problem, Untriaged
from stet.core.analysis.triage.planning import Plan, Waiting, plan_for
from stet.core.errors import StetError
from stet.core.ids import derived_id
from stet.core.saved_state import StateFormat
from stet.core.schema import ApiModel, utf8_size
from stet.core.structured_output import Message
from stet.library.comments import Comment, comments_from
from stet.library.models import meter_for
from stet.library.threads import parallel_map
from stet.llm import calls

if TYPE_CHECKING:
    import openai

    from stet.llm.meter import Tokens

T = TypeVar("T")
Comments = Iterable[Comment | Mapping[str, Any] | str]


class _Finding(ApiModel):
    key: str
    diagnosis: Diagnosis
    problem_id: str | None = None
    found_at: datetime


_FORMAT = StateFormat("triage", 1, {"problem": Problem, "finding": _Finding})


class Triage:
    """Diagnoses comments, and files them under problems. No comment is paid for twice.

    triage = Triage(profile.text, state, client=OpenAI())
    comments = triage.run(logged)
    found = profile.recommend(comments)  # on the largest problems
    state = triage.state
    """

    def __init__(
        self,
        text: str | Mapping[str, str],
        state: str | None = None,
        *,
        client: "openai.OpenAI | None" = None,
        model: str | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        """`text` is the agent's prompt, or its texts by name."""
        self._texts = {"prompt": text} if isinstance(text, str) else dict(text)
        self._client, self._model, self._clock = client, model, clock
        records = _FORMAT.read(state or "")
        self._known = {each.problem_id: each for each in records if isinstance(each, Problem)}
        self._findings = {each.key: each for each in records if isinstance(each, _Finding)}
        self.problems: list[Problem] = []
        """Those of the last run's comments, largest first."""
        self.failed: list[Untriaged] = []
        """The last run's comments that the model could not read."""
        self.usage: list[Tokens] = []

    @property
    def state(self) -> str:
        """What to pass next time. It has what was found before an error or an interruption, too."""
        return _FORMAT.write([*self._known.values(), *list(self._findings.values())])

    def plan(self, comments: Comments, limit: int | None = None) -> Plan:
        """What `run` would cost, and whether a round needs it."""
        waiting = [*map(self._feedback, self._waiting(comments_from(comments)))]
        taken = [Waiting(each.size, each.words, bool(each.diagnosis)) for each in _last(waiting, limit)]
        return plan_for(taken, len(waiting) - len(taken), sum(map(utf8_size, self._texts.values())))

    def run(
        self,
        comments: Comments,
        *,
        limit: int | None = None,
        jobs: int = 4,
        on_progress: Callable[[int], object] = lambda _: None,
    ) -> list[Comment]:
        """Returns the comments with their `diagnosis` and `problem`.

        `limit` is the most that it reads, from the end. `on_progress` gets the number filed so far after each call.
        After an error or Ctrl-C it waits for the diagnoses under way, which are paid for. Another Ctrl-C leaves them.
        """
        given, meter = comments_from(comments), meter_for(self._client, self._model)
        waiting = _last(self._waiting(given), limit)
        self.failed, done, stopped = [], 0, Event()

        def ask(messages: list[Message], shape: type[R]) -> R:
            if stopped.is_set():
                raise CancelledError
            return calls.ask(meter, messages, shape)

        try:
            with parallel_map(jobs, waits=True) as in_parallel:
                try:
                    for wave in waves(waiting):
                        unread = readings([*map(self._feedback, wave)], _bytes_to_read)
                        for _ in in_parallel(partial(self._diagnose, ask), unread):
                            on_progress(done)
                        self._count(given)
                        self._file(ask, [each for each in map(self._feedback, wave) if not _bytes_to_read(each)])
                        on_progress(done := done + len(wave))
                except (KeyboardInterrupt, StetError):
                    stopped.set()
                    on_progress(done)  # The process may be killed while it waits.
                    raise
        finally:
            self.usage += meter.calls
        ids = {_key(each): each.id for each in waiting}
        self.failed = [each.model_copy(update={"comment_id": ids[each.comment_id]}) for each in self.failed]
        return self._count(given)

    def _waiting(self, comments: list[Comment]) -> list[Comment]:
        return [each for each in comments if not each.is_bare_praise and not self._problem_id(each)]

    def _diagnose(self, ask: Ask, comments: Sequence[Feedback]) -> None:
        for key, answer in diagnose(ask, self._texts, comments):
            if isinstance(answer, Untriaged):
                self.failed.append(answer)
            else:
                self._keep(key, answer)

    def _file(self, ask: Ask, comments: Sequence[Feedback]) -> None:
        known = {each.problem_id: each for each in self.problems} | self._known
        for key, answer in file_comments(ask, list(known.values()), comments) if comments else ():
            if isinstance(answer, Untriaged):
                self.failed.append(answer)
            else:
                self._known.setdefault(answer.problem.problem_id, answer.problem)
                self._keep(key, answer.diagnosis, answer.problem.problem_id)

    def _keep(self, key: str, diagnosis: Diagnosis, problem_id: str | None = None) -> None:
        self._findings[key] = _Finding(key=key, diagnosis=diagnosis, problem_id=problem_id, found_at=self._clock())

    def _count(self, comments: list[Comment]) -> list[Comment]:
        problems: dict[str, Problem] = {}
        found = []
        for comment in comments:
            if problem_id := self._problem_id(comment):
                finding = self._findings[_key(comment)]
                problem = problems.setdefault(problem_id, self._known[problem_id].model_copy())
                problem.add(comment.profile_version, finding.found_at)
                comment = comment.model_copy(update={"diagnosis": finding.diagnosis, "problem": problem})
            found.append(comment)
        self.problems = sorted(problems.values(), key=lambda problem: -problem.count)
        return found

    def _problem_id(self, comment: Comment) -> str | None:
        finding = self._findings.get(_key(comment))
        return finding.problem_id if finding and finding.problem_id in self._known else None

    def _feedback(self, comment: Comment) -> Feedback:
        finding = self._findings.get(key := _key(comment))
        feedback = comment.feedback(self._clock())
        return replace(feedback, id=key, diagnosis=finding.diagnosis if finding else feedback.diagnosis)


def _last(items: list[T], limit: int | None) -> list[T]:
    return items if limit is None else items[max(0, len(items) - limit) :]


def _key(comment: Comment) -> str:
    """An `external_id` may come again with other words, and that is another thing to read."""
    return derived_id(comment.id, comment.text, comment.rating or "")


def _bytes_to_read(comment: Feedback) -> int:
    return Waiting(comment.size, comment.words, bool(comment.diagnosis)).bytes_to_read
