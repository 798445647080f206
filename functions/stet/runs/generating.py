"""The way in to `generateRecommendations`. It is here, above `profiles`, because tidying runs cases."""

from stet.core.profile.edits.models import RecommendationSet
from stet.platform.context import Caller, Context
from stet.profiles.recommendations.generate import generate
from stet.profiles.recommendations.models import Generate


def generate_recommendations(ctx: Context, caller: Caller, request: Generate) -> RecommendationSet:
    """Editors. The model reads the largest open problems, and the open comments that are under none. With
    `proposals` there are the same checks and no model call. With the `purpose` `tidy` it needs no comments: it runs
    each sentence's cases without it, and proposes edits for repeats, contradictions and rules that are not needed."""
    if request.purpose == "tidy":
        from stet.runs.tidying import tidy

        return tidy(ctx, caller, request)
    return generate(ctx, caller, request)
