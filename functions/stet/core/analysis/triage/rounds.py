"""What a round reads of problems: a few examples of the largest, so that it costs the same however many they hold."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from stet.core.analysis.feedback import COMMENT_BUDGET_BYTES, Feedback, Size, short_id
from stet.core.analysis.triage.models import UNSOLVED, Problem
from stet.core.conversations.message import Json
from stet.core.profile.history.history import AppliedEdit

MOST_PROBLEMS = 8
EXAMPLES = 3
"""Of each problem, at least."""
_MOST_EXAMPLES = 40
_PROBLEMS_BYTES = COMMENT_BUDGET_BYTES * 4 // 5  # The rest is for comments that are under no problem yet.

T = TypeVar("T")


def how_many_examples(newest: Sequence[Size], count: int, total: int) -> int:
    """For a problem of `count` comments, whose newest have these sizes, where the round's problems have `total`.

    Three short exchanges would hide the pattern that ten show. Half are left unseen, for a run to test.
    """
    usual = max((each.as_example().within(COMMENT_BUDGET_BYTES) for each in newest), default=_PROBLEMS_BYTES)
    return max(EXAMPLES, min(min(_PROBLEMS_BYTES // usual, _MOST_EXAMPLES) * count // max(1, total), count // 2))


def fitting_examples(by_problem: Iterable[Sequence[T]], size: Callable[[T], Size]) -> list[T]:
    """`by_problem` has each problem's examples, largest problem first. It is read no further than fits."""
    taken: list[T] = []
    for examples in by_problem:
        if (
            taken
            and sum(size(each).as_example().within(COMMENT_BUDGET_BYTES) for each in (*taken, *examples))
            > _PROBLEMS_BYTES
        ):
            break
        taken += examples
    return taken


def in_round_order(comments: Sequence[Feedback]) -> list[Feedback]:
    """The last few comments of each of the largest problems, and then those that are under none."""
    by_problem: dict[str, list[Feedback]] = {}
    for comment in comments:
        if comment.problem and comment.problem.status in UNSOLVED:
            by_problem.setdefault(comment.problem.problem_id, []).append(comment)
    largest = sorted(by_problem.values(), key=len, reverse=True)[:MOST_PROBLEMS]
    total = sum(map(len, largest))
    counts = (how_many_examples([each.size for each in some[-EXAMPLES:]], len(some), total) for some in largest)
    newest = (some[-count:] for some, count in zip(largest, counts, strict=True))
    examples = fitting_examples(newest, lambda comment: comment.size)
    return [*examples, *(comment for comment in comments if not comment.problem)]


def solved_problems(
    problems: Mapping[str, Problem], edits: Iterable[AppliedEdit], needless: Collection[str]
) -> set[str]:
    """Where no status is stored. `problems` is by comment id, and `needless` comments were found to need no edit."""
    by_age = sorted(edits, key=lambda edit: edit.applied_at)
    addressed_at = {problem_id: edit.applied_at for edit in by_age for problem_id in edit.problem_ids}
    answered = Counter(problem.problem_id for key, problem in problems.items() if key in needless)
    return {
        problem.problem_id
        for problem in problems.values()
        if problem.status not in UNSOLVED
        or answered[problem.problem_id] >= min(EXAMPLES, problem.count)
        or (problem.problem_id in addressed_at and addressed_at[problem.problem_id] >= problem.last_seen)
    }


def shown_problems(comments: Sequence[Feedback]) -> list[Json]:
    shown: dict[str, Json] = {}
    for index, comment in enumerate(comments):
        if problem := comment.problem:
            fields: Json = {"title": problem.title, "count": problem.count, "examples": []}
            if problem.status == "recurred":
                fields["cameBackAfterAnEdit"] = True
            shown.setdefault(problem.problem_id, fields)["examples"].append(short_id(index))
    return list(shown.values())
