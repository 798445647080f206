"""Every environment variable that the backend reads. Those of the model are in `llm/settings.py`."""

from datetime import timedelta
from typing import TYPE_CHECKING, Literal

from pydantic import AliasChoices, Field, NonNegativeInt, PositiveFloat, PositiveInt

from stet.llm.settings import ModelSettings

if TYPE_CHECKING:
    from stet.core.guard.limits import ProfilePolicy
    from stet.core.guard.policy import WritingPolicy

Creators = Literal["claim", "signedIn", "anyone"]

TRIGGER_TIMEOUT_SECONDS = 540  # The most that an event function may have.
TASK_WORK_SECONDS = 240  # After this long, a task starts no more calls and hands its run to the next.


class Settings(ModelSettings):
    allowed_models: str = Field("", description="Other models that a project's config may name, with commas between.")

    max_versions: PositiveInt = Field(
        10, description="Versions that a profile of five sections keeps, unless its project sets `keepVersions`."
    )
    profile_max_iterations: NonNegativeInt = Field(
        3, description="Times that recommendations may change the same text before the next is held."
    )
    clarity_max_iterations: NonNegativeInt = Field(
        1, description="Times that the same text may be reworded before it gets no more clarity suggestions."
    )
    clarity_cooldown_seconds: NonNegativeInt = Field(
        180, description="How long changed text rests from clarity suggestions and from recommendations."
    )
    clarity_min_confidence: float = Field(0.8, ge=0, le=1, description="The least confidence of a clarity suggestion.")
    max_clarity_per_analysis: NonNegativeInt = Field(3, description="Clarity suggestions that one analysis offers.")
    engagement_max_iterations: NonNegativeInt = Field(
        1, description="Times that the same text may be reworded before it gets no more engagement suggestions."
    )
    engagement_cooldown_seconds: NonNegativeInt = Field(
        180, description="How long changed text rests from engagement suggestions."
    )
    engagement_min_confidence: float = Field(
        0.8, ge=0, le=1, description="The least confidence of an engagement suggestion."
    )
    max_engagement_per_analysis: NonNegativeInt = Field(
        2, description="Engagement suggestions that one analysis offers."
    )
    cleanup_days: PositiveInt = Field(30, description="Days that areas, replaced wordings and dismissed edits last.")

    recommendation_requests_per_hour: NonNegativeInt = Field(
        10, description="For each user: requests in which the model works on a profile, such as a new set or a run."
    )
    run_concurrency: int = Field(8, ge=1, le=64, description="Model calls that one run makes at a time.")
    analyses_per_hour: NonNegativeInt = Field(300, description="For each user: analyses that call the model.")
    chat_messages_per_hour: NonNegativeInt = Field(300, description="For each user: chat turns.")
    requests_per_minute: PositiveInt = Field(
        3_000, description="For each user on each instance: requests of any kind. A minute's worth may come at once."
    )
    busy_seconds_per_minute: PositiveFloat = Field(
        30, description="For each user on each instance: the processor time that their requests may take."
    )
    user_calls_per_day: NonNegativeInt = Field(6_000, description="Model calls for each user in a UTC day.")
    total_calls_per_day: NonNegativeInt = Field(20_000, description="Model calls for everyone in a UTC day, roughly.")
    key_comments_per_day: NonNegativeInt = Field(
        20_000, description="Comments and ratings for each project key in a UTC day, roughly."
    )
    app_user_comments_per_day: NonNegativeInt = Field(
        100, description="Comments and ratings for each user who is no member, in each project, in a UTC day."
    )
    project_creators: Creators = Field(
        "claim",
        description="Who may create projects: `claim` (`stetCreator`), `signedIn` (not anonymous) or `anyone`.",
    )
    document_creators: Creators = Field(
        "claim", description="Who may create documents: `claim`, `signedIn` or `anyone`, as for projects."
    )

    region: str = Field("us-central1", description="Where the functions run.")
    database: str = Field("(default)", description="The Firestore database.")
    max_instances: PositiveInt = Field(10, description="The most instances of each function, at 80 requests each.")
    allowed_origins: str = Field("*", description="Origins that browsers may call from, with commas between.")
    enforce_app_check: bool = Field(False, description="Refuse calls without a valid App Check token.")

    project_id: str = Field(
        "",
        validation_alias=AliasChoices("GCLOUD_PROJECT", "GOOGLE_CLOUD_PROJECT"),
        description="The Firebase project. Firebase sets it.",
    )

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys([self.model, *_comma_separated(self.allowed_models)]))

    @property
    def origins(self) -> list[str]:
        return [origin.rstrip("/") for origin in _comma_separated(self.allowed_origins)]

    @property
    def lifetime(self) -> timedelta:
        """Of areas, dismissals and replaced wordings."""
        return timedelta(days=self.cleanup_days)

    @property
    def profile_policy(self) -> "ProfilePolicy":
        from stet.core.guard.limits import ProfilePolicy

        cooldown = timedelta(seconds=self.clarity_cooldown_seconds)
        return ProfilePolicy(self.profile_max_iterations, cooldown, self.lifetime)

    @property
    def writing_policy(self) -> "WritingPolicy":
        from stet.core.guard.limits import Limit
        from stet.core.guard.policy import WritingPolicy  # It loads the text code, which few requests need.

        clarity = Limit(
            self.clarity_max_iterations,
            timedelta(seconds=self.clarity_cooldown_seconds),
            self.clarity_min_confidence,
            self.max_clarity_per_analysis,
        )
        engagement = Limit(
            self.engagement_max_iterations,
            timedelta(seconds=self.engagement_cooldown_seconds),
            self.engagement_min_confidence,
            self.max_engagement_per_analysis,
        )
        return WritingPolicy(clarity, engagement, self.lifetime)

    @property
    def function_timeout_seconds(self) -> int:
        """Room for the longest request: two model calls in a row, and the database around them."""
        return min(3600, int(2 * self.longest_call_seconds(quick=False)) + 60)

    @property
    def task_timeout_seconds(self) -> int:
        """Room for the calls that are under way when a task's time is up. Cloud Tasks waits half an hour at most."""
        return min(1800, TASK_WORK_SECONDS + self.function_timeout_seconds)


def _comma_separated(value: str) -> list[str]:
    return [item.strip() for item in value.split(",") if item.strip()]
