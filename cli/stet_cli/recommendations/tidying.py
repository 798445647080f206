"""Tidying prompt files, with no backend."""

import shlex
import sys
from contextlib import nullcontext, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from stet.core.profile.edits.models import Recommendation, RecommendationSet
from stet_cli.comments.kept import KeptComments
from stet_cli.errors import CommandError
from stet_cli.files.comments import comments_in
from stet_cli.folders import invocation
from stet_cli.output import note, print_json, status, step
from stet_cli.recommendations.deciding import review, save_accepted
from stet_cli.recommendations.edits import pending_edits
from stet_cli.recommendations.improving import PromptFiles
from stet_cli.render.layout import counted
from stet_cli.render.tidying import show_needs
from stet_cli.runs.on_files import FileRunner
from stet_cli.runs.program import running_agent


@dataclass(frozen=True)
class FileTidying:
    prompts: PromptFiles
    budget: int | None
    command: str | None
    jobs: int
    timeout_seconds: float

    @property
    def _again(self) -> str:
        return shlex.join(["tidy", *(str(file.path) for file in self.prompts.files.values()), "--last"])

    def run(self, comments: Path | None, rating_field: str | None, *, dry_run: bool) -> RecommendationSet:
        runner = FileRunner(KeptComments.about(self.prompts.chosen), 1, self.command, self.jobs, self.timeout_seconds)
        profile, cases = self.prompts.profile, runner.comments(comments_in(comments, rating_field)[1])
        plan = profile.tidy(cases, budget=self.budget, dry_run=True)
        if dry_run:
            return plan
        self.prompts.require_writable()
        status(plan.analysis_summary.overview)
        earlier = {each.set_id for each in profile.sets}
        try:
            with running_agent(self.command, self.timeout_seconds) as agent, step("Tidying"):
                found = profile.tidy(cases, agent, budget=self.budget, jobs=self.jobs)
        except BaseException:
            if any(each.set_id not in earlier for each in profile.sets):
                self.prompts.remember()
                note(f"What was tested so far is kept. `{invocation()} {self._again}` shows it.")
            raise
        self.prompts.remember()
        return found

    def last(self) -> RecommendationSet:
        for found in self.prompts.profile.sets:
            if found.purpose == "tidy":
                return found
        raise CommandError(f"There is no result of tidying {self.prompts} yet.")

    def decide(self, found: RecommendationSet, *, yes: bool, as_json: bool) -> None:
        with redirect_stdout(sys.stderr) if as_json else nullcontext():
            if not as_json:
                show_needs(found)
            if (yes or not as_json) and not found.stale_ids:
                accepted = pending_edits(found) if as_json else review(self.prompts, found, asks=not yes)
                save_accepted(self.prompts, found, _settled(accepted) if yes else accepted, self._again)
        if as_json:
            print_json(self.prompts.profile.get_set(found.set_id))


def _settled(edits: list[Recommendation]) -> list[Recommendation]:
    settled = [edit for edit in edits if edit.confidence != "low"]
    if left := len(edits) - len(settled):
        note(
            f"Left {counted(left, 'contradiction')} for you to decide, as no case or comment shows which side is right."
        )
    return settled
