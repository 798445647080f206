"""A conversation that was logged from one provider, made fit for the one that replays it.

It is in OpenAI's chat format already, but may have calls without results, ids of any form, and turns in any order.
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


def _with_results_after_calls(messages: Sequence[Mapping[str, Any]], traits: Traits) -> Iterator[Json]:
    """Every server wants each call answered, directly after it, and refuses a result that answers no call."""
    turns: list[Json] = []
    waiting: dict[str, list[Json]] = {}  # By the id in the log, which some servers use again in each turn.
    used_ids: set[str] = set()
    for message in messages:
        if message["role"] == "tool":
            text = message.get("content") or ""
            if results := waiting.get(message["tool_call_id"]):
                results.pop(0).update(content=text, **_name_of(message, traits))
            else:
                turns.append({"role": "user", "content": f"[the result of a tool]\n{text}"})
            continue
        logged_calls = message.get("tool_calls", [])
        waiting |= {call["id"]: [] for call in logged_calls}
        calls = [_call(call, used_ids, traits) for call in logged_calls]
        turns.append(_said(message, calls, traits))
        for logged, call in zip(logged_calls, calls, strict=True):
            turns.append({"role": "tool", "tool_call_id": call["id"], "content": _NO_RESULT})
            waiting[logged["id"]].append(turns[-1])
    return (turn for turn in turns if turn["role"] == "tool" or turn.get("content") or turn.get("tool_calls"))


def _said(message: Mapping[str, Any], calls: list[Json], traits: Traits) -> Json:
    role, text = message["role"], message.get("content") or ""
    said = {"role": role, "content": text if text.strip() else None, **_name_of(message, traits)}
    if role == "user":
        said["content"] = said["content"] or _NOTHING_SAID
    if role == "assistant":
        said |= {name: message[name] for name in traits.reasoning_fields if name in message}
        if traits.needs_reasoning_content:
            said.setdefault("reasoning_content", " ")
    if calls:
        said["tool_calls"] = calls
    if said["content"] is None and not traits.takes_null_content:
        del said["content"]
    return said


def _call(call: Json, used_ids: set[str], traits: Traits) -> Json:
    call_id, arguments = call["id"], call["function"]["arguments"] or "{}"
    if call_id in used_ids or not re.fullmatch(traits.call_id_pattern, call_id):
        call_id = derived_id(call_id, str(len(used_ids)))[:9]
    used_ids.add(call_id)
    if traits.needs_object_arguments and not _is_object(arguments):
        arguments = json.dumps({"input": arguments}, ensure_ascii=False)
    sent = {"id": call_id, "type": "function", "function": call["function"] | {"arguments": arguments}}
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


def _name_of(message: Mapping[str, Any], traits: Traits) -> Json:
    name = message.get("name")
    return {"name": name} if traits.takes_names and isinstance(name, str) and _NAME.fullmatch(name) else {}


def _is_object(text: str) -> bool:
    with suppress(ValueError, RecursionError):
        return isinstance(json.loads(text), dict)
    return False
