"""Finding a run's cases in Firestore."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from stet.core.analysis.feedback import Feedback
from stet.core.analysis.triage.rounds import EXAMPLES
from stet.core.profile.edits.models import MAX_RELATED_COMMENTS, Recommendation
from stet.core.runs.models import CaseSource
from stet.core.runs.selection import MAX_CASES, MAX_THUMBS_UP, MORE_FOR_A_PROBLEM, Selection
from stet.platform.database import Database, Filter, Query, Stored
from stet.profiles.comments.store import comment_path, comment_queue, comments_of, pinned_comments, with_diagnoses
from stet.runs.models import CaseComment

_PAGE_SIZE = 100
_MOST_READ_FOR_A_CASE = 4
"""Of each kind of case. So a project with very many pays for a bounded count of those that are left out."""


def select(
    db: Database, project_id: str, edits: Sequence[Recommendation], shown: Collection[str] = ()
) -> Selection[CaseComment]:
    """`shown` are the comments that the editing model read."""
    own = own_comments(db, project_id, edits) if edits else iter(())
    problem_ids = [each for edit in edits for each in edit.problem_ids]
    return _select(db, project_id, own, problem_ids, {*shown, *related_ids(edits)})


def select_for_comments(db: Database, project_id: str, comments: Sequence[Feedback]) -> Selection[CaseComment]:
    """For edits that are yet to be made from these comments."""
    own = _named_comments(db, project_id, [each.id for each in comments])
    problem_ids = [each.problem_id for each in comments if each.problem_id]
    return _select(db, project_id, own, problem_ids, {each.id for each in comments})


def _select(
    db: Database, project_id: str, own: Iterator[Stored], problem_ids: Sequence[str], shown: Collection[str]
) -> Selection[CaseComment]:
    selection: Selection[CaseComment] = Selection()

    def offer(found: Iterator[Stored], source: CaseSource) -> None:
        for comment in _comments(found, MAX_CASES):
            if comment.status != "closed" or comment.pinned or source == "set":
                selection.offer(comment.comment_id, comment if comment.is_case else None, source)

    def newest_with(where: Filter, size: int = _PAGE_SIZE) -> Iterator[Stored]:
        return in_pages(db, replace(comments_of(project_id, None), where=[where]), size)

    offer(own, "set")
    offer(in_pages(db, pinned_comments(project_id)), "pinned")
    shown_of = Counter(comment.problem_id for comment, _ in selection.cases)
    for problem_id in dict.fromkeys(problem_ids):
        newest = replace(
            comments_of(project_id, "open", problem_id=problem_id),
            limit=max(EXAMPLES, shown_of[problem_id]) + MORE_FOR_A_PROBLEM,
        )
        unseen = [each for each in db.query(newest) if each.id not in shown]
        offer(iter(with_diagnoses(db, unseen[:MORE_FOR_A_PROBLEM])), "problem")
    offer(newest_with(("keptAs", "==", "addressed")), "addressed")
    offer(in_pages(db, comments_of(project_id, "addressed")), "addressed")
    offer(newest_with(("keptAs", "==", "pinned")), "pinned")
    praise = _comments(newest_with(("rating", "==", "up"), MAX_THUMBS_UP), MAX_THUMBS_UP)
    selection.offer_thumbs_up((each.comment_id, each) for each in praise if each.is_case and each.kept_as != "closed")
    return selection


def related_ids(edits: Sequence[Recommendation]) -> list[str]:
    return list(dict.fromkeys(each for edit in edits for each in edit.related_comment_ids))


def own_comments(db: Database, project_id: str, edits: Sequence[Recommendation]) -> Iterator[Stored]:
    """Those that the edits name, or the open ones if they name none."""
    if not related_ids(edits):
        yield from with_diagnoses(db, db.query(replace(comment_queue(project_id, None), limit=MAX_RELATED_COMMENTS)))
    yield from _named_comments(db, project_id, related_ids(edits))


def _named_comments(db: Database, project_id: str, comment_ids: Sequence[str]) -> Iterator[Stored]:
    paths = [comment_path(project_id, each) for each in comment_ids]
    for start in range(0, len(paths), _PAGE_SIZE):
        yield from with_diagnoses(db, db.get(*paths[start : start + _PAGE_SIZE]))


def in_pages(db: Database, query: Query, size: int = _PAGE_SIZE) -> Iterator[Stored]:
    query = replace(query, limit=size)
    while page := db.query(query):
        yield from with_diagnoses(db, page)
        if len(page) < size:
            return
        query = replace(query, after=(page[-1].data[str(query.order_by)], page[-1].id))


def _comments(found: Iterator[Stored], wanted: int) -> Iterator[CaseComment]:
    return (
        CaseComment.model_validate(each.data) for each in islice(found, _MOST_READ_FOR_A_CASE * wanted) if each.exists
    )
