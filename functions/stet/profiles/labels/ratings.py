"""The ratings of a rollout's two arms.

A rating is marked with its arm when it comes, in the comment's own `rolloutKeys`, and Firestore adds up the marked ones
from its index. So there is no counter for a crowd to make hot, and a deleted comment is no longer counted.
"""

from collections.abc import Sequence

from stet.core.ids import derived_id
from stet.core.rollouts.comparison import Stage, Votes, conclude, interval
from stet.platform.database import Database, Filter, Query
from stet.profiles.comments.models import Comment
from stet.profiles.labels.models import Arm, Label, Rollout, RolloutStats
from stet.projects.store import comments_path

ROLLOUT_KEYS = "rolloutKeys"


def rollout_keys(db: Database, project_id: str, labels: Sequence[Label], comment: Comment) -> list[str]:
    """For each rollout that counts this comment's rating: a key for its arm, and one for its user.

    Arms are drawn by user, so only a user's first rating counts. Otherwise one keen user could decide the result.
    """
    is_trial = comment.session_id and comment.by_member  # Members chat with the newest version, and are in no arm.
    if not comment.rating or not comment.profile_version or is_trial:
        return []
    user_id = comment.owner_id if comment.session_id else comment.user_id
    keys = []
    for label in labels:
        if label.rollout and comment.profile_version in label.versions:
            of_user = [derived_id(label.rollout.rollout_id, "user", user_id)] if user_id else []
            earlier = db.query(_marked(project_id, of_user[0], limit=1)) if of_user else []
            if all(stored.id == comment.comment_id for stored in earlier):
                keys += [_arm_key(label.rollout, label.rollout.percent, comment.profile_version), *of_user]
    return keys


def rollout_stats(db: Database, project_id: str, label: Label, rollout: Rollout) -> RolloutStats:
    def votes(percent: int, version: int) -> Votes:
        totals = db.totals(_marked(project_id, _arm_key(rollout, percent, version)), "tallyDown", "tallyUp")
        return Votes(totals["tallyUp"], totals["tallyDown"])

    stages = [Stage(votes(percent, label.version), votes(percent, rollout.version)) for percent in rollout.percents]
    return RolloutStats(
        label=label.label,
        percent=rollout.percent,
        started_at=rollout.started_at,
        own=_arm(label.version, [stage.own for stage in stages]),
        rollout=_arm(rollout.version, [stage.rollout for stage in stages]),
        conclusion=conclude(stages),
    )


def _arm(version: int, stages: list[Votes]) -> Arm:
    votes = Votes(sum(each.up for each in stages), sum(each.down for each in stages))
    low, high = interval(votes)
    share = votes.up / votes.total if votes.total else None
    return Arm(version=version, up=votes.up, down=votes.down, share=share, low=low, high=high)


def _arm_key(rollout: Rollout, percent: int, version: int) -> str:
    return derived_id(rollout.rollout_id, "arm", str(percent), str(version))


def _marked(project_id: str, key: str, limit: int | None = None) -> Query:
    where: list[Filter] = [(ROLLOUT_KEYS, "array_contains", key)]
    return Query(comments_path(project_id), where, limit=limit, fields=[] if limit else None)
