"""Where labels are kept.

The profile's root lists them, so a move and a pruning take turns, and neither can miss the other. Each label also has a
document with a copy of its version's profile, and of its rollout's, so that a prompt is read in one round trip.
"""

from stet.core.errors import not_found
from stet.core.profile.texts import ProfileTexts
from stet.core.rollouts.arms import is_in_rollout
from stet.core.schema import ApiModel
from stet.platform.database import Filter, Query, Stored
from stet.profiles.labels.models import Labels
from stet.projects.store import profile_path


class ProfileCopy(ApiModel):
    """A version's document has these fields too."""

    version: int
    profile: ProfileTexts


class RolloutCopy(ProfileCopy):
    percent: int


class LabelCopy(ProfileCopy):
    """A label's document."""

    rollout: RolloutCopy | None = None

    def arm_of(self, user_id: str | None) -> ProfileCopy:
        rollout = self.rollout
        return rollout if rollout and is_in_rollout(user_id, rollout.version, rollout.percent) else self


def labels_in(root: Stored) -> Labels:
    if not root.exists:
        raise not_found("project")
    return Labels.model_validate(root.data)


def moves_path(project_id: str) -> str:
    return f"{profile_path(project_id)}/labelMoves"


def moves_of(project_id: str, label: str | None) -> Query:
    where: list[Filter] = [("label", "==", label)] if label else []
    return Query(moves_path(project_id), where, order_by="movedAt", descending=True)
