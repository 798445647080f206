"""Accepting and dismissing suggestions."""

from stet.core.prose.models import Suggestions
from stet.platform.area_records import Target, record_settlement
from stet.platform.context import Caller, Context
from stet.writing import store
from stet.writing.defaults import add_word
from stet.writing.models import Accepted, AcceptSuggestion, DismissSuggestion
from stet.writing.open_document import OpenDocument, with_document


def accept_suggestion(ctx: Context, caller: Caller, request: AcceptSuggestion) -> Accepted:
    """Puts the suggestion in, or only records it if the client already has. A refusal saves nothing."""

    def decide(opened: OpenDocument) -> Accepted:
        draft = opened.draft
        if not opened.is_repeat:
            draft.refuse_if_decided(request.suggestion_id)
            opened.save(request)
            opened.transaction.begin()
            if settlement := draft.accept(request.suggestion_id, request.suggested_text):
                record_settlement(opened.transaction, Target(caller.uid, "document", opened.id), settlement, draft.text)
            opened.change(text=draft.text)
            opened.unpublish(request.suggestion_id)
            opened.write()
        return Accepted(text=draft.text, revision=opened.revision, suggestions=opened.suggestions())

    return with_document(ctx, caller.uid, request.document_id, decide, key=ctx.request_key)


def dismiss_suggestion(ctx: Context, caller: Caller, request: DismissSuggestion) -> Suggestions:
    """Removes the suggestion, and keeps it from coming back on that text."""

    def decide(opened: OpenDocument) -> Suggestions:
        draft = opened.draft
        if not opened.is_repeat and not draft.is_dismissed(request.suggestion_id):
            word = draft.dismiss(request.suggestion_id, naming_its_word=request.add_to_dictionary)
            opened.unpublish(request.suggestion_id)
            if word:
                add_word(opened, word)
            opened.write()
        return Suggestions(revision=opened.revision, suggestions=opened.suggestions())

    read = [store.user_defaults_path(caller.uid)] if request.add_to_dictionary else []
    return with_document(ctx, caller.uid, request.document_id, decide, read=read, key=ctx.request_key)
