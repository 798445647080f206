"""The comments that wait for triage. `comments.store` says how their `queuedAt` tells them apart."""

from dataclasses import replace
from datetime import datetime

from stet.platform.context import Context
from stet.platform.database import Filter
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import BEHIND_ALL_UNREAD, unfiled_comments, with_diagnoses


def newest_unread(ctx: Context, project_id: str, limit: int, since: datetime | None = None) -> list[Comment]:
    """Those that no round has read, and that no triage has failed on."""
    where: list[Filter] = [("queuedAt", "<", ctx.now() + BEHIND_ALL_UNREAD / 2)]
    return _newest(ctx, project_id, limit, [*where, ("queuedAt", ">=", since)] if since else where)


def newest_unfiled(ctx: Context, project_id: str, limit: int) -> list[Comment]:
    found = newest_unread(ctx, project_id, limit)
    if len(found) < limit:
        found += _newest(ctx, project_id, limit - len(found), [("queuedAt", ">=", ctx.now() + BEHIND_ALL_UNREAD / 2)])
    return found


def _newest(ctx: Context, project_id: str, limit: int, where: list[Filter]) -> list[Comment]:
    unfiled = unfiled_comments(project_id)
    query = replace(unfiled, where=[*unfiled.where, *where], descending=True, limit=limit)
    return [Comment.model_validate(each.data) for each in with_diagnoses(ctx.db, ctx.db.query(query))]
