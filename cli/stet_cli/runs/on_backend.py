"""Following the improving loop on a backend, and answering for the user's own program."""

from collections.abc import Generator
from contextlib import closing

from stet.core.improving.presenting import Progress
from stet.core.profile.edits.models import RecommendationSet
from stet.runs.improving.models import ImprovementView, StartedImprovement
from stet_cli.api.polling import progress_of
from stet_cli.errors import CommandError
from stet_cli.folders import invocation
from stet_cli.output import note, step
from stet_cli.runs.improved import Improved, Narrator
from stet_cli.runs.running import Runner


def improve_project(runner: Runner, budget: int | None, set_id: str | None) -> Improved:
    """Ctrl-C cancels it, which keeps the best edits so far."""
    project, narrate = runner.project, Narrator()
    request = {"setId": set_id, "budget": budget, "samples": runner.samples, "runner": runner.program and "external"}
    plan = project.client.post(project.path("improvement"), request | {"dryRun": True}, returns=StartedImprovement)
    narrate(Progress(budget=plan.budget, plan=plan.plan))
    started = project.client.post(project.path("improvement"), request, returns=StartedImprovement)
    if started.was_under_way:
        raise CommandError(f"{project.name} is being improved already. Wait for that to end, or stop it in Review.")
    try:
        with step("Trying edits"), closing(_until_checking(runner, narrate)) as steps:
            list(steps)
        run_id = _latest(runner).run_id
        evidence = runner.follow(run_id) if run_id else None
        if evidence and evidence.interrupted:
            raise KeyboardInterrupt
    except (KeyboardInterrupt, CommandError) as error:
        must_end = runner.program or isinstance(error, KeyboardInterrupt)  # Nothing else would answer for a program.
        if must_end and project.client.delete(project.path("improvement"), returns=ImprovementView).set_id:
            note(f"The best edits so far are kept, and have not been checked. `{invocation()} review` shows them.")
        raise
    ended = _latest(runner)
    if ended.set_id is None:
        raise CommandError(ended.summary)
    found = project.get("recommendations", ended.set_id, returns=RecommendationSet)
    return Improved(found, ended, evidence, is_cut_short=ended.status != "done")


def _latest(runner: Runner) -> ImprovementView:
    return runner.project.get("improvement", returns=ImprovementView)


def _until_checking(runner: Runner, narrate: Narrator) -> Generator[None, None, None]:
    def look() -> tuple[int, bool]:
        while True:
            narrate(now := _latest(runner))
            if not (runner.program and now.waiting):
                return now.trying_calls, now.status == "running" and now.run_id is None
            runner.program.answer_trials(runner.project)

    return progress_of(look, "The improvement goes on without this command, unless it needs your program.")
