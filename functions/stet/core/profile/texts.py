"""A profile's texts: five named sections, or one prompt that is kept exactly as it was written."""

from datetime import datetime
from typing import Annotated, Literal

from stet.core.errors import invalid, too_large
from stet.core.schema import ApiModel, limited, utf8_size

MAX_PROFILE_BYTES = 100_000
MAX_EDITS = 50
MAX_STATE_BYTES = 800_000

Layout = Literal["sections", "verbatim"]
EditsPerSection = Literal["one", "many"]
SectionKey = Literal[
    "identityRole", "communicationStyle", "contentPriorities", "engagementApproach", "keyFramings", "prompt"
]
Texts = dict[SectionKey, str]
EditSource = Literal["manual", "recommendation"]

HEADINGS: Texts = {
    "identityRole": "Identity and role",
    "communicationStyle": "Communication style",
    "contentPriorities": "Content priorities",
    "engagementApproach": "Engagement approach",
    "keyFramings": "Key framings",
}
SECTION_KEYS = tuple(HEADINGS)
KEYS_OF: dict[Layout, tuple[SectionKey, ...]] = {"sections": SECTION_KEYS, "verbatim": ("prompt",)}

_PURPOSES: Texts = {
    "identityRole": "who the agent is, whom it serves and what it is for",
    "communicationStyle": "its tone, wording, length and formatting",
    "contentPriorities": "the facts, policies and topics that it must get right",
    "engagementApproach": "how it runs a conversation: questions, steps and hand-offs",
    "keyFramings": "how to present particular subjects, and what never to say",
}
SECTION_GUIDE = "\n".join(f"- {key}: {purpose}" for key, purpose in _PURPOSES.items())

ProfileText = Annotated[str, limited(MAX_PROFILE_BYTES)]


class Section(ApiModel):
    content: str = ""
    is_edited: bool = False
    edited_at: datetime | None = None
    edit_source: EditSource | None = None


class Profile(ApiModel):
    layout: Layout = "sections"
    sections: dict[SectionKey, Section]

    def model_post_init(self, context: object) -> None:
        """Firestore returns a map's keys in no particular order."""
        self.sections = {key: self.sections.get(key) or Section() for key in KEYS_OF[self.layout]}

    @property
    def texts(self) -> Texts:
        return {key: section.content for key, section in self.sections.items()}

    def edited(self, texts: Texts, source: EditSource, now: datetime) -> "Profile":
        changed = {
            key: Section(content=text, is_edited=True, edited_at=now, edit_source=source)
            for key, text in texts.items()
            if text != self.sections[key].content
        }
        return Profile(layout=self.layout, sections=self.sections | changed)


def size_of(texts: Texts) -> int:
    return sum(utf8_size(text) for text in texts.values())


def fits(texts: Texts) -> bool:
    return size_of(texts) <= MAX_PROFILE_BYTES


def require_savable(texts: Texts, *, may_be_blank: bool = False) -> None:
    """An emptied file or a cleared box is nearly always a slip, and would leave an agent with no instructions."""
    if not fits(texts):
        raise too_large("profile", MAX_PROFILE_BYTES)
    if not may_be_blank and not any(text.strip() for text in texts.values()):
        raise invalid("prompt", "would be blank, so nothing was saved")


def as_prompt(texts: Texts) -> str:
    """A verbatim prompt as it is, or the sections that have any text, in order, under headings."""
    if "prompt" in texts:
        return texts["prompt"]
    return "\n\n".join(f"## {HEADINGS[key]}\n\n{texts[key]}" for key in SECTION_KEYS if texts[key].strip())
