"""Adding a comment, with a copy of what it is about, so that it keeps its meaning after its session is deleted."""

from stet.core.conversations.comments import UNCOMMENTED, Exchange
from stet.core.conversations.conversation import Conversation
from stet.core.conversations.masking import masked
from stet.core.errors import invalid, not_found
from stet.core.ids import derived_id
from stet.core.schema import utf8_size
from stet.platform.context import Caller, Context
from stet.platform.database import Data, Query, Stored
from stet.platform.roles import Role
from stet.platform.transactions import Transaction, transact
from stet.profiles.comments import limits, store
from stet.profiles.comments.manage import details_for, with_conversation
from stet.profiles.comments.models import AddComment, Comment, CommentDetails, StoredConversation
from stet.profiles.labels.models import Labels
from stet.profiles.labels.ratings import ROLLOUT_KEYS, rollout_keys
from stet.profiles.labels.store import labels_in
from stet.profiles.problems.store import ProblemChanges
from stet.projects.access import Access, authorize
from stet.projects.chat_records import ChatMessage, Session, Turn
from stet.projects.store import messages_path, profile_path, project_path, session_path, triage_request_path

EARLIER_TURNS = 10


def add_comment(ctx: Context, caller: Caller, request: AddComment) -> CommentDetails:
    """Members, users with `appAccess`, and guests who rate their own chat. A comment or a rating: on a stored
    message, on a `conversation` or an `exchange` from elsewhere, or on the agent in general. Card numbers and keys in
    it become stand-ins.
    """
    comment_id = derived_id("external", request.external_id) if request.external_id else ctx.new_id("comment")
    try:
        return _add(ctx, caller, request, comment_id)
    except _OwnIdError:
        return _add(ctx, caller, request, _own_id(caller, request))


class _OwnIdError(Exception):
    """The caller turns out to be an app's user, whose `externalId` must not be able to take anyone else's place."""


def _own_id(caller: Caller, request: AddComment) -> str:
    return derived_id("external", caller.uid, request.external_id or "")


def _add(ctx: Context, caller: Caller, request: AddComment, comment_id: str) -> CommentDetails:
    project_id = request.project_id
    needed: Role = "guest" if request.session_id and request.rating else "tester"
    project = project_path(project_id)
    session = session_path(project_id, request.session_id) if request.session_id else None
    shard = limits.shard_path(ctx, caller)

    def decide(transaction: Transaction) -> CommentDetails:
        access, root = authorize(transaction.get(project), caller, needed), transaction.root
        if access.is_app_user and request.external_id and comment_id != _own_id(caller, request):
            raise _OwnIdError
        if access.sees(root) and (transaction.receipt is not None or not _is_a_change(request, root, access)):
            return details_for(access, ctx, root)
        comment, conversation = _given(transaction, access, request)
        if root.exists and not access.sees(root):  # Someone else has sent this externalId, and theirs is not shown.
            return comment
        limits.count_comment(transaction, access, shard)
        if root.exists:
            comment = _updated(transaction, project_id, comment)
        if comment.is_bare_praise:
            comment.status = "closed"
        elif access.project.auto_triage:
            transaction.set(triage_request_path(project_id, ctx.new_id("triageRequest")), {})
        marks = {"sentKey": _sent_key(request, access), **_rollout_marks(transaction, project_id, comment)}
        _store(transaction, comment, conversation, marks)
        return comment

    read = [path for path in (project, shard, session, _message_path(request)) if path]
    return transact(ctx, store.comment_path(project_id, comment_id), decide, read=read, key=ctx.request_key)


def _given(transaction: Transaction, access: Access, request: AddComment) -> tuple[CommentDetails, Conversation | None]:
    given = {name: value for name, value in request if name != "conversation"}
    comment = CommentDetails(**given, comment_id=transaction.root.id, owner_id=access.uid, created_at=transaction.now)
    comment.by_member = access.role != "guest"
    if access.is_app_user:  # Or one user could rate in many names.
        if request.user_id not in (None, access.uid):
            raise invalid("userId", "must be your own uid, or be left out")
        comment.user_id = access.uid
    comment.is_reply_chosen = request.message_index is not None or request.message_id is not None
    conversation, mask = request.conversation, access.project.mask
    if request.session_id:
        session = transaction.get(session_path(request.project_id, request.session_id))
        access.require_visible(session, "session")
        conversation = _copy_from_chat(transaction, request, Session.model_validate(session.data), comment)
    if conversation:
        conversation = conversation.masked(mask) if mask else conversation
        comment.message_index = conversation.reply_index(request.message_index)
    if conversation and not request.session_id:
        comment.exchange = Exchange.at(conversation, conversation.reply_index(request.message_index))
    comment.text, comment.exchange = masked(comment.text, mask), comment.exchange and comment.exchange.masked(mask)
    return comment, conversation


def _sent_key(request: AddComment, access: Access) -> str:
    """Kept with the comment, so that sending the same again does not undo an editor's correction."""
    return derived_id(masked(request.text, access.project.mask), request.rating or "")


def _is_a_change(request: AddComment, stored: Stored, access: Access) -> bool:
    if not request.external_id or _sent_key(request, access) == stored.data.get("sentKey"):
        return False
    has_new_words = masked(request.text, access.project.mask) not in ("", UNCOMMENTED, stored.data["text"])
    return has_new_words or request.rating not in (None, stored.data.get("rating"))


def _updated(transaction: Transaction, project_id: str, given: CommentDetails) -> CommentDetails:
    """The stored comment with what has come now. It is open again, and what triage made of the old words is gone."""
    comment = with_conversation(transaction.ctx, transaction.root)
    problems = ProblemChanges(transaction, project_id)
    problems.move(comment, None)
    problems.save()
    if comment.diagnosed_at:
        transaction.delete(store.diagnosis_path(transaction.root.path))
    changes = {"text": given.words, "status": "open", "diagnosed_at": None, "problem_id": None}
    changes |= {name: value for name in ("rating", "profile_version", "user_id") if (value := getattr(given, name))}
    if given.message_index is not None or (given.exchange and not comment.conversation_bytes):
        changes |= {name: getattr(given, name) for name in ("exchange", "message_index", "is_reply_chosen")}
    return comment.model_copy(update=changes)


def _store(transaction: Transaction, comment: CommentDetails, conversation: Conversation | None, marks: Data) -> None:
    path = transaction.root.path
    if conversation:
        whole = conversation.as_json()
        comment.conversation = StoredConversation.model_validate_json(whole)
        comment.conversation_bytes = utf8_size(whole)
        transaction.set(store.conversation_path(path), {"json": whole, "ownerId": comment.owner_id})
    fields = comment.model_dump(include=set(Comment.model_fields)) | {"diagnosis": None} | store.tally_fields(comment)
    transaction.set(path, transaction.root.data | fields | marks | {"queuedAt": transaction.now})


def _rollout_marks(transaction: Transaction, project_id: str, comment: Comment) -> Data:
    """Refuses a version that is still to come, whose rating would be counted for a text that it is not about."""
    db, version, stored = transaction.ctx.db, comment.profile_version, transaction.root.data
    if not version or (stored.get("rating") and stored.get("profileVersion") == version):
        return {}  # A changed rating stays in the arm that it was first counted for.
    labels = labels_in(*db.get(profile_path(project_id), fields=Labels.field_names()))
    if version > labels.current_version:
        raise invalid("profileVersion", f"is {version}, and the newest version is {labels.current_version}")
    keys = rollout_keys(db, project_id, labels.labels, comment)
    return {ROLLOUT_KEYS: keys} if keys or ROLLOUT_KEYS in stored else {}


def _copy_from_chat(
    transaction: Transaction, request: AddComment, session: Session, comment: Comment
) -> Conversation | None:
    turns = session.recent[-EARLIER_TURNS - 1 :]
    if path := _message_path(request):
        if not transaction.get(path).exists:
            raise not_found("message")
        message = ChatMessage.model_validate(transaction.get(path).data)
        turns = [*_turns_before(transaction.ctx, request, session, message.turn), (message.text, message.reply)]
        comment.exchange = Exchange(user=message.text, assistant=message.reply)
        # A session with a set tries edits that no version has.
        comment.profile_version = None if session.set_id else message.profile_version
    return Conversation.of_turns(turns, session.variables) if turns else None


def _turns_before(ctx: Context, request: AddComment, session: Session, turn: int) -> list[Turn]:
    """From the session's own copy of its last turns where that reaches back far enough, since it costs no reads."""
    first, first_recent = max(1, turn - EARLIER_TURNS), session.turn_count - len(session.recent) + 1
    if first >= first_recent:
        return session.recent[first - first_recent : turn - first_recent]
    messages = messages_path(request.project_id, session.session_id)
    query = Query(messages, [("turn", ">=", first), ("turn", "<", turn)], order_by="turn", fields=["text", "reply"])
    return [(stored.data["text"], stored.data["reply"]) for stored in ctx.db.query(query)]


def _message_path(request: AddComment) -> str | None:
    if request.session_id and request.message_id:
        return f"{messages_path(request.project_id, request.session_id)}/{request.message_id}"
    return None
