"""What has been spent, for a user and for the deployment."""

from datetime import date, timedelta

from stet.accounts.models import Day, GetUsage, Spent, UsageReport
from stet.platform.context import Caller, Context
from stet.platform.database import Query
from stet.platform.ledger import USAGE, Counts, allowance_path, hourly_limits


def get_usage(ctx: Context, caller: Caller, request: GetUsage) -> UsageReport:
    """The caller's allowances and, with the `stetAdmin` claim, the deployment's model calls and tokens by day."""
    settings, now = ctx.settings, ctx.now()
    counts = Counts.model_validate(ctx.db.get(allowance_path(caller.uid))[0].data)
    allowances = {"calls": Spent(**dict(counts.window("calls", now)), limit=settings.user_calls_per_day)}
    for kind, limit in hourly_limits(settings).items():
        allowances[kind] = Spent(**dict(counts.window(kind, now)), limit=limit)
    return UsageReport(
        model=settings.model if settings.model_configured else None,
        allowances=allowances,
        total_calls_per_day=settings.total_calls_per_day,
        days=[_day(ctx, now.date() - timedelta(days=ago)) for ago in range(request.days)] if caller.admin else None,
    )


def _day(ctx: Context, day: date) -> Day:
    totals = ctx.db.totals(Query(USAGE, [("day", "==", str(day))]), "calls", "inputTokens", "outputTokens")
    return Day.model_validate({"day": day, **totals})
