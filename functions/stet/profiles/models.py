"""Profiles, as asked for and as returned."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from stet.core.errors import invalid
from stet.core.profile.preset import MAX_PROFILE_BYTES, SECTION_KEYS, Layout
from stet.core.profile.texts import MAX_STATE_BYTES, MAX_TEXTS, ProfileText, TextName
from stet.core.schema import Change, Input, Name, limited
from stet.profiles.view import ProfileView
from stet.projects.models import ProfileSettings

_Answer = Annotated[str, limited(5_000)]
FileState = Annotated[
    Annotated[str, limited(MAX_STATE_BYTES)] | None,
    Field(description="For a verbatim profile: the saved state of `stet.Profile`, whose memory the project takes in."),
]


class Interview(Input):
    audience: _Answer = ""
    purpose: _Answer = ""
    tone: _Answer = ""
    emphasis: _Answer = ""
    questions: _Answer = ""

    @model_validator(mode="after")
    def _not_blank(self) -> Self:
        if not any(answer.strip() for _, answer in self):
            raise ValueError("answer at least one question")
        return self


class CreateProject(ProfileSettings, Change):
    name: Name
    layout: Layout | None = Field(
        None, description="A `prompt` is kept `verbatim`, with no model call, unless `sections` has it sorted."
    )
    texts: dict[TextName, ProfileText] | None = Field(
        None, max_length=MAX_TEXTS, description="Kept verbatim, by relative path. The first is the system prompt."
    )
    sections: dict[TextName, ProfileText] | None = None
    prompt: Annotated[str, limited(MAX_PROFILE_BYTES, blank=False)] | None = None
    interview: Interview | None = None
    state: FileState = None

    @property
    def chosen_layout(self) -> Layout:
        return self.layout or ("sections" if self.prompt is None and self.texts is None else "verbatim")

    @model_validator(mode="after")
    def _one_start(self) -> Self:
        if [self.texts, self.sections, self.prompt, self.interview].count(None) != 3:
            raise ValueError("give exactly one of prompt, texts, sections and interview")
        if self.layout == "verbatim" and self.prompt is None and self.texts is None:
            raise invalid("prompt", "is needed for the verbatim layout")
        if self.layout == "sections" and self.texts is not None:
            raise invalid("texts", "are kept verbatim, so they take no other layout")
        for name in (self.sections or {}).keys() - SECTION_KEYS:
            raise invalid(f"sections.{name}", f"is none of {', '.join(SECTION_KEYS)}. Give texts of your own as texts")
        require_verbatim(self.chosen_layout, self.state)
        self.require_fits(self.chosen_layout)
        return self


def require_verbatim(layout: Layout, state: str | None) -> None:
    if state and layout != "verbatim":
        raise invalid("state", "is only for a verbatim profile")


class CreatedProject(ProfileView):
    project_id: str
    notice: str | None = None
