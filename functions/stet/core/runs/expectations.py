"""What a reply must do, in terms that code can check with no judge."""

from typing import Annotated, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from stet.core.conversations.masking import has_stand_in, masked
from stet.core.conversations.masks import Mask
from stet.core.errors import invalid
from stet.core.runs.models import AgentReply, Grade
from stet.core.runs.phrases import says, spells, unescaped
from stet.core.schema import Input, limited
from stet.core.text.folding import fold

_Phrase = Annotated[str, limited(500, blank=False), AfterValidator(lambda phrase: masked(phrase))]


class Expect(Input):
    """Phrases are looked for in the reply and in its tool calls' arguments, as whole words and numbers.

    They are masked as the conversation is, and a stand-in also matches the value that it stands for.
    """

    contains: list[_Phrase] = Field([], max_length=20)
    not_contains: list[_Phrase] = Field([], max_length=20)
    calls_tool: Annotated[str, limited(200, blank=False)] | None = Field(None, description="The name of a tool.")
    calls_no_tool: bool = False

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.calls_tool and self.calls_no_tool:
            raise invalid("expect.callsNoTool", "cannot be true together with callsTool")
        for number, banned in enumerate(self.not_contains):
            if any(fold(banned) in fold(wanted) and spells(wanted, banned) for wanted in self.contains):
                raise invalid(f"expect.notContains.{number}", "is part of a required phrase, so nothing could pass")
        return self

    @property
    def is_empty(self) -> bool:
        return not (self.contains or self.not_contains or self.calls_tool or self.calls_no_tool)

    def grade(self, reply: AgentReply) -> tuple[Grade, str]:
        said = [reply.content, *(call.arguments for call in reply.tool_calls)]
        called = [call.name for call in reply.tool_calls]

        def is_said(phrase: str) -> bool:
            texts = [masked(unescaped(text), get_args(Mask)) for text in said] if has_stand_in(phrase) else []
            return any(says(text, phrase) for text in [*said, *texts])

        faults = [f'It does not say "{phrase}".' for phrase in self.contains if not is_said(phrase)]
        faults += [f'It says "{phrase}".' for phrase in self.not_contains if is_said(phrase)]
        if self.calls_tool and self.calls_tool not in called:
            faults.append(f"It does not call {self.calls_tool}.")
        if self.calls_no_tool and called:
            faults.append(f"It calls {called[0]}.")
        if faults:
            return "fail", " ".join(faults)
        return ("pass", "It meets every expectation.") if reply.text.strip() else ("unclear", "The reply is empty.")
