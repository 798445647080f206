"""Reading an uploaded file of comments, for a client that has no reader of its own."""

from collections import Counter
from pathlib import PurePath

from pydantic import Field

from stet.core.conversations.message import Json
from stet.core.ids import random_id
from stet.core.importing.comment_file import identity, read_comment_file
from stet.core.importing.syntax import decoded
from stet.core.schema import ApiModel, Name
from stet.platform.context import Caller, Context
from stet.platform.database import Query
from stet.platform.uploads import MAX_UPLOAD_BYTES, Upload, unpacked
from stet.projects.access import read_authorized
from stet.projects.membership import InProject
from stet.projects.store import comments_path


class PreviewImport(InProject):
    name: Name = Field(description="The file's name. Its ending says whether it is JSON.")
    gzip: Upload = Field(
        description=f"Its bytes, up to {MAX_UPLOAD_BYTES:,}, compressed with gzip and then written in base64."
    )
    rating_field: Name | None = Field(None, description="The field or score that rates each row.")


class CommentRow(ApiModel):
    comment: Json = Field(description="For `addComment`.")
    request_id: str = Field(description="For `addComment`, so that sending the row again adds nothing.")
    afterwards: Json | None = Field(description="For `updateComment`: its pin, expectations or status.")


class CommentRows(ApiModel):
    rows: list[CommentRow]
    existing_count: int = Field(description="Rows that are left out, since the project has them.")
    notices: list[str] = Field(description="What else was left out.")
    rating_fields: list[str] = Field(description="Other fields that could be the `ratingField`.")


def preview_import(ctx: Context, caller: Caller, request: PreviewImport) -> CommentRows:
    """Editors. Checks a file as `stet comment import` does, and returns its rows. It adds none of them."""
    read_authorized(ctx, caller, request.project_id, "editor")
    path = PurePath(request.name)
    read = read_comment_file(decoded(unpacked(request.gzip), path), path, rating_field=request.rating_field)
    # The backend knows the other rows by their `externalId`, so most logs need no look at the project's comments.
    needs_a_look = any("externalId" not in row or "exportedId" in row for row in read.comments)
    query = Query(comments_path(request.project_id), fields=["text", "rating", "exchange"])
    stored = ctx.db.query(query) if needs_a_look else []
    ids, alike, rows = {each.id for each in stored}, Counter(identity(each.data) for each in stored), []
    for row in read.comments:
        if row.pop("exportedId", None) in ids:
            continue
        if "externalId" not in row and alike[identity(row)]:
            alike[identity(row)] -= 1
        else:
            rows.append(CommentRow(afterwards=row.pop("afterwards", None), comment=row, request_id=random_id()))
    existing = len(read.comments) - len(rows)
    return CommentRows(rows=rows, existing_count=existing, notices=read.notices, rating_fields=read.rating_fields)
