"""Making several calls at a time."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any


@contextmanager
def parallel_map(jobs: int, *, waits: bool = False) -> Iterator[Callable[..., Iterator[Any]]]:
    """A `map` that makes `jobs` calls at a time. On leaving, as after Ctrl-C, it starts no more.

    It `waits` for those under way, or else for none. One job runs in the caller's own thread, since the user's agent
    may not work in another.
    """
    pool = ThreadPoolExecutor(jobs)
    try:
        yield pool.map if jobs > 1 else map
    finally:
        pool.shutdown(wait=waits, cancel_futures=True)
