"""Starting, changing, listing and deleting chat sessions."""

from stet.chat import store
from stet.chat.models import (
    InSession,
    ListMessages,
    ListSessions,
    Messages,
    SessionChange,
    SessionFields,
    Sessions,
    UpdateSession,
)
from stet.core.errors import invalid, not_found
from stet.core.profile.edits.sets import EditSet
from stet.core.schema import Done
from stet.platform.context import Caller, Context
from stet.platform.database import Data
from stet.platform.deletion import Belongings, delete_tree
from stet.platform.paging import read_page
from stet.platform.transactions import Transaction, transact
from stet.profiles.store import set_path
from stet.projects.access import Access, authorize, read_authorized
from stet.projects.chat_records import ChatMessage, SessionView
from stet.projects.store import project_path, session_path

_SETTABLE = ("title", "variables", "time_zone", "overrides", "memory", "set_id", "recommendation_ids")


def create_session(ctx: Context, caller: Caller, request: SessionFields) -> SessionView:
    """Anyone who may chat. With `setId` (editors only) it talks to the profile as that set would leave it."""
    project, session_id = project_path(request.project_id), ctx.new_id("session")

    def decide(transaction: Transaction) -> SessionView:
        access = authorize(transaction.get(project), caller, "guest")
        if transaction.root.exists:
            return SessionView.model_validate(transaction.root.data)
        now = transaction.now
        blank = SessionView(session_id=session_id, owner_id=caller.uid, created_at=now, updated_at=now)
        data = blank.model_dump() | _changes(transaction, access, request)
        transaction.set(transaction.root.path, data)
        return SessionView.model_validate(data)

    return transact(ctx, session_path(request.project_id, session_id), decide, read=[project])


def get_session(ctx: Context, caller: Caller, request: InSession) -> SessionView:
    """Editors, or the session's user."""
    path = session_path(request.project_id, request.session_id)
    access, (session,) = read_authorized(ctx, caller, request.project_id, "guest", path)
    access.require_visible(session, "session")
    return SessionView.model_validate(session.data)


def update_session(ctx: Context, caller: Caller, request: UpdateSession) -> SessionView:
    """Editors, or the session's user. Changes only the fields that are named. `null` clears one."""
    project = project_path(request.project_id)

    def decide(transaction: Transaction) -> SessionView:
        access = authorize(transaction.get(project), caller, "guest")
        access.require_visible(transaction.root, "session")
        if transaction.receipt is not None:
            return SessionView.model_validate(transaction.root.data)
        changes = _changes(transaction, access, request) | {"updatedAt": transaction.now}
        transaction.update(transaction.root.path, changes)
        return SessionView.model_validate(transaction.root.data | changes)

    path = session_path(request.project_id, request.session_id)
    return transact(ctx, path, decide, read=[project], key=ctx.request_key)


def list_sessions(ctx: Context, caller: Caller, request: ListSessions) -> Sessions:
    """Anyone who may chat. Newest first. Editors get everyone's, and others their own."""
    access, _ = read_authorized(ctx, caller, request.project_id, "guest")
    owner_id = None if access.is_editor and not request.mine else caller.uid
    fields = SessionView.field_names()
    found, token = read_page(ctx.db, store.sessions_of(request.project_id, owner_id, fields), request)
    return Sessions(sessions=[SessionView.model_validate(stored.data) for stored in found], next_page_token=token)


def delete_session(ctx: Context, caller: Caller, request: SessionChange) -> Done:
    """Editors, or the session's user. Its messages go with it. Comments keep their copy of an exchange."""
    project = project_path(request.project_id)

    def allow(transaction: Transaction) -> None:
        authorize(transaction.get(project), caller, "guest").require_visible(transaction.root, "session")

    belongings = Belongings(collections=store.below_session(request.project_id, request.session_id))
    delete_tree(ctx, session_path(request.project_id, request.session_id), belongings, allow, read=[project])
    return Done()


def list_messages(ctx: Context, caller: Caller, request: ListMessages) -> Messages:
    """Editors, or the session's user. Each message is one whole turn."""
    get_session(ctx, caller, request)
    query = store.messages_of(request.project_id, request.session_id, descending=request.order == "newestFirst")
    found, token = read_page(ctx.db, query, request)
    return Messages(messages=[ChatMessage.model_validate(stored.data) for stored in found], next_page_token=token)


def _changes(transaction: Transaction, access: Access, request: SessionFields) -> Data:
    """The fields that the request names, as they are stored."""
    given = request.model_dump(exclude_unset=True)
    if "setId" in given:
        given.setdefault("recommendationIds", None)
    if request.set_id:
        access.require("editor")
        stored = transaction.get(set_path(request.project_id, request.set_id))
        if not stored.exists:
            raise not_found("recommendation set")
        if set(request.recommendation_ids or []) - {edit.id for edit in EditSet.model_validate(stored.data).edits}:
            raise not_found("recommendation in this set")
    elif request.recommendation_ids is not None:
        raise invalid("recommendationIds", "needs the `setId` of their set, in the same request.")
    for name in given.get("overrides") or {}:
        if name not in access.project.config.overridable:
            raise invalid(f"overrides.{name}", "is not in the config's `overridable` list. An editor can add it.")
    fields = [SessionView.model_fields[name] for name in _SETTABLE]
    defaults = {str(field.alias): field.get_default() for field in fields}
    return {
        name: default if given[name] is None else given[name] for name, default in defaults.items() if name in given
    }
