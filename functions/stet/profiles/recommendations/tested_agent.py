"""Which agent a tidying's cases ran on, so that its result can say when that has changed."""

from stet.core.profile.edits.models import RecommendationSet
from stet.core.profile.settings_texts import model_choice
from stet.core.profile.texts import Texts
from stet.platform.settings import Settings
from stet.profiles.proof import config_key
from stet.projects.config import Config


def agent_identity(config: Config, texts: Texts, settings: Settings) -> tuple[str, str]:
    """Its model, and the key of its config."""
    return config.model_copy(update=model_choice(texts)).model_under(settings), config_key(config, settings)


def under_todays_agent(found: RecommendationSet, config: Config, texts: Texts, settings: Settings) -> RecommendationSet:
    found.tidy = found.tidy and found.tidy.under(*agent_identity(config, texts, settings))
    return found
