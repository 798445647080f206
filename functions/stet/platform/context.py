"""What a use case is given: who is calling, and the settings, database and clock of this request."""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Literal

from stet.core.errors import StetError
from stet.core.ids import derived_id, random_id
from stet.core.key_secrets import PresentedKey, Scope
from stet.platform.database import Database
from stet.platform.logs import Cost
from stet.platform.roles import Role
from stet.platform.settings import Creators, Settings
from stet.platform.throttle import Throttle

if TYPE_CHECKING:
    from stet.platform.connection import Connection

Clock = Callable[[], datetime]


@dataclass(frozen=True)
class Needs:
    """What an operation asks of its caller: a role in the project, or only a signed-in `user`, or an `admin`.

    A key passes if it has `scope`, and so does any user if the project's `appAccess` has it. A key with the `edit`
    scope also passes wherever an editor does.
    """

    role: Role | Literal["user", "admin"]
    scope: Scope | None = None


@dataclass(frozen=True)
class Caller:
    uid: str
    verified_email: str | None = None
    anonymous: bool = False
    admin: bool = False
    creator: bool = False
    key: PresentedKey | None = None
    needs: Needs = Needs("owner")
    """From the row of the operation that is being carried out."""

    def require_creator(self, creators: Creators, things: str) -> None:
        if creators == "claim" and not self.creator:
            raise StetError(
                "permissionDenied",
                f"Creating {things} needs the stetCreator claim. An administrator sets it with `stet grant`.",
            )
        if creators == "signedIn" and self.anonymous:
            raise StetError("permissionDenied", f"Anonymous users cannot create {things}. Sign in with an account.")

    def require_admin(self) -> None:
        if not self.admin:
            raise StetError("permissionDenied", "This needs the stetAdmin claim, which `stet grant --admin` sets.")


@dataclass(frozen=True)
class Context:
    settings: Settings
    db: Database
    now: Clock
    cost: Cost
    request_key: str | None = None
    """Stands for the caller's `requestId`, scoped to the caller, the operation and its path."""
    notes: dict[str, str | int] = field(default_factory=dict)
    """More fields for this request's line in the log."""

    def new_id(self, kind: str) -> str:
        """An id for something that this request creates: the same one when the request is repeated."""
        return derived_id(self.request_key, kind) if self.request_key else random_id()


class Backend:
    """What lasts between the requests of one instance."""

    def __init__(self, settings: Settings, now: Clock = lambda: datetime.now(UTC)) -> None:
        emulated = os.environ.get("FUNCTIONS_EMULATOR") == "true" or settings.project_id.startswith("demo-")
        if os.environ.get("FIREBASE_AUTH_EMULATOR_HOST") and not emulated:
            raise RuntimeError(
                "FIREBASE_AUTH_EMULATOR_HOST turns off the signature check on tokens. "
                "Unset it, or use the Functions emulator or a demo- project."
            )
        self.settings = settings
        self.now = now
        self.throttle = Throttle(now)
        self._connection: Connection | None = None
        self._lock = threading.Lock()

    def context(self) -> Context:
        cost = Cost()
        return Context(self.settings, Database(self._connect, cost), self.now, cost)

    def _connect(self) -> "Connection":
        with self._lock:
            if self._connection is None:
                from stet.platform.connection import Connection

                self._connection = Connection(self.settings.project_id, self.settings.database)
            return self._connection
