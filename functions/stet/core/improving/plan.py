"""How a budget of agent calls is shared out, and which cases the editing model may see."""

from collections.abc import Collection, Sequence

from pydantic import Field

from stet.core.errors import StetError, invalid
from stet.core.ids import derived_id
from stet.core.runs.scoreboard import CaseRow
from stet.core.schema import ApiModel

MAX_BUDGET = 10_000
_LARGEST_DEFAULT = 2_000
_MOST_TRYING_CALLS = 300
_LEAST_TO_KEEP_SOME = 20
_MOST_UNSEEN = 40
_CALLS_FOR_A_CHECKED_CASE = 5
"""Two replies from each side, and a share of those that settle doubts."""


class Plan(ApiModel):
    budget: int = Field(description="The most calls to the agent, for trying and the final check together.")
    samples: int = 1
    """The replies that a case starts with in the final check, from each side."""
    cases: list[CaseRow]
    """In a shuffled order, so that any stretch of them is a fair sample."""

    @classmethod
    def of(cls, cases: Sequence[CaseRow], budget: int | None, seed: str | None, samples: int = 1) -> "Plan":
        """Open comments have the source `set` or `problem`.

        Another `seed` keeps other cases from the model, and None keeps none, as when it has seen them already.
        """
        if not cases:
            raise StetError(
                "noComments", "There is no case to try edits on. A case is a comment with the reply that it is about."
            )
        least = 6 * samples * (2 + sum(case.pinned for case in cases))
        if budget is None:
            budget = max(least, min(100 + 12 * len(cases), _LARGEST_DEFAULT))
        elif not least <= budget <= max(least, MAX_BUDGET):
            raise invalid("budget", f"must be from {least} to {max(least, MAX_BUDGET):,} calls for these cases")
        shuffled = sorted(
            (case.model_copy() for case in cases), key=lambda case: derived_id(seed or "", case.comment_id)
        )
        free = [case for case in shuffled if not case.pinned]
        if seed and sum(map(is_open, free)) >= _LEAST_TO_KEEP_SOME:
            for case in free[: min(len(free) // 5, _MOST_UNSEEN, budget // (2 * _CALLS_FOR_A_CHECKED_CASE))]:
                case.unseen = True
        return cls(budget=budget, samples=samples, cases=shuffled)

    @property
    def trying_calls(self) -> int:
        """At most. What trying does not spend is left for the final check."""
        return min(self.budget // 2, _MOST_TRYING_CALLS)

    @property
    def seen(self) -> list[CaseRow]:
        return [case for case in self.cases if not case.unseen]

    @property
    def unseen_ids(self) -> set[str]:
        """No call to the editing model may hold one of these comments."""
        return {case.comment_id for case in self.cases if case.unseen}

    @property
    def statement(self) -> str:
        """What to tell a person before anything is spent."""
        kept = f" {len(self.unseen_ids)} of them are kept from the editing model." if self.unseen_ids else ""
        cases = "1 case" if len(self.cases) == 1 else f"{len(self.cases)} cases"
        return (
            f"At most {self.budget:,} calls to the agent: up to {self.trying_calls:,} to try edits, "
            f"and the rest for a final check. There {'is' if len(self.cases) == 1 else 'are'} {cases}.{kept}"
        )

    def cases_to_check(self, calls: int, named: Collection[str], failed: Collection[str]) -> list[CaseRow]:
        """Every pinned case, and as many others as the calls cover. `named` are the comments that the edits answer.

        `failed` are the cases that the edits failed when they were tried. Those that were once right may be broken,
        so they get up to half of the room.
        """
        ordered = sorted(self.cases, key=lambda case: (not case.pinned, not case.unseen))
        pinned = sum(case.pinned for case in ordered)
        count = max(pinned + 1, calls // max(_CALLS_FOR_A_CHECKED_CASE, 3 * self.samples))
        if len(named) <= count // 2:  # Or a few comments would be lost among the cases that only guard old fixes.
            ordered.sort(key=lambda case: (not case.pinned, case.comment_id not in named))
        if count < len(ordered):
            suspects = [case.comment_id for case in ordered[pinned:] if case.comment_id in failed and not is_open(case)]
            first = set(suspects[: (count - pinned + 1) // 2])
            ordered.sort(key=lambda case: (not case.pinned, case.comment_id not in first))
        return [case.model_copy(update={"asked_for_edit": case.comment_id in named}) for case in ordered[:count]]


def is_open(case: CaseRow) -> bool:
    """Whether it is a fault to mend, and not a good reply or an old fix to keep."""
    return case.source in ("set", "problem")
