"""Listing and releasing what the guard remembers of a document: its settled areas and its dismissals."""

from typing import TypeVar

from stet.platform.area_records import delete_record
from stet.platform.context import Caller, Context
from stet.writing.models import Dismissals, ListAreas, ModifiedAreas, ReleaseArea, ReleaseDismissal
from stet.writing.open_document import OpenDocument, with_document

T = TypeVar("T")


def list_modified_areas(ctx: Context, caller: Caller, request: ListAreas) -> ModifiedAreas:
    """The areas at their current offsets, in the order of the text."""
    return with_document(ctx, caller.uid, request.document_id, lambda opened: _areas(opened, request))


def release_area(ctx: Context, caller: Caller, request: ReleaseArea) -> ModifiedAreas:
    """Opens an area to suggestions again at once. Returns the areas that remain."""

    def decide(opened: OpenDocument) -> ModifiedAreas:
        if not opened.is_repeat:
            opened.draft.release_area(request.area_id)
            delete_record(opened.transaction, request.area_id)
            opened.write()
        return _areas(opened, ListAreas(document_id=opened.id))

    return with_document(ctx, caller.uid, request.document_id, decide, key=ctx.request_key)


def list_dismissals(ctx: Context, caller: Caller, request: ListAreas) -> Dismissals:
    """The dismissals that hold, at their current offsets, in the order of the text."""
    return with_document(ctx, caller.uid, request.document_id, lambda opened: _dismissals(opened, request))


def release_dismissal(ctx: Context, caller: Caller, request: ReleaseDismissal) -> Dismissals:
    """Lets the next analysis offer a dismissed suggestion again. Returns the dismissals that remain."""

    def decide(opened: OpenDocument) -> Dismissals:
        if not opened.is_repeat:
            opened.draft.release_dismissal(request.dismissal_id)
            opened.write()
        return _dismissals(opened, ListAreas(document_id=opened.id))

    return with_document(ctx, caller.uid, request.document_id, decide, key=ctx.request_key)


def _areas(opened: OpenDocument, request: ListAreas) -> ModifiedAreas:
    areas, token = _page(opened.draft.areas(), request)
    return ModifiedAreas(revision=opened.revision, areas=areas, next_page_token=token)


def _dismissals(opened: OpenDocument, request: ListAreas) -> Dismissals:
    dismissals, token = _page(opened.draft.dismissals(), request)
    return Dismissals(revision=opened.revision, dismissals=dismissals, next_page_token=token)


def _page(items: list[T], request: ListAreas) -> tuple[list[T], str | None]:
    first = int(request.page_token or 0)
    rest = first + request.limit
    return items[first:rest], str(rest) if rest < len(items) else None
