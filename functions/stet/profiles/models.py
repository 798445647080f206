"""Profiles, as asked for and as returned."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from stet.core.errors import invalid
from stet.core.profile.texts import (
    KEYS_OF,
    MAX_PROFILE_BYTES,
    MAX_STATE_BYTES,
    Layout,
    Profile,
    ProfileText,
    SectionKey,
    Texts,
)
from stet.core.schema import ApiModel, Change, Input, Name, limited
from stet.projects.models import ProfileSettings

ProfileSource = Literal["interview", "manual", "feedback"]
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
    sections: dict[SectionKey, ProfileText] | None = None
    prompt: Annotated[str, limited(MAX_PROFILE_BYTES, blank=False)] | None = None
    interview: Interview | None = None
    state: FileState = None

    @property
    def chosen_layout(self) -> Layout:
        return self.layout or ("sections" if self.prompt is None else "verbatim")

    @model_validator(mode="after")
    def _one_start(self) -> Self:
        if [self.sections, self.prompt, self.interview].count(None) != 2:
            raise ValueError("give exactly one of sections, prompt and interview")
        if self.layout == "verbatim" and self.prompt is None:
            raise invalid("prompt", "is needed for the verbatim layout")
        require_sections_of(self.chosen_layout, self.sections or {}, self.state)
        self.require_fits(self.chosen_layout)
        return self


def require_sections_of(layout: Layout, texts: Texts, state: str | None) -> None:
    if state and layout != "verbatim":
        raise invalid("state", "is only for a verbatim profile")
    for key in texts:
        if key not in KEYS_OF[layout]:
            raise invalid(f"sections.{key}", f"is no section of this profile, which has {', '.join(KEYS_OF[layout])}")


class ProfileView(ApiModel):
    profile: Profile
    current_version: int
    profile_source: ProfileSource


class CreatedProject(ProfileView):
    project_id: str
    notice: str | None = None
