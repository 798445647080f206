"""A profile as it is returned. A cold start that only reads one loads this without the API's other models."""

from typing import Literal

from pydantic import Field

from stet.core.profile.texts import ProfileTexts
from stet.core.schema import ApiModel

ProfileSource = Literal["interview", "manual", "feedback"]


class ProfileView(ApiModel):
    profile: ProfileTexts
    current_version: int
    profile_source: ProfileSource
    pushed_version: int | None = Field(None, description="The newest version that was saved with `isPush`.")
