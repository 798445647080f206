"""`login` and `grant`. The local console publishes its addresses as a deployed one does, so it can be logged in to."""

import json
import stat
import uuid

import jwt
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from stet_cli.api.backend import Backend
from stet_cli.api.signin import LOCAL_PASSWORD, Session


@pytest.fixture
def email(stack):
    email = f"editor-{uuid.uuid4().hex}@example.com"
    stack.client(email)
    return email


@pytest.fixture
def service_account(stack, tmp_path):
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    pem = key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    account = {
        "type": "service_account",
        "project_id": stack.backend.project_id,
        "client_email": "ci@example.com",
        "private_key": pem.decode(),
        "token_uri": stack.backend.console_url,
    }
    (tmp_path / "key.json").write_text(json.dumps(account))
    return "key.json"


def claims_of(session):
    return jwt.decode(session.id_token(), options={"verify_signature": False})


def saved_session(stet):
    saved = json.loads((stet.home / "login.json").read_text())
    return Session(Backend(**saved["backend"]), saved["refresh_token"])


def test_a_login_is_private_holds_no_password_and_lasts_until_logout(stet, stack, email):
    stet("login", stack.backend.console_url, "--email", email, input=f"{LOCAL_PASSWORD}\n")
    (stet.home / "stacks").unlink()
    login = stet.home / "login.json"

    assert claims_of(saved_session(stet))["email"] == email
    assert stat.S_IMODE(login.stat().st_mode) == 0o600
    assert LOCAL_PASSWORD not in login.read_text()
    assert "accepts the sign-in" in stet("doctor").stdout
    assert "No local stack" in stet("--local", "grant", email, "--admin", status=1).stderr

    stet("logout")
    assert not login.exists()


def test_a_wrong_password_is_named_and_nothing_is_kept(stet, stack, email):
    result = stet("login", stack.backend.console_url, "--email", email, input="wrong\n", status=1)

    assert "password is wrong" in result.stderr
    assert not (stet.home / "login.json").exists()


def test_a_service_account_signs_in_with_no_person(stet, stack, email, service_account):
    stet("login", stack.backend.console_url, "--service-account", service_account, "--uid", "nightly-ci")
    assert claims_of(saved_session(stet))["sub"] == "nightly-ci"

    stet("login", stack.backend.console_url, "--service-account", service_account, "--email", email)
    assert claims_of(saved_session(stet))["email"] == email


def test_a_file_that_is_no_key_is_refused(stet, stack, tmp_path):
    (tmp_path / "key.json").write_text("[]")
    result = stet("login", stack.backend.console_url, "--service-account", "key.json", "--uid", "ci", status=1)
    assert "not a service account's JSON key" in result.stderr


def test_granting_or_revoking_one_claim_keeps_the_others(stet, stack, email):
    stet("grant", email, "--creator")
    assert stet.json("grant", email, "--admin")["claims"] == {"stetCreator": True, "stetAdmin": True}
    assert stet.json("grant", email, "--admin", "--revoke")["claims"] == {"stetCreator": True}

    claims = claims_of(stack.client(email).session)
    assert (claims["stetCreator"], "stetAdmin" in claims) == (True, False)


def test_an_address_that_is_not_verified_is_granted_nothing(stet, stack):
    email = f"squatter-{uuid.uuid4().hex}@example.com"
    sign_up = f"http://{stack.backend.emulators['auth']}/identitytoolkit.googleapis.com/v1/accounts:signUp?key=local"
    with stack.backend.http() as http:
        http.post(sign_up, json={"email": email, "password": LOCAL_PASSWORD}).raise_for_status()
    assert "not verified" in stet("grant", email, "--creator", status=1).stderr
    assert stet.json("grant", email, "--admin", "--revoke")["claims"] == {}


def test_granting_to_nobody_says_so(stet):
    assert "no account for nobody@example.com" in stet("grant", "nobody@example.com", "--admin", status=1).stderr
