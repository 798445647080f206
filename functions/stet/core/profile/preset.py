"""The two kinds of profile. Both go through one planner, and this is all that differs between them.

A verbatim profile is the user's own texts, under the user's own names. The other kind is five sections.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Layout = Literal["sections", "verbatim"]
EditsPerSection = Literal["one", "many"]

MAX_EDITS = 50
MAX_PROFILE_BYTES = 300_000
MAX_SECTIONS_BYTES = 100_000
"""Less, since a set holds each section that it edits twice, before and after."""

HEADINGS = {
    "identityRole": "Identity and role",
    "communicationStyle": "Communication style",
    "contentPriorities": "Content priorities",
    "engagementApproach": "Engagement approach",
    "keyFramings": "Key framings",
}
SECTION_KEYS = tuple(HEADINGS)

_PURPOSES = {
    "identityRole": "who the agent is, whom it serves and what it is for",
    "communicationStyle": "its tone, wording, length and formatting",
    "contentPriorities": "the facts, policies and topics that it must get right",
    "engagementApproach": "how it runs a conversation: questions, steps and hand-offs",
    "keyFramings": "how to present particular subjects, and what never to say",
}
SECTION_GUIDE = "\n".join(f"- {key}: {purpose}" for key, purpose in _PURPOSES.items())


@dataclass(frozen=True)
class Preset:
    layout: Layout = "verbatim"
    edits_per_section: EditsPerSection = "many"

    @classmethod
    def of_layout(cls, layout: Layout, edits_per_section: EditsPerSection | None = None) -> "Preset":
        return cls(layout, edits_per_section or ("many" if layout == "verbatim" else "one"))

    @classmethod
    def of_set(cls, edits_per_section: EditsPerSection) -> "Preset":
        """For applying a set by the rules that it was made under, whatever the project has chosen since."""
        return cls.of_layout("sections" if edits_per_section == "one" else "verbatim")

    @classmethod
    def of_texts(cls, texts: Mapping[str, str]) -> "Preset":
        """For texts that are kept apart from their profile. A verbatim profile cannot use the five sections' names."""
        return cls.of_layout("sections" if texts.keys() == HEADINGS.keys() else "verbatim")

    @property
    def has_five_sections(self) -> bool:
        return self.layout == "sections"

    @property
    def edits_whole_texts(self) -> bool:
        """Whether a text takes one edit in a set. That edit is judged and shown with all of it, and adds at its end."""
        return self.edits_per_section == "one"

    @property
    def takes_blocks(self) -> bool:
        """Whether edits may reshape a text, with long blocks, a new opening and moves."""
        return not self.has_five_sections and not self.edits_whole_texts

    @property
    def most_calls(self) -> int:
        """In one round. A second call mends what the first got wrong."""
        return 1 if self.edits_whole_texts else 2

    @property
    def most_edits(self) -> int:
        return len(SECTION_KEYS) if self.edits_whole_texts else MAX_EDITS

    @property
    def most_bytes(self) -> int:
        return MAX_SECTIONS_BYTES if self.has_five_sections else MAX_PROFILE_BYTES

    def system_prompt(self, texts: Mapping[str, str], name: str | None = None) -> str:
        """The named text. By default it is the first, or the five sections that have any text, under headings."""
        if name is not None:
            return texts[name]
        if not self.has_five_sections:
            return next(iter(texts.values()))
        return "\n\n".join(f"## {HEADINGS[key]}\n\n{texts[key]}" for key in SECTION_KEYS if texts[key].strip())
