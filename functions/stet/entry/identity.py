"""Who is calling, from a Firebase ID token or a project's key, and whether they may start an operation."""

from dataclasses import replace
from typing import Any

import flask
from firebase_admin import app_check, auth
from jwt import PyJWKClientConnectionError, PyJWTError

from stet.core import key_secrets
from stet.core.errors import StetError
from stet.entry.operation import Operation
from stet.platform.context import Caller, Context
from stet.platform.logs import log
from stet.platform.settings import Settings
from stet.projects.store import key_path


def identify(settings: Settings, request: flask.Request) -> Caller:
    """A key is only read here. `admit` has it checked."""
    if credentials := key_credentials(request):
        return _caller_with_key(*credentials)
    if settings.enforce_app_check and not _passes_app_check(request.headers.get("X-Firebase-AppCheck", "")):
        raise StetError("unauthenticated", "This backend needs a valid App Check token.")
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token:
        return caller_from(None)
    try:
        return caller_from(auth.verify_id_token(token))
    except auth.CertificateFetchError:
        raise _keys_unavailable("ID token") from None
    except (auth.InvalidIdTokenError, ValueError):
        raise StetError("unauthenticated", "The ID token is invalid or has expired. Sign in again.") from None


def key_credentials(request: flask.Request) -> tuple[str | None, str] | None:
    """The id, if one was sent, and the secret: from `Bearer <secret>`, or from HTTP Basic's `<keyId>:<secret>`."""
    sent = request.authorization
    if sent and sent.type == "basic":
        return sent.username, sent.password or ""
    if sent and sent.type == "bearer" and sent.token and sent.token.startswith(key_secrets.PREFIX):
        return None, sent.token
    return None


def admit(ctx: Context, operation: Operation, caller: Caller) -> Caller:
    """The caller, carrying what the operation's row needs. A role in a project is checked where the project is read.

    A key is looked up along with the operation's own first read. So it costs no round trip, and no cache can outlast
    its revocation.
    """
    if key := caller.key:
        ctx.db.gate(key_path(key.project_id, key.key_id), lambda stored: key_secrets.verify(key, stored.data))
        if operation.needs.role in ("user", "admin"):
            raise StetError("permissionDenied", "A key works only inside its project. This needs a signed-in user.")
    if operation.needs.role == "admin":
        caller.require_admin()
    return replace(caller, needs=operation.needs)


def caller_from(claims: dict[str, Any] | None) -> Caller:
    if claims is None:
        raise StetError("unauthenticated", "Send a Firebase ID token or a key's secret as `Authorization: Bearer`.")
    email = claims.get("email") if claims.get("email_verified") is True else None
    return Caller(
        uid=claims["sub"],
        verified_email=email.lower() if email else None,
        anonymous=claims.get("firebase", {}).get("sign_in_provider") == "anonymous",
        admin=claims.get("stetAdmin") is True,
        creator=claims.get("stetCreator") is True,
    )


def _caller_with_key(key_id: str | None, secret: str) -> Caller:
    key = key_secrets.read_secret(secret)
    if key_id not in (None, key.key_id):
        raise StetError("unauthenticated", "This secret does not belong to this keyId. Send the two of one key.")
    return Caller(uid=f"key:{key.key_id}", key=key)


def _passes_app_check(token: str) -> bool:
    try:
        return bool(token and app_check.verify_token(token))
    except PyJWKClientConnectionError:
        raise _keys_unavailable("App Check token") from None
    except (ValueError, PyJWTError):
        return False


def _keys_unavailable(token: str) -> StetError:
    log("Signing keys could not be fetched", "ERROR", token=token)
    return StetError(
        "authUnavailable",
        f"Google's signing keys could not be fetched, so the {token} could not be checked. You are still signed in; "
        "try again. If this lasts, let the functions reach googleapis.com.",
    )
