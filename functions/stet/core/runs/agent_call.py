"""What the agent is given for a case: the logged call, with one side's texts in place of the old ones."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import cast

from stet.core.conversations.message import Json
from stet.core.conversations.vendors.reading import read_tools
from stet.core.errors import too_large
from stet.core.formats.parsed_text import parsed
from stet.core.formats.templates import require_renderable
from stet.core.formats.variables import fill
from stet.core.profile.preset import Preset
from stet.core.profile.settings_texts import TOOLS, is_settings, listed_tools
from stet.core.runs.case import Case
from stet.core.schema import ApiModel
from stet.core.structured_output import Message

MAX_FILLED_CHARACTERS = 300_000
_SENT_WHOLE = "", ".md", ".mdc", ".txt"


class AgentCall(ApiModel):
    """As JSON, this is what the user's own agent reads."""

    prompt: str
    """With its variables filled in."""
    messages: list[Json]
    tools: list[Json]
    variables: Json
    texts: dict[str, str]

    @classmethod
    def of(cls, case: Case, texts: Mapping[str, str]) -> "AgentCall":
        prompt = fill(system_prompt(texts, case.prompt_name), case.conversation.variable_texts)
        if len(prompt) > MAX_FILLED_CHARACTERS:
            raise too_large("The prompt with its variables filled in", MAX_FILLED_CHARACTERS, "characters")
        tools = listed_tools(texts)
        return cls(
            prompt=prompt,
            messages=[message.model_dump() for message in case.messages],
            tools=case.conversation.tools if tools is None else read_tools(tools, TOOLS),
            variables=case.conversation.variables,
            texts=dict(texts),
        )

    @property
    def for_a_model(self) -> list[Message]:
        return cast(list[Message], [{"role": "system", "content": self.prompt}, *self.messages])


def system_prompt(texts: Mapping[str, str], name: str | None) -> str:
    """The named text, or else the first. Of a file such as YAML, it is the prose as a program would read it."""
    if (preset := Preset.of_texts(texts)).has_five_sections:
        return preset.system_prompt(texts)
    if name is None or name not in texts:
        name = next((each for each in texts if not is_settings(each)), next(iter(texts)))
    if PurePosixPath(name).suffix.lower() in _SENT_WHOLE:
        return texts[name]
    return "\n\n".join(passage.value for passage in parsed(name, texts[name]).prose) or texts[name]


def require_sendable(texts: Mapping[str, str], name: str | None) -> None:
    """Stet's own runner fills in variables, and runs no template."""
    require_renderable(name or "The prompt", system_prompt(texts, name))
