"""The two texts that are no prompt. `model.json` chooses the agent's model, and `tools.json` lists its tools."""

import json
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from stet.core.errors import StetError, invalid
from stet.core.schema import Input, limited, validated

MODEL, TOOLS = "model.json", "tools.json"


class ModelChoice(Input):
    """What is given takes the place of the config's field of that name."""

    model: Annotated[str, limited(300, blank=False)] | None = None
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    max_tokens: Annotated[int, Field(ge=1, le=16_000)] | None = None


def is_settings(name: str) -> bool:
    return name.rpartition("/")[2] in (MODEL, TOOLS)


def model_choice(texts: Mapping[str, str]) -> dict[str, Any]:
    """The fields that `model.json` gives, in Python's spelling."""
    name = _named(texts, MODEL)
    if name is None:
        return {}
    try:
        return validated(ModelChoice, json.loads(texts[name])).model_dump(exclude_none=True, by_alias=False)
    except (StetError, ValueError) as error:
        raise invalid(name, f"must be a JSON object of model, temperature and maxTokens: {error}") from None


def listed_tools(texts: Mapping[str, str]) -> list[Any] | None:
    """What `tools.json` lists, alone or under "tools", in its vendor's own form. None if there is no such text."""
    name = _named(texts, TOOLS)
    if name is None:
        return None
    try:
        value = json.loads(texts[name])
    except ValueError:
        value = None
    tools = value.get("tools") if isinstance(value, dict) else value
    if not isinstance(tools, list):
        raise invalid(name, 'must be a JSON list of tools, or an object with such a list under "tools"')
    return tools


def require_valid_settings(texts: Mapping[str, str]) -> None:
    for name in filter(is_settings, texts):
        model_choice({name: texts[name]})
        listed_tools({name: texts[name]})


def _named(texts: Mapping[str, str], file_name: str) -> str | None:
    """It may be in a folder. Of several, the one nearest to the top counts."""
    names = (name for name in texts if name.rpartition("/")[2] == file_name)
    return min(names, key=lambda name: name.count("/"), default=None)
