"""Running a deployment: what it spends, and removing a user's data."""

from typing import Annotated

import typer

from stet.accounts.models import Removed, UsageReport
from stet_cli.api.client import route
from stet_cli.api.connection import connect
from stet_cli.errors import CommandError
from stet_cli.output import JsonFlag, print_json, step
from stet_cli.questions import YesFlag, confirm
from stet_cli.render.layout import counted, say
from stet_cli.render.usage import show_usage

_BELONGINGS = ("project", "membership", "session", "comment", "document")


def usage(
    days: Annotated[int, typer.Option(help="How many days to show an administrator.")] = 7, as_json: JsonFlag = False
) -> None:
    """Show your allowances and, with the admin claim, everyone's calls and tokens."""
    answer = connect().get("/usage", days=days, returns=UsageReport)
    if as_json:
        print_json(answer)
    else:
        show_usage(answer)


def erase(
    user: Annotated[str, typer.Argument(metavar="UID", help="A uid, or `me`. Another user's needs the admin claim.")],
    yes: YesFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Remove a user's data, for good: their projects, documents, chats, comments and memberships.

    Their account in Firebase Auth stays. Anyone may erase themselves, and an administrator may erase anyone.
    """
    if "@" in user:  # It would pass for a uid that has no data, and so seem to succeed.
        raise CommandError(
            "Give the uid, not the email address. `member list --json` and the Firebase console have it."
        )
    client = connect()
    confirm(f"Remove all data of user '{user}', with the projects that they own, for good?", yes=yes)
    with step("Removing the data"):
        answer = client.delete(route("users", user), returns=Removed)
    if as_json:
        print_json(answer)
    else:
        removed = ", ".join(counted(getattr(answer, f"{noun}s"), noun) for noun in _BELONGINGS)
        say(f"Removed {removed}. The account in Firebase Auth is left as it was.")
