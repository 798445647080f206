"""A conversation that was logged from one provider, made fit for the one that replays it.

Logs hold fields of their own, calls without results, and ids of any form. Each server refuses some of that.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from stet.core.ids import derived_id
from stet.llm.known_servers import Traits

Json = dict[str, Any]

# Google documents this value for calls that its own model did not make.
_NO_SIGNATURE = {"google": {"thought_signature": "skip_thought_signature_validator"}}
_NO_RESULT = "[no result was logged]"
_NOTHING_SAID = "[no message]"
_NAME = re.compile(r"[\w-]{1,64}", re.ASCII)
_TEXT_INPUT = {"type": "object", "properties": {"input": {"type": "string"}}, "required": ["input"]}


def adapted_messages(messages: Sequence[Mapping[str, Any]], instructions: int, traits: Traits) -> list[Json]:
    """The first `instructions` messages, and any system messages right after them, are Stet's own and stay."""
    while instructions < len(messages) and messages[instructions]["role"] == "system":
        instructions += 1
    start = [dict(message) for message in messages[:instructions]]
    conversation = list(_with_results_after_calls(messages[instructions:], traits))
    late = [message["content"] for message in conversation if message["role"] == "system"]
    if late and start and not traits.keeps_late_system_messages:
        start[0]["content"] = "\n\n".join([start[0]["content"], *late])
        conversation = [message for message in conversation if message["role"] != "system"]
    if traits.needs_alternating_turns:
        conversation = _alternating(conversation, after=start[-1]["role"] if start else "system")
    return start + conversation


def adapted_tools(tools: Sequence[Json], traits: Traits) -> list[Json]:
    """A tool with no name, such as a web search, is run by the provider that it came from, and is left out."""
    adapted = []
    for tool in tools:
        described = tool.get("function") or tool.get("custom") or tool
        if not isinstance(described, dict) or not described.get("name"):
            continue
        if tool.get("type") != "custom":
            fields = _only(described, "name", "description", "parameters", "strict")
            adapted.append({"type": "function", "function": fields})
        elif traits.takes_custom_tools:
            adapted.append({"type": "custom", "custom": _only(described, "name", "description", "format")})
        else:
            fields = _only(described, "name", "description") | {"parameters": _TEXT_INPUT}
            adapted.append({"type": "function", "function": fields})
    return adapted


def _with_results_after_calls(messages: Sequence[Mapping[str, Any]], traits: Traits) -> Iterator[Json]:
    """Every server wants each call answered, directly after it, and refuses a result that answers no call."""
    turns: list[Json] = []
    waiting: dict[str, list[Json]] = {}  # By the id in the log, which some servers use again in each turn.
    used_ids: set[str] = set()
    for message in messages:
        if message["role"] in ("tool", "function"):
            text = _text(message)
            if results := waiting.get(str(message.get("tool_call_id") or message.get("name"))):
                results.pop(0).update(content=text, **_name_of(message, traits))
            else:
                turns.append({"role": "user", "content": f"[the result of a tool]\n{text}"})
            continue
        calls, results_by_id = [], dict[str, list[Json]]()
        results = []
        for logged_id, call in _calls_in(message):
            call_id = logged_id
            if call_id in used_ids or not re.fullmatch(traits.call_id_pattern, call_id):
                call_id = derived_id(logged_id, str(len(used_ids)))[:9]
            used_ids.add(call_id)
            calls.append(_call(call, call_id, traits))
            results.append({"role": "tool", "tool_call_id": call_id, "content": _NO_RESULT})
            results_by_id.setdefault(logged_id, []).append(results[-1])
        waiting |= results_by_id
        turns += [_said(message, calls, traits), *results]
    return (turn for turn in turns if turn["role"] == "tool" or turn.get("content") or turn.get("tool_calls"))


def _said(message: Mapping[str, Any], calls: list[Json], traits: Traits) -> Json:
    role, text = "system" if message["role"] == "developer" else message["role"], _text(message)
    said = {"role": role, "content": text if text.strip() else None, **_name_of(message, traits)}
    if role == "user":
        said["content"] = said["content"] or _NOTHING_SAID
    if role == "assistant":
        said |= _only(message, *traits.reasoning_fields)
        if traits.needs_reasoning_content:
            said["reasoning_content"] = said.get("reasoning_content") or " "
    if calls:
        said["tool_calls"] = calls
    return said if traits.takes_null_content else _only(said, *said)


def _calls_in(message: Mapping[str, Any]) -> Iterator[tuple[str, Json]]:
    """Each with what its result names it by. In OpenAI's first format for tools, that is the function's name."""
    for call in message.get("tool_calls") or []:
        yield str(call.get("id") or (call.get("function") or call["custom"])["name"]), call
    if called := message.get("function_call"):
        yield called["name"], {"function": called}


def _call(call: Json, call_id: str, traits: Traits) -> Json:
    if not call.get("function") and traits.takes_custom_tools:
        return {"id": call_id, "type": "custom", "custom": _only(call["custom"], "name", "input")}
    called = call.get("function") or call["custom"] | {"arguments": _only(call["custom"], "input")}
    arguments = _as_text(called.get("arguments") or "{}")
    if traits.needs_object_arguments and not _is_object(arguments):
        arguments = _as_text({"input": arguments})
    sent = {"id": call_id, "type": "function", "function": {"name": called["name"], "arguments": arguments}}
    return sent | ({"extra_content": call.get("extra_content") or _NO_SIGNATURE} if traits.signs_calls else {})


def _alternating(conversation: list[Json], after: str) -> list[Json]:
    """The user speaks first and last, and the assistant between any two of their messages or a tool's results."""
    turns: list[Json] = []
    for message in conversation:
        previous, role = turns[-1]["role"] if turns else after, message["role"]
        if turns and role == previous != "tool":
            texts = filter(None, [turns[-1].get("content"), message.get("content")])
            turns[-1] |= message | {"content": "\n\n".join(texts)}
            continue
        if (previous, role) in (("system", "assistant"), ("tool", "user")):
            turns.append({"role": "user" if role == "assistant" else "assistant", "content": _NOTHING_SAID})
        turns.append(message)
    if (turns[-1]["role"] if turns else after) not in ("user", "tool"):
        turns.append({"role": "user", "content": _NOTHING_SAID})
    return turns


def _text(message: Mapping[str, Any]) -> str:
    """Plain text, which every server takes. A part that says nothing, such as a model's reasoning, is left out."""
    content = message.get("content")
    if content in (None, ""):
        return _as_text(message.get("refusal") or "")
    if not isinstance(content, list) or not all(isinstance(part, dict) and "type" in part for part in content):
        return _as_text(content)
    said = (part for part in content if part["type"] not in ("thinking", "redacted_thinking", "reasoning"))
    return "\n".join(_as_text(part.get("text", part.get("refusal", part))) for part in said)


def _name_of(message: Mapping[str, Any], traits: Traits) -> Json:
    name = message.get("name")
    return {"name": name} if traits.takes_names and isinstance(name, str) and _NAME.fullmatch(name) else {}


def _only(fields: Mapping[str, Any], *names: str) -> Json:
    return {name: fields[name] for name in names if fields.get(name) is not None}


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _is_object(text: str) -> bool:
    with suppress(ValueError, RecursionError):
        return isinstance(json.loads(text), dict)
    return False
