"""The parts of OpenTelemetry's GenAI messages."""

from stet.core.conversations.vendors.parts import Logged, Part, Result, placeholder


def part(logged: Logged) -> list[Part] | None:
    call_id = logged.optional_text("id")
    if logged.type in ("tool_call", "server_tool_call"):  # LangChain's blocks have these types too, with `args`.
        return [logged.call(call_id, "arguments", "args", "server_tool_call")]
    if logged.type in ("tool_call_response", "server_tool_call_response"):
        # The convention's schema says `response`, and its example says `result`.
        return [Result(call_id, None, logged.output("response", "result", "server_tool_call_response"))]
    if logged.type in ("blob", "uri"):
        return [placeholder(logged.get("modality", "mime_type"))]
    return None
