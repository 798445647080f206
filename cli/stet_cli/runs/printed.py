"""What the user's program printed: a message in any vendor's format, or else text, which may be other JSON."""

import json
import re
from contextlib import suppress

from stet.core.conversations.vendors.reading import is_reply
from stet.core.errors import StetError
from stet.core.runs.failures import AgentFailedError
from stet.core.runs.models import AgentReply
from stet.core.runs.replies import read_reply
from stet_cli.runs.copies import ERROR_CHARACTERS

_JSON_ON_A_NEW_LINE = re.compile(r"```.*?```|^([{\[])", re.DOTALL | re.MULTILINE)
_ONLY_IN_MESSAGES = {"role", "type", "tool_calls", "function_call", "refusal", "reasoning", "reasoning_content"}


def reply_in(printed: str) -> AgentReply:
    given: object = printed
    with suppress(ValueError, RecursionError):
        given = parsed if _is_message(parsed := json.loads(printed)) else printed
    if given is printed and _holds_a_message(printed):
        raise AgentFailedError("The program printed other text around its message. Send its logs to stderr.")
    try:
        return read_reply(given, "reply")
    except StetError as error:
        raise AgentFailedError(f"The program's reply was refused: {error.message}"[:ERROR_CHARACTERS]) from None


def _is_message(parsed: object) -> bool:
    """An answer of the agent's own, such as `{"title": …, "content": …}`, is text, so that no field is lost."""
    if not isinstance(parsed, dict):
        return isinstance(parsed, list) and any(isinstance(each, dict) and _is_message(each) for each in parsed)
    if "content" in parsed and len(parsed) > 1 and _ONLY_IN_MESSAGES.isdisjoint(parsed):
        return False
    return is_reply(parsed) or isinstance(parsed.get("function_call"), dict)


def _holds_a_message(text: str) -> bool:
    """Read as text, its tool calls would not count as calls, and its reasoning would count as said."""
    for found in _JSON_ON_A_NEW_LINE.finditer(text):
        with suppress(ValueError, RecursionError):
            if found[1] and _is_message(json.JSONDecoder().raw_decode(text, found.start())[0]):
                return True
    return False
