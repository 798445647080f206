"""A comment as the body of a request."""

import json
import re
import uuid
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

_LEAST_MEDIA_CHARACTERS = 10_000
_BASE64 = re.compile(r"(data:[^,]{0,200},)?[A-Za-z0-9+/_=\r\n-]+")


class CommentFields(TypedDict, total=False):
    messages: Iterable[Any] | None
    """In the format of any SDK that Stet reads: dicts, or the SDK's own objects."""
    tools: Iterable[Any] | None
    variables: Mapping[str, object] | None
    message_index: int | None
    """The reply that is meant, from 0. Default: the one that triage finds, and until then the last."""
    rating: Literal["up", "down"] | None
    version: int | None
    """The `version` of the prompt that gave the reply."""
    prompt_name: str | None
    """The text that was the system prompt. Default: the first."""
    external_id: str | None
    """Your own id. Sending it again adds nothing, and another text or rating updates the comment."""
    user_id: str | int | None
    """Whose conversation it is, by your app's own id."""


def comment_body(text: str, fields: CommentFields) -> str:
    if unknown := fields.keys() - CommentFields.__annotations__.keys():
        raise TypeError(f"comment() got an unexpected keyword argument {min(unknown)!r}")
    messages, conversation = fields.get("messages"), None
    if messages is not None:
        conversation = {
            "messages": [_without_media(message) for message in messages],
            "tools": [_plain(tool) for tool in fields.get("tools") or []],
            "variables": dict(fields.get("variables") or {}),
        }
    elif fields.get("tools") or fields.get("variables"):
        raise ValueError("tools and variables belong to a conversation. Give its messages too.")
    body = {
        "text": text,
        "conversation": conversation,
        "messageIndex": fields.get("message_index"),
        "rating": fields.get("rating"),
        "profileVersion": fields.get("version"),
        "externalId": fields.get("external_id"),
        "promptName": fields.get("prompt_name"),
        "userId": None if (user_id := fields.get("user_id")) in (None, "") else str(user_id),
        "requestId": uuid.uuid4().hex,
    }
    # JSON has no NaN or infinity, so they go as the words that `fill` writes.
    valid = json.loads(json.dumps(body, default=_as_json), parse_constant=lambda name: str(float(name)))
    return json.dumps(valid, ensure_ascii=False)


def _plain(value: Any) -> Any:
    return value.model_dump(mode="json", exclude_none=True) if hasattr(value, "model_dump") else value


def _as_json(value: object) -> object:
    """For what JSON has no type for, such as the SDK's tool call inside a dict, or a date among the variables."""
    return _plain(value) if hasattr(value, "model_dump") else str(value)


def _without_media(value: Any, name: str = "") -> Any:
    """Stet keeps only a placeholder for an image, and one photo would pass the limit on a request."""
    value = _plain(value)
    if isinstance(value, dict):
        return {field: _without_media(each, str(field)) for field, each in value.items()}
    if isinstance(value, list | tuple):
        return [_without_media(each, name) for each in value]
    is_long = isinstance(value, str) and len(value) > _LEAST_MEDIA_CHARACTERS and "signature" not in name.lower()
    if is_long and (encoded := _BASE64.fullmatch(value)) and (encoded[1] or name not in ("content", "text")):
        return encoded[1] or "[data]"
    return "[data]" if isinstance(value, bytes) else value
