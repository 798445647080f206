"""A call's input and output, as a conversation. Each may be text, messages, a whole request, or an app's own JSON."""

import json
import re
from contextlib import suppress
from typing import Any

from stet.core.conversations.conversation import SYSTEM_FIELDS
from stet.core.conversations.message import Json, Message, as_text
from stet.core.conversations.vendors.reading import is_message, read_messages
from stet.core.errors import StetError

_OF_A_MESSAGE = {"content", "parts", "refusal", "annotations", "audio", "function_call", "additional_kwargs"}


def conversation_of(given: object, answer: object) -> Json:
    request = found if isinstance(found := parsed(given), dict) else {}
    asked = next((request[name] for name in ("messages", "contents", "input", "prompt") if request.get(name)), given)
    messages = [] if asked is None else _messages(asked, "user")
    offered = [each["content"] for each in messages if _is_a_tool(each)]
    messages = [each for each in messages if not _is_a_tool(each)]
    if isinstance(state := parsed(answer), dict) and isinstance(state.get("messages"), list):
        # A graph's state has every message, and the output of one of its nodes has only the new ones.
        is_whole = any(each.role == "user" for each in _converted(state["messages"]))
        messages = state["messages"] if is_whole else [*messages, *state["messages"]]
    else:
        messages += _messages(answer, "assistant")
    beside = {name: request.get(name) for name in SYSTEM_FIELDS}
    beside["tools"] = request.get("tools") or request.get("functions") or offered
    return {"messages": messages} | {name: value for name, value in beside.items() if value}


def with_reply(conversation: Json, question: object, answer: object) -> Json:
    """Apps log a request's messages, and its reply beside them. Others repeat a reply that the messages have."""
    name = "contents" if "contents" in conversation else "messages"
    earlier, reply = _converted(conversation.get(name)), _messages(answer, "assistant")
    said = {(each.role, each.text.strip(), each.calls_text) for each in earlier}
    replies = [(each.role, each.text.strip(), each.calls_text) for each in _converted(reply)]
    if not earlier or (replies and replies[-1] in said):
        return conversation
    if earlier[-1].role != "assistant":
        return conversation | {name: [*conversation[name], *reply]}
    if isinstance(question, str) and question and not any(question in each.text for each in earlier):
        return conversation | {name: [*conversation[name], {"role": "user", "content": question}, *reply]}
    return conversation


def last_words(conversation: Json) -> str:
    return "".join(each.text for each in _converted(conversation["messages"][-1:])[-1:]).strip()


def parsed(value: object) -> Any:
    if isinstance(value, str) and re.match(r"\s*[\[{]", value):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _messages(given: object, role: str) -> list[Any]:
    """JSON that is no message, such as a structured answer, is what was said."""
    value = parsed(given)
    items = value if isinstance(value, list) else [value]
    if any(map(is_message, items)):
        return items
    if isinstance(value, dict) and (
        "tool_calls" in value or (value.keys() & {"content", "parts"} and value.keys() <= _OF_A_MESSAGE)
    ):
        return [value | {"role": role}]
    if any(map(_is_a_block, items)):
        return [{"role": role, "content": items}]
    return [{"role": role, "content": "" if given in (None, []) else as_text(given)}]


def _is_a_block(item: object) -> bool:
    return isinstance(item, dict) and (
        item.get("type") == "tool_use" or (item.get("type") == "text" and "text" in item)
    )


def _is_a_tool(message: object) -> bool:
    """Langfuse's callback for LangChain lists the tools after the messages, as if they were messages too."""
    if not isinstance(message, dict) or message.keys() != {"role", "content"}:
        return False
    return message["role"] == "tool" and isinstance(message["content"], dict)


def _converted(messages: object) -> list[Message]:
    """Nothing if they cannot be read. The row's check then names the place."""
    try:
        return read_messages(messages, "messages").messages
    except (StetError, RecursionError):
        return []
