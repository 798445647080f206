"""OpenAI's chat format, and what most others share with it: a `role`, and `content` that is text or typed parts."""

from stet.core.conversations.message import Json
from stet.core.conversations.vendors.parts import (
    MEDIUM_OF_TYPE,
    TEXT_TYPES,
    Called,
    Logged,
    Part,
    Result,
    Said,
    placeholder,
)
from stet.core.errors import invalid

_REASONING = "reasoning", "thinking", "redacted_thinking", "redacted-reasoning", "reasoning-file", "reasoning_content"


def message(logged: Logged) -> Said | None:
    role = logged.optional_text("role") or ""
    if role == "function" or (role == "tool" and not _holds_results(logged)):
        call_id, name = logged.optional_text("tool_call_id"), logged.optional_text("name", "tool_name")
        if not call_id and not name:
            raise invalid(f"{logged.place}.tool_call_id", "must be the id of the call that this result answers")
        return Said("tool", [Result(call_id, name, logged.output("content"))])
    if not logged.has("content", "tool_calls", "function_call", "refusal", "audio"):
        return None
    parts = logged.parts("content")
    if not any(parts) and (refusal := logged.optional_text("refusal")):
        parts = [refusal]
    if not any(parts) and isinstance(logged.get("audio"), dict):
        parts = [f"[audio] {logged.inner('audio').optional_text('transcript') or ''}".strip()]
    return Said(role, [*parts, *calls(logged)], _fields(logged))


def calls(logged: Logged) -> list[Called]:
    found = [_call(each) for each in logged.each("tool_calls")]
    if logged.get("function_call") is not None:
        found.append(logged.inner("function_call").call(None, "arguments"))
    return found


def part(logged: Logged) -> list[Part] | None:
    if logged.type in TEXT_TYPES:
        return [logged.text("text", "content")]
    if logged.type == "refusal":
        return [logged.text("refusal")]
    if logged.type in MEDIUM_OF_TYPE:
        return [placeholder(logged.get("media_type", "mime_type", "modality") or MEDIUM_OF_TYPE[logged.type])]
    return [] if logged.type in _REASONING else None


def _call(logged: Logged) -> Called:
    extra = logged.get("extra_content")
    google = extra.get("google") if isinstance(extra, dict) else None
    signature = google.get("thought_signature") if isinstance(google, dict) else None
    kind = next((name for name in ("function", "custom") if logged.get(name) is not None), None)
    called = logged.inner(kind) if kind else logged
    return called.call(
        logged.optional_text("id"), "arguments", "input", "args", signature=str(signature) if signature else None
    )


def _holds_results(logged: Logged) -> bool:
    """Other vendors' `tool` messages have no id of their own, since each of their parts has one."""
    content = logged.get("content")
    return isinstance(content, list) and not logged.get("tool_call_id", "name") and bool(content)


def _fields(logged: Logged) -> Json:
    details = logged.get("reasoning_details")
    is_readable = isinstance(details, list) and all(isinstance(each, dict) for each in details)
    return {
        "name": logged.optional_text("name"),
        "reasoning_content": logged.optional_text("reasoning_content"),
        "reasoning_details": details if is_readable else None,
    }
