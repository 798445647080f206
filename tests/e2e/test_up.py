"""`stet up` and `stet init` as a user runs them, each stack in a process of its own."""

import json
import re
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from stet_cli.api.client import Client, route
from stet_cli.local.project import read_json
from stet_cli.local.registry import running_stacks
from tests.support.command import Command, survivors
from tests.support.waiting import eventually

PROFILE = {"name": "Kept", "sections": {"identityRole": "Help."}}


@pytest.fixture
def stet(tmp_path, monkeypatch):
    monkeypatch.setenv("STET_HOME", str(tmp_path / ".home"))
    return Command(tmp_path / ".home", tmp_path)


def as_in_a_terminal():
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may be running under nohup.


@contextmanager
def started(stet, *arguments):
    """Yields the command's process and its Firestore emulator's. Afterwards requires that nothing is left running."""
    command = [*stet.argv, "up", "--free-ports", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=stet.cwd, env=stet.env, preexec_fn=as_in_a_terminal, **pipes) as process:
        try:
            output = ""
            while "Stet is running" not in output:
                line = process.stdout.readline()
                assert line, output
                output += line
            family = psutil.Process(process.pid).children(recursive=True)
            (java,) = [member for member in family if member.name() == "java"]
            process.greeting = output
            yield process, java
        finally:
            process.terminate()
    assert not survivors(family)
    assert not running_stacks()


@contextmanager
def up(stet, *arguments, stop):
    """Yields the owner's client. Afterwards sends the signal again and again, as someone impatient does."""
    with started(stet, *arguments) as (process, _):
        yield Client.local(running_stacks()[-1])
        if stop == signal.SIGHUP:
            process.stdout.close()
        for _ in range(8):
            process.send_signal(stop)
            time.sleep(0.05)
        assert process.wait() == 0 or stop in (signal.SIGHUP, signal.SIGKILL)


def test_data_is_kept_between_runs_and_nothing_outlives_the_command(stet, tmp_path):
    (tmp_path / "my data").mkdir()
    (tmp_path / "my data/notes.txt").write_text("Mine")

    with up(stet, "--data", "my data", stop=signal.SIGINT) as client:
        project = client.post("/projects", PROFILE)["projectId"]
        with client.backend.http() as http:
            assert "<title>" in http.get(client.backend.console_url).text
    with started(stet, "--data", "my data") as (process, firestore):
        firestore.kill()
        assert process.wait(60) == 1
        assert "The data was not saved" in process.stdout.read()
    with up(stet, "--data", "my data", stop=signal.SIGKILL) as client:
        assert client.get(route("projects", project))["name"] == "Kept"

    assert (tmp_path / "my data/notes.txt").read_text() == "Mine"


def test_a_revoked_key_and_a_new_account_outlast_a_kill_and_the_next_start_says_how_old_the_data_is(stet, tmp_path):
    def saves():
        return sorted((tmp_path / "data").glob("stet-snapshot-*"))

    def saved_text():
        with suppress(FileNotFoundError):  # A newer save has just replaced it.
            return b"".join(path.read_bytes() for each in saves() for path in each.rglob("*") if path.is_file())
        return b""

    def settle():
        """Until there has been no save for longer than the pause between two."""

        def is_quiet():
            seen = sorted((tmp_path / "data").glob("stet-*"))
            time.sleep(4)
            return seen == sorted((tmp_path / "data").glob("stet-*")) == saves()

        eventually(is_quiet)

    def read_with(key):
        backend = running_stacks()[-1]
        with backend.http() as http:
            headers = {"Authorization": f"Bearer {key['secret']}"}
            return http.get(f"{backend.api_url}/projects/{project}/profile/prompt", headers=headers).status_code

    with started(stet, "--data", "data") as (process, _):
        assert "crashed" not in process.greeting
        assert "rules are off" not in process.greeting
        client = Client.local(running_stacks()[-1])
        project = client.post("/projects", PROFILE)["projectId"]
        keys = route("projects", project, "keys")
        revoked, kept = (client.post(keys, {"name": name, "scopes": ["read"]}) for name in ("Old", "New"))
        settle()
        assert read_with(revoked) == 200
        Client.local(client.backend, "newcomer@example.com").session.id_token()
        eventually(lambda: b"newcomer@example.com" in saved_text())
        settle()
        before = saves()
        client.delete(f"{keys}/{revoked['keyId']}")
        eventually(lambda: saves() > before)
        process.kill()
    with started(stet, "--data", "data") as (process, _):
        assert re.search(r"killed last time.*save of .* ago", " ".join(process.greeting.split()))
        assert (read_with(revoked), read_with(kept)) == (401, 200)
    assert not (tmp_path / "data/stet.running").exists()


def test_the_stack_says_so_when_the_emulator_has_turned_the_rules_off(stet, tmp_path):
    stet("init", "app")
    config = read_json(tmp_path / "app/firebase.json")
    config["firestore"] = [config["firestore"], config["firestore"] | {"database": "(default)"}]
    (tmp_path / "app/firebase.json").write_text(json.dumps(config))
    with started(stet, "--from", "app") as (process, _):
        assert "security rules are off" in process.greeting


def test_a_project_on_its_own_database_runs_there_with_its_rules_and_keeps_its_data(stet):
    stet("init", "app", "--region", "europe-west1")

    with up(stet, "--from", "app", stop=signal.SIGHUP) as client:
        project = client.post("/projects", PROFILE)["projectId"]
    with up(stet, "--from", "app", stop=signal.SIGTERM) as client, client.backend.http() as http:
        databases = f"http://{client.backend.emulators['firestore']}/v1/projects/demo-stet/databases"
        profile = f"documents/profiles/{project}"

        def read(database, token):
            return http.get(f"{databases}/{database}/{profile}", headers={"Authorization": f"Bearer {token}"})

        assert "/europe-west1/" in client.backend.api_url
        health = http.get(f"{client.backend.console_url}/api/health")
        assert (health.status_code, health.headers["Cache-Control"]) == (200, "no-store")
        assert read("stet", client.session.id_token()).status_code == 200
        assert read("stet", Client.local(client.backend, "stranger@example.com").session.id_token()).status_code == 403
        assert read("(default)", "owner").status_code == 404


def test_by_default_a_deploy_names_only_stets_own_database_codebase_and_site(stet, tmp_path):
    stet("init", "app", "--project", "my-app")
    config = read_json(tmp_path / "app/firebase.json")

    assert config["firestore"]["database"] == "stet"
    assert [entry["codebase"] for entry in config["functions"]] == ["stet"]
    assert config["hosting"]["target"] == "stet"
    assert read_json(tmp_path / "app/.firebaserc") == {"projects": {"default": "my-app"}}
    assert read_json(tmp_path / "app/public/stet-config.json") == {"region": "us-central1", "database": "stet"}


def test_a_deploy_takes_the_default_database_and_site_only_when_told_to(stet, tmp_path):
    stet("init", "app", "--whole-project")
    config = read_json(tmp_path / "app/firebase.json")
    assert (config["firestore"]["database"], "target" in config["hosting"]) == ("(default)", False)


def test_init_refuses_a_region_that_lacks_a_service_and_names_those_nearby(stet, tmp_path):
    assert "europe-west1" in stet("init", "app", "--region", "europe-west4", status=1).stderr
    assert not (tmp_path / "app").exists()
    stet("init", "app", "--region", "europe-west4", "--any-region")


@pytest.mark.parametrize("existing", ["firestore.rules", "functions"])
def test_init_writes_nothing_if_a_file_is_in_the_way(stet, tmp_path, existing):
    (tmp_path / "app").mkdir()
    (tmp_path / "app" / existing).write_text("Mine")

    assert f"already has {existing}." in stet("init", "app", status=1).stderr
    assert [(path.name, path.read_text()) for path in (tmp_path / "app").iterdir()] == [(existing, "Mine")]


@pytest.mark.parametrize(("option", "value"), [("--database", "My DB"), ("--region", "Europe"), ("--project", "a/b")])
def test_init_refuses_a_name_that_google_would(stet, tmp_path, option, value):
    assert option in stet("init", "app", option, value, status=1).stderr
    assert not (tmp_path / "app").exists()
