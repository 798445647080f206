"""`limit`, `pageToken` and `nextPageToken`, for any ordered query."""

import base64
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from pydantic import AwareDatetime, Field

from stet.core.errors import invalid
from stet.core.schema import ApiModel, Id, Input, Whole, limited

if TYPE_CHECKING:
    from stet.platform.database import Database, Query, Stored


class PageRequest(Input):
    limit: int = Field(50, ge=1, le=200)
    page_token: Annotated[str, limited(400)] | None = None


class Page(ApiModel):
    next_page_token: str | None = None


class _Cursor(ApiModel):
    value: Whole | Annotated[AwareDatetime, Field(strict=True)]
    id: Id


def read_page(db: "Database", query: "Query", request: PageRequest) -> "tuple[list[Stored], str | None]":
    """One page of a query that is ordered by a time or a number, and the token of the next page if there is one."""
    found = db.query(replace(query, after=_decode(request.page_token), limit=request.limit + 1))
    if len(found) <= request.limit:
        return found, None
    last = found[request.limit - 1]
    cursor = _Cursor(value=last.data[str(query.order_by)], id=last.id)
    return found[: request.limit], base64.urlsafe_b64encode(cursor.model_dump_json().encode()).decode()


def _decode(token: str | None) -> tuple[object, str] | None:
    if not token:
        return None
    try:
        cursor = _Cursor.model_validate_json(base64.urlsafe_b64decode(token))
    except ValueError:
        raise invalid("pageToken", "is not a nextPageToken that this list returned") from None
    return cursor.value, cursor.id
