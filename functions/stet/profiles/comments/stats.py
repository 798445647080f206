"""Ratings and comments by version. Firestore adds them up from its index, for one read in a thousand comments."""

from stet.platform.context import Caller, Context
from stet.platform.database import Query
from stet.profiles.comments.models import GetStats, JudgeTally, Stats, Tally, VersionTally
from stet.profiles.comments.store import TALLIES
from stet.profiles.labels.ratings import rollout_stats
from stet.profiles.labels.store import labels_in
from stet.projects.access import read_authorized
from stet.projects.store import comments_path, profile_path


def get_stats(ctx: Context, caller: Caller, request: GetStats) -> Stats:
    """Editors. Thumbs up, thumbs down and comments by version, even a pruned one, and how each rollout is going."""
    _, (root,) = read_authorized(ctx, caller, request.project_id, "editor", profile_path(request.project_id))
    labels = [] if request.page_token else labels_in(root).labels
    rollouts = [rollout_stats(ctx.db, request.project_id, each, each.rollout) for each in labels if each.rollout]
    comments = comments_path(request.project_id)
    rows: list[VersionTally] = []
    version = _newest_commented(ctx, comments, up_to=int(request.page_token or 2**53))
    while version and len(rows) < request.limit:
        rows.append(VersionTally(version=version, **dict(_tally(ctx, comments, version))))
        version = _newest_commented(ctx, comments, up_to=version - 1)
    token = str(version) if version else None
    totals = ctx.db.totals(Query(comments), "tallyConfirmed", "tallyOverruled")
    judge = JudgeTally(confirmed=totals["tallyConfirmed"], overruled=totals["tallyOverruled"])
    unknown = _tally(ctx, comments, None)
    return Stats(judge=judge, versions=rows, unknown_version=unknown, rollouts=rollouts, next_page_token=token)


def _newest_commented(ctx: Context, comments: str, up_to: int) -> int | None:
    field = "profileVersion"
    found = ctx.db.query(Query(comments, [(field, "<=", up_to)], field, descending=True, limit=1, fields=[field]))
    return found[0].data[field] if found else None


def _tally(ctx: Context, comments: str, version: int | None) -> Tally:
    totals = ctx.db.totals(Query(comments, [("profileVersion", "==", version)]), *TALLIES)
    return Tally(up=totals["tallyUp"], down=totals["tallyDown"], comments=totals["tallyComments"])
