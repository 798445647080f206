"""OpenAI's Responses API, which takes the tools that Chat Completions refuses from a model that is reasoning.

Requests and answers are translated here, so the rest of Stet knows one protocol.
"""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_SAME_FIELDS = ("model", "temperature", "prompt_cache_options")
_FINISH_REASONS = {"completed": "stop", "max_output_tokens": "length"}


def as_request(chat: Json) -> Json:
    """Unless it is told otherwise, this API keeps each conversation, and makes each tool's schema strict."""
    tools = [{"type": "function", "strict": False, "parameters": None, **tool["function"]} for tool in chat["tools"]]
    request = {name: chat[name] for name in _SAME_FIELDS if name in chat}
    request |= {"store": False, "input": list(_items(chat["messages"])), "tools": tools}
    if "max_completion_tokens" in chat:
        request["max_output_tokens"] = max(16, chat["max_completion_tokens"])  # It refuses less.
    if "reasoning_effort" in chat:
        request["reasoning"] = {"effort": chat["reasoning_effort"]}
    if asked := chat.get("response_format"):
        request["text"] = {"format": {"type": asked["type"], **asked.get("json_schema", {})}}
    return request


def as_chat_completion(response: Json) -> Json:
    if response.get("error"):
        return response
    output, usage = response["output"], response.get("usage") or {}
    said = [[part.get("text") or "" for part in item["content"]] for item in output if item["type"] == "message"]
    message = {
        "content": "\n\n".join(map("".join, said)),
        "refusal": "".join(part.get("refusal") or "" for item in output for part in item.get("content") or []),
        "tool_calls": [{"function": item} for item in output if item["type"] == "function_call"],
    }
    ending = (response.get("incomplete_details") or {}).get("reason") or response["status"]
    return {
        "choices": [{"message": message, "finish_reason": _FINISH_REASONS.get(ending, ending)}],
        "usage": {
            "prompt_tokens": usage.get("input_tokens"),
            "completion_tokens": usage.get("output_tokens"),
            "prompt_tokens_details": usage.get("input_tokens_details"),
            "completion_tokens_details": usage.get("output_tokens_details"),
        },
    }


def _items(messages: list[Json]) -> Iterator[Json]:
    """A call goes without an item's `id`. With one, the API asks for the reasoning that led to it."""
    for message in messages:
        content = message.get("content")
        if message["role"] == "tool":
            yield {"type": "function_call_output", "call_id": message["tool_call_id"], "output": content}
        elif isinstance(content, list):
            yield {"role": message["role"], "content": [part | {"type": "input_text"} for part in content]}
        elif content:
            yield {"role": message["role"], "content": content}
        for call in message.get("tool_calls", []):
            yield {"type": "function_call", "call_id": call["id"], **call["function"]}
