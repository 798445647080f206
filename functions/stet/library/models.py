"""Which model the library calls."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from stet.core.profile.settings_texts import model_choice
from stet.llm.meter import Unlimited
from stet.llm.settings import ModelSettings

if TYPE_CHECKING:
    import openai


def meter_for(client: "openai.OpenAI | None", model: str | None, *, quick: bool = False) -> Unlimited:
    """The caller's own client and model. For either that is None, the environment's, as a backend would read it."""
    settings = ModelSettings()
    if client:
        return Unlimited.on(client, model or settings.model, quick=quick)
    return Unlimited(settings.model_copy(update={"model": model or settings.model}), quick=quick)


def agent_model(texts: Mapping[str, str], meter: Unlimited) -> str:
    """The one that answers cases when the caller has no agent of their own."""
    return str(model_choice(texts).get("model") or meter.settings.model)
