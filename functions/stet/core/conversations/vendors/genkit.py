"""Genkit's parts. Its text is written as Gemini's is."""

from stet.core.conversations.message import as_text
from stet.core.conversations.vendors.parts import Logged, Part, Result, placeholder


def part(logged: Logged) -> list[Part] | None:
    if logged.type:
        return None
    if logged.get("tool_request") is not None:
        call = logged.inner("tool_request")
        signature = logged.inner("metadata").optional_text("thought_signature") if logged.get("metadata") else None
        return [call.call(call.optional_text("ref"), "input", signature=signature)]
    if logged.get("tool_response") is not None:
        result = logged.inner("tool_response")
        texts = [result.output("output")] if result.has("output") else []
        texts += [part for part in result.parts("content") if isinstance(part, str)]
        return [Result(result.optional_text("ref"), result.text("name"), "\n".join(texts))]
    if logged.get("media") is not None:
        return [placeholder(logged.inner("media").get("content_type", "url"))]
    if logged.get("data") is not None:
        return [as_text(logged.get("data"))]
    return [] if logged.get("reasoning") is not None else None
