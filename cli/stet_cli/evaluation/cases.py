"""The cases, and the checks on what a model's edits leave. `cases.toml` explains each field."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from stet.core.text.sentences import sentences
from stet_cli.output import Json

TEXT = "text"
"""A document is checked like a profile with this one section."""


@dataclass(frozen=True)
class Case:
    name: str
    texts: dict[str, str]
    comments: list[Json] = field(default_factory=list)
    says: list[str] = field(default_factory=list)
    never: list[str] = field(default_factory=list)
    may_change: list[str] = field(default_factory=list)
    sections: list[str] = field(default_factory=lambda: [TEXT])
    quiet: list[str] = field(default_factory=list)

    @property
    def needs_edit(self) -> bool:
        return bool(self.says)

    def faults(self, result: dict[str, str]) -> list[str]:
        """Every way in which the result falls short. None means that the case passed."""
        changed = [section for section, text in self.texts.items() if result[section] != text]
        if not self.needs_edit:
            return [f"changed {section}, which needed no edit" for section in changed]
        if not changed:
            return ["made no usable edit"]
        whole = "\n".join(result.values())
        return [
            *(f"edited {section}, the wrong section" for section in changed if section not in self.sections),
            *(f"does not say /{pattern}/" for pattern in self.says if not re.search(pattern, whole, re.IGNORECASE)),
            *(f"says /{pattern}/" for pattern in self.never if re.search(pattern, whole, re.IGNORECASE)),
            *(f'lost "{sentence}"' for section in changed for sentence in self._lost(section, result[section])),
        ]

    def _lost(self, section: str, text: str) -> list[str]:
        before = sentences(self.texts[section])
        unrelated = [sentence for sentence in before if not any(phrase in sentence for phrase in self.may_change)]
        return [sentence for sentence in unrelated if sentence not in text]


def load_cases() -> dict[str, Case]:
    data = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))
    cases = {}
    for fields in data["cases"]:
        texts = data["profiles"][fields.pop("profile")] if "profile" in fields else {TEXT: fields.pop("text")}
        cases[fields["name"]] = Case(texts=texts, **fields)
    return cases
