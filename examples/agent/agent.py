"""An order desk with one tool. It reads its prompt from Stet, and sends back what customers think of its replies.

    python agent.py Ann "Can I still return order 7?"

It needs STET_URL and STET_KEY, and OPENAI_API_KEY or OPENAI_BASE_URL. MODEL names the model.
"""

import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from openai import OpenAI

from stet_client import Client, StetError

LOCAL_PROMPT = Path(__file__).with_name("prompt.md").read_text(encoding="utf-8")
ORDERS = {7: {"item": "Helmet", "daysSinceDelivery": 20}}
TOOLS: list[Any] = [
    {
        "type": "function",
        "function": {
            "name": "get_order",
            "parameters": {"type": "object", "properties": {"number": {"type": "integer"}}, "required": ["number"]},
        },
    }
]
MODEL = os.environ.get("MODEL", "gpt-6-luna")
MOST_STEPS = 5

stet = Client(os.environ["STET_URL"], os.environ["STET_KEY"])
openai = OpenAI()


def answer(messages: list[Any]) -> str:
    """The agent's own loop, which knows nothing of Stet. It adds each step to `messages`."""
    for _ in range(MOST_STEPS):
        reply = next_reply(messages)
        messages.append(reply)
        if not reply.get("tool_calls"):
            return reply.get("content") or ""
        for call in reply["tool_calls"]:
            order = ORDERS.get(json.loads(call["function"]["arguments"])["number"])
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": json.dumps(order)})
    return "Sorry, I could not work that out."


def next_reply(messages: list[Any]) -> dict[str, Any]:
    """Chat Completions takes tools from OpenAI's newer models only if they do not reason, and some always do."""
    options: dict[str, Any] = {}
    if re.match(r"gpt-(5\.\d|6-luna|6-sol)", MODEL):
        options["reasoning_effort"] = "none"
    elif re.match(r"gpt-[6-9]", MODEL):
        return next_reply_from_responses_api(messages)
    completion = openai.chat.completions.create(model=MODEL, messages=messages, tools=TOOLS, **options)
    return completion.choices[0].message.model_dump(exclude_none=True)


def next_reply_from_responses_api(messages: list[Any]) -> dict[str, Any]:
    items: list[Any] = []
    for each in messages:
        if each["role"] == "tool":
            items.append({"type": "function_call_output", "call_id": each["tool_call_id"], "output": each["content"]})
        elif each["content"]:
            items.append({"role": each["role"], "content": each["content"]})
        items += [{"type": "function_call", "call_id": c["id"], **c["function"]} for c in each.get("tool_calls", [])]
    tools: list[Any] = [{"type": "function", "strict": False, **tool["function"]} for tool in TOOLS]
    response = openai.responses.create(model=MODEL, input=items, tools=tools, store=False)
    calls = [
        {"id": item.call_id, "type": "function", "function": {"name": item.name, "arguments": item.arguments}}
        for item in response.output
        if item.type == "function_call"
    ]
    return {"role": "assistant", "content": response.output_text, "tool_calls": calls}


def main(name: str, question: str) -> None:
    prompt = stet.prompt(label="production", fallback=LOCAL_PROMPT)
    messages = [{"role": "system", "content": prompt.fill(name=name)}, {"role": "user", "content": question}]
    print(answer(messages))

    complaint = input("What was wrong with that? (Nothing: press Enter.) ").strip()
    try:
        stet.comment(
            complaint,
            rating="down" if complaint else "up",
            messages=messages,
            tools=TOOLS,
            variables={"name": name},
            version=prompt.version,
        )
    except StetError as error:
        print(f"The feedback was not sent. {error}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
