"""Sending a request through the OpenAI SDK, which is imported on first use, since it doubles a cold start."""

import functools
import json
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import TYPE_CHECKING, Any

from stet.core.errors import StetError
from stet.llm import responses_api
from stet.llm.chunks import Chunk, event_data
from stet.llm.deadline import Deadline
from stet.llm.failures import refusal
from stet.llm.meter import Meter
from stet.llm.request import Body

if TYPE_CHECKING:
    import openai

MAX_RESPONSE_BYTES = 32_000_000  # In a stream, each token comes in an event of a few hundred bytes.
_RETRY_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS, _LONGEST_QUICK_PAUSE_SECONDS = 20, 2
_client_lock = threading.Lock()


def answer(meter: Meter, body: Body, deadline: Deadline) -> Generator[Chunk, None, None]:
    """Closing the generator hangs up, so that the provider stops generating."""
    client = _client(meter)
    longest_pause = _LONGEST_QUICK_PAUSE_SECONDS if meter.quick else _LONGEST_PAUSE_SECONDS
    deadline.start()
    with _translated(deadline), ExitStack() as connection:
        parts = _bytes_of(_send(client, body, deadline, connection, longest_pause), deadline)
        first = next((part for part in parts if part.strip()), b"")
        # Some servers answer a streamed request with one body, and some label a stream as plain text.
        if body.get("stream") and not first.lstrip().startswith((b"{", b"[", b"<")):
            for data in event_data(chain([first], parts)):
                yield (chunk := _checked(Chunk.model_validate_json(data)))
                if chunk.shows_progress:
                    deadline.renew()
        elif "input" in body:
            yield _checked(_from_responses_api(b"".join([first, *parts])))
        else:
            yield _checked(Chunk.model_validate_json(b"".join([first, *parts])))


def bad_reply(problem: str, advice: str = "Try again, or use a stronger model.", **details: Any) -> StetError:
    return StetError("modelBadReply", f"The model's reply {problem}. Nothing was stored. {advice}", **details)


def _send(client: "openai.OpenAI", body: Body, deadline: Deadline, connection: ExitStack, longest_pause: float) -> Any:
    """Retries a passing fault once. The SDK's retries each get a full timeout, and wait as long as a server says."""
    endpoint: Any = client.responses if "input" in body else client.chat.completions
    create = endpoint.with_streaming_response.create
    # The body is plain JSON already. As `extra_body` it is spared the SDK's slow walk through every message.
    request = {name: body[name] for name in ("model", "stream") if name in body} | {"extra_body": body}
    request |= {"messages": []} if "messages" in body else {}
    try:
        with _translated(deadline):
            return connection.enter_context(create(**request, timeout=deadline.left))
    except StetError as error:
        pause = error.details.get("retryAfterSeconds", _RETRY_PAUSE_SECONDS)
        if not _may_pass(error) or pause > min(longest_pause, deadline.left / 2):
            raise
    time.sleep(pause)
    return connection.enter_context(create(**request, timeout=deadline.left))


def _may_pass(error: StetError) -> bool:
    status = error.details.get("providerStatus")
    return error.reason == "modelUnavailable" and (status is None or status == 429 or status >= 500)


def _bytes_of(response: Any, deadline: Deadline) -> Iterator[bytes]:
    """The SDK's timeout is for each read, which a trickle or a keep-alive comment never reaches."""
    size = 0
    for part in response.iter_bytes():
        size += len(part)
        if size > MAX_RESPONSE_BYTES:
            raise bad_reply("is too long")
        if deadline.left < 0:
            raise deadline.missed()
        yield part


def _from_responses_api(data: bytes) -> Chunk:
    try:
        return Chunk.model_validate(responses_api.as_chat_completion(json.loads(data)))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise bad_reply("is not from the Responses API", "Check OPENAI_BASE_URL and STET_PROVIDER.") from None


def _checked(chunk: Chunk) -> Chunk:
    if error := chunk.error or chunk.choice.error:
        raise refusal(200, error)
    return chunk


def _client(meter: Meter) -> "openai.OpenAI":
    with _client_lock:
        return meter.client or _connect(meter.settings.base_url, meter.settings.api_key or "unset")


@functools.cache
def _connect(url: str, key: str) -> "openai.OpenAI":
    import httpx2
    import openai

    if not (key.isascii() and key.isprintable()):
        raise StetError("modelAuth", "OPENAI_API_KEY has a character that no key has. Copy the key again.")
    try:
        client = openai.OpenAI(base_url=url, api_key=key, max_retries=0)
    except httpx2.InvalidURL:
        raise StetError("modelUnavailable", "OPENAI_BASE_URL is not a valid address. Correct it.") from None
    _ = client.chat.completions  # Loaded lazily, and here it is loaded under the lock.
    return client


@contextmanager
def _translated(deadline: Deadline) -> Iterator[None]:
    import httpx2
    import openai

    try:
        yield
    except (openai.APITimeoutError, httpx2.TimeoutException):
        raise deadline.missed() from None
    except openai.APIStatusError as error:
        raise refusal(error.status_code, error.body, error.response.headers) from None
    except (openai.APIError, httpx2.HTTPError):
        message = "The model's server could not be reached, or hung up. Check OPENAI_BASE_URL and try again."
        raise StetError("modelUnavailable", message) from None
    except ValueError:
        raise bad_reply("is not a chat completion", "Check OPENAI_BASE_URL.") from None
