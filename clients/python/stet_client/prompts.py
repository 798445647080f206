"""A prompt, and filling its variables as Stet's own chat does."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from stet_client.variables import fill


@dataclass(frozen=True)
class Prompt:
    text: str
    version: int | None
    """None for a fallback, so that a comment on it is counted for no version."""
    texts: Mapping[str, str] = field(default_factory=dict, hash=False)
    """All of the version's texts, by name. `text` is the first, and a fallback has no others."""

    def named(self, name: str) -> "Prompt":
        """The same version with another of its texts as `text`, ready to fill."""
        return replace(self, text=self.texts[name])

    @property
    def is_fallback(self) -> bool:
        return self.version is None

    def fill(self, values: Mapping[str, object] | None = None, /, **named: object) -> str:
        """The text with each variable replaced, in one pass. A variable with no value is left as it is."""
        given = {**(values or {}), **named}
        return fill(self.text, {name: _as_text(value) for name, value in given.items() if value is not None})


def _as_text(value: object) -> str:
    """A list, a dict or a truth value is written as JSON, as it will be when a run replays the conversation."""
    is_json = isinstance(value, bool | list | tuple | dict)
    return json.dumps(value, ensure_ascii=False, default=str) if is_json else str(value)
