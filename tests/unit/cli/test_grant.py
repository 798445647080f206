"""`grant` on a deployed project with no key, against a loopback stand-in for Firebase Auth."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from firebase_admin._user_mgt import UserManager

from stet_cli.commands.accounts import grant


class Auth(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append((self.path, self.headers["Authorization"], self.headers["x-goog-user-project"], body))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"localId": "ann", "users": [{"localId": "ann", "emailVerified": true}]}')


@pytest.fixture
def auth(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Auth) as server:
        server.calls = []
        monkeypatch.setattr(UserManager, "ID_TOOLKIT_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}).start()
        yield server
        server.shutdown()


def test_a_persons_default_credentials_use_the_quota_of_the_project_that_is_named(auth, tmp_path, monkeypatch):
    person = {"type": "authorized_user", "client_id": "a", "client_secret": "b", "refresh_token": "c"}
    person |= {"token": "fresh", "expiry": "2999-01-01T00:00:00Z", "quota_project_id": "some-other-project"}
    (tmp_path / "person.json").write_text(json.dumps(person))
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(tmp_path / "person.json"))

    grant("ann@example.com", creator=True, project="demo-shop")

    claims = {"localId": "ann", "customAttributes": '{"stetCreator": true}'}
    assert auth.calls[-1] == ("/projects/demo-shop/accounts:update", "Bearer fresh", "demo-shop", claims)


def test_having_no_credentials_says_how_to_get_them(stet):
    env = {"GOOGLE_APPLICATION_CREDENTIALS": "missing.json", "NO_GCE_CHECK": "true"}
    result = stet("grant", "ann@example.com", "--admin", "--project", "demo-shop", status=1, env=env)
    assert "gcloud auth application-default login" in result.stderr
