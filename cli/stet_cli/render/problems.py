"""Problems, and what finding them costs."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from stet.core.analysis.triage.models import Problem, Untriaged
from stet.core.analysis.triage.planning import Plan
from stet_cli.output import note, status
from stet_cli.render.layout import counted, table

_FAILURES_SHOWN = 10
_LARGEST_SHOWN = 10


def planned(plan: Plan, *, is_running: bool = False) -> str:
    if is_running:
        return f"A triage of {counted(plan.total, 'comment')} is running already."
    cost = f"about {counted(plan.planned_calls, 'model call')}, with roughly {_rounded(plan.planned_tokens)} tokens"
    rest = f" These are the newest, and {plan.remaining_comments:,} more will wait." * bool(plan.remaining_comments)
    return f"Triage groups {counted(plan.total, 'comment')} into problems, in {cost}.{rest}"


def show_problems(problems: Sequence[Problem]) -> None:
    rows = ([each.problem_id, each.count, _status(each), each.title, _versions(each)] for each in problems)
    table(["Id", "Comments", "Status", "Problem", "By version"], rows, empty="There are no such problems.")


def show_largest(problems: Sequence[Problem]) -> None:
    """Ahead of a round, so on stderr."""
    with redirect_stdout(sys.stderr):
        rows = ([each.count, each.title] for each in problems[:_LARGEST_SHOWN])
        table(["Comments", "Problem"], rows, empty="No problem is open.")
    if smaller := problems[_LARGEST_SHOWN:]:
        status(f"And {counted(len(smaller), 'smaller problem')}.")


def show_failures(failed: Sequence[Untriaged], count: int) -> None:
    if count:
        note(f"The model could not read {counted(count, 'comment')}. The next triage tries again.")
    for each in failed[:_FAILURES_SHOWN]:
        note(f"  {each.comment_id}: {each.message} ({each.reason})")


def _status(problem: Problem) -> str:
    words = {"addressed": "addressed in version", "recurred": "recurred after version"}.get(problem.status)
    return f"{words} {problem.addressed_in_version}" if words else problem.status


def _versions(problem: Problem) -> str:
    known = sorted((int(key), count) for key, count in problem.counts_by_version.items() if key.isdigit())
    return ", ".join(f"v{version}: {count}" for version, count in known)


def _rounded(tokens: int) -> str:
    return f"{round(tokens, 2 - len(str(tokens))):,}"
