"""Listing, reading and cancelling runs."""

from stet.core.runs.gate import RunRecord, out_of_date
from stet.platform.context import Caller, Context
from stet.platform.jobs.progress import cancel, catch_up
from stet.platform.paging import read_page
from stet.profiles.proof import run_path, today_in
from stet.projects.access import read_authorized
from stet.runs import store
from stet.runs.models import GetRun, ListRuns, Run, RunChange, RunDetails, RunRow, Runs, RunView


def list_runs(ctx: Context, caller: Caller, request: ListRuns) -> Runs:
    """Editors. Newest first, without their cases."""
    read_authorized(ctx, caller, request.project_id, "editor")
    found, token = read_page(ctx.db, store.runs_of(request.project_id, request.set_id), request)
    running = ctx.db.get(*(each.path for each in found if each.data["status"] == "running"))
    caught_up = {each.id: catch_up(ctx, Run.of(each)).model_dump() for each in running if each.exists}
    return Runs(
        runs=[RunRow.model_validate(caught_up.get(each.id, each.data)) for each in found], next_page_token=token
    )


def get_run(ctx: Context, caller: Caller, request: GetRun) -> RunDetails:
    """Editors. A run's progress, with each case's verdict so far."""
    path = run_path(request.project_id, request.run_id)
    access, (stored,) = read_authorized(ctx, caller, request.project_id, "editor", path)
    run = catch_up(ctx, Run.of(stored))
    change = run.status == "done" and out_of_date(RunRecord.model_validate(dict(run)), today_in(ctx, access.project))
    return RunDetails.model_validate(dict(run) | {"out_of_date": change[1] if change else None})


def cancel_run(ctx: Context, caller: Caller, request: RunChange) -> RunView:
    """Editors. Starts no more calls, keeps the results so far, and refunds the rest. An ended run stays as it is."""
    read_authorized(ctx, caller, request.project_id, "editor")
    return cancel(ctx, Run, run_path(request.project_id, request.run_id)).view()
