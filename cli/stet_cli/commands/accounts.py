"""Signing in to a deployed backend, and granting claims."""

import getpass
import sys
from pathlib import Path
from typing import Annotated

import typer

from stet_cli.api import connection, signin
from stet_cli.api.admin import administering
from stet_cli.api.backend import Backend
from stet_cli.api.client import Client
from stet_cli.api.discovery import discover
from stet_cli.errors import CommandError
from stet_cli.output import JsonFlag, print_json
from stet_cli.render.layout import say

KeyOption = Annotated[
    Path | None,
    typer.Option(
        "--service-account", metavar="FILE", exists=True, dir_okay=False, help="A service account's JSON key."
    ),
]


def login(
    url: Annotated[str, typer.Argument(help="The console's address, such as https://my-project.web.app.")],
    email: Annotated[
        str | None, typer.Option(help="The account. Its password is asked for, or read from stdin.")
    ] = None,
    key: KeyOption = None,
    uid: Annotated[str | None, typer.Option(help="With --service-account: the user to be, created if new.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Sign in to a deployed backend. Other commands use it until `logout`."""
    if uid and not key:
        raise CommandError("--uid needs --service-account.")
    if bool(email) == bool(uid):
        raise CommandError("Say who to sign in as: give --email, or --service-account with --email or --uid.")
    user = email or uid or ""
    backend = discover(url)
    if key:
        with administering(backend.project_id, key, backend.emulators.get("auth")) as admin:
            session = signin.with_custom_token(backend, admin.custom_token(uid or admin.find_user(user).uid))
    else:
        session = signin.with_password(backend, user, _read_password())
    Client(session).get("/projects", limit=1)  # A login is kept only if the backend accepts it.
    connection.save_login(session)
    if as_json:
        print_json({"user": user, "firebaseProject": backend.project_id, "apiUrl": backend.api_url})
    else:
        say(f"Signed in to {backend.project_id} as {user}.")


def logout() -> None:
    """Forget the login, so that commands use the local stack again."""
    connection.forget_login()
    say("Signed out. Commands now use the local stack.")


def grant(
    user: Annotated[str, typer.Argument(help="An email address or a uid.")],
    creator: Annotated[bool, typer.Option("--creator", help="May create projects and documents.")] = False,
    admin: Annotated[bool, typer.Option("--admin", help="May set the rules for every agent, and see usage.")] = False,
    revoke: Annotated[bool, typer.Option("--revoke", help="Take the claims away instead.")] = False,
    project: Annotated[
        str | None,
        typer.Option(metavar="ID", help="A Firebase project, reached with your application default credentials."),
    ] = None,
    key: KeyOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Give a user the creator or admin claim, on the backend in use or in the project that is named."""
    named = [claim for claim, wanted in {"stetCreator": creator, "stetAdmin": admin}.items() if wanted]
    if not named:
        raise CommandError("Name a claim: --creator, --admin or both.")
    emulator = None
    if not project and not key:
        backend = _chosen_backend()
        project, emulator = backend.project_id, backend.emulators.get("auth")
    with administering(project, key, emulator) as administrator:
        account = administrator.find_user(user)
        if "@" in user and not account.email_verified and not revoke:
            raise CommandError(
                f"{user} is not verified, so anyone could have signed up with it. Nothing was granted. "
                "Have its owner follow the link in the verification email, then run this again."
            )
        # Firebase replaces all of a user's claims at once, and the others may belong to another app.
        claims = {name: value for name, value in (account.custom_claims or {}).items() if name not in named}
        claims |= {} if revoke else dict.fromkeys(named, True)
        administrator.set_claims(account.uid, claims)
    if as_json:
        print_json({"uid": account.uid, "claims": claims})
    else:
        change = f"{user} {'no longer has' if revoke else 'now has'} {' and '.join(named)}."
        say(f"{change} It takes effect at their next sign-in, or within an hour.")


def _chosen_backend() -> Backend:
    session = connection.saved_login()
    return session.backend if session else connection.local_stack()


def _read_password() -> str:
    return getpass.getpass() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
