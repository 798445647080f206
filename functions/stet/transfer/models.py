"""Exports and imports, as asked for and as returned."""

from typing import Annotated, Any

from pydantic import Field

from stet.core.schema import ApiModel, Input, Whole, limited
from stet.platform.paging import Page
from stet.platform.uploads import Upload
from stet.projects.membership import InProject


class ExportedDocument(ApiModel):
    path: str = Field(description="`project`, `profile`, or a path below one of them.")
    data: dict[str, Any] = Field(description="For `importProject`. Its fields are the server's own.")


class ExportProject(InProject):
    page_token: Annotated[str, limited(1_000)] | None = None


class ExportPage(Page):
    schema_version: int
    documents: list[ExportedDocument]


class ImportProject(Input):
    request_id: Annotated[str, limited(200, blank=False)] = Field(description="The same for each page of one import.")
    schema_version: Whole = Field(description="As the export gave it.")
    total: Annotated[Whole, Field(ge=2)] = Field(description="The number of documents in the whole export.")
    start: Whole = Field(0, description="The number that come before this page. It must equal `imported`.")
    gzip: Upload | None = Field(
        None, description="Up to 500 documents as JSON Lines, compressed with gzip and then written in base64."
    )


class ImportProgress(ApiModel):
    imported: int = Field(description="The documents that have been taken. The next page starts here.")
    project_id: str | None = Field(None, description="Null until all have been taken.")
