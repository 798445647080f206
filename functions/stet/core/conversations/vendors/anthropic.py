"""Anthropic's content blocks. A tool's result is a block in the user's next message."""

from stet.core.conversations.message import as_text
from stet.core.conversations.vendors.parts import Logged, Part, Result


def part(logged: Logged) -> list[Part] | None:
    if logged.type in ("tool_use", "server_tool_use", "mcp_tool_use"):
        return [logged.call(logged.optional_text("id"), "input")]
    if logged.type.endswith("tool_result") and logged.has("tool_use_id"):
        return [Result(logged.text("tool_use_id"), None, ("Error: " if logged.get("is_error") else "") + _text(logged))]
    if logged.type == "search_result":
        return [f"{logged.text('title')} ({logged.text('source')})", *logged.parts("content")]
    return None


def _text(logged: Logged) -> str:
    if logged.type == "web_search_tool_result" and isinstance(logged.get("content"), list):
        # The pages themselves are encrypted, and only Anthropic can read them.
        return as_text([{"title": each.get("title"), "url": each.get("url")} for each in logged.each("content")])
    return logged.output("content") if logged.has("content") else ""
