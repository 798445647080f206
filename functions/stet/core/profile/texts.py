"""A profile's texts and their names, as the API gives them and Firestore keeps them."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from stet.core.profile.preset import MAX_PROFILE_BYTES, SECTION_KEYS, Layout, Preset
from stet.core.schema import ApiModel, limited, utf8_size

MAX_TEXTS = 50
MAX_STATE_BYTES = 800_000
PROMPT = "prompt"
"""The name of a prompt that was given alone."""

_NOT_IN_A_NAME = re.compile(r"[\x00-\x1f\x7f-\x9f\\:]")
_NOT_A_PART = {"", ".", "..", ".git", ".stet"}


def _relative_path(name: str) -> str:
    """A name becomes a file's path when the text is pulled."""
    if _NOT_IN_A_NAME.search(name) or any(part.strip().lower() in _NOT_A_PART for part in name.split("/")):
        raise ValueError("must be a relative path inside the repository, such as agents/support.md")
    if name.startswith("__") and name.endswith("__"):
        raise ValueError("cannot both start and end with two underscores, since Firestore keeps such names for itself")
    return name


TextName = Annotated[str, limited(300, blank=False), AfterValidator(_relative_path)]
Texts = dict[str, str]
ProfileText = Annotated[str, limited(MAX_PROFILE_BYTES)]
EditSource = Literal["manual", "recommendation"]


class Section(ApiModel):
    content: str = ""
    is_edited: bool = False
    edited_at: datetime | None = None
    edit_source: EditSource | None = None


class ProfileTexts(ApiModel):
    layout: Layout = "sections"
    names: list[str] = Field([], description="The keys of `sections`, in order.")
    sections: dict[str, Section]

    def model_post_init(self, context: object) -> None:
        """Firestore returns a map's keys in no particular order."""
        self.names = [*SECTION_KEYS] if self.layout == "sections" else self.names or [*self.sections]
        self.sections = {name: self.sections.get(name) or Section() for name in self.names}

    @classmethod
    def of(cls, layout: Layout, texts: Texts) -> "ProfileTexts":
        return cls(layout=layout, sections={name: Section(content=text) for name, text in texts.items()})

    @property
    def texts(self) -> Texts:
        return {name: section.content for name, section in self.sections.items()}

    def system_prompt(self, name: str | None = None) -> str:
        return Preset.of_layout(self.layout).system_prompt(self.texts, name)

    def edited(self, texts: Texts, source: EditSource, now: datetime) -> "ProfileTexts":
        """With exactly these texts."""
        before = self.texts
        sections = {
            name: self.sections[name]
            if text == before.get(name)
            else Section(content=text, is_edited=True, edited_at=now, edit_source=source)
            for name, text in texts.items()
        }
        return ProfileTexts(layout=self.layout, sections=sections)


def with_changes(texts: Texts, changes: Mapping[str, str | None]) -> Texts:
    """None removes a text."""
    return {name: text for name, text in {**texts, **changes}.items() if text is not None}


def size_of(texts: Texts) -> int:
    return sum(utf8_size(text) for text in texts.values())
