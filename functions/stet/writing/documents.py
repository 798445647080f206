"""Creating, reading, saving and deleting documents."""

from stet.core.ids import derived_id
from stet.core.schema import Done
from stet.platform.context import Caller, Context
from stet.platform.deletion import delete_tree
from stet.platform.paging import PageRequest, read_page
from stet.platform.transactions import Transaction, transact
from stet.writing import store
from stet.writing.conflicts import checked
from stet.writing.models import (
    CreateDocument,
    Document,
    DocumentChange,
    Documents,
    DocumentSummary,
    DocumentView,
    InDocument,
    SaveDocument,
)
from stet.writing.open_document import OpenDocument, owned, with_document


def create_document(ctx: Context, caller: Caller, request: CreateDocument) -> DocumentView:
    """Starts a document at revision 1. With an `externalId` that the caller has used before, returns that one."""
    caller.require_creator(ctx.settings.document_creators, "documents")
    external_id = request.external_id
    document_id = derived_id("document", caller.uid, external_id) if external_id else ctx.new_id("document")
    path = store.document_path(document_id)

    def decide(transaction: Transaction) -> DocumentView:
        if transaction.get(path).exists:
            return _view(OpenDocument(transaction, document_id, caller.uid))
        given = request.model_dump(exclude_none=True, by_alias=False)
        document = Document(
            **given, document_id=document_id, owner_id=caller.uid, revision=1, created_at=transaction.now
        )
        transaction.set(path, document.model_dump())
        transaction.set(transaction.root.path, {})
        return DocumentView(**dict(document), suggestions=[])

    return transact(ctx, store.tracking_path(document_id), decide, read=[path])


def list_documents(ctx: Context, caller: Caller, request: PageRequest) -> Documents:
    """The caller's documents, newest first, without their text."""
    found, token = read_page(ctx.db, store.documents_of(caller.uid), request)
    return Documents(documents=[DocumentSummary.model_validate(each.data) for each in found], next_page_token=token)


def get_document(ctx: Context, caller: Caller, request: InDocument) -> DocumentView:
    """The text, and the pending suggestions at their current offsets."""
    return with_document(ctx, caller.uid, request.document_id, _view)


def save_document(ctx: Context, caller: Caller, request: SaveDocument) -> DocumentView:
    """Changes what it names. Areas, conflicts and pending suggestions follow their text."""

    def decide(opened: OpenDocument) -> DocumentView:
        if not opened.is_repeat:
            opened.save(request)
            if request.conflicts is not None:
                opened.change(conflicts=checked(request.conflicts, opened.document.text, opened.revision))
            settings = {"title": request.title, "format": request.format, "auto_analyze": request.auto_analyze}
            opened.change(**{name: value for name, value in settings.items() if value is not None})
            if options := request.given_options():
                opened.change(**options)
                opened.withdraw_unwanted(opened.document)
            opened.write()
        return _view(opened)

    return with_document(ctx, caller.uid, request.document_id, decide, key=ctx.request_key)


def delete_document(ctx: Context, caller: Caller, request: DocumentChange) -> Done:
    """Deletes the document with its suggestions and areas."""
    document_id = request.document_id
    path = store.document_path(document_id)

    def allow(transaction: Transaction) -> None:
        owned(transaction.get(path), caller.uid)
        transaction.delete(path)
        transaction.delete(store.findings_path(document_id))

    delete_tree(ctx, store.tracking_path(document_id), store.belongings(document_id), allow, read=[path])
    return Done()


def _view(opened: OpenDocument) -> DocumentView:
    return DocumentView(**dict(opened.document), suggestions=opened.suggestions())
