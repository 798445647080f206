"""The two prompts that a run compares, and asking the agent under one of them."""

from dataclasses import dataclass
from typing import cast

from stet.chat.answers import answer_to, chat_options
from stet.chat.assembly import Scene, filled
from stet.core.ids import derived_id
from stet.core.profile.texts import Texts, as_prompt
from stet.core.runs.case import Case
from stet.core.runs.models import AgentReply, ToolCall
from stet.core.schema import ApiModel
from stet.core.structured_output import Message
from stet.llm import calls
from stet.llm.meter import Meter
from stet.platform.settings import Settings
from stet.projects.config import Config


@dataclass(frozen=True)
class Agent:
    texts: Texts
    config: Config
    admin_rules: list[str]
    settings: Settings

    @property
    def key(self) -> str:
        """The same for as long as the agent would be sent the same request."""
        server = self.settings.model_dump_json(include={"openai_base_url", "reasoning_effort", "message_layout"})
        model = self.config.model_under(self.settings)
        return derived_id(as_prompt(self.texts), self.config.model_dump_json(), model, server, *self.admin_rules)

    def prompt(self, case: Case) -> str:
        return filled(as_prompt(self.texts), case.conversation.variable_texts)

    def reply(self, meter: Meter, case: Case) -> AgentReply:
        """Five sections go as Stet's chat sends them, unless the conversation was plainly held somewhere else."""
        conversation = cast(list[Message], [message.model_dump() for message in case.messages])
        if "prompt" not in self.texts and case.is_plain_chat:
            scene = Scene(case.chatted_at, self.admin_rules, self.config, self.texts, case.conversation.variable_texts)
            return AgentReply(content=answer_to(meter, self.settings, scene, conversation).reply)
        options = chat_options(self.settings, self.config, tools=case.conversation.tools)
        completion = calls.complete(meter, [{"role": "system", "content": self.prompt(case)}, *conversation], options)
        called = [ToolCall(name=call.name or "", arguments=call.arguments) for call in completion.tool_calls]
        return AgentReply(content=completion.text, tool_calls=called)


class Prompts(ApiModel):
    """A run's own copy, so that a change to the project while it runs cannot change what it tests."""

    baseline: Texts
    candidate: Texts
    config: Config
    admin_rules: list[str]

    def agents(self, settings: Settings) -> tuple[Agent, Agent]:
        return (
            Agent(self.baseline, self.config, self.admin_rules, settings),
            Agent(self.candidate, self.config, self.admin_rules, settings),
        )
