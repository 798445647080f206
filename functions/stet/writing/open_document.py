"""A document as one operation works on it: read with its tracking, caught up with the text, and written back."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from stet.core.errors import StetError, not_found
from stet.core.ids import derived_id
from stet.core.prose.draft import Draft
from stet.core.prose.models import Suggestion
from stet.core.prose.options import Options
from stet.core.prose.tracking import Tracking
from stet.platform.context import Context
from stet.platform.database import Data, Stored
from stet.platform.transactions import Transaction, transact
from stet.writing import store
from stet.writing.conflicts import followed
from stet.writing.models import Document, TextChange

T = TypeVar("T")


def owned(stored: Stored, uid: str) -> Document:
    if stored.data.get("ownerId") != uid:
        raise not_found("document")
    return Document.model_validate(stored.data)


class OpenDocument:
    def __init__(self, transaction: Transaction, document_id: str, uid: str) -> None:
        self.transaction = transaction
        stored = transaction.get(store.document_path(document_id))
        self.document = owned(stored, uid)
        self.id = document_id
        self._changes: Data = {}

        tracked = transaction.root.data
        if transaction.root.update_time and transaction.root.update_time > stored.read_time:
            raise StetError("contended", "The document changed while it was being read. Try again.")
        series = derived_id(document_id, self.document.created_at.isoformat())[:10]
        tracking = Tracking.decode(tracked["state"]) if "state" in tracked else Tracking(series=series)
        policy = transaction.ctx.settings.writing_policy
        self.draft = Draft(tracked.get("text", self.document.text), tracking, policy, transaction.now)
        # The owner may have edited the document directly since the last operation.
        self._stored_conflicts = self.document.conflicts
        self._follow_conflicts(self.draft.text)
        self.draft.save(self.document.text)

    @property
    def revision(self) -> int:
        return self.document.revision

    @property
    def is_repeat(self) -> bool:
        """Whether a request with this `requestId` has been carried out already."""
        return self.transaction.receipt is not None

    def save(self, request: TextChange) -> None:
        """Takes the request's text, if it has one."""
        if request.expected_revision not in (None, self.revision):
            message = f"The document is at revision {self.revision}, not {request.expected_revision}. Read it again."
            raise StetError("stale", message, revision=self.revision)
        if request.text is not None:
            self.draft.save(request.text)
            self.change(text=request.text)

    def change(self, **fields: object) -> None:
        """Sets fields of the document. However many change in one operation, they are one revision."""
        changed = {name: value for name, value in fields.items() if value != getattr(self.document, name)}
        if changed and not self._changes:
            changed["revision"] = self.revision + 1
        self._changes |= changed
        before, self.document = self.document, self.document.model_copy(update=changed)
        self._follow_conflicts(before.text)

    def suggestions(self) -> list[Suggestion]:
        return self.draft.suggestions(self.revision)

    def withdraw_unwanted(self, options: Options) -> None:
        """Takes back at once the pending suggestions that these options rule out."""
        for suggestion_id in self.draft.withdraw_unwanted(options):
            self.unpublish(suggestion_id)

    def publish(self) -> None:
        """Brings the `suggestions` collection up to date, writing only those that are new or have moved."""
        suggestions = {suggestion.id: suggestion for suggestion in self.suggestions()}
        published = self.draft.tracking.published
        for outdated in published.keys() - suggestions.keys():
            self.unpublish(outdated)
        for suggestion in suggestions.values():
            if published.get(suggestion.id) != (suggestion.start, suggestion.end):
                published[suggestion.id] = suggestion.start, suggestion.end
                fields = suggestion.model_dump() | {"ownerId": self.document.owner_id}
                self.transaction.set(store.suggestion_path(self.id, suggestion.id), fields)

    def unpublish(self, suggestion_id: str) -> None:
        if self.draft.tracking.published.pop(suggestion_id, None):
            self.transaction.delete(store.suggestion_path(self.id, suggestion_id))

    def write(self) -> None:
        """Adds whatever has changed to the transaction."""
        moved = ["conflicts"] if self.document.conflicts != self._stored_conflicts else []
        if names := {*self._changes, *moved}:
            self.transaction.update(store.document_path(self.id), self.document.model_dump(include=names))
        root = self.transaction.root
        tracked = {"text": self.draft.text, "state": self.draft.tracking.encode()}
        # A request with an id leaves its receipt even if it changed nothing, or a late repeat could undo newer work.
        is_new = any(root.data.get(name) != value for name, value in tracked.items())
        if is_new or self.transaction.ctx.request_key:
            self.transaction.set(root.path, tracked)

    def _follow_conflicts(self, earlier_text: str) -> None:
        conflicts = followed(self.document.conflicts, earlier_text, self.document.text, self.revision)
        self.document = self.document.model_copy(update={"conflicts": conflicts})


def with_document(
    ctx: Context,
    uid: str,
    document_id: str,
    decide: Callable[[OpenDocument], T],
    *,
    read: Sequence[str] = (),
    key: str | None = None,
) -> T:
    """One batched read, then one commit if `decide` called `OpenDocument.write`."""
    return transact(
        ctx,
        store.tracking_path(document_id),
        lambda transaction: decide(OpenDocument(transaction, document_id, uid)),
        read=[store.document_path(document_id), *read],
        key=key,
    )
