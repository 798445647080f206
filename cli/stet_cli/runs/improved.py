"""What the improving loop came to, whether it ran on files or on a backend."""

from dataclasses import dataclass
from typing import NoReturn

import typer

from stet.core.improving.attempts import AttemptView
from stet.core.improving.presenting import Progress
from stet.core.profile.edits.models import RecommendationSet
from stet_cli.output import Json, note, status
from stet_cli.recommendations.edits import pending_edits
from stet_cli.render.layout import counted, say
from stet_cli.render.runs import VERDICT_WORDS, show_run
from stet_cli.runs.running import BLOCKED_STATUS, Evidence

_CASES_SHOWN = 10
_IF_NOT_BETTER = (
    "The edits are held, and you can still include one that you believe in. A larger --budget can show a smaller gain. "
    "If the agent here does not make the logged mistakes, give your own with --command."
)


@dataclass(frozen=True)
class Improved:
    found: RecommendationSet
    progress: Progress
    evidence: Evidence | None
    is_cut_short: bool = False

    @property
    def exit_status(self) -> int:
        if self.is_cut_short:
            return 1
        is_held = self.progress.attempts and not pending_edits(self.found)
        if is_held and not (self.evidence and self.evidence.has_failed):
            return BLOCKED_STATUS
        return self.evidence.exit_status if self.evidence else 0

    def to_json(self) -> Json:
        """The fields that go beside the set's."""
        progress = Progress.model_construct(**{name: getattr(self.progress, name) for name in Progress.model_fields})
        return {"improvement": progress} | ({"run": self.evidence.to_json()} if self.evidence else {})

    def show(self) -> None:
        if self.evidence:
            worst = [each for verdict in VERDICT_WORDS for each in self.evidence.cases if each.verdict == verdict]
            show_run(self.evidence.run, worst[:_CASES_SHOWN])
        for attempt in self.progress.attempts:
            say(_described(attempt), "bold" if attempt.number == self.progress.chosen_attempt else "dim")
        say(f"Trying took {counted(self.progress.trying_calls, 'call')} to the agent.", "dim")
        shown = self.evidence.run.summary if self.evidence else ""
        if self.progress.summary == self.found.analysis_summary.no_change_reason:  # The set's heading says that.
            say(_IF_NOT_BETTER, "yellow")
        elif rest := " ".join(self.progress.summary.replace(shown, "").split()):
            say(rest, "dim" if self.progress.is_better else "bold yellow")

    def exit(self) -> NoReturn:
        if self.exit_status == 1 and not self.is_cut_short and self.evidence and self.evidence.has_failed:
            note("Some cases could not be run, so a regression may have been missed.")
        raise typer.Exit(self.exit_status)


class Narrator:
    """Says how an attempt has done, whenever that is news."""

    def __init__(self) -> None:
        self._said: set[str] = set()

    def __call__(self, progress: Progress) -> None:
        for line in [progress.plan, *(_described(each) for each in progress.attempts if each.tried)]:
            if line not in self._said:
                self._said.add(line)
                status(line)


def _described(attempt: AttemptView) -> str:
    fate = " It breaks a pinned case." if attempt.breaks_pinned else " It was dropped early." * attempt.is_dropped
    edits, cases = counted(attempt.edits, "edit"), counted(attempt.tried, "case")
    return f"Attempt {attempt.number}, with {edits}: {attempt.passed} of {cases} passed.{fate}"
