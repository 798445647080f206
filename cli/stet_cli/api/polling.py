"""Following a job that the backend carries out by itself."""

import time
from collections.abc import Callable, Generator

from stet_cli.errors import CommandError

_POLL_SECONDS = 1
_MOST_FAILED_POLLS = 30


def progress_of(look: Callable[[], tuple[int, bool]], if_lost: str) -> Generator[None, None, None]:
    """Yields once for each item that is finished. `look` says how many are, and whether the job is still running.

    The job does not need this process, so a bad network is borne for a while. `if_lost` is then added to the error.
    """
    seen = failures = 0
    while True:
        time.sleep(_POLL_SECONDS)
        try:
            (finished, is_running), failures = look(), 0
        except CommandError as error:
            if (failures := failures + 1) < _MOST_FAILED_POLLS:
                continue
            raise CommandError(f"{error} {if_lost}") from error
        yield from [None] * (finished - seen)
        seen = max(seen, finished)
        if not is_running:
            return
