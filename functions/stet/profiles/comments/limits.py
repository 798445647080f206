"""The daily limits on comments from keys, and from users who are no members. A member's are not counted.

A whole fleet of servers may use one key at once, so its count is split over shards that each get an equal share of the
limit. A comment adds to one, picked at random, so no document is hot, and the limit is approximate in refusing a little
early. A user's count is one document, and exact.
"""

import random
from datetime import timedelta

from stet.core.ids import derived_id
from stet.platform.context import Caller, Context
from stet.platform.ledger import ALLOWANCES, exhausted, midnight
from stet.platform.transactions import Transaction
from stet.projects.access import Access

COMMENTS_PER_SHARD = 500


def shard_path(ctx: Context, caller: Caller) -> str | None:
    """None unless the caller is a key."""
    if not caller.key:
        return None
    return f"{ALLOWANCES}/{derived_id(caller.uid, str(ctx.now().date()), str(random.randrange(_shards(ctx))))}"


def count_comment(transaction: Transaction, access: Access, shard: str | None) -> None:
    settings, renewal = transaction.ctx.settings, midnight(transaction.now)
    wait, expiry = renewal - transaction.now, {"expireAt": renewal + timedelta(hours=1)}
    if shard:
        limit = settings.key_comments_per_day
        if transaction.get(shard).data.get("comments", 0) >= limit // _shards(transaction.ctx):
            raise exhausted("dailyCap", f"This key's {limit:,} comments a day", wait)
        transaction.count(shard, expiry, comments=1)
    elif access.is_app_user:
        path = f"{ALLOWANCES}/{derived_id('comments', access.project.project_id, access.uid, str(renewal))}"
        used, limit = transaction.get(path).data.get("comments", 0), settings.app_user_comments_per_day
        if used >= limit:
            raise exhausted("dailyCap", f"Your {limit:,} comments a day", wait)
        transaction.set(path, expiry | {"comments": used + 1})


def _shards(ctx: Context) -> int:
    return max(1, ctx.settings.key_comments_per_day // COMMENTS_PER_SHARD)
