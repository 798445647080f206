"""How many comments go to a call, and keeping one that fails from spoiling the others in its call."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Protocol, TypeVar

from stet.core.analysis.feedback import Feedback
from stet.core.analysis.triage.models import Untriaged
from stet.core.errors import StetError
from stet.core.structured_output import Message, Reply

COMMENTS_PER_CALL = 100
"""Also the size of a wave: that many are diagnosed, and then filed together."""
_READING_BYTES = 80_000
_SHORT_BYTES = 2_000
_LEAST_SHORT_PER_CALL = 50
_MOST_RETRIES = 16  # Enough to halve a full call down to its one bad comment.
_FAULTS_OF_A_COMMENT = "modelBadReply", "modelContextTooSmall"
_FAULTS_OF_A_CALL = "modelTimeout", "modelUnavailable"
_REFUSALS_OF_CONTENT = 400, 403, 413, 422  # How servers answer a prompt that is too long, or that a filter stops.

T = TypeVar("T")
R = TypeVar("R", bound=Reply)


class Ask(Protocol):
    def __call__(self, messages: list[Message], shape: type[R]) -> R: ...


def waves(comments: Sequence[T]) -> list[Sequence[T]]:
    return [comments[first : first + COMMENTS_PER_CALL] for first in range(0, len(comments), COMMENTS_PER_CALL)]


def readings(wave: Sequence[T], size: Callable[[T], int]) -> list[list[T]]:
    """The calls that diagnose a wave. `size` is the bytes to read, and 0 for a comment that needs no reading."""
    calls: list[list[T]] = []
    room = 0
    for comment in sorted((each for each in wave if size(each)), key=size):
        cost = size(comment)
        if cost <= _SHORT_BYTES:
            cost = min(cost, _READING_BYTES // _LEAST_SHORT_PER_CALL)
        if cost > room:
            calls.append([])
            room = _READING_BYTES
        calls[-1].append(comment)
        room -= cost
    return calls


def paired(asked: Mapping[str, Feedback], given: Iterable[tuple[str, T]]) -> list[tuple[Feedback, T]]:
    """Each comment with the model's answer under its short id.

    Where one id has two answers and another has none, the model has lost count, and either may be the other's.
    """
    by_id: dict[str, list[T]] = {short: [] for short in asked}
    for short, answer in given:
        by_id.get(short.strip().lower(), []).append(answer)
    has_all = all(by_id.values())
    sure = {short: some for short, some in by_id.items() if has_all or all(each == some[0] for each in some)}
    return [(asked[short], answer) for short, some in sure.items() for answer in some]


def answers(
    comments: Sequence[Feedback], call: Callable[[Sequence[Feedback]], Mapping[str, T]]
) -> Iterator[tuple[str, T | Untriaged]]:
    """Each comment's id and answer, as they come. What a call fails on or passes over is asked again in halves."""
    waiting, retries = deque([comments]), 0
    while waiting:
        asked = waiting.popleft()
        error = StetError("modelBadReply", "The model gave no usable answer for this comment.")
        answered: Mapping[str, T] = {}
        try:
            answered = call(asked)
        except StetError as failure:
            if failure.reason not in (*_FAULTS_OF_A_COMMENT, *_FAULTS_OF_A_CALL):
                raise
            error = failure
        yield from answered.items()
        left = [each for each in asked if each.id not in answered]
        half = len(left) if answered else len(left) // 2
        again = [each for each in (left[:half], left[half:]) if each]
        if len(asked) > 1 and _may_be_of_a_comment(error) and retries + len(again) <= _MOST_RETRIES:
            waiting += again
            retries += len(again)
        else:
            for each in left:
                yield each.id, Untriaged(comment_id=each.id, reason=error.reason, message=error.message)


def _may_be_of_a_comment(error: StetError) -> bool:
    """A refusal that names a setting would be the same for any comment."""
    status, parameter = error.details.get("providerStatus"), error.details.get("providerParam", "prompt")
    is_refused = status in _REFUSALS_OF_CONTENT and parameter.startswith(("messages", "prompt"))
    return error.reason in _FAULTS_OF_A_COMMENT or is_refused
