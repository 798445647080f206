"""Exporting a project. Each page is read as of the moment of the first, so a project in use still gives a whole one.

An export holds nothing that ties it to its backend: not the project's id, its owner, or a job's reserved calls.
"""

import base64
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Annotated

from pydantic import AwareDatetime, Field

from stet.core.errors import StetError, invalid
from stet.core.schema import ApiModel, Whole
from stet.platform.context import Caller, Context
from stet.platform.database import SCHEMA_VERSION, Data, Database, Query, Stored
from stet.projects import store
from stet.projects.access import authorize
from stet.projects.models import Project
from stet.transfer.histories import exported_history
from stet.transfer.kinds import PROJECT, SEGMENT, exported_path, is_left_out, kind_of
from stet.transfer.models import ExportedDocument, ExportPage, ExportProject
from stet.transfer.values import as_json

PAGE_DOCUMENTS = 500
_PAGE_BYTES = 4_000_000
_READ_AT_ONCE = 50
_LONGEST = timedelta(minutes=55)  # Firestore reads as of a moment for an hour.
_NOT_A_TOKEN = "is not a nextPageToken that this export returned"


class _Place(ApiModel):
    """How far an export has got: past the path `after`, below the collection with this number."""

    read_at: AwareDatetime
    collection: Whole = 0
    after: Annotated[str, Field(pattern=f"^{SEGMENT}(/{SEGMENT}/{SEGMENT})*$")] | None = None


def export_project(ctx: Context, caller: Caller, request: ExportProject) -> ExportPage:
    """Owner. One page of all that the project holds, apart from its keys, as it was when the first page was read."""
    project_id = request.project_id
    roots = [store.project_path(project_id), *([] if request.page_token else [store.profile_path(project_id)])]
    root, *profile = ctx.db.get(*roots)
    project = authorize(root, caller, "owner").project
    if request.page_token:
        place, documents = _read_token(request.page_token, root.read_time), []
    else:
        place = _Place(read_at=max(root.read_time, profile[0].read_time))
        documents = [_exported_project(project), _exported(profile[0], project_id)]
    size, token = 0, None
    for stored, reached in _documents_after(ctx.db, project_id, place):
        if not is_left_out(exported_path(stored.path)):
            documents.append(_exported(stored, project_id))
            size += len(documents[-1].model_dump_json().encode())
        if len(documents) >= PAGE_DOCUMENTS or size >= _PAGE_BYTES:
            token = base64.urlsafe_b64encode(reached.model_dump_json().encode()).decode()
            break
    return ExportPage(schema_version=SCHEMA_VERSION, documents=documents, next_page_token=token)


def _documents_after(db: Database, project_id: str, place: _Place) -> Iterator[tuple[Stored, _Place]]:
    after = place.after
    for number, collection in list(enumerate(store.collections_of(project_id)))[place.collection :]:
        while not is_left_out(f"{exported_path(collection)}/any"):
            start = (None, after) if after else None
            query = Query(collection, after=start, limit=_READ_AT_ONCE, scope="descendants", read_at=place.read_at)
            found = db.query(query)
            for stored in found:
                after = stored.path.removeprefix(f"{collection}/")
                yield stored, _Place(read_at=place.read_at, collection=number, after=after)
            if len(found) < _READ_AT_ONCE:
                break
        after = None


def _read_token(token: str, now: datetime) -> _Place:
    try:
        place = _Place.model_validate_json(base64.urlsafe_b64decode(token))
    except ValueError:
        raise invalid("pageToken", _NOT_A_TOKEN) from None
    if place.read_at > now:
        raise invalid("pageToken", _NOT_A_TOKEN)
    if now - place.read_at > _LONGEST:
        raise StetError("stale", "An export must end within 55 minutes of its first page. Start it again.")
    return place


def _exported_project(project: Project) -> ExportedDocument:
    """A member goes by address where one is known, since the same person has another uid on another backend."""
    members = [
        {"role": each.role, **({"email": each.email} if each.email else {"uid": each.uid})}
        for each in project.members
        if each.role != "owner"
    ]
    data = project.model_dump(exclude={"project_id", "owner_id"}) | {"members": members}
    return ExportedDocument(path=PROJECT, data=as_json(data))


def _exported(stored: Stored, project_id: str) -> ExportedDocument:
    path = exported_path(stored.path)
    if not (kind := kind_of(path)):
        message = f"Stet does not know how to export {path}, so this export would not be whole."
        raise StetError("internal", message)
    left_behind = {"commits", "projectId", *(["ownerId"] if kind.is_owners else [])}
    left_behind |= {"reservation", "workerId", "leaseUntil"} if kind.is_job else set()
    data = {name: value for name, value in stored.data.items() if name not in left_behind}
    data |= exported_history(data, project_id) | (_as_ended(data) if kind.is_job else {})
    return ExportedDocument(path=path, data=as_json(data))


def _as_ended(job: Data) -> Data:
    if job["status"] != "running":
        return {}
    message = "It was under way when its project was exported."
    return {"status": "cancelled", "stopReason": "cancelled", "stopMessage": message, "endedAt": job["progressAt"]}
