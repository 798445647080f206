"""Reading a file of comments, logs or traces."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stet_cli.files.text import read_text, refusing_bad_files
from stet_cli.output import note

if TYPE_CHECKING:
    from stet.core.importing.comment_file import CommentFile
    from stet.library.comments import Comment

RatingFieldOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The field or score that rates each row: up or down, true or false, 1 or 0."),
]


def read_comments(path: Path, *, text: str | None = None, rating_field: str | None = None) -> "CommentFile":
    from stet.core.conversations.comments import UNCOMMENTED
    from stet.core.importing.comment_file import read_comment_file

    with refusing_bad_files():
        read = read_comment_file(read_text(path), path, text=text, rating_field=rating_field)
    for index, notice in enumerate(read.notices):
        if UNCOMMENTED in notice:
            example = f", such as `--rating-field {read.rating_fields[0]}`" if read.rating_fields else ""
            read.notices[index] += f" If a field rates them, name it with --rating-field{example}."
    return read


def comments_in(path: Path | None, rating_field: str | None = None) -> "tuple[list[Comment], list[Comment]]":
    """For use with no backend: the open comments, and all that may be cases, with their pins and expectations."""
    if path is None:
        return [], []
    from stet.library.comments import comments_from

    read, still_open, cases = read_comments(path, rating_field=rating_field), [], []
    for notice in read.notices:
        note(notice)
    for row in read.comments:
        later = dict(row.get("afterwards", {}))
        status = later.pop("status", "open")
        (comment,) = comments_from([{key: row[key] for key in row.keys() - {"afterwards", "exportedId"}} | later])
        still_open += [comment] * (status == "open")
        cases += [comment] * (status != "closed" or comment.pinned)
    return still_open, cases
