"""Stand-ins for the known servers. Each refuses, drops or changes what that server's docs or users say that it does.

None is the real server, and none reads Stet's table of known servers. A stand-in takes a request and `answer`, which
gives the scripted reply to the request as the model would receive it.
"""

import json
import math
import re
from dataclasses import replace

from tests.support import responses_api
from tests.support.model_server import Scripted, prompt_of, text_of

_COMMON = {"model", "messages", "stream", "stream_options", "temperature", "response_format", "reasoning_effort"}
_COMMON |= {"max_tokens", "max_completion_tokens", "tools"}
_MESSAGE_FIELDS = {"role", "content", "name", "tool_calls", "tool_call_id"}


def _refused(parameter=None):
    return Scripted(status=400, error_code="invalid_request_error", error_param=parameter)


def _format(request):
    return request.get("response_format", {}).get("type")


def _schema(request):
    return json.dumps(request.get("response_format", {}))


def _has_parts(request):
    return any(isinstance(message.get("content"), list) for message in request["messages"])


def _calls(request):
    return [call for message in request["messages"] for call in message.get("tool_calls", [])]


def _roles(request):
    return " ".join(message["role"] for message in request["messages"])


def _is_malformed(request, fields=(), ids=r".{1,40}"):
    """What every strict server refuses: unknown fields, empty messages, and calls and results that do not pair up."""
    waiting = []
    for message in request["messages"]:
        if set(message) - _MESSAGE_FIELDS - set(fields) or not re.fullmatch(r"[\w-]+", message.get("name", "x")):
            return True
        if message["role"] == "tool":
            if message["tool_call_id"] not in waiting or not isinstance(message["content"], str):
                return True
            waiting.remove(message["tool_call_id"])
        elif waiting or message["role"] not in ("system", "user", "assistant"):
            return True
        else:
            if message.get("tool_calls") == [] or not (message.get("content") or message.get("tool_calls")):
                return True
            waiting = [call["id"] for call in message.get("tool_calls", [])]
    used = [call["id"] for call in _calls(request)]
    has_odd_ids = len(set(used)) < len(used) or not all(re.fullmatch(ids, each) for each in used)
    tools = [*_calls(request), *request.get("tools", [])]
    return waiting or has_odd_ids or any("function" not in each for each in tools)


def _has_odd_arguments(request):
    """A server that turns arguments into an object cannot pass on any other text."""
    try:
        return not all(isinstance(json.loads(call["function"]["arguments"]), dict) for call in _calls(request))
    except ValueError:
        return True


def _with_system(request, keep):
    """The request with its system messages replaced by one at the start."""
    system = [text_of(message) for message in request["messages"] if message["role"] == "system"]
    others = [message for message in request["messages"] if message["role"] != "system"]
    return request | {"messages": [{"role": "system", "content": keep(system)}, *others] if system else others}


def _wrapped(reply, before, after=""):
    return replace(reply, content=before + reply.text + after) if reply.text else reply


def _unconstrained(reply):
    """With nothing to hold it to JSON, a model puts its JSON in a code fence."""
    return reply if isinstance(reply.content, str) else _wrapped(reply, "Here it is:\n```json\n", "\n```")


def openai(request, answer, extra_fields=frozenset({"prompt_cache_options"})):
    effort = request.get("reasoning_effort", "medium")
    if unknown := set(request) - (_COMMON - {"max_tokens"}) - extra_fields - {"responses_api"}:
        return _refused(min(unknown))
    if "responses_api" in request:
        if wrong := responses_api.wrong_field(request["responses_api"]):
            return _refused(wrong)
    elif "tools" in request and effort != "none":
        return _refused("reasoning_effort")
    if _is_malformed(request, ["refusal"]):
        return _refused("messages")
    if effort == "minimal" or (effort == "none" and "astra" in request["model"]):
        return _refused("reasoning_effort")
    if "temperature" in request and effort != "none":
        return _refused("temperature")
    if '"oneOf"' in _schema(request):
        return _refused("response_format")
    return answer(request)


def azure(request, answer):
    return _refused("messages") if _has_parts(request) else openai(request, answer, extra_fields=frozenset())


def gemini(request, answer, is_direct=True):
    bounds = math.prod(map(int, re.findall(r'"maxItems": (\d+)', _schema(request))))
    efforts = ["low", "medium", "high"]
    is_too_complex = bounds > 960 or '"$ref"' in _schema(request)
    has_null = any(None in message.values() for message in request["messages"])
    is_unsigned = not all(call.get("extra_content", {}).get("google") for call in _calls(request))
    is_unreadable = _has_odd_arguments(request) or re.search("(system|assistant) assistant", _roles(request))
    is_unreadable = is_unreadable or (is_direct and (has_null or is_unsigned or _is_malformed(request)))
    if (
        set(request) - _COMMON
        or is_too_complex
        or is_unreadable
        or request.get("reasoning_effort", "low") not in efforts
    ):
        return Scripted(status=400, raw=b'[{"error": {"code": 400, "status": "INVALID_ARGUMENT"}}]')
    return answer(_with_system(request, lambda system: system[-1]))


def anthropic(request, answer):
    is_prefilled = _roles(request).replace(" system", "").endswith("assistant")
    if "temperature" in request or is_prefilled or _is_malformed(request, ids=r"[\w-]+") or _has_odd_arguments(request):
        return _refused()
    request = {name: value for name, value in request.items() if name != "response_format"}
    return _unconstrained(answer(_with_system(request, "\n".join)))


def openrouter(request, answer):
    """In front of Gemini, with comments that keep a stream open."""
    reply = gemini(request, answer, is_direct=False)
    if reply.status != 200:
        return Scripted(raw=b'{"error": {"code": 400, "message": "Provider returned error"}}')
    return replace(reply, keep_alive=b": OPENROUTER PROCESSING\n\n")


def deepseek(request, answer):
    if _format(request) == "json_schema" or request.get("reasoning_effort") == "none":
        return _refused()
    is_unexplained = any("tool_calls" in each and not each.get("reasoning_content") for each in request["messages"])
    if _is_malformed(request, ["reasoning_content"]) or (is_unexplained and "thinking" not in request):
        return _refused()
    if _format(request) == "json_object" and "json" not in prompt_of(request).lower():
        return _refused()
    return answer(request)


def groq(request, answer):
    """With a Llama model."""
    if _format(request) == "json_schema" or (_format(request) and request.get("stream")):
        return _refused("response_format")
    if "reasoning_effort" in request:
        return _refused("reasoning_effort")
    if _is_malformed(request):
        return _refused("messages")
    return answer(request) if _format(request) else _unconstrained(answer(request))


def mistral(request, answer):
    has_names = any("name" in message and message["role"] != "tool" for message in request["messages"])
    if has_names or set(request) - (_COMMON - {"stream_options", "max_completion_tokens"}):
        return Scripted(status=422)
    is_out_of_order = re.search("tool user|(assistant|tool) system|assistant$", _roles(request))
    return _refused() if is_out_of_order or _is_malformed(request, ids="[a-zA-Z0-9]{9}") else answer(request)


def ollama(request, answer, context=8192):
    """With a Qwen model, whose template refuses a late system message, and which thinks aloud unless told not to."""
    if any(message["role"] == "system" for message in request["messages"][1:]):
        return Scripted(status=500)
    if _is_malformed(request) or _has_odd_arguments(request):
        return _refused()
    reply = answer(request)
    if len(prompt_of(request)) // 4 > context:
        reply = replace(reply, prompt_tokens=context // 2 + 2)
    return reply if request.get("reasoning_effort") == "none" else _wrapped(reply, "<think>Hmm, {so}.</think>\n\n")


def compatible(request, answer):
    """As vLLM with a small context, and strict about fields."""
    unknown = set(request) - (_COMMON - {"reasoning_effort", "max_completion_tokens"})
    if unknown or _has_parts(request) or request.get("max_tokens", 0) > 8192:
        return _refused()
    return replace(answer(request), finish_reason="eos")


# Each with its STET_PROVIDER and a model that it serves.
STAND_INS = [
    (openai, "gpt-6-luna"),
    (openai, "gpt-6-astra"),
    (azure, "gpt-6-luna"),
    (gemini, "gemini-3.8-flash"),
    (anthropic, "claude-opus-5-5"),
    (openrouter, "google/gemini-3.8-flash"),
    (deepseek, "deepseek-v4-flash"),
    (groq, "llama-3.3-70b-versatile"),
    (mistral, "mistral-large-latest"),
    (ollama, "qwen3.5:9b"),
    (compatible, "local"),
]
