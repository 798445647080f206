"""Reading, changing and deleting comments."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace

from stet.core.analysis.triage.models import Problem
from stet.core.conversations.masking import masked, masked_json
from stet.core.conversations.vendors.reading import read_stored
from stet.core.errors import invalid
from stet.core.runs.expectations import Expect
from stet.core.runs.selection import KeptAs
from stet.core.schema import Done
from stet.platform.context import Caller, Context
from stet.platform.database import Data, Stored
from stet.platform.deletion import Belongings, delete_tree, purge
from stet.platform.paging import read_page
from stet.platform.transactions import Transaction, transact
from stet.profiles.comments import store
from stet.profiles.comments.diagnoses import corrected, save_correction
from stet.profiles.comments.models import (
    MASKED_SINCE_FORMAT,
    Comment,
    CommentChange,
    CommentDetails,
    Comments,
    DeleteComments,
    DeletedComments,
    GetComment,
    ListComments,
    StoredConversation,
    UpdateComment,
)
from stet.profiles.problems.store import ProblemChanges
from stet.projects.access import Access, authorize, read_authorized
from stet.projects.store import project_path


def list_comments(ctx: Context, caller: Caller, request: ListComments) -> Comments:
    """Members. Newest first, without their conversations. A tester gets only their own."""
    access, _ = read_authorized(ctx, caller, request.project_id, "tester")
    owner_id, filters = (
        None if access.is_editor else caller.uid,
        {"user_id": request.user_id, "problem_id": request.problem_id},
    )
    query = store.comments_of(request.project_id, request.status, owner_id, **filters)
    found, token = read_page(ctx.db, query, request)
    found = store.with_diagnoses(ctx.db, found) if access.is_editor else found
    return Comments(comments=[Comment.model_validate(stored.data) for stored in found], next_page_token=token)


def get_comment(ctx: Context, caller: Caller, request: GetComment) -> CommentDetails:
    """Editors, or the tester who wrote it. One comment, with its whole conversation."""
    path = store.comment_path(request.project_id, request.comment_id)
    access, (stored,) = read_authorized(ctx, caller, request.project_id, "tester", path)
    access.require_visible(stored, "comment")
    comment = details_for(access, ctx, stored)
    if request.converted and comment.conversation:
        comment.conversation.messages = [each.model_dump() for each in read_stored(comment.conversation.messages)]
    return comment


def update_comment(ctx: Context, caller: Caller, request: UpdateComment) -> Comment:
    """Editors. Closes or reopens a comment, corrects its text or its diagnosis, moves it to another problem, pins it,
    or says what its case must do.
    """
    project = project_path(request.project_id)

    def decide(transaction: Transaction) -> Comment:
        access = authorize(transaction.get(project), caller, "editor")
        access.require_visible(transaction.root, "comment")
        (stored,) = store.with_diagnoses(ctx.db, [transaction.root])
        comment = Comment.model_validate(stored.data)
        if transaction.receipt is not None:
            return comment
        changes = request.model_dump(include={"status", "text", "pinned"}, exclude_none=True)
        if request.expect:
            expect = Expect.model_validate(masked_json(request.expect.model_dump(), access.project.mask))
            changes["expect"] = None if expect.is_empty else expect.model_dump()
        if request.text:
            changes["text"] = masked(request.text, access.project.mask)
        diagnosis = comment.diagnosis
        if request.diagnosis:
            diagnosis = corrected(comment, request.diagnosis, access.project.mask)
            chooses_reply = request.diagnosis.message_index is not None
            changes |= save_correction(transaction, diagnosis, chooses_reply=chooses_reply)
        changes |= _move(transaction, comment, request)
        if not changes:
            return comment
        changed = Comment.model_validate(stored.data | changes | {"diagnosis": diagnosis})
        if changed.is_bare_praise and changed.status == "open":
            raise invalid("status", "cannot be open for a thumbs-up with no text, which has nothing to analyse")
        if (changed.pinned or changed.expect) and not changed.is_case:
            raise invalid("pinned" if changed.pinned else "expect", "needs a comment on a reply, and this one has none")
        changes |= _kept_as(comment, changed, request)
        transaction.update(transaction.root.path, changes | store.tally_fields(changed))
        return changed

    path = store.comment_path(request.project_id, request.comment_id)
    return transact(ctx, path, decide, read=[project], key=ctx.request_key)


def _kept_as(before: Comment, after: Comment, request: UpdateComment) -> dict[str, KeptAs | None]:
    """A comment that was addressed or pinned stays a case until a person closes it."""
    if request.status == "closed":
        return {"keptAs": "closed"}
    if before.status == "addressed" != after.status:
        return {"keptAs": "addressed"}
    if before.pinned and not after.pinned and after.status == "open":
        return {"keptAs": "pinned"}
    return {"keptAs": None} if before.status == "closed" != after.status else {}


def _move(transaction: Transaction, comment: Comment, request: UpdateComment) -> Data:
    problems = ProblemChanges(transaction, request.project_id)
    changes: Data = {}
    if request.problem_id:
        changes |= problems.move(comment, problems.get(request.problem_id))
    elif request.new_problem:
        title, seen_at = " ".join(request.new_problem.split()), comment.created_at
        new = Problem(problem_id=transaction.ctx.new_id("problem"), title=title, first_seen=seen_at, last_seen=seen_at)
        changes |= problems.move(comment, problems.get_or_create(new))
    problems.save()
    return changes


def delete_comment(ctx: Context, caller: Caller, request: CommentChange) -> Done:
    """Editors, or the tester or guest who wrote it."""
    project = project_path(request.project_id)

    def allow(transaction: Transaction) -> None:
        authorize(transaction.get(project), caller, "guest").require_visible(transaction.root, "comment")

    remove_comment(ctx, store.comment_path(request.project_id, request.comment_id), allow, read=[project])
    return Done()


def delete_comments(ctx: Context, caller: Caller, request: DeleteComments) -> DeletedComments:
    """Editors. Deletes every comment with that `userId`. It can be repeated if it is cut short."""
    read_authorized(ctx, caller, request.project_id, "editor")
    found = ctx.db.query(replace(store.comments_of(request.project_id, None, user_id=request.user_id), fields=[]))
    for stored in found:
        remove_comment(replace(ctx, request_key=None), stored.path)
    return DeletedComments(deleted_count=len(found))


def remove_comment(
    ctx: Context, path: str, allow: Callable[[Transaction], None] = lambda _: None, read: Sequence[str] = ()
) -> None:
    """With its conversation and its results, and from its problem's count, unless `allow` raises."""

    def with_the_rest(transaction: Transaction) -> None:
        allow(transaction)
        if transaction.root.data.get("conversationBytes"):
            transaction.delete(store.conversation_path(path))
        if transaction.root.data.get("problemId"):
            problems = ProblemChanges(transaction, path.split("/")[1])
            problems.move(Comment.model_validate(transaction.root.data), None)
            problems.save()

    delete_tree(ctx, path, Belongings(collections=[store.results_path(path)]), with_the_rest, read=read)


def detach_comment(ctx: Context, path: str) -> None:
    """Take from a comment its copy of a session's words, and the replies to them. It is then no case."""
    blank = {"sessionId": None, "messageId": None, "exchange": None, "messageIndex": None, "conversationBytes": 0}
    blank |= {"diagnosedAt": None, "pinned": False, "expect": None}

    def decide(transaction: Transaction) -> None:
        if transaction.root.exists:
            transaction.update(path, blank)
            transaction.delete(store.conversation_path(path))

    transact(ctx, path, decide)
    purge(ctx.db, Belongings(collections=[store.results_path(path)]))


def details_for(access: Access, ctx: Context, stored: Stored) -> CommentDetails:
    return with_conversation(ctx, store.with_diagnoses(ctx.db, [stored])[0] if access.is_editor else stored)


def with_conversation(ctx: Context, stored: Stored) -> CommentDetails:
    comment = CommentDetails.model_validate(stored.data)
    if comment.conversation_bytes:
        (whole,) = ctx.db.get(store.conversation_path(stored.path))
        if whole.exists:
            fields = json.loads(whole.data["json"])
            is_masked = whole.data["schemaVersion"] >= MASKED_SINCE_FORMAT
            comment.conversation = StoredConversation.model_validate(fields if is_masked else masked_json(fields))
    return comment
