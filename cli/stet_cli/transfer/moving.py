"""Fetching an export, and sending one, a page at a time."""

import base64
import gzip
import time
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO, TypeVar

from stet.core.ids import random_id
from stet.transfer.models import ExportPage, ImportProgress
from stet_cli.api.answers import to_json
from stet_cli.api.client import Client
from stet_cli.errors import ApiError, CommandError
from stet_cli.output import Json, note, with_progress
from stet_cli.projects import choices
from stet_cli.projects.choosing import Project
from stet_cli.transfer.export_file import ExportFile, write_export

T = TypeVar("T")

PAGE_DOCUMENTS = 200
_PAGE_BYTES = 500_000
_GO_ON = "Run the same command again, and the import goes on where it stopped."


def export_project(project: Project, file: BinaryIO) -> int:
    """Returns the number of documents."""

    def fetch(token: str | None) -> ExportPage:
        return _patiently(lambda: project.get("export", pageToken=token, returns=ExportPage))

    def documents(page: ExportPage) -> Iterator[Json]:
        yield from map(to_json, page.documents)
        while page.next_page_token:
            page = fetch(page.next_page_token)
            yield from map(to_json, page.documents)

    first = fetch(None)
    return write_export(file, first.schema_version, documents(first))


def import_project(client: Client, export: ExportFile) -> str:
    """Returns the new project's id. The `requestId` is remembered until the end, for a second try to go on with."""
    name = f"import {export.sha256}"

    def send(**page: str | int) -> ImportProgress:
        whole = {"requestId": request_id, "schemaVersion": export.schema_version, "total": export.total}
        try:
            return _patiently(lambda: client.post("/imports", whole | page, returns=ImportProgress))
        except ApiError as error:
            if error.status == "INVALID_ARGUMENT":
                error.args = (f"{export.path}: {str(error).removeprefix('gzip: ')}. No project was made.",)
            raise

    request_id = choices.recall(client, name) or random_id()
    try:
        progress = send()
    except ApiError as error:
        if error.reason != "stale":
            raise
        request_id = random_id()
        progress = send()
    choices.remember(client, name, request_id)
    if start := progress.imported:
        note(f"Going on from an earlier import, which took {start:,} of {export.total:,} documents.")
    try:
        for page in _pages(with_progress(export.documents(start), "Importing", export.total - start)):
            progress = send(start=start, gzip=base64.b64encode(gzip.compress(b"\n".join(page))).decode())
            start += len(page)
    except (CommandError, KeyboardInterrupt) as error:
        if not isinstance(error, ApiError) or error.status != "INVALID_ARGUMENT":
            note(_GO_ON)
        raise
    if not progress.project_id:
        raise CommandError(f"The backend has {progress.imported:,} of {export.total:,} documents. {_GO_ON}")
    choices.forget(client, name)
    return progress.project_id


def _pages(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    page, size = list[bytes](), 0
    for line in lines:
        if page and (len(page) == PAGE_DOCUMENTS or size + len(line) > _PAGE_BYTES):
            yield page
            page, size = [], 0
        page.append(line)
        size += len(line)
    if page:
        yield page


def _patiently(call: Callable[[], T]) -> T:
    """A large project can reach the limit on a user's processor time, which lifts within seconds."""
    while True:
        try:
            return call()
        except ApiError as error:
            if error.reason != "rateLimited":
                raise
            time.sleep(error.details["retryAfterSeconds"])
