"""LangChain's messages, as `model_dump`, `messages_to_dict`, `dumpd` and JavaScript's `toJSON` write them."""

from stet.core.conversations.vendors import openai_chat
from stet.core.conversations.vendors.parts import Called, Logged, Part, Result, Said

_ROLES = {"human": "user", "ai": "assistant", "system": "system", "tool": "tool", "function": "tool", "chat": ""}


def message(logged: Logged) -> Said | None:
    kind, path = logged.type, logged.get("id")
    if kind == "constructor" and isinstance(path, list) and path:
        kind, logged = str(path[-1]), logged.inner("kwargs")
    elif isinstance(logged.get("data"), dict):
        logged = logged.inner("data")
    elif logged.get("role") == "assistant" and _has_own_fields(logged):  # As Langfuse's callback writes it.
        kind = "ai"
    kind = kind.removesuffix("Chunk").removesuffix("Message").lower()
    if kind not in _ROLES or not logged.has("content"):
        return None
    role = _ROLES[kind] or logged.text("role")
    if role == "tool":
        text = ("Error: " if logged.get("status") == "error" else "") + logged.output("content")
        return Said(role, [Result(logged.optional_text("tool_call_id"), logged.optional_text("name"), text)])
    # `content` may repeat the calls in the provider's own words.
    parts, calls = logged.parts("content"), _calls(logged)
    if logged.get("additional_kwargs") and not any(parts):
        refusal = logged.inner("additional_kwargs").optional_text("refusal")
        parts = [refusal] if refusal else parts
    ids = {call.id for call in calls}
    return Said(role, [*(part for part in parts if not (isinstance(part, Called) and part.id in ids)), *calls])


def part(logged: Logged) -> list[Part] | None:
    """The standard content blocks that no other vendor has."""
    if logged.type == "text-plain":
        return [logged.optional_text("text") or "[file]"]
    if logged.type == "invalid_tool_call":
        return [logged.call(logged.optional_text("id"), "args")]
    if logged.type == "server_tool_result":
        return [Result(logged.text("tool_call_id"), None, logged.output("output", "status"))]
    return logged.read_parts([logged.get("value")], logged.place) if logged.type == "non_standard" else None


def _has_own_fields(logged: Logged) -> bool:
    has_own_calls = any(call.type == "tool_call" for call in logged.each("tool_calls"))
    return has_own_calls or logged.has("additional_kwargs", "invalid_tool_calls")


def _calls(logged: Logged) -> list[Called]:
    invalid = [each.call(each.optional_text("id"), "args") for each in logged.each("invalid_tool_calls")]
    if found := [*openai_chat.calls(logged), *invalid]:
        return found
    return openai_chat.calls(logged.inner("additional_kwargs")) if logged.get("additional_kwargs") else []
