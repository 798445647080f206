"""The daily cleanup against a bare paged delete, and whether its memory grows with the work."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import UTC, datetime, timedelta
from pathlib import Path

from google.cloud import firestore

from bench.functions import FLOOR, STET, BenchError, Call, serving
from bench.rig import Rig
from bench.rows import Row, medians, ratio_row
from stet.core.ids import random_id
from stet.platform.connection import Connection
from stet.platform.deletion import MODIFIED_AREAS
from stet.platform.wire import Write
from tests.support.users import PROJECT

MANY, FEW = 50_000, 5_000
MOST_GROWTH = 1.1
_BATCH = 500


def cleanup(rig: Rig) -> Iterator[Row]:
    """`stet_cleanup` in a new process, 6 times.

    Its floor is written by hand: a query and a batch of 400 deletes, until none is left. The records are few, since
    with many nearly all of the time is the emulator's, which scans them all.
    """
    timers = [lambda: _run(STET, "stet_cleanup", FEW)[0], lambda: _run(FLOOR, "cleanup", FEW)[0]]
    stet, floor = medians(lambda: timers, rounds=6, warm_up=0)
    yield ratio_row(f"Cleanup of {FEW:,} expired areas", stet, floor, 1.3)


def backlog(rig: Rig) -> Iterator[Row]:
    """The memory of `stet_cleanup` in a new process, read four times a second."""
    _, megabytes = _run(STET, "stet_cleanup", MANY)
    _, few_megabytes = _run(STET, "stet_cleanup", FEW)
    growth = megabytes / few_megabytes
    against = f"{FEW:,} areas {few_megabytes:.0f} MB"
    yield Row(
        f"The cleanup's peak memory with {MANY:,} expired areas",
        f"{megabytes:.0f} MB",
        against,
        f"{growth:.2f}×",
        f"≤ {MOST_GROWTH}×",
        growth <= MOST_GROWTH,
    )


def _run(source: Path, target: str, areas: int) -> tuple[float, float]:
    """The seconds and peak megabytes of a new process on a new database."""
    name = f"cleanup-{random_id()}"
    db = firestore.Client(PROJECT, database=name)
    _add_expired(Connection(PROJECT, name), areas)
    with serving(source, target, STET_DATABASE=name) as function, ThreadPoolExecutor(1) as pool:
        running = pool.submit(Call(function.port, "POST", "/").seconds)
        peak = 0.0
        while not running.done():
            wait([running], timeout=0.25)
            peak = max(peak, function.megabytes())
    if db.collection(MODIFIED_AREAS).limit(1).get():
        raise BenchError(f"{target} left expired areas behind")
    return running.result(), peak


def _add_expired(connection: Connection, count: int) -> None:
    for _ in range(count // _BATCH):
        writes = [Write("set", f"{MODIFIED_AREAS}/{random_id()}", _expired(minutes + 1)) for minutes in range(_BATCH)]
        connection.commit(writes)


def _expired(minutes: int) -> dict[str, object]:
    expired = datetime.now(UTC) - timedelta(minutes=minutes)
    record = {"ownerId": random_id(), "targetType": "document", "targetId": random_id(), "type": "clarity"}
    return record | {"start": 0, "end": 40, "iterationCount": 1, "lastModifiedAt": expired, "expireAt": expired}
