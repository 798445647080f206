"""What REST and the callables share: JSON bodies, error responses, server-sent events and CORS."""

import hashlib
import io
import json
from collections.abc import Callable, Iterator
from typing import Any

import flask
from pydantic_core import from_json

from stet.core.errors import StetError, invalid, too_large
from stet.core.schema import MAX_REQUEST_BYTES
from stet.entry.operation import Events
from stet.platform.settings import Settings

EVENT_STREAM = "text/event-stream"


def read_object(request: flask.Request) -> dict[str, Any]:
    """The body as a JSON object. The parser refuses deep nesting and lone surrogates."""
    body = request.get_data()
    if not body:
        return {}
    if len(body) > MAX_REQUEST_BYTES:
        raise too_large("request", MAX_REQUEST_BYTES, "bytes")
    try:
        fields = from_json(body.decode("utf-8-sig") or "{}", allow_inf_nan=False)
    except ValueError as error:
        raise invalid("request", f"is not valid JSON in UTF-8 ({error})") from None
    if not isinstance(fields, dict):
        raise invalid("request", "must be a JSON object")
    return fields


def wants_stream(request: flask.Request) -> bool:
    return EVENT_STREAM in request.headers.get("Accept", "")


def json_response(body: str, status: int = 200) -> flask.Response:
    return flask.Response(body, status, mimetype="application/json")


def with_etag(request: flask.Request, response: flask.Response) -> flask.Response:
    """A proxy that compresses an answer makes its ETag weak, so the comparison is the weak one."""
    etag = hashlib.sha256(response.get_data()).hexdigest()[:24]
    is_known = "HTTP_IF_NONE_MATCH" in request.environ and request.if_none_match.contains_weak(etag)
    answer = flask.Response(status=304) if is_known else response
    answer.set_etag(etag)
    return answer


def error_response(error: StetError) -> flask.Response:
    response = json_response(json.dumps(error.body()), error.http_status)
    if wait := error.details.get("retryAfterSeconds"):
        response.headers["Retry-After"] = str(wait)
    return response


def stream_response(events: Events) -> flask.Response:
    """Events in the callable protocol's form. A refusal is raised here, while it can still have its HTTP status."""
    next(events)

    def lines() -> Iterator[str]:
        try:
            for event in events:
                if isinstance(event, str):
                    yield event_line(json.dumps({"message": {"delta": event}}))
                else:
                    yield event_line(json.dumps({"result": event.model_dump(mode="json")}))
        except StetError as error:
            yield event_line(json.dumps(error.body()))

    response = flask.Response(lines(), mimetype=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})
    response.call_on_close(events.close)
    return response


def event_line(data: str) -> str:
    return f"data: {data}\n\n"


def answer(settings: Settings, request: flask.Request, respond: Callable[[], flask.Response]) -> flask.Response:
    """Answer a preflight or call `respond`, for an allowed origin only, with the headers that every response has."""
    _cap_body(request)
    origin = request.environ.get("HTTP_ORIGIN")
    allowed = origin is None or "*" in settings.origins or origin in settings.origins
    try:
        if not allowed:
            raise StetError("permissionDenied", "This origin is not in STET_ALLOWED_ORIGINS.")
        response = _preflight(request) if request.method == "OPTIONS" else respond()
    except StetError as error:
        response = error_response(error)
    response.headers.update({"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Vary": "Origin"})
    if origin and allowed:
        response.headers.update(
            {"Access-Control-Allow-Origin": origin, "Access-Control-Expose-Headers": "Retry-After, ETag"}
        )
    return response


def _cap_body(request: flask.Request) -> None:
    """Keep only enough to tell that a body is too large. The framework would hold all of it, even after a refusal."""
    kept = io.BytesIO()
    while part := request.stream.read(64 * 1024):
        if kept.tell() <= MAX_REQUEST_BYTES:
            kept.write(part)
    kept.seek(0)
    request.stream = kept


def _preflight(request: flask.Request) -> flask.Response:
    headers = {
        "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
        "Access-Control-Allow-Headers": request.headers.get("Access-Control-Request-Headers", ""),
        "Access-Control-Max-Age": "3600",
    }
    return flask.Response(status=204, headers=headers)
