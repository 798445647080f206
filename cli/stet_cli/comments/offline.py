"""The `comment` commands where there is no backend. They answer as the API would."""

from pathlib import Path

from stet_cli.api.connection import has_backend
from stet_cli.comments.kept import KeptComments
from stet_cli.errors import CommandError
from stet_cli.files.repository import ChosenFiles
from stet_cli.output import Json


def kept_instead(project_name: str | None, comment_id: str | None = None) -> KeptComments | None:
    """The kept comments, if they have this one or there is no backend. Naming a project always means the backend."""
    if project_name is not None:
        return None
    kept = KeptComments.here()
    if comment_id in kept.records:
        return kept
    if has_backend() or (comment_id and not kept.records):
        return None
    if comment_id:
        raise CommandError(f"{kept.folder} has no comment {comment_id}, and there is no backend to ask.")
    return kept


def add_kept(fields: Json, file: Path | None) -> Json:
    """Adding a closed comment again opens it."""
    from stet.library.comments import comments_from

    (comment,) = comments_from([fields])
    kept = KeptComments.about(ChosenFiles.named([file])) if file else KeptComments.here()
    kept.keep([comment])
    wanted = {"status": "open"} | comment.model_dump(include={"expect", "pinned"}, exclude_defaults=True)
    record = KeptComments(kept.root).records[comment.id]
    if changes := {name: value for name, value in wanted.items() if record.get(name) != value}:
        kept.update(comment.id, changes)
    return shown(record | changes)


def shown(record: Json) -> Json:
    blank = dict.fromkeys(("rating", "exchange", "conversation", "messageIndex", "expect", "diagnosis")) | {
        "pinned": False
    }
    return (
        blank
        | {"commentId": record["id"]}
        | {name: record[name] for name in record.keys() & {*blank, "text", "status"}}
    )
