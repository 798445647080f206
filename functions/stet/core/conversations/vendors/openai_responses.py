"""OpenAI's Responses format, in which each call, result and piece of reasoning is an item beside the messages."""

from dataclasses import replace

from stet.core.conversations.message import as_text
from stet.core.conversations.vendors.parts import Called, Logged, Part, Result, Said

_INPUTS = "arguments", "input", "action", "actions", "queries", "code", "operation", "revised_prompt"
_OUTPUTS = "output", "outputs", "results", "error"


def message(logged: Logged) -> Said | None:
    if logged.has("role") or (parts := _item(logged)) is None:
        return None
    return Said("tool" if logged.type.endswith(("_output", "_result")) else "assistant", parts, continues=True)


def part(logged: Logged) -> list[Part] | None:
    """LangChain keeps these items among a message's parts."""
    return None if logged.type == "tool_call" else _item(logged)


def _item(logged: Logged) -> list[Part] | None:
    call_id = logged.optional_text("call_id", "id")
    if logged.type in ("reasoning", "mcp_list_tools") or (logged.type == "compaction" and not logged.get("content")):
        return []
    if logged.type in ("function_call", "custom_tool_call"):
        return [logged.call(call_id, *_INPUTS)]
    if logged.type == "computer_call_output":
        return [Result(call_id, None, "[image]")]
    if logged.type.endswith("_call_output"):
        return [Result(call_id, None, logged.output("output"))]
    if logged.type == "function_call_result":  # The Agents SDK for JavaScript gives one part with no list around it.
        output = logged.get("output")
        listed = replace(logged, data={"output": [output] if isinstance(output, dict) else output})
        return [Result(call_id, None, listed.output("output"))]
    if logged.type == "tool_search_output":
        return [Result(call_id, None, as_text([tool.get("name", "type") for tool in logged.each("tools")]))]
    if not logged.type.endswith("_call"):
        return None
    name = logged.optional_text("name") or logged.type.removesuffix("_call")
    called = Called(call_id, name, as_text(logged.get(*_INPUTS) or {}))
    if logged.get("call_id"):
        return [called]
    output = "[image]" if logged.type == "image_generation_call" else logged.get(*_OUTPUTS, "status")
    return [called, Result(call_id, name, as_text(output or ""))]  # OpenAI ran this tool itself.
