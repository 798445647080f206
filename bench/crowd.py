"""Many chats at once on one instance."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from bench.functions import BenchError, Call
from bench.rig import Rig
from bench.rows import Row
from bench.scenes import REPLY, ChatScene, ProfileScene
from tests.support.model_server import Scripted

USERS = 64
TURNS = 15
MODEL_SECONDS = 1
LEAST_SHARE = 0.85


def crowd(rig: Rig) -> Iterator[Row]:
    """64 users of one project start together, and each sends 15 messages in a row.

    Stet runs at most eight transactions at a time in one instance, and the floor has the same queue.
    """
    return map(_crowd, rig.each_network())


def _crowd(rig: Rig) -> Row:
    """Each user sends their next message as soon as the last is answered. The clock runs until all have finished."""
    project = ProfileScene(rig)
    chats = [ChatScene(project, turns=3) for _ in range(USERS)]
    pairs = [rig.pair(chat.send_message()) for chat in chats]
    stet_calls, floor_calls = [pair.stet for pair in pairs], [pair.floor for pair in pairs]
    rig.model.default = Scripted(REPLY, delay=MODEL_SECONDS)
    for calls in (stet_calls, floor_calls):
        _converse(calls, turns=1)  # Starts the threads and connections.
    floor_rate, floor_errors = _converse(floor_calls, TURNS)
    if floor_errors:
        raise BenchError(f"The floor failed {floor_errors} of its turns.")
    cpu_before = rig.stet.cpu_seconds()
    rate, errors = _converse(stet_calls, TURNS)
    cpu = (rig.stet.cpu_seconds() - cpu_before) / (USERS * TURNS)

    ideal = USERS / MODEL_SECONDS
    return Row(
        f"{USERS} chats at once, with a model that takes {MODEL_SECONDS} s{rig.network}",
        f"{rate:.1f} turns/s, {1000 * cpu:.0f} ms of CPU each",
        f"ideal {ideal:.0f}, floor {floor_rate:.1f}",
        f"{rate / ideal:.0%}, {errors} errors",
        f"≥ {LEAST_SHARE:.0%}, 0 errors" if rig.network else "",
        rate >= LEAST_SHARE * ideal and not errors,
    )


def _converse(calls: Sequence[Call], turns: int) -> tuple[float, int]:
    """Answered turns a second, and how many failed."""
    started = time.perf_counter()
    with ThreadPoolExecutor(len(calls)) as pool:
        answered = sum(pool.map(lambda call: sum(_is_answered(call) for _ in range(turns)), calls))
    return answered / (time.perf_counter() - started), len(calls) * turns - answered


def _is_answered(call: Call) -> bool:
    try:
        call.seconds()
    except (BenchError, OSError):
        return False
    return True
