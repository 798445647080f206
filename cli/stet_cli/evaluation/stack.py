"""A stack for one evaluation, so that it needs nobody's allowance and leaves nothing behind."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stet.accounts.models import UsageReport
from stet_cli.api.admin import administering
from stet_cli.api.client import Client
from stet_cli.api.signin import LOCAL_OWNER
from stet_cli.local.stack import running_stack

_ALLOWANCES = [
    "STET_RECOMMENDATION_REQUESTS_PER_HOUR",
    "STET_ANALYSES_PER_HOUR",
    "STET_USER_CALLS_PER_DAY",
    "STET_TOTAL_CALLS_PER_DAY",
]


@contextmanager
def evaluation_client(source: Path | None) -> Iterator[Client]:
    """An administrator's, who may read the tokens used. The stack has its own home, so no other command finds it."""
    settings = dict.fromkeys(_ALLOWANCES, "1000")
    with (
        tempfile.TemporaryDirectory(prefix="stet-") as home,
        running_stack(settings=settings, usual_ports=False, console=False, source=source, home=Path(home)) as stack,
    ):
        with administering(stack.backend.project_id, None, stack.backend.emulators["auth"]) as admin:
            admin.set_claims(admin.find_user(LOCAL_OWNER).uid, {"stetAdmin": True})
        yield stack.client()


def spent(client: Client) -> dict[str, int]:
    days = client.get("/usage", days=2, returns=UsageReport).days or []  # A run may pass midnight.
    return {
        "calls": sum(day.calls for day in days),
        "inputTokens": sum(day.input_tokens for day in days),
        "outputTokens": sum(day.output_tokens for day in days),
    }
