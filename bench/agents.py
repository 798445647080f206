"""An agent that runs elsewhere reads its prompt: from the function, and from a client's cache."""

import logging
import time
import timeit
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bench.functions import STET, BenchError, serving
from bench.latency import warm_row
from bench.rig import Rig
from bench.rows import Row, medians, ratio_row
from bench.scenes import ProfileScene
from stet_cli.local.ports import HOST
from stet_client import Client
from tests.support.users import User

_CACHED_READS = 10_000
_OUTAGE_READS = 1_000


def prompt(rig: Rig) -> Iterator[Row]:
    """An agent reads its prompt.

    `getPrompt` is timed as in `warm`, and its round trips are counted on the wire. The Python client and Langfuse's SDK
    then fetch that prompt from the same function, and take turns at 10,000 reads from their caches, 20 times. Last,
    the function is killed, and a client whose cache is always out of date must give the same prompt 1,000 times.
    """
    project = ProfileScene(rig)
    project.owner.setLabel(label="production", version=project.owner.getProfile()["currentVersion"])
    key = project.owner.key("read")
    for each in rig.each_network():
        yield from _served(each, key)
    yield _cached(f"http://{HOST}:{rig.stet.port}", project, key)
    yield _outage(key)
    yield _during_rollout(rig, project, key)


def _served(rig: Rig, key: User) -> Iterator[Row]:
    call = rig.stet_call(key, "getPrompt")
    pair = rig.pair(replace(call, path=f"{call.path}?label=production"))
    yield warm_row("getPrompt by key and label", rig, pair)
    if not rig.network:
        trips = len(pair.recording.steps)
        yield Row("Its round trips to Firestore", str(trips), "floor 1", str(trips), "1", trips == 1)


def _during_rollout(rig: Rig, project: ProfileScene, key: User) -> Row:
    version = project.owner.editProfile(sections={"keyFramings": "Be brief."})["currentVersion"]
    project.owner.setLabel(label="production", version=version, percent=50)
    call = rig.stet_call(key, "getPrompt")
    pair = rig.pair(replace(call, path=f"{call.path}?label=production&userId=ann"))
    medians(pair.timers, rounds=1, warm_up=0)
    trips = len(pair.recording.steps)
    return Row("Round trips of getPrompt for a user in a rollout", str(trips), "floor 1", str(trips), "1", trips == 1)


def _cached(url: str, project: ProfileScene, key: User) -> Row:
    from langfuse import Langfuse

    langfuse = Langfuse(public_key=key.key_id, secret_key=key.secret, base_url=url, tracing_enabled=False)
    with Client(url, key.secret, cache_seconds=3600) as client:
        ours = partial(client.prompt, label="production")
        theirs = partial(langfuse.get_prompt, project.id, label="production", cache_ttl_seconds=3600)
        if ours().text != theirs().prompt:
            raise BenchError("The two clients read different prompts.")
        timers = [partial(timeit.timeit, read, number=_CACHED_READS) for read in (ours, theirs)]
        stet, base = medians(lambda: timers, rounds=20, warm_up=2)
    return ratio_row(f"{_CACHED_READS:,} cached reads in the Python client", stet, base, 1, "Langfuse's SDK")


def _outage(key: User) -> Row:
    """The cache is always out of date, so the client keeps trying the server that has gone."""
    logging.getLogger("stet_client").setLevel(logging.ERROR)
    with serving(STET, "stet_api") as function:
        client = Client(f"http://{HOST}:{function.port}", key.secret, cache_seconds=0, timeout=120)
        before = client.prompt()
    same = 0
    for _ in range(_OUTAGE_READS):
        same += client.prompt() == before
        time.sleep(0.001)
    result = f"{same / _OUTAGE_READS:.0%}"
    return Row(
        "Reads with the server stopped",
        f"{same:,} answered",
        f"{_OUTAGE_READS:,} made",
        result,
        "100%",
        same == _OUTAGE_READS,
    )
