"""Giving a comment a diagnosis. The reply that it names becomes the comment's own, and so its case."""

from stet.core.analysis.triage.models import Diagnosis
from stet.core.conversations.comments import Exchange
from stet.core.conversations.conversation import Conversation
from stet.core.conversations.masking import Mask, masked_json
from stet.core.errors import invalid
from stet.platform.database import Data
from stet.platform.transactions import Transaction
from stet.profiles.comments import store
from stet.profiles.comments.models import Comment, DiagnosisChange


def chosen_reply(comment: Comment, conversation: Conversation | None) -> int | None:
    """The reply that a person has named, pinned or set expectations for. Triage leaves that as it is."""
    if not conversation:
        return None
    is_chosen = comment.is_reply_chosen
    if is_chosen is None:  # Format 2 did not say, and filled in the last reply where none was named.
        is_chosen = bool(comment.message_id) or comment.message_index != conversation.reply_index()
    return comment.message_index if is_chosen or comment.pinned or comment.expect else None


def diagnosis_fields(diagnosis: Diagnosis, conversation: Conversation | None) -> Data:
    """`conversation` is the stored one. A comment that has only an exchange has no `messageIndex`."""
    if not conversation:
        return {"diagnosis": diagnosis.model_dump() | {"messageIndex": None}}
    index = conversation.reply_index(diagnosis.message_index)
    exchange = Exchange.at(conversation, index).model_dump()
    return {"diagnosis": diagnosis.model_dump() | {"messageIndex": index}, "messageIndex": index, "exchange": exchange}


def corrected_fields(transaction: Transaction, comment: Comment, change: DiagnosisChange, mask: list[Mask]) -> Data:
    """For the comment that is the transaction's root."""
    earlier = comment.diagnosis.model_dump() if comment.diagnosis else {"fault": comment.words}
    diagnosis = Diagnosis.model_validate(earlier | masked_json(change.model_dump(exclude_none=True), mask))
    if not diagnosis.fault:
        raise invalid("diagnosis.fault", "is needed, since this comment has no diagnosis yet")
    if change.message_index is None:
        return {"diagnosis": diagnosis.model_dump() | {"messageIndex": comment.message_index}}
    conversation = store.conversation_in(transaction.get(store.conversation_path(transaction.root.path)))
    if not conversation:
        raise invalid("diagnosis.messageIndex", "needs a comment with a conversation, and this one has none")
    return diagnosis_fields(diagnosis, conversation) | {"isReplyChosen": True}
