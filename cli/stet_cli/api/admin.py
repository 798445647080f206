"""What only an administrator of Firebase Auth can do, through the Admin SDK. That is fetched when first needed."""

import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from stet_cli.errors import CommandError
from stet_cli.local.runtime import provide_admin_sdk

_EMULATOR_VARIABLE = "FIREBASE_AUTH_EMULATOR_HOST"


class Admin:
    def __init__(self, client: Any) -> None:
        self._client = client

    def find_user(self, email_or_uid: str) -> Any:
        from firebase_admin import auth

        find = self._client.get_user_by_email if "@" in email_or_uid else self._client.get_user
        try:
            return find(email_or_uid)
        except auth.UserNotFoundError:
            raise CommandError(f"There is no account for {email_or_uid}. They need to sign in once first.") from None

    def set_claims(self, uid: str, claims: dict[str, Any]) -> None:
        self._client.set_custom_user_claims(uid, claims)

    def custom_token(self, uid: str) -> str:
        token: bytes = self._client.create_custom_token(uid)
        return token.decode()


@contextmanager
def administering(project_id: str | None, key: Path | None, emulator: str | None = None) -> Iterator[Admin]:
    """A service account's key names its own project. Without one, a deployed project takes the default credentials."""
    provide_admin_sdk()
    import firebase_admin
    from firebase_admin import auth, exceptions
    from google.auth.exceptions import GoogleAuthError

    credential = _read_key(key) if key else None if emulator else _default_credentials(project_id)
    options = {"projectId": project_id} if project_id else None
    app = firebase_admin.initialize_app(credential, options, name=uuid.uuid4().hex)
    try:
        with _auth_emulator(emulator):
            yield Admin(auth.Client(app))
    except (exceptions.FirebaseError, GoogleAuthError, ValueError) as error:
        raise CommandError(f"Firebase Auth refused: {error}") from error
    finally:
        firebase_admin.delete_app(app)


def _read_key(key: Path) -> Any:
    from firebase_admin import credentials

    try:
        return credentials.Certificate(dict(json.loads(key.read_bytes())))
    except (ValueError, TypeError):
        raise CommandError(f"{key} is not a service account's JSON key.") from None


def _default_credentials(project_id: str | None) -> Any:
    from firebase_admin import credentials
    from google.auth.exceptions import DefaultCredentialsError
    from google.oauth2.credentials import Credentials as PersonsCredentials

    try:
        found = credentials.ApplicationDefault().get_credential()
    except DefaultCredentialsError as error:
        advice = "Run `gcloud auth application-default login`, or give --service-account FILE."
        raise CommandError(f"A deployed project needs Google credentials. {advice} {error}") from None
    # Firebase Auth refuses a person's credentials unless they name a project whose quota they use.
    return found.with_quota_project(project_id) if isinstance(found, PersonsCredentials) else found


@contextmanager
def _auth_emulator(address: str | None) -> Iterator[None]:
    """The SDK learns of the emulator only from the environment, where an empty value means none."""
    before = os.environ.get(_EMULATOR_VARIABLE, "")
    os.environ[_EMULATOR_VARIABLE] = address or ""
    try:
        yield
    finally:
        os.environ[_EMULATOR_VARIABLE] = before
