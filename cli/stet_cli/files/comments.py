"""Reading a file of comments, logs or traces."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from stet_cli.files.text import read_text, refusing_bad_files

if TYPE_CHECKING:
    from stet.core.importing.comment_file import CommentFile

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
