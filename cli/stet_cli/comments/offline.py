"""The `comment` commands where there is no backend. They answer as the API would."""

from pathlib import Path

from stet.profiles.comments.models import CommentDetails
from stet_cli.api.answers import read_answer
from stet_cli.comments.kept import KeptComments
from stet_cli.files.repository import ChosenFiles
from stet_cli.output import Json


def kept_about(files: list[Path] | None) -> KeptComments:
    return KeptComments.about(ChosenFiles.named(files)) if files else KeptComments.here()


def add_kept(fields: Json, files: list[Path] | None) -> CommentDetails:
    """Adding a closed comment again opens it."""
    from stet.library.comments import comments_from

    (comment,) = comments_from([fields])
    kept = kept_about(files)
    kept.keep([comment])
    wanted = {"status": "open"} | comment.model_dump(include={"expect", "pinned"}, exclude_defaults=True)
    record = KeptComments(kept.root).records[comment.id]
    if changes := {name: value for name, value in wanted.items() if record.get(name) != value}:
        kept.update(comment.id, changes)
    return shown(record | changes)


def shown(record: Json) -> CommentDetails:
    blank = dict.fromkeys(("rating", "exchange", "conversation", "messageIndex", "expect", "diagnosis")) | {
        "pinned": False
    }
    return read_answer(
        CommentDetails,
        blank
        | {"commentId": record["id"]}
        | {name: record[name] for name in record.keys() & {*blank, "text", "status"}},
    )
