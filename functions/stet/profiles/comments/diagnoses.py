"""Giving a comment a diagnosis. The reply that it names becomes the comment's own, and so its case."""

from stet.core.analysis.triage.models import Diagnosis
from stet.core.conversations.comments import Exchange
from stet.core.conversations.conversation import Conversation
from stet.core.conversations.masking import masked_json
from stet.core.conversations.masks import Mask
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


def save_diagnosis(
    transaction: Transaction, path: str, diagnosis: Diagnosis, conversation: Conversation | None
) -> Data:
    """Returns the fields to write to the comment. Without a `conversation`, the comment keeps the reply that it has."""
    index, fields = transaction.get(path).data.get("messageIndex"), {}
    if conversation:
        index = conversation.reply_index(diagnosis.message_index)
        fields = {"messageIndex": index, "exchange": Exchange.at(conversation, index).model_dump()}
    transaction.set(store.diagnosis_path(path), diagnosis.model_dump() | {"messageIndex": index})
    return {**fields, "diagnosedAt": transaction.now}


def corrected(comment: Comment, change: DiagnosisChange, mask: list[Mask]) -> Diagnosis:
    earlier = comment.diagnosis.model_dump() if comment.diagnosis else {"fault": comment.words}
    diagnosis = Diagnosis.model_validate(earlier | masked_json(change.model_dump(exclude_none=True), mask))
    if not diagnosis.fault:
        raise invalid("diagnosis.fault", "is needed, since this comment has no diagnosis yet")
    index = comment.message_index if change.message_index is None else change.message_index
    return diagnosis.model_copy(update={"message_index": index})


def save_correction(transaction: Transaction, diagnosis: Diagnosis, *, chooses_reply: bool) -> Data:
    """For the comment that is the transaction's root. Returns the fields to write to it."""
    path = transaction.root.path
    if not chooses_reply:
        return save_diagnosis(transaction, path, diagnosis, None)
    conversation = store.conversation_in(transaction.get(store.conversation_path(path)))
    if not conversation:
        raise invalid("diagnosis.messageIndex", "needs a comment with a conversation, and this one has none")
    return save_diagnosis(transaction, path, diagnosis, conversation) | {"isReplyChosen": True}
