"""Removing a user's data on request."""

from collections.abc import Callable
from dataclasses import replace

from stet.accounts.models import DeleteUserData, Removed
from stet.chat.store import below_session
from stet.platform.context import Caller, Context
from stet.platform.database import Filter, Query, Stored
from stet.platform.deletion import Belongings, delete_matching, delete_tree
from stet.platform.wire import Write
from stet.profiles.comments.manage import detach_comment, remove_comment
from stet.profiles.comments.store import CONVERSATIONS, RESULTS
from stet.projects import manage, members
from stet.projects.models import ProjectChange
from stet.projects.store import comments_path, projects_of
from stet.writing import documents
from stet.writing.models import DocumentChange
from stet.writing.store import documents_of, user_defaults_path

_PAGE_SIZE = 50


def delete_user_data(ctx: Context, caller: Caller, request: DeleteUserData) -> Removed:
    """The user themselves (`me`), or the `stetAdmin` claim. Deletes their projects, memberships, sessions, comments,
    documents and writing defaults. It can be repeated if it is interrupted. The Firebase Auth account is not touched.
    """
    user = caller if request.user_id in ("me", caller.uid) else Caller(request.user_id)
    if user is not caller:
        caller.require_admin()
    ctx = replace(ctx, request_key=None)  # Each deletion below is a request of its own.
    owned: list[Filter] = [("ownerId", "==", user.uid)]

    def delete_project(project: Stored) -> None:
        manage.delete_project(ctx, user, ProjectChange(project_id=project.id))

    def delete_session(session: Stored) -> None:
        project_id = session.path.split("/")[1]
        # Other people's comments stay, without their copy of this user's words.
        on_session = Query(comments_path(project_id), [("sessionId", "==", session.id)])
        _drain(ctx, on_session, lambda comment: detach_comment(ctx, comment.path))
        delete_tree(ctx, session.path, Belongings(collections=below_session(project_id, session.id)), lambda _: None)

    def delete_document(document: Stored) -> None:
        documents.delete_document(ctx, user, DocumentChange(document_id=document.id))

    for below_comments in (CONVERSATIONS, RESULTS):
        delete_matching(ctx.db, Query(below_comments, owned, scope="group"))
    ctx.db.commit_batch([Write("delete", user_defaults_path(user.uid))])
    return Removed(
        projects=_drain(ctx, Query("projects", owned), delete_project),
        memberships=_drain(ctx, projects_of(user), lambda project: members.leave(ctx, user, project.id)),
        sessions=_drain(ctx, Query("sessions", owned, scope="group"), delete_session),
        comments=_delete_comments(ctx, Query("comments", owned, scope="group")),
        documents=_drain(ctx, documents_of(user.uid), delete_document),
    )


def _delete_comments(ctx: Context, query: Query) -> int:
    """Those under a problem go one by one, since each changes its count."""
    filed = [each.path for each in ctx.db.query(replace(query, fields=["problemId"])) if each.data.get("problemId")]
    for path in filed:
        remove_comment(ctx, path)
    return len(filed) + delete_matching(ctx.db, query)


def _drain(ctx: Context, query: Query, remove: Callable[[Stored], None]) -> int:
    """`remove` takes a document out of the query's results, so the first page is always the next."""
    count = 0
    while page := ctx.db.query(replace(query, limit=_PAGE_SIZE, fields=[])):
        for stored in page:
            remove(stored)
        count += len(page)
    return count
