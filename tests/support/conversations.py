"""Conversations as an agent with tools logs them."""


def said(role, content, **fields):
    return {"role": role, "content": content, **fields}


def looked_up(order, result):
    """A tool call, and its result."""
    call = {"id": f"call_{order}", "type": "function", "function": {"name": "get_order", "arguments": f"[{order}]"}}
    return [said("assistant", None, tool_calls=[call]), said("tool", result, tool_call_id=call["id"], name="get_order")]


TOOLS = [{"type": "function", "function": {"name": "get_order", "parameters": {"type": "object"}}}]
MESSAGES = [
    said("system", "You are the help desk of a bicycle shop."),
    said("user", [{"type": "text", "text": "Can I return order 7?"}], name="ann"),
    *looked_up(7, '{"days": 20, "parts": [[1, 2], [3]]}'),
    said("assistant", "No, returns take 14 days.", refusal=None, annotations=[]),
]
CONVERSATION = {"messages": MESSAGES, "tools": TOOLS, "variables": {"name": "Ann", "orders": 3}}
# The same once Stet has converted them.
KEPT_MESSAGES = [
    MESSAGES[0],
    said("user", "Can I return order 7?", name="ann"),
    *MESSAGES[2:4],
    said("assistant", "No, returns take 14 days."),
]
KEPT_CONVERSATION = CONVERSATION | {"messages": KEPT_MESSAGES}
