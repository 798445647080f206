"""Anthropic's content blocks. A tool's result is a block in the user's next message."""

from itertools import groupby
from typing import Any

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


def with_citations_joined(blocks: list[Any]) -> list[Any]:
    """A reply that cites its sources is cut into blocks in the middle of its sentences."""
    if not any(_is_text(block) and block.get("citations") for block in blocks):
        return blocks
    joined: list[Any] = []
    for is_text, run in groupby(blocks, _is_text):
        texts = list(run)  # Empty ones keep each later block in its place.
        joined += ["".join(each["text"] for each in texts), *[""] * (len(texts) - 1)] if is_text else texts
    return joined


def _is_text(block: object) -> bool:
    return isinstance(block, dict) and block.get("type") == "text" and isinstance(block.get("text"), str)


def _text(logged: Logged) -> str:
    if logged.type == "web_search_tool_result" and isinstance(logged.get("content"), list):
        # The pages themselves are encrypted, and only Anthropic can read them.
        return as_text([{"title": each.get("title"), "url": each.get("url")} for each in logged.each("content")])
    if isinstance(logged.get("content"), dict) and (page := logged.inner("content")).type == "web_fetch_result":
        source = page.inner("content").inner("source")
        return f"{page.text('url')}\n{source.text('data') if source.type == 'text' else '[file]'}"
    return logged.output("content") if logged.has("content") else ""
