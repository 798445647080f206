"""Adding a comment, with a copy of what it is about, so that it keeps its meaning after its session is deleted."""

from stet.core.conversations.comments import Exchange
from stet.core.conversations.conversation import Conversation
from stet.core.errors import invalid, not_found
from stet.core.ids import derived_id
from stet.core.schema import utf8_size
from stet.platform.context import Caller, Context
from stet.platform.database import Query
from stet.platform.transactions import Transaction, transact
from stet.profiles.comments import key_limit, store
from stet.profiles.comments.manage import with_conversation
from stet.profiles.comments.models import AddComment, Comment, CommentDetails, StoredConversation
from stet.projects.access import authorize
from stet.projects.chat_records import ChatMessage, Session, Turn
from stet.projects.store import messages_path, profile_path, project_path, session_path

EARLIER_TURNS = 10


def add_comment(ctx: Context, caller: Caller, request: AddComment) -> CommentDetails:
    """Members. A comment or a rating: on a stored message, on a `conversation` or an `exchange` from elsewhere, or on
    the agent in general.
    """
    project_id = request.project_id
    comment_id = derived_id("external", request.external_id) if request.external_id else ctx.new_id("comment")
    project = project_path(project_id)
    session = session_path(project_id, request.session_id) if request.session_id else None
    shard = key_limit.shard_path(ctx, caller)

    def decide(transaction: Transaction) -> CommentDetails:
        access = authorize(transaction.get(project), caller, "tester")
        if access.sees(transaction.root):
            return with_conversation(ctx, transaction.root)
        given = {name: value for name, value in request if name != "conversation"}
        comment = CommentDetails(**given, comment_id=comment_id, owner_id=caller.uid, created_at=transaction.now)
        conversation = request.conversation
        comment.by_member = access.role != "guest"
        if request.profile_version:
            _require_version(ctx, project_id, request.profile_version)
        if session:
            access.require_visible(transaction.get(session), "session")
            chat = Session.model_validate(transaction.get(session).data)
            conversation = _copy_from_chat(transaction, request, chat, comment)
        elif conversation:
            comment.message_index = conversation.reply_index(request.message_index)
            comment.exchange = Exchange.at(conversation, comment.message_index)
        if comment.is_bare_praise:
            comment.status = "closed"
        if not transaction.root.exists:  # Or someone else has sent this externalId, and their comment is not shown.
            if shard:
                key_limit.count_comment(transaction, shard)
            _store(transaction, comment, conversation)
        return comment

    read = [path for path in (project, shard, session, _message_path(request)) if path]
    return transact(ctx, store.comment_path(project_id, comment_id), decide, read=read)


def _store(transaction: Transaction, comment: CommentDetails, conversation: Conversation | None) -> None:
    path = transaction.root.path
    if conversation:
        whole = conversation.as_json()
        comment.conversation = StoredConversation.model_validate_json(whole)
        comment.conversation_bytes = utf8_size(whole)
        transaction.set(store.conversation_path(path), {"json": whole, "ownerId": comment.owner_id})
    fields = comment.model_dump(include=set(Comment.model_fields)) | store.tally_fields(comment)
    transaction.set(path, fields | {"queuedAt": transaction.now})


def _require_version(ctx: Context, project_id: str, version: int) -> None:
    """A rating of a version that is still to come would be counted for a text that it is not about."""
    (profile,) = ctx.db.get(profile_path(project_id), fields=["currentVersion"])
    if version > (current := profile.data.get("currentVersion", 0)):
        raise invalid("profileVersion", f"is {version}, and the newest version is {current}")


def _copy_from_chat(
    transaction: Transaction, request: AddComment, session: Session, comment: Comment
) -> Conversation | None:
    turns = session.recent[-EARLIER_TURNS - 1 :]
    if path := _message_path(request):
        if not transaction.get(path).exists:
            raise not_found("message")
        message = ChatMessage.model_validate(transaction.get(path).data)
        turns = [*_turns_before(transaction.ctx, request, session, message.turn), (message.text, message.reply)]
        comment.exchange = Exchange(user=message.text, assistant=message.reply).masked()
        # A session with a set tries edits that no version has.
        comment.profile_version = None if session.set_id else message.profile_version
    if not turns:
        return None
    conversation = Conversation.of_turns(turns, session.variables)
    comment.message_index = conversation.reply_index()
    return conversation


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
