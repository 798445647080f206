"""The last prompt that was fetched for one label or version. Only the first read waits for the network."""

import logging
import threading
import time

from stet_client.api import Api, StetError
from stet_client.arms import Arms
from stet_client.prompts import Prompt

RETRY_SECONDS = 5

logger = logging.getLogger("stet_client")


class CachedPrompt:
    def __init__(self, api: Api, selector: dict[str, str | int], seconds: float, timeout: float) -> None:
        self._api = api
        self._selector = selector
        self._seconds = seconds
        self._timeout = timeout
        self._arms: Arms | None = None
        self._etag = ""
        self._failure: StetError | None = None
        self._fetches = 0
        self._refresh_at = 0.0
        self._fetching = threading.Lock()

    def at_once(self, fallback: str | None) -> Arms | None:
        """What is known without waiting: the prompt, however old, or the fallback once a fetch has failed."""
        arms = self._arms
        if arms is None:
            if fallback is None or self._failure is None:
                return None
            arms = Arms(Prompt(fallback, None))
        if time.monotonic() >= self._refresh_at:
            self._refresh_behind()
        return arms

    def fetched(self, fallback: str | None) -> Arms:
        """Waits for a fetch. Those who ask together share one."""
        seen = self._fetches
        with self._fetching:
            if self._fetches == seen and self._arms is None:
                self._fetch()
        if self._arms:
            return self._arms
        if fallback is None:
            assert self._failure
            raise self._failure
        return Arms(Prompt(fallback, None))

    def _refresh_behind(self) -> None:
        # A time, and not a flag or a lock: a fork copies those, but not the thread that would release them.
        self._refresh_at = time.monotonic() + self._timeout + RETRY_SECONDS
        threading.Thread(target=self._fetch, name="stet-refresh", daemon=True).start()

    def _fetch(self) -> None:
        headers = {"If-None-Match": self._etag} if self._etag else {}
        try:
            response = self._api.send("GET", "profile/prompt", "version", params=self._selector, headers=headers)
        except StetError as error:
            logger.warning("The prompt for %s could not be fetched. %s", self._selector, error)
            pause = min(self._seconds, RETRY_SECONDS) if error.is_passing or not self._arms else self._seconds
            self._failure, self._refresh_at = error, time.monotonic() + pause
        else:
            self._refresh_at = time.monotonic() + self._seconds
            if response.status_code != 304:
                self._arms = Arms.of(response.json())
                self._etag = response.headers.get("ETag", "")
        self._fetches += 1
