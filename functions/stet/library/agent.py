"""The model as the agent of a run."""

from dataclasses import replace

from stet.core.runs.agent_call import AgentCall
from stet.core.runs.models import AgentReply, ToolCall
from stet.llm import calls
from stet.llm.meter import Meter


def agent_reply(meter: Meter, call: AgentCall, options: calls.Options) -> AgentReply:
    completion = calls.complete(meter, call.for_a_model, replace(options, tools=call.tools, is_chat_turn=True))
    called = [ToolCall(name=each.name or "", arguments=each.arguments) for each in completion.tool_calls]
    return AgentReply(content=completion.text, tool_calls=called)
