"""The client against answers that a healthy backend never gives. The rest of it is tested end to end."""

import json
import threading
from dataclasses import asdict
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from stet.core.schema import Done
from stet.profiles.comments.models import Comments
from stet_cli.api.answers import to_json
from stet_cli.api.backend import Backend
from stet_cli.api.client import Client, route
from stet_cli.api.discovery import discover
from stet_cli.api.signin import Session
from stet_cli.errors import ApiError, CommandError


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        token = (200, "application/json", json.dumps({"id_token": "token", "expires_in": "3600"}))
        status, content_type, body = token if "securetoken" in self.path else self.server.answers.pop(0)
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.end_headers()
        self.wfile.write(body.encode())

    do_GET = do_POST


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.address = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def client(server):
    emulators = {"auth": server.address, "functions": server.address}
    return Client(Session(Backend("", "demo-stet", "key", "us-central1", "(default)", emulators), "refresh"))


def events(*values):
    return [(200, "text/event-stream", "".join(f"data: {json.dumps(v, ensure_ascii=False)}\n\n" for v in values))]


def test_an_id_is_always_one_segment_of_the_path():
    assert route("projects", "a/../b?c#d", "versions", 3) == "/projects/a%2F..%2Fb%3Fc%23d/versions/3"
    with pytest.raises(CommandError):
        route("projects", "..")


def test_a_streamed_reply_may_hold_any_line_separator(server, client):
    server.answers, pieces = events({"message": {"delta": "a\u2028b\x85c"}}, {"result": {"success": True}}), []
    assert client.stream("/", {}, pieces.append, returns=Done).success
    assert pieces == ["a\u2028b\x85c"]


def test_a_stream_without_a_result_is_an_error(server, client):
    server.answers = events({"message": {"delta": "Hel"}})
    with pytest.raises(CommandError, match="cut short"):
        client.stream("/", {}, print)


def test_an_error_event_keeps_its_reason(server, client):
    server.answers = events({"error": {"status": "UNAVAILABLE", "message": "No.", "details": {"reason": "modelAuth"}}})
    with pytest.raises(ApiError) as refusal:
        client.stream("/", {}, print)
    assert refusal.value.reason == "modelAuth"


@pytest.mark.parametrize("status", [200, 403])
def test_a_page_from_something_other_than_stet_is_named_as_such(server, client, status):
    server.answers = [(status, "text/html", "<h1>Forbidden</h1>")]
    with pytest.raises(CommandError, match=f"answered {status}, not as Stet does"):
        client.get("/projects")


def answers(*values):
    return [(200, "application/json", json.dumps(value)) for value in values]


def test_what_a_newer_backend_adds_is_accepted_and_passed_on(server, client):
    comment = {"status": "snoozed", "createdAt": "2026-01-02T03:04:05Z", "expect": {"contains": ["30"], "rhymes": True}}
    server.answers = answers(sent := {"comments": [comment | {"mood": "good"}], "more": 1})

    page = client.get("/comments", returns=Comments)

    (read,) = page.comments
    assert (read.status, read.expect.contains, read.pinned) == ("snoozed", ["30"], False)
    assert read.created_at == datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC)
    assert to_json(page) == sent


def test_a_field_that_an_older_backend_lacks_stops_only_the_command_that_needs_it(server, client, stet):
    stet.home.mkdir()
    (stet.home / "login.json").write_text(json.dumps({"backend": asdict(client.backend), "refresh_token": "refresh"}))
    server.answers = answers({"allowances": {}}, {"allowances": {}})

    assert stet.json("usage") == {"allowances": {}}
    assert "lacks the field model" in stet("usage", status=1).stderr


def test_a_deployed_backend_is_found_from_its_console_and_called_at_the_functions_own_url(server):
    files = [{"region": "europe-west1", "database": "stet"}, {"projectId": "my-app", "apiKey": "key"}]
    server.answers = [(200, "application/json", json.dumps(file)) for file in files]

    backend = discover(f"http://{server.address}/some/page")

    assert backend.api_url == "https://europe-west1-my-app.cloudfunctions.net/stet_api"
    assert backend.auth_url("securetoken", "token") == "https://securetoken.googleapis.com/v1/token"


def test_a_site_that_is_no_console_is_refused(server):
    server.answers = [(200, "text/html", "<html>")]
    with pytest.raises(CommandError, match="not a Stet console"):
        discover(f"http://{server.address}")
