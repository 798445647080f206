"""The client, and its twin for asyncio."""

from __future__ import annotations

import asyncio
import time
from typing import TYPE_CHECKING, Any

from stet_client.api import Api, StetError
from stet_client.cache import CachedPrompt
from stet_client.comments import CommentFields, comment_body
from stet_client.prompts import Prompt

if TYPE_CHECKING:
    from typing import Self

    from typing_extensions import Unpack

_RETRY_PAUSES = (0.25, 1)


class _Connection:
    def __init__(self, url: str, secret: str, *, cache_seconds: float = 60, timeout: float = 10) -> None:
        """`url` is the console's address, or that of the `stet_api` function. The secret names the project."""
        self._api = Api(url, secret, timeout)
        self._cache_seconds = cache_seconds
        self._timeout = timeout
        self._prompts: dict[tuple[str | None, int | None], CachedPrompt] = {}

    def _cached(self, label: str | None, version: int | None) -> CachedPrompt:
        if cached := self._prompts.get((label, version)):
            return cached
        if label is not None and version is not None:
            raise ValueError("Give a label or a version, not both.")
        selector: dict[str, str | int] = {"label": label or "production"} if version is None else {"version": version}
        new = CachedPrompt(self._api, selector, self._cache_seconds, self._timeout)
        return self._prompts.setdefault((label, version), new)

    def _post_comment(self, body: str) -> dict[str, Any]:
        """The body's `requestId` makes it safe to send again."""
        content, pauses = body.encode(errors="backslashreplace"), list(_RETRY_PAUSES)
        while True:
            try:
                return dict(self._api.send("POST", "comments", "commentId", content=content).json())
            except StetError as error:
                if not (error.is_passing and pauses):
                    raise
            time.sleep(pauses.pop(0))


class Client(_Connection):
    """One project, through one of its keys. Make one for the whole process: threads can share it."""

    def prompt(
        self,
        label: str | None = None,
        *,
        version: int | None = None,
        fallback: str | None = None,
        user_id: str | int | None = None,
    ) -> Prompt:
        """The prompt at a label (by default `production`) or a version. During a rollout, `user_id` chooses the arm.

        Only the first call waits. Later ones answer from memory, and refresh it in the background once it is older than
        `cache_seconds`. If nothing could be fetched yet, this gives the `fallback`, or raises `StetError` without one.
        """
        cached = self._cached(label, version)
        return (cached.at_once(fallback) or cached.fetched(fallback)).prompt_for(user_id)

    def comment(self, text: str = "", **fields: Unpack[CommentFields]) -> dict[str, Any]:
        """Sends a comment, a rating or both, and returns it as stored. Raises `StetError` if it was not taken."""
        return self._post_comment(comment_body(text, fields))

    def close(self) -> None:
        self._api.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncClient(_Connection):
    """As `Client`. Whatever waits for the network does so in a thread, so the event loop never does."""

    async def prompt(
        self,
        label: str | None = None,
        *,
        version: int | None = None,
        fallback: str | None = None,
        user_id: str | int | None = None,
    ) -> Prompt:
        cached = self._cached(label, version)
        return (cached.at_once(fallback) or await asyncio.to_thread(cached.fetched, fallback)).prompt_for(user_id)

    async def comment(self, text: str = "", **fields: Unpack[CommentFields]) -> dict[str, Any]:
        return await asyncio.to_thread(self._post_comment, comment_body(text, fields))

    async def aclose(self) -> None:
        self._api.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()
