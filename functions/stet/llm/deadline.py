"""When a call gives up: after a silence, or when its function could not wait through another."""

import math
import time

from stet.core.errors import StetError


class Deadline:
    def __init__(self, silence_seconds: float, total_seconds: float = math.inf) -> None:
        self._silence = min(silence_seconds, total_seconds)
        # A read that has begun cannot be shortened, so the last must begin one silence before the end.
        self._longest = max(self._silence, total_seconds - self._silence)
        self.start()

    def start(self) -> None:
        self._started = self._heard = time.monotonic()

    def renew(self) -> None:
        self._heard = time.monotonic()

    @property
    def left(self) -> float:
        return min(self._heard + self._silence, self._started + self._longest) - time.monotonic()

    def missed(self) -> StetError:
        if time.monotonic() < self._heard + self._silence and self._heard > self._started:
            problem = f"The model was still writing after {self._longest:g} s. Send less"
        else:
            problem = f"The model took over {self._silence:g} s. Try again"
        return StetError("modelTimeout", f"{problem}, or raise STET_MODEL_TIMEOUT_SECONDS.")
