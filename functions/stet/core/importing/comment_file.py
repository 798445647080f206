"""Comments and logged conversations in a CSV, Markdown, JSON Lines or JSON file.

Every row is checked before any is returned.
"""

from dataclasses import dataclass
from pathlib import PurePath

from stet.core.conversations.comments import UNCOMMENTED
from stet.core.conversations.message import Json
from stet.core.importing.ratings import marks_a_failure
from stet.core.importing.records import MOST_LISTED, read_records, some
from stet.core.importing.rows import columns_of, comment_in
from stet.core.importing.syntax import bad_file


@dataclass(frozen=True)
class CommentFile:
    comments: list[Json]
    """Each as `addComment` takes it. It may also have `afterwards`, for `updateComment`, and its `exportedId`."""
    notices: list[str]
    """What the file has that was left out."""
    rating_fields: list[str]
    """Those that were left out, and could be the `rating_field`."""


def read_comment_file(
    content: str, path: PurePath, *, text: str | None = None, rating_field: str | None = None
) -> CommentFile:
    """`text` is for conversations that have none. `rating_field` holds the rating, which may then be 1 or 0 too."""
    records, notices, are_traces = read_records(content, path, rating_field)
    if rating_field and marks_a_failure(rating_field):
        notices.append(f'Where "{rating_field}" is true or 1, the rating is down.')
    if are_traces:
        rating_field = next((name for _, pairs in records for name, _ in pairs if name == "rating"), None)
    columns = columns_of(records, rating_field, path)
    comments, problems, without_text = [], [], []
    for place, pairs in records:
        try:
            if comment := comment_in(pairs, columns, text):
                comments.append(comment)
            else:
                without_text.append(place)
        except ValueError as error:
            problems.append(f"{path}, {place}: {error}.")
    if problems:
        more = [f"And {len(problems) - MOST_LISTED} more."] if len(problems) > MOST_LISTED else []
        raise bad_file("\n".join([*problems[:MOST_LISTED], *more, "No comment was added."]))
    if not comments:
        raise bad_file(f"{path} has no comments.")

    if without_text:
        notices.append(f"Left out, having no comment: {some(without_text)}.")
    if uncommented := sum(comment.get("text") == UNCOMMENTED for comment in comments):
        notices.append(f'Conversations with no comment or rating ({uncommented}) get this text: "{UNCOMMENTED}"')
    filled = (name for _, pairs in records for name, value in pairs if value)
    names = dict.fromkeys(name for name in filled if name not in columns.fields)
    if names:
        notices.append(f"Left out, being no part of a comment: {some(f'{n!r}' for n in names)}.")
    return CommentFile(_last_of_each_id(comments), notices, columns.rating_fields)


def identity(comment: Json) -> tuple[str, ...]:
    """What a row with no `externalId` is known by. A spreadsheet may change line ends and spaces when it is saved."""
    exchange = comment.get("exchange") or {}
    texts = comment.get("text"), exchange.get("user"), exchange.get("assistant")
    return tuple(" ".join((text or "").split()) for text in (*texts, None if texts[0] else comment.get("rating")))


def _last_of_each_id(comments: list[Json]) -> list[Json]:
    """A later row updates an earlier one with its `externalId`, as a later request would."""
    by_id: dict[object, Json] = {}
    for number, comment in enumerate(comments):
        earlier = by_id.get(key := comment.get("externalId", number), {})
        is_stale = earlier.get("text") == UNCOMMENTED or comment.get("rating") not in (None, earlier.get("rating"))
        if earlier and comment.get("text") == UNCOMMENTED:
            comment = {name: value for name, value in comment.items() if name != "text"}
            is_stale = False
        by_id[key] = {name: value for name, value in earlier.items() if not (name == "text" and is_stale)} | comment
    return list(by_id.values())
