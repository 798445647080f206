"""Carrying out one run, from the count of its calls to its last case."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass

from stet.core.runs.report import CaseReport
from stet.runs.models import RunCase, RunDetails, StartedRun
from stet_cli.api.answers import to_json
from stet_cli.api.polling import progress_of
from stet_cli.errors import CommandError
from stet_cli.output import Json, note, status, with_progress
from stet_cli.projects.choosing import Project
from stet_cli.render.layout import counted
from stet_cli.render.runs import VERDICT_WORDS
from stet_cli.runs.file_run import AnyRun
from stet_cli.runs.program import Program

BLOCKED_STATUS = 3


@dataclass(frozen=True)
class Evidence:
    """A run as `getRun` gives it, and its cases."""

    run: AnyRun
    cases: Sequence[CaseReport]
    interrupted: bool = False

    def to_json(self) -> Json:
        return to_json(self.run) | {"cases": self.cases}

    @property
    def verdicts(self) -> dict[str, str | None]:
        """In words, by comment id."""
        return {case.comment_id: case.verdict and VERDICT_WORDS.get(case.verdict) for case in self.cases}

    @property
    def has_failed(self) -> bool:
        """A case could not be run, or the run stopped early."""
        return bool(self.run.counts["error"]) or self.run.status != "done"

    @property
    def exit_status(self) -> int:
        if self.run.blocked:
            return BLOCKED_STATUS
        return 1 if self.has_failed or not self.run.graded_cases else 0


@dataclass(frozen=True)
class Runner:
    project: Project
    samples: int = 1
    program: Program | None = None
    """Gives the replies in place of Stet's model."""

    def plan(self, **what: object) -> StartedRun:
        """`what` is a `setId` or a `version`, and perhaps a `baseline`."""
        return self._start(dryRun=True, **what)

    def run(self, **what: object) -> Evidence:
        """Ctrl-C cancels the run, which keeps what it has."""
        plan = self.plan(**what)
        status(planned(plan))
        if plan.planned_calls > plan.calls_left:
            note("That may be more than you have left. The run would then stop, and keep what it has.")
        return self.follow(str(self._start(**what).run_id))

    def follow(self, run_id: str) -> Evidence:
        try:
            total = self.project.get("runs", run_id, returns=RunDetails).total
            steps = self.program.answer_all(self.project, run_id) if self.program else self._wait(run_id)
            with closing(steps):
                for _ in with_progress(steps, "Checking", total):
                    pass
        except KeyboardInterrupt:
            self._cancel(run_id)
            return read_evidence(self.project, run_id, interrupted=True)
        except CommandError:
            if self.program:  # Nothing else would answer it.
                self._cancel(run_id)
            raise
        return read_evidence(self.project, run_id)

    def _start(self, **fields: object) -> StartedRun:
        request = {"samples": self.samples, "runner": "external" if self.program else None, **fields}
        return self.project.client.post(self.project.path("runs"), request, returns=StartedRun)

    def _cancel(self, run_id: str) -> None:
        self.project.client.delete(self.project.path("runs", run_id))

    def _wait(self, run_id: str) -> Generator[None, None, None]:
        def look() -> tuple[int, bool]:
            run = self.project.get("runs", run_id, returns=RunDetails)
            return sum(run.counts.values()), run.status == "running"

        return progress_of(look, f"The run goes on without this command. Its id is {run_id}.")


def read_evidence(project: Project, run_id: str, *, interrupted: bool = False) -> Evidence:
    run = project.get("runs", run_id, returns=RunDetails)
    return Evidence(run, list(project.items("runs", run_id, "cases", key="cases", returns=RunCase)), interrupted)


def planned(plan: StartedRun) -> str:
    cases, calls = counted(plan.total, "case"), counted(plan.planned_calls, "model call")
    more = "A case in doubt is asked again."
    return f"{cases}, with {calls} for their first replies. {more} You have {plan.calls_left:,} calls left today."
