"""Which backend a command talks to: the one in `STET_URL`, or the one from `stet login`, or the running local stack."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from stet_cli.api import signin
from stet_cli.api.backend import Backend
from stet_cli.api.client import Client
from stet_cli.api.discovery import discover
from stet_cli.errors import CommandError
from stet_cli.folders import home, invocation
from stet_cli.local.registry import running_stacks


@dataclass
class Choice:
    """The options that come before a command's name."""

    local: bool = False
    email: str | None = None


choice = Choice()


def connect() -> Client:
    """A signed-in client for the chosen backend."""
    return Client(session) if (session := key_login()) else connect_as_person()


def has_backend() -> bool:
    """Whether there is one to try: named, signed in to, or running here."""
    is_named = (
        choice.local or choice.email or any(os.environ.get(name, "").strip() for name in ("STET_URL", "STET_KEY"))
    )
    return bool(is_named or _login_file().exists() or running_stacks())


def connect_as_person() -> Client:
    """For what belongs to a person, such as a document. A project's key cannot reach it."""
    if session := saved_login():
        return Client(session)
    return Client.local(local_stack(), choice.email or signin.LOCAL_OWNER)


def local_stack() -> Backend:
    """The running stack that was started last."""
    if stacks := running_stacks():
        return stacks[-1]
    raise CommandError(
        f"No local stack is running. Start one in another terminal with `{invocation()} up`, "
        f"or use a deployed backend with `{invocation()} login URL`."
    )


def key_login() -> signin.KeySession | None:
    """From `STET_URL` and `STET_KEY`. A CI system gives a secret that it lacks as an empty one, so that is an error."""
    url, secret = (os.environ.get(name, "").strip() for name in ("STET_URL", "STET_KEY"))
    if choice.local or choice.email or not (url or secret):
        return None
    if not (url and secret):
        missing = "STET_KEY" if url else "STET_URL"
        raise CommandError(f"{missing} is empty. Set STET_URL to the console's address and STET_KEY to a key's secret.")
    return signin.KeySession(discover(url), secret)


def saved_login() -> signin.Session | None:
    if choice.local or choice.email or not _login_file().exists():
        return None
    try:
        saved = json.loads(_login_file().read_bytes())
        return signin.Session(Backend(**saved["backend"]), saved["refresh_token"])
    except (ValueError, KeyError, TypeError) as error:
        raise CommandError(f"{_login_file()} is damaged. Use `{invocation()} login` again.") from error


def save_login(session: signin.Session) -> None:
    home().mkdir(parents=True, exist_ok=True)
    _login_file().touch(mode=0o600)
    _login_file().write_text(json.dumps({"backend": asdict(session.backend), "refresh_token": session.refresh_token}))


def forget_login() -> None:
    _login_file().unlink(missing_ok=True)


def _login_file() -> Path:
    return home() / "login.json"
