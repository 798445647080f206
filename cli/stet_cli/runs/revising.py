"""Running a set, and having the model revise it while cases fail. Nothing is applied."""

from dataclasses import dataclass

from stet.core.profile.edits.models import RecommendationSet
from stet_cli.errors import ApiError
from stet_cli.output import note, status, step
from stet_cli.recommendations.edits import pending_edits
from stet_cli.recommendations.sets import open_edits
from stet_cli.render.runs import verdict_tally
from stet_cli.runs.running import Evidence, Runner

MOST_REVISIONS = 2


@dataclass(frozen=True)
class Attempt:
    edit_set: RecommendationSet
    evidence: Evidence

    @property
    def can_be_revised(self) -> bool:
        failed = (
            case.verdict == "regressed" or (case.verdict, case.source) == ("stillFails", "set")
            for case in self.evidence.cases
        )
        return self.evidence.run.status == "done" and any(failed)

    @property
    def rank(self) -> tuple[bool, bool, int, int]:
        counts = self.evidence.run.counts
        run = self.evidence.run
        return run.status == "done", not run.blocked, -counts["regressed"] - counts["error"], counts["fixed"]


def proven(runner: Runner, edit_set: RecommendationSet) -> Attempt:
    """The best of the attempts. Only the newest set can be applied, so an earlier one's edits are proposed again."""
    attempts, newest = [_attempt(runner, edit_set)], edit_set
    try:
        while len(attempts) <= MOST_REVISIONS and attempts[-1].can_be_revised:
            status(f"Attempt {len(attempts)}: {verdict_tally(attempts[-1].evidence.run)}.")
            run_id = attempts[-1].evidence.run.run_id
            with step("Waiting for the model to revise its edits"):
                newest = runner.project.post(
                    "recommendations", supersedes=newest.set_id, runId=run_id, returns=RecommendationSet
                )
            if not pending_edits(newest):
                note("The model found no edits that would do better.")
                break
            attempts.append(_attempt(runner, newest))
    except ApiError as error:
        note(f"The revision stopped. {error}")
    best = max(reversed(attempts), key=lambda attempt: attempt.rank)
    if best.edit_set is newest:
        return best
    note(f"Attempt {attempts.index(best) + 1} did best, so these are its edits.")
    again = runner.project.post(
        "recommendations", proposals=open_edits(best.edit_set), supersedes=newest.set_id, returns=RecommendationSet
    )
    return Attempt(again, best.evidence)


def _attempt(runner: Runner, edit_set: RecommendationSet) -> Attempt:
    return Attempt(edit_set, runner.run(setId=edit_set.set_id))
