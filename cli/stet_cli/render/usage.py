"""What has been spent."""

from stet.accounts.models import Spent, UsageReport
from stet_cli.render.layout import local_time, say, table

_ALLOWANCES = {
    "recommendations": "Recommendation requests an hour",
    "analyses": "Analyses an hour",
    "chatMessages": "Chat messages an hour",
    "calls": "Model calls a day",
}


def show_usage(usage: UsageReport) -> None:
    say(f"Model: {usage.model or 'none is configured'}\n")
    allowances = (
        [_ALLOWANCES.get(name, name), f"{spent.used:,} of {spent.limit:,}", _renewal(spent)]
        for name, spent in usage.allowances.items()
    )
    table(["Your allowance", "Used", "Renews"], allowances, empty="There are no allowances.")
    if usage.days is None:
        say("\nWith the admin claim, this also shows everyone's calls and tokens by day.", "dim")
        return
    say(f"\nEveryone, with a cap of {usage.total_calls_per_day:,} calls a day:")
    days = ([day.day, f"{day.calls:,}", f"{day.input_tokens:,}", f"{day.output_tokens:,}"] for day in usage.days)
    table(["Day (UTC)", "Calls", "Tokens in", "Tokens out"], days, empty="There are no days.")


def _renewal(spent: Spent) -> str:
    return local_time(spent.resets_at) if spent.used else ""
