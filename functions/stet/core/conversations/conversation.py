"""A logged conversation. It is converted once, on entry, from whichever vendor's format it came in.

It keeps only what Stet or a replay needs. Card numbers and keys become stand-ins, and media become placeholders.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, Self

from pydantic import Field, GetPydanticSchema, ModelWrapValidatorHandler, PrivateAttr, model_validator

from stet.core.conversations.masking import masked, masked_json
from stet.core.conversations.masks import Mask
from stet.core.conversations.message import Function, Message, as_text, json_size
from stet.core.conversations.message import Json as Json
from stet.core.conversations.vendors.reading import read_messages, read_stored, read_tools
from stet.core.errors import invalid, too_large
from stet.core.schema import ApiModel, utf8_size

MAX_CONVERSATION_BYTES = 200_000
MAX_MESSAGE_BYTES = 20_000
MAX_REPLY_BYTES = 100_000

SYSTEM_FIELDS = "system", "instructions", "systemInstruction", "system_instruction"

# `_convert` has made each of them a `Message`. To callers, they are objects of any shape.
_AnyVendors = GetPydanticSchema(
    lambda _, handler: handler(Any), lambda *_: {"type": "object", "additionalProperties": True}
)


class Conversation(ApiModel):
    """Up to 200,000 bytes as JSON, once it is converted. A prompt beside the messages, in `system`, `instructions` or
    `systemInstruction`, becomes the first of them. Other fields are dropped.
    """

    messages: list[Annotated[Message, _AnyVendors]] = Field(
        description="In any vendor's format that Stet reads, with at least one from the assistant."
    )
    tools: list[Json] = Field(default=[], description="The tools that the agent was offered.")
    variables: Json = Field(default={}, description="What the prompt's `{{variables}}` were filled with.")

    _places: list[int] | None = PrivateAttr(default=None)

    @model_validator(mode="wrap")
    @classmethod
    def _convert(cls, given: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(given, dict):
            return validate(given)
        try:
            system = next((given[name] for name in SYSTEM_FIELDS if given.get(name)), None)
            read = read_messages(given.get("messages", given.get("contents")), "conversation.messages", system=system)
            conversation = validate(
                {
                    "messages": [_masked_message(message) for message in read.messages],
                    "tools": masked_json(read_tools(given.get("tools"), "conversation.tools")),
                    "variables": masked_json(given.get("variables") or {}),
                }
            )
        except (RecursionError, UnicodeError):
            raise _not_json() from None
        conversation._check()
        conversation._places = read.places
        return conversation

    def _check(self) -> None:
        if not any(message.role == "assistant" for message in self.messages):
            raise invalid("conversation.messages", "has no message from the assistant to comment on")
        try:
            size = utf8_size(self.as_json())
        except (ValueError, TypeError, RecursionError):
            raise _not_json() from None
        if size > MAX_CONVERSATION_BYTES:
            raise too_large("conversation", MAX_CONVERSATION_BYTES)

    @classmethod
    def of_turns(cls, turns: Iterable[tuple[str, str]], variables: Mapping[str, str] | None = None) -> "Conversation":
        """From pairs of what the user said and the reply. The oldest are left out if they would pass the limit."""
        messages: list[Message] = []
        room = MAX_CONVERSATION_BYTES - json_size({"messages": [], "tools": [], "variables": variables or {}})
        for text, reply in reversed(list(turns)):
            turn = [Message(role="user", content=text), Message(role="assistant", content=reply)]
            room -= json_size([message.model_dump() for message in turn])
            if room < 0 and messages:
                break
            messages[:0] = turn
        return cls.model_construct(messages=messages, variables=dict(variables or {})).masked()

    @classmethod
    def from_json(cls, stored: str) -> "Conversation":
        """What `as_json` wrote, in this release or in one that neither converted nor masked."""
        fields = json.loads(stored)
        tools, variables = fields.get("tools", []), fields.get("variables", {})
        return cls.model_construct(messages=read_stored(fields["messages"]), tools=tools, variables=variables).masked()

    def as_json(self) -> str:
        fields = dict(self) | {"messages": [message.model_dump() for message in self.messages]}
        return json.dumps(fields, ensure_ascii=False, allow_nan=False, separators=(",", ":"))

    def masked(self, also: Collection[Mask] = ()) -> "Conversation":
        messages = [_masked_message(message, also) for message in self.messages]
        return Conversation.model_construct(
            messages=messages, tools=self.tools, variables=masked_json(self.variables, also)
        )

    @property
    def variable_texts(self) -> dict[str, str]:
        """The variables as a prompt takes them: a number or a list is written as JSON."""
        return {name: as_text(value) for name, value in self.variables.items() if value is not None}

    def renumbered(self, given_index: int | None) -> tuple["Conversation", int | None]:
        """The reply at that place in the messages as they were given, and a copy that counts its own from now on.

        Converting splits some messages and joins others.
        """
        copy = Conversation.model_construct(messages=self.messages, tools=self.tools, variables=self.variables)
        if given_index is None:
            return copy, None
        if self._places is None:
            return copy, self.reply_index(given_index)
        place = self._places[given_index] if given_index < len(self._places) else len(self.messages)
        return copy, self._reply_at(place, given_index)

    def reply_index(self, asked: int | None = None) -> int:
        """Where the reply that a comment means is: at `asked`, or else the assistant's last."""
        if asked is None:
            return max(index for index, message in enumerate(self.messages) if message.role == "assistant")
        return self._reply_at(asked, asked)

    def _reply_at(self, index: int, asked: int) -> int:
        role = self.messages[index].role if index < len(self.messages) else None
        if role != "assistant":
            found = f"is from the {role}" if role else "does not exist"
            raise invalid("messageIndex", f"must name a reply, counting from 0, and message {asked} {found}")
        return index

    def question_index(self, reply_index: int) -> int | None:
        """Where the user last spoke before that reply."""
        return next((index for index in range(reply_index, -1, -1) if self.messages[index].role == "user"), None)

    def before(self, reply_index: int) -> list[Message]:
        """The messages that the agent had when it gave that reply."""
        return self.messages[:reply_index]


def _masked_message(message: Message, also: Collection[Mask] = ()) -> Message:
    fields = {name: getattr(message, name) for name in ("content", "name", "reasoning_content", "reasoning_details")}
    calls = [
        call.model_copy(
            update={"function": Function(name=call.function.name, arguments=masked(call.function.arguments, also))}
        )
        for call in message.tool_calls
    ]
    return message.model_copy(update=masked_json(fields, also) | {"tool_calls": calls})


def _not_json() -> Exception:
    return invalid("conversation", "holds what JSON cannot: NaN, half of a surrogate pair, or nesting with no end")
