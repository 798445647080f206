"""The daily deletion of expired records. Nothing waits for it: expiry is also checked on reading."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from stet.platform.context import Context
from stet.platform.database import Database, Query, Stored
from stet.platform.deletion import DELETIONS, MODIFIED_AREAS, PAGE_SIZE, commit_deletions, finish_deletion
from stet.platform.failures import ConflictError
from stet.platform.ledger import ALLOWANCES, USAGE
from stet.platform.logs import describe, log
from stet.platform.wire import Write

_EXPIRING = (MODIFIED_AREAS, ALLOWANCES, USAGE)


def clean_up(ctx: Context) -> dict[str, int]:
    """Deletes what is past its `expireAt`, and counts it by collection. Safe to interrupt, and to run twice at once.

    A part that fails is counted as `failed` and left for the next run, and the other parts go on.
    """
    counts = Counter(dict.fromkeys([*_EXPIRING, DELETIONS, "failed"], 0))
    for collection in _EXPIRING:
        with _isolated(collection, counts):
            for page in _expired(ctx, collection, fields=["expireAt"]):
                counts[collection] += _delete_unchanged(ctx.db, page)
    for page in _expired(ctx, DELETIONS):
        for note in page:
            with _isolated(note.path, counts):
                finish_deletion(ctx.db, note)
                counts[DELETIONS] += _delete_unchanged(ctx.db, [note])
    return counts


@contextmanager
def _isolated(part: str, counts: Counter[str]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        counts["failed"] += 1
        log("Part of the cleanup failed", "ERROR", part=part, **describe(error))


def _expired(ctx: Context, collection: str, fields: list[str] | None = None) -> Iterator[list[Stored]]:
    query = Query(collection, [("expireAt", "<=", ctx.now())], order_by="expireAt", limit=PAGE_SIZE, fields=fields)
    while page := ctx.db.query(query):
        yield page
        if len(page) < PAGE_SIZE:
            break
        # Starting from the top would make Firestore step over everything just deleted.
        query = replace(query, after=(page[-1].data["expireAt"], page[-1].id))


def _delete_unchanged(db: Database, records: list[Stored]) -> int:
    """Deletes those that are as they were read. A refreshed one fails the batch, which goes again without it."""
    try:
        commit_deletions(db, [Write("delete", record.path, expects=record.update_time) for record in records])
    except ConflictError:
        current = db.get(*(record.path for record in records), fields=[])
        unchanged = [was for was, now in zip(records, current, strict=True) if was.update_time == now.update_time]
        # If none has changed, the commit met contention. Tomorrow's run takes these.
        return _delete_unchanged(db, unchanged) if 0 < len(unchanged) < len(records) else 0
    return len(records)
