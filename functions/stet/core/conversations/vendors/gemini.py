"""Gemini's parts, which have no `type`: the field that is set says what each one is."""

from stet.core.conversations.message import as_text
from stet.core.conversations.vendors.parts import Called, Logged, Part, Result, placeholder


def part(logged: Logged) -> list[Part] | None:
    if logged.type:
        return None
    if logged.get("function_call") is not None:
        call = logged.inner("function_call")
        return [call.call(call.optional_text("id"), "args", signature=logged.optional_text("thought_signature"))]
    if logged.get("function_response") is not None:
        result = logged.inner("function_response")
        media = [part for part in result.parts("parts") if isinstance(part, str)]
        return [Result(result.optional_text("id"), result.text("name"), "\n".join([result.output("response"), *media]))]
    if logged.get("tool_call") is not None:  # Google ran this tool itself.
        call = logged.inner("tool_call")
        name = call.optional_text("tool_name", "tool_type") or "tool"
        return [Called(call.optional_text("id"), name, as_text(call.get("args") or {}))]
    if logged.get("tool_response") is not None and not (result := logged.inner("tool_response")).has("name"):
        return [Result(result.optional_text("id"), None, as_text(result.get("response") or ""))]
    for name in ("inline_data", "file_data"):
        if logged.get(name) is not None:
            return [placeholder(logged.inner(name).get("mime_type"))]
    if logged.get("executable_code") is not None:
        return [f"```\n{logged.inner('executable_code').text('code')}\n```"]
    if logged.get("code_execution_result") is not None:
        return [as_text(logged.inner("code_execution_result").get("output", "outcome"))]
    if logged.get("text") is not None:
        return [] if logged.get("thought") else [logged.text("text")]
    return [] if logged.get("thought_signature") else None
