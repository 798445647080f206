"""Reading messages of any vendor. Each message and part is known by its own shape, since frameworks mix them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from stet.core.conversations.message import Call, Function, Json, Message, Role, as_text
from stet.core.conversations.vendors import (
    anthropic,
    gemini,
    genkit,
    langchain,
    openai_chat,
    openai_responses,
    opentelemetry,
    vercel,
)
from stet.core.conversations.vendors.parts import Called, Logged, NextStep, Part, Result, Said
from stet.core.conversations.vendors.tools import functions_in
from stet.core.errors import StetError, invalid

_PART_READERS = (
    *(openai_chat.part, anthropic.part, opentelemetry.part, openai_responses.part),
    *(vercel.part, langchain.part, gemini.part, genkit.part),
)
_ROLES: dict[str, Role] = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "model", "ai"), "assistant"),
    **dict.fromkeys(("tool", "function"), "tool"),
}
_UNKNOWN_ROLE = f"must be one of {', '.join(_ROLES)}"
_REPLY_FIELDS = "content", "parts", "tool_calls", "function_call", "refusal"
# A model that was blocked, or that spent its tokens on reasoning, gave an empty reply. That is the reply to blame.
_NO_REPLY: Json = {"role": "assistant", "content": None}
_UNSAID = "role", "reasoning", "reasoning_content", "reasoning_details"


@dataclass
class Transcript:
    messages: list[Message] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    """For each message that was given, where its last one is in `messages`."""
    _waiting: dict[str, str] = field(default_factory=dict)
    """The tool of each call that has no result yet, by the call's id."""

    @property
    def ends_with_reply(self) -> bool:
        return bool(self.messages) and self.messages[-1].role == "assistant"

    def add(self, given: object, place: str) -> None:
        for said in _read_message(given, place):
            if said.role not in _ROLES:
                raise invalid(f"{place}.role", _UNKNOWN_ROLE)
            for step in _steps(said.parts):
                self._add_step(said, step, place)

    def _add_step(self, said: Said, parts: list[Part], place: str) -> None:
        role, texts = _ROLES[said.role], [part for part in parts if isinstance(part, str)]
        called = [part for part in parts if isinstance(part, Called)]
        results = [part for part in parts if isinstance(part, Result)]
        if called and role != "assistant":
            raise invalid(f"{place}.role", "must be assistant, in a message that calls a tool")
        if role == "tool" and texts:
            raise invalid(f"{place}.tool_call_id", "must be the id of the call that this result answers")
        if role != "assistant":  # A result comes straight after its call, before anything that the user adds.
            self._add_results(results)
        if texts or called or not (results or said.continues or role == "tool"):
            calls = [self._call(each, number) for number, each in enumerate(called)]
            if said.continues and self.ends_with_reply:
                self.messages[-1].tool_calls.extend(calls)
            else:
                content = "\n".join(filter(None, texts)) if texts or role != "assistant" else None
                self.messages.append(Message(role=role, content=content, tool_calls=calls, **said.fields))
        if role == "assistant":
            self._add_results(results)

    def _call(self, called: Called, number: int) -> Call:
        call_id = called.id or f"call_{len(self.messages)}_{number}"
        if number == 0 and not (self.messages and self.messages[-1].tool_calls):
            self._waiting.clear()
        self._waiting[call_id] = called.name
        extra = {"google": {"thought_signature": called.signature}} if called.signature else None
        return Call(id=call_id, function=Function(name=called.name, arguments=called.arguments), extra_content=extra)

    def _add_results(self, results: list[Result]) -> None:
        """One that has no id answers the first waiting call of its tool, or of any tool if it names none."""
        for result in results:
            waiting = (key for key, name in self._waiting.items() if result.name in (name, None))
            call_id = result.id or next(waiting, f"call_{len(self.messages)}")
            self._waiting.pop(call_id, None)
            self.messages.append(Message(role="tool", content=result.text, name=result.name, tool_call_id=call_id))


def read_messages(given: object, place: str, *, system: object = None) -> Transcript:
    """`system` is the prompt, for vendors that keep it beside the messages."""
    if not isinstance(given, list):
        raise invalid(place, "must be a list of messages")
    transcript = Transcript([Message(role="system", content=text) for text in _system_texts(system, place)])
    for index, each in enumerate(given):
        first = len(transcript.messages)
        transcript.add(each, f"{place}.{index}")
        if index == len(given) - 1 and _is_reasoning(each) and not transcript.ends_with_reply:
            transcript.add(_NO_REPLY, place)
        added = range(first, len(transcript.messages))
        replies = [number for number in added if transcript.messages[number].role == "assistant"]
        transcript.places.append(max(replies or added, default=max(0, first - 1)))
    return transcript


def read_reply(given: object, place: str) -> Message:
    """An agent's answer: text, messages, or a whole response. All its steps are one reply, with every call.

    An agent may return the whole history, so only what follows the last message from the user counts.
    """
    if isinstance(given, dict) and not given.keys() & {"role", "type"} and given.keys() & _REPLY_FIELDS:
        given = given | {"role": "assistant"}
    transcript = Transcript()
    for each in given if isinstance(given, list) else [given]:
        transcript.add({"role": "assistant", "content": each} if isinstance(each, str) else each, place)
    asked = max((index for index, each in enumerate(transcript.messages) if each.role == "user"), default=0)
    steps = [message for message in transcript.messages[asked:] if message.role == "assistant"]
    if transcript.messages and not steps:
        raise invalid(f"{place}.role", "must be assistant")
    text = "\n".join(step.text for step in steps if step.text)
    return Message(role="assistant", content=text, tool_calls=[call for step in steps for call in step.tool_calls])


def is_reply(given: object) -> bool:
    """Whether JSON that an agent printed is a message or a response, and not its answer's own text."""
    if not isinstance(given, dict):
        return False
    logged = Logged(given, "", _read_parts)
    is_langchain = logged.type in ("ai", "constructor", "AIMessageChunk")
    is_message = bool(given.keys() & {"content", "tool_calls"}) or (logged.has("role") and logged.has(*_REPLY_FIELDS))
    return is_message or is_langchain or logged.type == "function_call" or _unwrapped(logged) is not None


def is_message(given: object) -> bool:
    """Whether it has the shape of some vendor's message, even if a part of it is at fault."""
    if not isinstance(given, dict):
        return False
    logged = Logged(given, "", _read_parts)
    if logged.optional_text("role") in _ROLES or (logged.has("role") and logged.has(*_REPLY_FIELDS)):
        return True
    try:
        return bool(_unwrapped(logged) or langchain.message(logged) or openai_responses.message(logged))
    except StetError:
        return True


def read_stored(stored: Sequence[Json]) -> list[Message]:
    """One for each, since a comment's `messageIndex` counts them.

    Format 2 kept messages as they came, with parts of any type. What does not convert to one message is shown as JSON.
    """
    transcript = Transcript()
    for index, message in enumerate(stored):
        role = _ROLES[message["role"]]
        try:
            transcript.add(message, "")
            if [each.role for each in transcript.messages[index:]] == [role]:
                continue
        except StetError:
            pass
        content = as_text(message.get("content") or message.get("parts") or "")
        transcript.messages[index:] = [Message(role=role, content=content, tool_call_id=message.get("tool_call_id"))]
    return transcript.messages


def read_tools(given: object, place: str) -> list[Json]:
    if isinstance(given, dict):  # The Vercel AI SDK keeps them by name.
        given = [{"name": name} | tool if isinstance(tool, dict) else tool for name, tool in given.items()]
    parent, _, name = place.rpartition(".")
    return [each for tool in Logged({name: given}, parent, _read_parts).each(name) for each in functions_in(tool)]


def _read_message(given: object, place: str) -> Iterator[Said]:
    if isinstance(given, Message):
        given = given.model_dump()
    if not isinstance(given, dict):
        raise invalid(place, 'must be a message, such as {"role": "user", "content": "Hello"}')
    logged = Logged(given, place, _read_parts)
    if (inside := _unwrapped(logged)) is not None:
        for each in inside:
            yield from _read_message(each.data, each.place)
    elif logged.get("parts") and not logged.get("tool_calls"):
        parts = [*logged.parts("parts"), *vercel.attachments(logged)]
        yield Said(logged.optional_text("role") or "user", parts)  # Gemini's default role.
    elif said := langchain.message(logged) or openai_responses.message(logged) or openai_chat.message(logged):
        invoked = [part for each in logged.each("toolInvocations") for part in vercel.invocation(each)]
        yield Said(said.role, [*invoked, *said.parts, *vercel.attachments(logged)], said.fields, said.continues)
    elif logged.get("parts") == []:
        yield Said(logged.optional_text("role") or "user", [])
    elif role := _ROLES.get(logged.optional_text("role") or ""):
        if role != "assistant" or any(value for name, value in given.items() if name not in _UNSAID):
            raise invalid(f"{place}.content", "is missing, and there are no parts or tool calls either")
        yield Said(role, [])
    elif logged.type and not logged.has("role", "content"):
        raise invalid(place, f"is an item of the type {logged.type[:40]!r}, which Stet does not know. Leave it out")
    else:
        raise invalid(f"{place}.role", _UNKNOWN_ROLE)


def _unwrapped(logged: Logged) -> list[Logged] | None:
    """The messages in a whole response, which apps often log in place of its message."""
    if logged.has("role"):
        return None
    no_reply = [replace(logged, data=_NO_REPLY)]
    if logged.get("object") == "response":
        items = logged.each("output")
        return no_reply if all(_is_reasoning(each.data) for each in items) else items
    for choices, name in (("choices", "message"), ("candidates", "content")):
        first = next(iter(found), None) if isinstance(found := logged.get(choices), list) else None
        if isinstance(first, dict) and isinstance(first.get(name), dict):
            reply = logged.each(choices)[0].inner(name)
            return [replace(reply, data=reply.data | {"role": reply.get("role") or "assistant"})]
        if name == "content" and isinstance(first, dict) and replace(logged, data=first).get("finish_reason"):
            return no_reply
    if isinstance(logged.get("prompt_feedback"), dict) and logged.inner("prompt_feedback").get("block_reason"):
        return no_reply
    message = logged.get("message")
    return [logged.inner("message")] if isinstance(message, dict) and "role" in message else None


def _is_reasoning(item: object) -> bool:
    return isinstance(item, dict) and item.get("type") == "reasoning"


def _read_parts(content: Any, place: str) -> list[Part]:
    if content is None:
        return []
    if isinstance(content, str):
        return [content]
    if not isinstance(content, list):
        raise invalid(place, "must be text, a list of parts or null")
    blocks = anthropic.with_citations_joined(content)
    return [part for index, each in enumerate(blocks) for part in _read_part(each, f"{place}.{index}")]


def _read_part(given: object, place: str) -> list[Part]:
    if isinstance(given, str):
        return [given]
    if not isinstance(given, dict):
        raise invalid(place, 'must be a part, such as {"type": "text", "text": "Hello"}')
    logged = Logged(given, place, _read_parts)
    for read in _PART_READERS:
        if (parts := read(logged)) is not None:
            return parts
    kind = f"of the type {logged.type[:40]!r}" if logged.type else "with no type"
    raise invalid(place, f"is a part {kind}, which Stet does not know. Make it text, or leave it out")


def _steps(parts: list[Part]) -> list[list[Part]]:
    """A message that goes on after a tool's result holds more than one of the model's answers."""
    steps: list[list[Part]] = [[]]
    has_result = False
    for part in parts:
        if steps[-1] and (isinstance(part, NextStep) or (has_result and isinstance(part, str))):
            steps.append([])
            has_result = False
        if not isinstance(part, NextStep):
            steps[-1].append(part)
            has_result |= isinstance(part, Result)
    return [step for step in steps if step] or [[]]


def _system_texts(system: Any, place: str) -> list[str]:
    """One for each block, so that retrieved context stays apart from the prompt."""
    if isinstance(system, dict):
        system = system.get("parts") or system.get("content") or [system]
    parts = _read_parts(system, f"{place.rpartition('.')[0]}.system")
    return [part for part in parts if isinstance(part, str) and part]
