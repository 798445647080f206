"""Importing an export as a new project, whose id comes from the caller and their `requestId`.

The project's own document is written last, so nobody can use half a project. Until then it waits, with the count of
documents taken, in a note like that of a deletion. If the import is abandoned, the daily cleanup finds the note and
deletes what was written.
"""

from datetime import timedelta

from pydantic_core import from_json as parse_json

from stet.core.errors import StetError, invalid, too_large
from stet.core.profile.history.history import History, Stamp
from stet.platform.context import Caller, Context
from stet.platform.database import SCHEMA_VERSION, Data
from stet.platform.deletion import Belongings, note_path
from stet.platform.failures import UnfitRequestError
from stet.platform.transactions import Transaction, transact
from stet.platform.uploads import unpacked
from stet.profiles.store import ProfileRoot
from stet.profiles.versions.write import update_area_records
from stet.projects import store
from stet.transfer.checking import checked_document, checked_project, refusing
from stet.transfer.kinds import PROFILE, PROJECT, stored_path
from stet.transfer.models import ExportedDocument, ImportProgress, ImportProject
from stet.transfer.values import from_json

_MOST_DOCUMENTS = 500
_KEPT_UNFINISHED = timedelta(days=2)
_FIRST_PATHS = {1: PROJECT, 2: PROFILE}


def import_project(ctx: Context, caller: Caller, request: ImportProject) -> ImportProgress:
    """Creators. Takes the next page of an export, in its order. The last page makes a new project of the caller's.
    With no `gzip`, or with the wrong `start`, it only says how far the import has got.
    """
    caller.require_creator(ctx.settings.project_creators, "projects")
    if request.schema_version > SCHEMA_VERSION:
        problem = f"is {request.schema_version}, from a newer Stet, and this backend reads up to {SCHEMA_VERSION}"
        raise invalid("schemaVersion", f"{problem}. Upgrade the backend")
    project_id = ctx.new_id("project")
    project, profile = store.project_path(project_id), store.profile_path(project_id)
    page = _checked_page(ctx, caller, project_id, request)

    def decide(transaction: Transaction) -> ImportProgress:
        note = transaction.root
        if transaction.get(project).exists:
            return ImportProgress(imported=request.total, project_id=project_id)
        if note.exists and ("imported" not in note.data or note.data["expireAt"] <= transaction.now):
            raise StetError("stale", "This import has expired, or its project was deleted. Start with a new requestId.")
        imported: int = note.data.get("imported", 0)
        if not page or request.start != imported:
            return ImportProgress(imported=imported)
        waiting = note.data.get("project")
        for path, data in page:
            if path == project:
                waiting = data
            else:
                transaction.set(path, data, schema_version=data["schemaVersion"])
            if path == profile:
                _write_area_records(transaction, ProfileRoot.model_validate(data))
        imported += len(page)
        if waiting and imported == request.total:
            transaction.set(project, waiting)
            transaction.delete(note.path)
            return ImportProgress(imported=imported, project_id=project_id)
        written = Belongings(documents=[profile], collections=store.collections_of(project_id), areas_of=project_id)
        progress = {"imported": imported, "project": waiting, "expireAt": transaction.now + _KEPT_UNFINISHED}
        transaction.set(note.path, written.model_dump() | progress | {"root": project})
        return ImportProgress(imported=imported)

    try:
        return transact(ctx, note_path(project), decide, read=[project])
    except UnfitRequestError:
        numbers = f"{request.start + 1:,} to {request.start + len(page):,}"
        raise invalid("gzip", f"one of documents {numbers} is too large or too deep for Firestore") from None


def _checked_page(ctx: Context, caller: Caller, project_id: str, request: ImportProject) -> list[tuple[str, Data]]:
    """Each document as it will be stored, with its path."""
    lines = unpacked(request.gzip).splitlines() if request.gzip else []
    if len(lines) > _MOST_DOCUMENTS:
        raise too_large("gzip", _MOST_DOCUMENTS, "documents")
    if request.start + len(lines) > request.total:
        raise invalid("total", "is less than the number of documents that were sent")
    page = []
    for number, line in enumerate(lines, request.start + 1):
        with refusing(number):
            document = ExportedDocument.model_validate(parse_json(line, allow_inf_nan=False))
            path, data = document.path, from_json(document.data)
            if _FIRST_PATHS.get(number) != (path if path in _FIRST_PATHS.values() else None):
                raise ValueError("an export has the project first and the profile second")
        with refusing(number, data):
            if path == PROJECT:
                data = checked_project(caller, project_id, data)
            else:
                data = checked_document(ctx, caller, project_id, path, data)
            if path == PROFILE:
                _ = ProfileRoot.model_validate(data).effects
        page.append((stored_path(project_id, path), data))
    return page


def _write_area_records(transaction: Transaction, root: ProfileRoot) -> None:
    without_areas = History.of(root.profile.texts, Stamp(root.current_version, root.owner_id, root.updated_at))
    update_area_records(transaction, root, without_areas, root.effects)
