"""The REST client. Commands get one from `stet_cli.api.connection.connect`."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self
from urllib.parse import quote

import httpx
from typing_extensions import TypeVar

from stet_cli.api import signin
from stet_cli.api.answers import read_answer
from stet_cli.api.backend import Backend
from stet_cli.errors import ApiError, CommandError
from stet_cli.output import Json

T = TypeVar("T", default=object)
"""The model of an answer. A call that names none gets an `object`, so it can only ignore the answer."""

# The longest that a function can be allowed to run. The backend's own settings decide when a call has taken too long.
_LONGEST_CALL_SECONDS = 3600


def route(*segments: str | int) -> str:
    """`route("projects", project_id, "profile")`: a path in which a user's id can only ever be one segment."""
    if any(segment in ("", ".", "..") for segment in segments):
        raise CommandError("An id cannot be empty or only dots.")
    return "".join(f"/{quote(str(segment), safe='', errors='replace')}" for segment in segments)


class Client:
    """Each method gives the answer as the model in `returns`, or raises ApiError.

    What is None is left out of a request, except by `patch`.
    """

    def __init__(self, session: signin.Session | signin.KeySession) -> None:
        self.session = session
        self.backend = session.backend
        self._http = self.backend.http(_LONGEST_CALL_SECONDS)

    @classmethod
    def local(cls, stack: Backend, email: str = signin.LOCAL_OWNER) -> Self:
        return cls(signin.locally(stack, email))

    @property
    def key_project_id(self) -> str | None:
        """The one project that it can reach, if it is signed in with a key."""
        return self.session.key.project_id if isinstance(self.session, signin.KeySession) else None

    def get(self, path: str, *, returns: type[T] | None = None, **params: str | int | None) -> T:
        return read_answer(returns, self._call("GET", path, params=_given(params)))

    def post(self, path: str, body: Json | None = None, *, returns: type[T] | None = None) -> T:
        return read_answer(returns, self._call("POST", path, _given(body or {})))

    def put(self, path: str, body: Json, *, returns: type[T] | None = None) -> T:
        return read_answer(returns, self._call("PUT", path, _given(body)))

    def patch(self, path: str, body: Json, *, returns: type[T] | None = None) -> T:
        return read_answer(returns, self._call("PATCH", path, body))

    def delete(self, path: str, *, returns: type[T] | None = None, **params: str | int | None) -> T:
        return read_answer(returns, self._call("DELETE", path, params=_given(params)))

    def items(self, path: str, key: str, *, returns: type[T] | None = None, **params: str | int | None) -> Iterator[T]:
        """Everything in a list, fetching each page only when it is reached. `returns` is the model of one item."""
        token = None
        while True:
            page = self._call("GET", path, params=_given({**params, "pageToken": token}))
            yield from (read_answer(returns, each) for each in page[key])
            if not (token := page.get("nextPageToken")):
                return

    def stream(self, path: str, body: Json, on_text: Callable[[str], None], *, returns: type[T] | None = None) -> T:
        """A streamed POST. `on_text` gets each piece of the reply as it comes."""
        with self._send("POST", path, _given(body), accept="text/event-stream") as response:
            for line in _lines(response):
                event = json.loads(line.removeprefix(b"data:")) if line.startswith(b"data:") else {}
                if "error" in event:
                    raise ApiError(event["error"])
                if "result" in event:
                    return read_answer(returns, event["result"])
                if "message" in event:
                    on_text(event["message"]["delta"])
        raise CommandError("The reply was cut short. Send the message again.")

    def _call(self, method: str, path: str, body: Json | None = None, params: Json | None = None) -> Any:
        with self._send(method, path, body, params) as response:
            # `read` would keep the body in the response, which is in a cycle and so outlasts many later pages.
            return json.loads(b"".join(response.iter_bytes()))

    @contextmanager
    def _send(
        self, method: str, path: str, body: Json | None, params: Json | None = None, accept: str = "application/json"
    ) -> Iterator[httpx.Response]:
        url = self.backend.api_url + path
        headers = {"Authorization": f"Bearer {self.session.id_token()}", "Accept": accept}
        content = None
        if body is not None:
            headers["Content-Type"] = "application/json"
            # A lone surrogate goes as a JSON escape, for the backend to refuse by name.
            content = json.dumps(body, ensure_ascii=False).encode(errors="backslashreplace")
        try:
            with self._http.stream(method, url, content=content, params=params, headers=headers) as response:
                if not response.is_success or not response.headers.get("Content-Type", "").startswith(accept):
                    raise _refusal(response)
                yield response
        except httpx.TransportError as error:
            raise CommandError(f"No answer from {self.backend.api_url}: {error}") from error


def _given(fields: Mapping[str, Any]) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _lines(response: httpx.Response) -> Iterator[bytes]:
    """Splits at line feeds only. `iter_lines` also splits at U+2028, which JSON strings may contain."""
    unfinished = b""
    for chunk in response.iter_bytes():
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        yield from lines


def _refusal(response: httpx.Response) -> CommandError:
    response.read()
    try:
        return ApiError(response.json()["error"])
    except (ValueError, KeyError, TypeError):
        return CommandError(f"{response.url} answered {response.status_code}, not as Stet does: {response.text[:300]}")
