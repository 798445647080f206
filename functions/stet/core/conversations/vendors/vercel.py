"""The Vercel AI SDK's model messages and UI messages. One UI message holds every step of an answer."""

from stet.core.conversations.message import as_text
from stet.core.conversations.vendors.parts import Called, Logged, NextStep, Part, Result, placeholder

# What only the page shows or asks. The SDK does not send these to the model either.
_FOR_THE_PAGE = "source", "source-url", "source-document", "tool-approval-request", "tool-approval-response"


def part(logged: Logged) -> list[Part] | None:
    if logged.type == "step-start":
        return [NextStep()]
    if logged.type in _FOR_THE_PAGE or logged.type.startswith("data-"):
        return []
    call_id = logged.optional_text("tool_call_id")
    if logged.type == "tool-call":
        return [logged.call(call_id, "input", "args", name="toolName", signature=_signature(logged))]
    if logged.type == "tool-result":
        text = ("Error: " if logged.get("is_error") else "") + _output(logged)
        return [Result(call_id, logged.optional_text("tool_name"), text)]
    if logged.type == "tool-invocation":
        return invocation(logged.inner("toolInvocation"))
    if logged.type == "dynamic-tool" or (logged.type.startswith("tool-") and call_id):
        return invocation(logged)
    return None


def invocation(logged: Logged) -> list[Part]:
    """A call in a UI message, with its result if it has one yet."""
    call_id, name = logged.text("toolCallId"), logged.optional_text("tool_name") or logged.type.removeprefix("tool-")
    called = Called(call_id, name, as_text(logged.get("input", "args", "raw_input") or {}), _signature(logged))
    if logged.get("error_text") or logged.get("state") == "output-denied":
        return [called, Result(call_id, name, f"Error: {logged.get('error_text') or 'The user refused this call.'}")]
    if logged.has("output", "result"):
        return [called, Result(call_id, name, logged.output("output", "result"))]
    return [called]


def attachments(logged: Logged) -> list[Part]:
    """Version 4 keeps them beside a message's text."""
    return [placeholder(each.get("content_type")) for each in logged.each("experimental_attachments")]


def _output(logged: Logged) -> str:
    if not isinstance(logged.get("output"), dict):
        return logged.output("output", "result")
    output = logged.inner("output")
    if output.type == "execution-denied":
        return f"Error: {output.get('reason') or 'The user refused this call.'}"
    if output.type in ("text", "json", "content", "error-text", "error-json") and output.has("value"):
        return ("Error: " if output.type.startswith("error") else "") + output.output("value")
    return logged.output("output")


def _signature(logged: Logged) -> str | None:
    options = logged.get("provider_options", "call_provider_metadata")
    google = options.get("google") if isinstance(options, dict) else None
    return str(google["thoughtSignature"]) if isinstance(google, dict) and google.get("thoughtSignature") else None
