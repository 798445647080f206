"""The two prompts that a run compares, and asking the agent under one of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from stet.chat.answers import answer_to, chat_options
from stet.chat.assembly import Scene
from stet.core.errors import invalid
from stet.core.ids import derived_id
from stet.core.profile.preset import Preset
from stet.core.profile.settings_texts import MODEL, model_choice
from stet.core.profile.texts import Texts
from stet.core.runs.agent_call import AgentCall, require_sendable
from stet.core.runs.case import Case
from stet.core.runs.comparison import text_key
from stet.core.runs.models import AgentReply
from stet.core.schema import ApiModel
from stet.core.structured_output import Message
from stet.library.agent import agent_reply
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
        return derived_id(text_key(self.texts), self.config.model_dump_json(), model, server, *self.admin_rules)

    def reply(self, meter: Meter, case: Case) -> AgentReply:
        """Five sections go as Stet's chat sends them, unless the conversation was plainly held somewhere else."""
        if Preset.of_texts(self.texts).has_five_sections and case.is_plain_chat:
            conversation = cast(list[Message], [message.model_dump() for message in case.messages])
            scene = Scene(case.chatted_at, self.admin_rules, self.config, self.texts, case.conversation.variable_texts)
            return AgentReply(content=answer_to(meter, self.settings, scene, conversation).reply)
        return agent_reply(meter, AgentCall.of(case, self.texts), chat_options(self.settings, self.config))


class Prompts(ApiModel):
    """A run's own copy, so that a change to the project while it runs cannot change what it tests."""

    baseline: Texts
    candidate: Texts
    config: Config
    admin_rules: list[str]
    names: dict[str, list[str]] = {}
    """Of each side's texts. Firestore returns a map's keys in no particular order."""

    def model_post_init(self, context: object) -> None:
        self.names = self.names or {"baseline": [*self.baseline], "candidate": [*self.candidate]}
        self.baseline = {name: self.baseline[name] for name in self.names["baseline"]}
        self.candidate = {name: self.candidate[name] for name in self.names["candidate"]}

    def require_sendable(self, prompt_names: Iterable[str | None], settings: Settings) -> None:
        """A run on some other model than the one that `model.json` names would prove nothing."""
        for texts in self.baseline, self.candidate:
            if (model := model_choice(texts).get("model")) and model not in settings.models:
                raise invalid(MODEL, f"names {model}, which is not in STET_ALLOWED_MODELS. Add it, or use --command")
        for name in prompt_names:
            require_sendable(self.baseline, name)
            require_sendable(self.candidate, name)

    def agents(self, settings: Settings) -> tuple[Agent, Agent]:
        def agent(texts: Texts) -> Agent:
            return Agent(texts, self.config.model_copy(update=model_choice(texts)), self.admin_rules, settings)

        return agent(self.baseline), agent(self.candidate)
