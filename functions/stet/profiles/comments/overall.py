"""How a project's agent does as a whole, for a round that has many faults to mend."""

from collections.abc import Container
from dataclasses import replace

from stet.core.analysis.overall import MOST_LIKED, Overall
from stet.core.conversations.comments import Exchange
from stet.platform.database import Database
from stet.profiles.comments.store import comments_of


def read_overall(db: Database, project_id: str, unseen_ids: Container[str] = ()) -> Overall:
    """It reads no conversation, since a comment holds how its question and its reply start."""
    up, down = (replace(comments_of(project_id, None), where=[("rating", "==", each)]) for each in ("up", "down"))
    found = db.query(replace(up, limit=MOST_LIKED, fields=["exchange"]))
    liked = [each.data["exchange"] for each in found if each.data.get("exchange") and each.id not in unseen_ids]
    return Overall(
        db.totals(up)["count"], db.totals(down)["count"], [Exchange.model_construct(**each) for each in liked]
    )
