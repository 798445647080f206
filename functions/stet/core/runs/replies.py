"""Reading what an agent answered."""

import re

from stet.core.conversations.vendors import reading
from stet.core.errors import invalid, too_large
from stet.core.runs.models import MAX_REPLY_BYTES, AgentReply, ToolCall
from stet.core.schema import utf8_size

_REASONING_TAG = re.compile(r"<(/?)(think|thinking|thought)>")
_CODE_OR_REASONING = re.compile(
    r"(```.*?(?:```|\Z))|^<(think|thinking|thought)>.*?(?:</\2>\s*|\Z)", re.DOTALL | re.MULTILINE
)


def read_reply(given: object, place: str) -> AgentReply:
    """From the user's own agent: text, or a message or a response in any vendor's format."""
    if isinstance(given, dict) and not reading.is_reply(given) and not given.keys() & {"function_call", "refusal"}:
        raise invalid(place, "must be text, or a message with content or tool_calls")
    try:
        message = reading.read_reply(given, place)
        calls = [ToolCall(name=call.function.name, arguments=call.function.arguments) for call in message.tool_calls]
        reply = AgentReply(content=without_reasoning(message.text), tool_calls=calls)
        size = utf8_size(reply.model_dump_json())
    except ValueError:
        raise invalid(place, "holds half of a surrogate pair, which is not text") from None
    if size > MAX_REPLY_BYTES:
        raise too_large(place, MAX_REPLY_BYTES)
    return reply


def without_reasoning(text: str) -> str:
    """Some servers leave out the opening tag, and each step of an agent may reason on a new line.

    A reply that only mentions a pair of tags, in a sentence or as code, stays whole.
    """
    while tag := _REASONING_TAG.search(text):
        if not tag[1] and text[: tag.start()].strip():
            break
        text = text.partition(f"</{tag[2]}>")[2].lstrip()
    return _CODE_OR_REASONING.sub(r"\1", text)
