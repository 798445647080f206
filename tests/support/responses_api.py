"""The scripted server's side of OpenAI's Responses API. Scripts and stand-ins see each request in the chat format."""

from typing import get_type_hints

_RENAMED = {"max_output_tokens": "max_completion_tokens", "model": "model", "temperature": "temperature"}
_ENDINGS = {"length": "max_output_tokens", "content_filter": "content_filter"}


def as_chat_request(request):
    """The request as it came is kept under `responses_api`."""
    messages = []
    for item in request["input"]:
        if "role" in item:
            messages.append(dict(item))
        elif item["type"].endswith("_output"):
            messages.append({"role": "tool", "tool_call_id": item["call_id"], "content": item["output"]})
        else:
            if messages[-1]["role"] != "assistant":
                messages.append({"role": "assistant", "content": None})
            messages[-1].setdefault("tool_calls", []).append(
                {"id": item["call_id"], "type": "function", "function": item}
            )
    chat = {new: request[old] for old, new in _RENAMED.items() if old in request}
    chat |= {"reasoning_effort": request["reasoning"]["effort"]} if "reasoning" in request else {}
    tools = [{"type": tool["type"], tool["type"]: tool} for tool in request["tools"]]
    return chat | {"messages": messages, "tools": tools, "responses_api": request}


def wrong_field(request):
    """The first field that the SDK's own types do not have, or that they require and is missing."""
    from openai.types import responses as sdk
    from openai.types.responses import response_create_params, response_input_item_param

    types = {
        "message": sdk.EasyInputMessageParam,
        "input_text": sdk.ResponseInputTextParam,
        "function": sdk.FunctionToolParam,
        "function_call": sdk.ResponseFunctionToolCallParam,
        "function_call_output": response_input_item_param.FunctionCallOutput,
    }
    parts = [part for item in request["input"] if isinstance(item.get("content"), list) for part in item["content"]]
    checks = [(each, types[each.get("type", "message")]) for each in [*request["input"], *request["tools"], *parts]]
    for value, expected in [(request, response_create_params.ResponseCreateParamsNonStreaming), *checks]:
        hints = get_type_hints(expected, include_extras=True)
        required = {name for name, hint in hints.items() if ".Required[" in str(hint)}
        if wrong := (set(value) - set(hints)) | (required - set(value)):
            return min(wrong)
    return None


def response(reply, usage):
    parts = [{"type": "output_text", "text": reply.text, "annotations": []}] if reply.text else []
    parts += [{"type": "refusal", "refusal": reply.refusal}] if reply.refusal else []
    output = [{"type": "reasoning", "id": "rs_1", "summary": []}]
    if parts:
        output.append({"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": parts})
    output += [{"type": "function_call", "call_id": call["id"], **call["function"]} for call in reply.tool_calls or []]
    ending = _ENDINGS.get(reply.finish_reason)
    return {
        "object": "response",
        "status": "incomplete" if ending else "completed",
        "incomplete_details": ending and {"reason": ending},
        "error": None,
        "output": output,
        "usage": {"input_tokens": usage["prompt_tokens"], "output_tokens": usage["completion_tokens"]},
    }
