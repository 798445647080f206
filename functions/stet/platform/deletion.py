"""Deleting something with all that belongs to it.

The root goes first, in a transaction that leaves a note of what else must go. The rest follows in pages. The daily
cleanup goes through each note once more, which catches an interrupted deletion and a write that raced with one.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta

from stet.core.ids import derived_id
from stet.core.schema import ApiModel
from stet.platform.context import Context
from stet.platform.database import Database, Query, Stored
from stet.platform.failures import UnfitRequestError
from stet.platform.jobs.progress import abandon_all
from stet.platform.transactions import Transaction, transact
from stet.platform.wire import Write

DELETIONS = "deletions"
MODIFIED_AREAS = "modifiedAreas"
PAGE_SIZE = 400
_GRACE = timedelta(hours=1)


class Belongings(ApiModel):
    documents: list[str] = []
    collections: list[str] = []
    """Paths of collections, which go with everything below them."""
    areas_of: str | None = None
    """The `targetId` of the `modifiedAreas` that go."""


def note_path(root: str) -> str:
    return f"{DELETIONS}/{derived_id(root)}"


def delete_tree(
    ctx: Context,
    root: str,
    belongings: Belongings,
    allow: Callable[[Transaction], None],
    *,
    read: Sequence[str] = (),
    jobs: Sequence[str] = (),
) -> None:
    """Delete `root` and its belongings, unless `allow` raises. `allow` may add writes to the same commit.

    `jobs` are the collections among the belongings that hold jobs, whose reserved calls are given back first.
    """
    attempt_key = ctx.new_id("deletion")

    def decide(transaction: Transaction) -> bool:
        note = transaction.get(note_path(root))
        if note.data.get("key") == attempt_key:
            return not transaction.root.exists
        allow(transaction)
        transaction.delete(root)
        fields = {"root": root, "key": attempt_key, "expireAt": transaction.now + _GRACE}
        transaction.set(note.path, belongings.model_dump() | fields)
        return True

    if transact(ctx, root, decide, read=[note_path(root), *read]):
        for collection in jobs:
            abandon_all(ctx, collection)
        purge(ctx.db, belongings)


def finish_deletion(db: Database, note: Stored) -> None:
    """Delete whatever a note's deletion left behind, unless its root has been created again."""
    (root,) = db.get(note.data["root"], fields=[])
    if not root.exists:
        purge(db, Belongings.model_validate(note.data))


def purge(db: Database, belongings: Belongings) -> None:
    if belongings.documents:
        commit_deletions(db, [Write("delete", path) for path in belongings.documents])
    for collection in belongings.collections:
        delete_matching(db, Query(collection, scope="descendants"))
    if belongings.areas_of:
        delete_matching(db, Query(MODIFIED_AREAS, [("targetId", "==", belongings.areas_of)]))


def delete_matching(db: Database, query: Query) -> int:
    """Delete every match, a page at a time, and count them. The SDK's bulk writer can drop writes silently."""
    deleted = 0
    while page := db.query(replace(query, limit=PAGE_SIZE, fields=[])):
        commit_deletions(db, [Write("delete", document.path) for document in page])
        deleted += len(page)
        if len(page) < PAGE_SIZE:
            break
    return deleted


def commit_deletions(db: Database, deletions: list[Write]) -> None:
    """A commit's 10 MiB counts the documents that it deletes and their index entries, whose size only Firestore knows.

    So a batch that it refuses goes again in parts.
    """
    try:
        db.commit_batch(deletions)
    except UnfitRequestError:
        if len(deletions) == 1:
            raise
        size = math.ceil(len(deletions) / 4)
        for start in range(0, len(deletions), size):
            commit_deletions(db, deletions[start : start + size])
