"""The operations as REST routes."""

import json
from typing import Any

import flask

from stet.core.errors import StetError, invalid
from stet.entry import dispatch, http
from stet.entry.identity import identify
from stet.entry.operation import Operation
from stet.entry.operations import LANGFUSE_PROMPT, OPERATIONS
from stet.platform.context import Backend, Caller

_ROUTES: dict[tuple[str, int], list[Operation]] = {}
"""By method and number of segments."""
for _each in OPERATIONS.values():
    _ROUTES.setdefault((_each.method, _each.path.count("/")), []).append(_each)


def serve(backend: Backend, request: flask.Request) -> flask.Response:
    return http.answer(backend.settings, request, lambda: _respond(backend, request))


def _respond(backend: Backend, request: flask.Request) -> flask.Response:
    segments = request.path.strip("/").removeprefix("api/").split("/")
    if request.method == "GET" and segments == ["health"]:
        return http.json_response(json.dumps({"status": "ok", "modelConfigured": backend.settings.model_configured}))
    if request.method == "GET" and segments == ["openapi.json"]:
        from stet.entry.openapi import openapi_document

        return http.json_response(json.dumps(openapi_document()))

    caller = identify(backend.settings, request)
    operation, path_fields = _route(request.method, segments, caller)
    fields: dict[str, Any] = (request.args.to_dict() if request.query_string else {}) | http.read_object(request)
    for name, value in path_fields.items():
        if str(fields.setdefault(name, value)) != value:
            raise invalid(name, "differs from the one in the path")
    if operation.stream and http.wants_stream(request):
        return http.stream_response(dispatch.stream(backend, operation, caller, fields))
    response = http.json_response(dispatch.run(backend, operation, caller, fields).model_dump_json())
    return http.with_etag(request, response) if operation.has_etag else response


def _route(method: str, segments: list[str], caller: Caller) -> tuple[Operation, dict[str, str]]:
    before, _, name = "/".join(["", *segments]).partition(LANGFUSE_PROMPT.path)  # The name may hold slashes.
    if method == LANGFUSE_PROMPT.method and name and before in ("", "/api"):
        return LANGFUSE_PROMPT, {"name": name, "projectId": caller.key.project_id if caller.key else name}
    for operation in _ROUTES.get((method, len(segments)), ()):
        if (fields := operation.match(segments)) is not None:
            return operation, fields
    raise StetError("notFound", "No route has this method and path. GET /openapi.json lists them.")
