"""The settings that choose a model and say how to talk to it."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, SecretStr, ValidationError

from stet.core.errors import StetError
from stet.llm.choices import MessageLayout, Provider, StructuredOutput

if TYPE_CHECKING:
    from stet.llm.known_servers import Traits

OPENAI_URL = "https://api.openai.com/v1"


class ModelSettings(BaseModel):
    """A field is set by `STET_` and its name in capitals, unless it names another variable.

    pydantic-settings would do the same, but importing it is a tenth of what Stet adds to a cold start.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, validate_default=True, defer_build=True)

    openai_api_key: SecretStr = Field(
        SecretStr("unset"), validation_alias="OPENAI_API_KEY", description="The model's key, a Firebase secret."
    )
    openai_base_url: str = Field(
        "", validation_alias="OPENAI_BASE_URL", description="Any OpenAI-compatible server. Empty means OpenAI."
    )
    model: str = Field("gpt-6-luna", description="The model behind every call, unless a project's config names one.")
    model_timeout_seconds: PositiveFloat = Field(
        45,
        description="The longest that the model may say nothing, a retry included. See [Models](models.md#timeouts).",
    )
    provider: Provider | None = Field(
        None,
        description="`openai`, `azure`, `gemini`, `anthropic`, `openrouter`, `deepseek`, `groq`, `mistral`, "
        "`ollama` or `compatible`. Empty goes by the base URL.",
    )
    structured_output: StructuredOutput | None = Field(
        None, description="How JSON is asked for: `schema`, `json` or `prompt`. Empty means the provider's way."
    )
    reasoning_effort: str | None = Field(
        None, description="Sent with every call. Empty means the least for chat and writing, and else the model's own."
    )
    message_layout: MessageLayout | None = Field(
        None,
        description="For projects that chose none: `separate` or `merged`. Empty means what the provider can take.",
    )
    max_output_tokens: PositiveInt | None = Field(
        None, description="The cap on a structured reply, reasoning included. Empty means the provider's."
    )

    def __init__(self, *, from_files: Mapping[str, str | None] | None = None, **values: Any) -> None:
        """`values` win over the environment, and that over the variables `from_files`. An empty variable is unset."""
        given = {name.upper(): text for each in (from_files or {}, os.environ) for name, text in each.items() if text}
        for name, field in type(self).model_fields.items():
            variables = self.variables_of(name)
            if found := [given[variable] for variable in variables if variable in given]:
                values.setdefault(variables[0] if field.validation_alias else name, found[0])
        try:
            super().__init__(**values)
        except ValidationError as error:
            from stet.core.validation import faults_in

            problems = [f"STET_{fault.field.upper()} {fault.words}." for fault in faults_in(error, values)]
            raise StetError("invalidInput", f"{' '.join(problems)} Correct it, or unset it for the default.") from None

    @classmethod
    def variables_of(cls, name: str) -> list[str]:
        """Those that set a field. The first wins."""
        alias = cls.model_fields[name].validation_alias or f"STET_{name.upper()}"
        return [str(each) for each in (alias.choices if isinstance(alias, AliasChoices) else [alias])]

    @property
    def api_key(self) -> str | None:
        key = self.openai_api_key.get_secret_value().strip()
        return None if key in ("", "unset") else key

    @property
    def base_url(self) -> str:
        return self.openai_base_url.strip().rstrip("/") or OPENAI_URL

    @property
    def model_configured(self) -> bool:
        return bool(self.openai_base_url or self.api_key)

    @property
    def chosen_provider(self) -> Provider:
        from stet.llm.known_servers import provider_at

        return self.provider or provider_at(self.base_url)

    def longest_call_seconds(self, *, quick: bool) -> float:
        """For a structured reply that keeps coming. Leases and the functions' own timeouts are made to fit it."""
        silence = self.model_timeout_seconds
        return 2 * silence + 45 if quick else max(360, silence, min(1500, 8 * silence))

    def traits(self, model: str | None = None) -> "Traits":
        """What the table of known servers says of a model, with these settings over it."""
        from stet.llm.known_servers import traits_of

        known = traits_of(self.chosen_provider, model or self.model)
        if not (self.structured_output or self.max_output_tokens or self.message_layout):
            return known
        return replace(
            known,
            structured_output=self.structured_output or known.structured_output,
            output_cap=self.max_output_tokens or known.output_cap,
            keeps_late_system_messages=known.keeps_late_system_messages and self.message_layout != "merged",
        )

    def default_layout(self, model: str | None = None) -> MessageLayout:
        return self.message_layout or ("separate" if self.traits(model).keeps_late_system_messages else "merged")
