"""The Python client, over HTTP, against the API in this process."""

import asyncio
import hashlib
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from openai.types.chat import ChatCompletionMessage
from werkzeug.serving import make_server

from stet.core.rollouts.arms import is_in_rollout
from stet_client import AsyncClient, Client, Prompt, StetError
from tests.support.command import ROOT
from tests.support.conversations import MESSAGES, TOOLS, said


class Server:
    """Notes the status of each answer. `lose` is how many more of them a gateway turns into a 502."""

    def __init__(self, wsgi):
        self.statuses, self.lose, self._wsgi = [], 0, wsgi
        self._server = make_server("127.0.0.1", 0, self._respond, threaded=True)
        self.url = f"http://127.0.0.1:{self._server.port}"
        self._thread = threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True)
        self._thread.start()

    def _respond(self, environ, start_response):
        def note(status, headers):
            self.statuses.append(int(status[:3]))
            self.lose -= 1
            return start_response("502 Bad Gateway" if self.lose >= 0 else status, headers)

        return self._wsgi(environ, note)

    def stop(self):
        self._server.shutdown()
        self._thread.join()


@pytest.fixture
def server(app):
    server = Server(app.wsgi)
    yield server
    server.stop()


@pytest.fixture
def key(owner):
    owner.setLabel(label="production", version=1)
    return owner.key("read", "comment")


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_crowd_shares_one_fetch_and_then_needs_no_network(server, key):
    stet = Client(f"{server.url}/api/", f"{key.secret}\n")
    with ThreadPoolExecutor(8) as pool:
        prompts = set(pool.map(lambda _: stet.prompt(), range(100)))
    answer = key.getPrompt()
    assert (prompts, server.statuses) == ({Prompt(answer["text"], 1, answer["texts"])}, [200])


def test_an_old_prompt_answers_at_once_and_is_refreshed_behind_with_its_etag(server, owner, key):
    others = set(threading.enumerate())
    stet = Client(server.url, key.secret, cache_seconds=0)
    until(lambda: stet.prompt().version == 1 and 304 in server.statuses)
    until(lambda: all(thread.name != "stet-refresh" for thread in set(threading.enumerate()) - others))
    owner.setLabel(label="production", version=owner.editProfile(sections={"keyFramings": "New."})["currentVersion"])
    assert stet.prompt().version == 1
    until(lambda: stet.prompt().version == 2)
    assert stet.prompt(version=1).version == 1


def test_with_the_server_stopped_it_goes_on_answering(server, key, caplog):
    stet = Client(server.url, key.secret, cache_seconds=0)
    before = stet.prompt()
    server.stop()
    until(lambda: stet.prompt(fallback="Local.") == before and caplog.text.count("could not be fetched") > 2)
    assert key.secret not in caplog.text

    started_meanwhile = Client(server.url, key.secret)
    fallback = started_meanwhile.prompt(fallback="Local.")
    assert (fallback.text, fallback.version, fallback.is_fallback) == ("Local.", None, True)
    with pytest.raises(StetError) as raised:
        started_meanwhile.prompt()
    assert raised.value.reason == "unreachable"


def test_ten_thousand_users_get_the_servers_arm_even_during_an_outage(server, owner, key):
    """The TypeScript client is held to the same digest."""
    table = json.loads((ROOT / "tests/fixtures/arms.json").read_text(encoding="utf-8"))
    users = [f"{table['prefixes'][number % 5]}{number}" for number in range(table["users"])]
    owner.editProfile(sections={"keyFramings": "New."})
    owner.setLabel(label="production", version=2, percent=table["percent"])
    expected = [1 + is_in_rollout(user, 2, table["percent"]) for user in users]
    assert hashlib.sha256("".join(map(str, expected)).encode()).hexdigest() == table["digest"]
    assert [key.getPrompt(label="production", userId=user)["version"] for user in users[:30]] == expected[:30]

    stet = Client(server.url, key.secret, cache_seconds=0.2)
    assert stet.prompt().version == stet.prompt(user_id="").version == 1
    server.stop()
    time.sleep(0.2)
    assert [stet.prompt(user_id=user).version for user in users] == expected
    assert [stet.prompt(user_id=number).version for number in range(4, 500, 5)] == expected[4:500:5]


def test_a_fallback_gives_way_once_the_label_exists(server, owner, key):
    stet = Client(server.url, key.secret, cache_seconds=0)
    with pytest.raises(StetError, match='no label "canary"'):
        stet.prompt("canary")
    assert stet.prompt("canary", fallback="Local.").is_fallback
    owner.setLabel(label="canary", version=1)
    until(lambda: stet.prompt("canary", fallback="Local.").version == 1)


def test_a_comment_takes_the_sdks_objects_and_leaves_a_large_image_behind(server, owner, key):
    photo = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "A" * 2_000_000}}
    messages = [said("user", [photo]), ChatCompletionMessage(role="assistant", content="A helmet.")]
    variables = {"day": date(2030, 1, 2), "total": float("nan")}
    sent = Client(server.url, key.secret).comment("No.", messages=messages, tools=TOOLS, variables=variables, version=1)
    assert owner.getComment(commentId=sent["commentId"])["conversation"] == {
        "messages": [said("user", "[image]"), said("assistant", "A helmet.")],
        "tools": TOOLS,
        "variables": {"day": "2030-01-02", "total": "nan"},
    }


def test_a_comment_whose_answer_is_lost_is_added_once_and_a_bad_one_is_not_retried(server, owner, key):
    stet, server.lose = Client(server.url, key.secret), 1
    stet.comment(rating="down", messages=MESSAGES)
    assert len(owner.listComments()["comments"]) == 1
    with pytest.raises(StetError) as raised:
        stet.comment("Wrong.", messages=[{"role": "robot"}])
    assert (raised.value.details["field"], server.statuses) == ("conversation.messages.0.role", [200, 200, 400])
    with pytest.raises(TypeError, match="ratng"):
        stet.comment("Wrong.", ratng="down")


def test_the_async_twin_does_the_same(server, owner, key):
    async def use():
        async with AsyncClient(server.url, key.secret) as stet:
            prompts = await asyncio.gather(*(stet.prompt(label="production") for _ in range(5)))
            await stet.comment(rating="up", version=prompts[0].version)

    asyncio.run(use())
    assert (server.statuses, owner.getStats()["versions"][0]["up"]) == ([200, 200], 1)


def test_a_run_replays_the_prompt_that_the_agent_had_whatever_the_types_of_its_variables(server, owner, key):
    owner.editProfile(sections={"identityRole": "{{member}} {{cart}} {{total}} {{day}}"})
    values = {"member": True, "cart": ["Lampe für Kinder"], "total": 1.5, "day": date(2026, 5, 1)}
    with Client(server.url, key.secret) as stet:
        sent = stet.prompt(label="latest").fill(values)
        comment = stet.comment("No.", messages=[said("assistant", "Hello.")], variables=values)
    owner.updateComment(commentId=comment["commentId"], pinned=True, expect={"callsNoTool": True})
    run_id = owner.startRun(version=2, runner="external")["runId"]
    assert owner.listRunCases(runId=run_id)["cases"][0]["candidate"]["prompt"] == sent
