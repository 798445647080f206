"""Adding many comments so that doing it again, after an interruption or with more rows, loses and doubles nothing."""

from collections.abc import Iterator

from stet.core.importing.comment_file import identity
from stet.profiles.comments.models import Comment
from stet.profiles.labels.models import Labels
from stet_cli.api.answers import to_json
from stet_cli.errors import ApiError, CommandError
from stet_cli.output import Json
from stet_cli.projects.choosing import Project

_FOR_EDITORS = "Only an editor or an edit key can import a pin, an expectation or a status. No comment was added."


def import_comments(project: Project, rows: list[Json]) -> Iterator[tuple[str, bool]]:
    """Yields each comment's id and whether it is new. Rows that repeat in the file are that many comments."""
    _require_acceptable(project, rows)
    stored = {comment.comment_id: comment for comment in _stored(project, rows)}
    exported = {row.get("exportedId") for row in rows}
    external = {comment.external_id: comment for comment in stored.values() if comment.external_id}
    alike: dict[tuple[str, ...], list[Comment]] = {}
    for comment_id, comment in stored.items():
        if comment_id not in exported:
            alike.setdefault(identity(to_json(comment)), []).append(comment)

    for row in rows:
        if row.get("exportedId") in stored:  # The row is an older copy of that comment, so it adds nothing to it.
            yield row["exportedId"], False
            continue
        if "externalId" in row:
            known = external.get(row["externalId"])
        else:
            known = same.pop() if (same := alike.get(identity(row))) else None
        is_same = known and all(row[name] == getattr(known, name) for name in row.keys() & {"text", "rating"})
        if known and (is_same or "externalId" not in row):
            comment = known
        else:  # The backend updates a comment whose externalId comes again with another text or rating.
            comment = project.post("comments", returns=Comment, **row | {"afterwards": None, "exportedId": None})
        if lacking := _lacking(comment, row):
            comment = project.client.patch(project.path("comments", comment.comment_id), lacking, returns=Comment)
        if "externalId" in row:
            external[row["externalId"]] = comment
        yield comment.comment_id, known is None


def _lacking(comment: Comment, row: Json) -> Json:
    """A row takes two requests, and an earlier import may have ended between them. What is set already stays."""
    return {
        name: value
        for name, value in row.get("afterwards", {}).items()
        if getattr(comment, name) in (None, False, "open")
    }


def _require_acceptable(project: Project, rows: list[Json]) -> None:
    """Refuses now what the backend would refuse half-way."""
    needs_an_editor = any("afterwards" in row for row in rows)
    newest_named = max(row.get("profileVersion", 0) for row in rows)
    if not needs_an_editor and not newest_named:
        return
    try:
        newest = project.get("labels", returns=Labels).current_version
    except ApiError as error:
        if error.status != "PERMISSION_DENIED":
            raise
        if needs_an_editor:
            raise CommandError(_FOR_EDITORS) from None
        return
    if newest_named > newest:
        raise CommandError(f"A row is about version {newest_named}, and the newest is {newest}. No comment was added.")


def _stored(project: Project, new: list[Json]) -> Iterator[Comment]:
    """A key that may only comment sees none. The backend still adds each `externalId` only once."""
    try:
        yield from project.items("comments", key="comments", limit=200, returns=Comment)
    except ApiError as error:
        if error.status != "PERMISSION_DENIED":
            raise
        if any("afterwards" in row for row in new):
            raise CommandError(_FOR_EDITORS) from None
        if not all("externalId" in comment for comment in new):
            raise CommandError(
                "This key cannot see which comments the project has already. "
                "Give each row an externalId, or use a key with the edit scope."
            ) from None
