"""How a project's agent behaves, apart from its profile. Only what the user wrote is stored."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, AliasChoices, AliasGenerator, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

from stet.core.schema import Input, Whole, limited
from stet.llm.choices import MessageLayout

if TYPE_CHECKING:
    from stet.platform.settings import Settings


def _none_if_blank(text: str | None) -> str | None:
    return text if text and text.strip() else None


def _without_blanks(items: Any) -> Any:
    if isinstance(items, str) and not items.strip():
        return []
    if not isinstance(items, list):
        return items
    return [item for item in items if item is not None and not (isinstance(item, str) and not item.strip())]


Phrase = Annotated[str, limited(300)]
OptionalPhrase = Annotated[Phrase | None, AfterValidator(_none_if_blank)]
Rules = Annotated[list[Annotated[str, limited(2_000)]], Field(max_length=50), BeforeValidator(_without_blanks)]
Overridable = Literal[
    "behaviorRules",
    "age",
    "gender",
    "personality",
    "sentiment",
    "interests",
    "responseLength",
    "availability",
    "agentType",
    "language",
    "translationLanguage",
]


def _in_camel_case(names: Any) -> Any:
    names = _without_blanks(names)
    return [to_camel(name) if isinstance(name, str) else name for name in names] if isinstance(names, list) else names


class Persona(Input):
    """The part of the config that a session may override."""

    model_config = ConfigDict(
        alias_generator=AliasGenerator(
            validation_alias=lambda name: AliasChoices(to_camel(name), name), serialization_alias=to_camel
        )
    )

    behavior_rules: Rules = []
    age: Annotated[Whole, Field(le=10_000)] | None = None
    gender: OptionalPhrase = None
    personality: OptionalPhrase = None
    sentiment: OptionalPhrase = None
    interests: Annotated[list[Phrase], Field(max_length=30), BeforeValidator(_without_blanks)] = []
    response_length: Literal["short", "standard", "long", "adapt"] | None = None
    availability: OptionalPhrase = None
    agent_type: Literal["general", "languageAssistant"] = "general"
    language: OptionalPhrase = None
    translation_language: OptionalPhrase = None


class Config(Persona):
    system_prompt: Annotated[Annotated[str, limited(50_000)] | None, AfterValidator(_none_if_blank)] = None
    model: OptionalPhrase = None
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    max_tokens: Annotated[int, Field(ge=1, le=16_000)] | None = None
    message_layout: MessageLayout | None = None
    overridable: Annotated[list[Overridable], Field(max_length=20), BeforeValidator(_in_camel_case)] = []

    def model_under(self, settings: "Settings") -> str:
        """A model that the deployment no longer allows gives way to its default."""
        return self.model if self.model and self.model in settings.models else settings.model

    def layout_under(self, settings: "Settings") -> MessageLayout:
        return self.message_layout or settings.default_layout(self.model_under(settings))


class ConfigView(Config):
    message_layout: MessageLayout = Field(description="The project's choice, or else the deployment's.")
    revision: int = Field(description="Rises by one whenever the config changes.")
