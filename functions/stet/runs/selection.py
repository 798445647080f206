"""Which comments a run takes: the set's own, then the pinned ones, then the addressed ones, newest first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from stet.core.profile.edits.models import MAX_RELATED_COMMENTS, Recommendation
from stet.core.runs.models import CaseSource
from stet.platform.database import Database, Query, Stored
from stet.profiles.comments.models import Comment
from stet.profiles.comments.store import comment_path, comment_queue, comments_of, pinned_comments

_PAGE_SIZE = 100
_MOST_READ_FOR_A_CASE = 4


@dataclass
class Selection:
    cases: list[tuple[Comment, CaseSource]] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)

    @property
    def skipped(self) -> int:
        return len(self.seen) - len(self.cases)

    def take(self, found: Iterator[Stored], source: CaseSource, room: int) -> None:
        """Stops at the first case that has no room, and after a long stretch of comments that are no cases."""
        for stored in islice(found, _MOST_READ_FOR_A_CASE * max(1, room)):
            if stored.exists and stored.id not in self.seen:
                self.seen.add(stored.id)
                comment = Comment.model_validate(stored.data)
                if comment.is_case and room == 0:
                    return
                if comment.is_case:
                    self.cases.append((comment, source))
                    room -= 1


def select(db: Database, project_id: str, edits: Sequence[Recommendation], most: int) -> Selection:
    selection = Selection()
    if edits:
        selection.take(own_comments(db, project_id, edits), "set", most)
    selection.take(in_pages(db, pinned_comments(project_id)), "pinned", most - len(selection.cases))
    selection.take(in_pages(db, comments_of(project_id, "addressed")), "addressed", most - len(selection.cases))
    return selection


def related_ids(edits: Sequence[Recommendation]) -> list[str]:
    return list(dict.fromkeys(each for edit in edits for each in edit.related_comment_ids))


def own_comments(db: Database, project_id: str, edits: Sequence[Recommendation]) -> Iterator[Stored]:
    """Those that the edits name, or the open ones if they name none."""
    paths = [comment_path(project_id, each) for each in related_ids(edits)]
    if not paths:
        yield from db.query(replace(comment_queue(project_id, None), limit=MAX_RELATED_COMMENTS))
    for start in range(0, len(paths), _PAGE_SIZE):
        yield from db.get(*paths[start : start + _PAGE_SIZE])


def in_pages(db: Database, query: Query, size: int = _PAGE_SIZE) -> Iterator[Stored]:
    query = replace(query, limit=size)
    while page := db.query(query):
        yield from page
        if len(page) < size:
            return
        query = replace(query, after=(page[-1].data[str(query.order_by)], page[-1].id))
