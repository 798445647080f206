"""Listing, moving and deleting labels."""

from stet.core.errors import StetError, invalid, too_large
from stet.core.ids import random_id
from stet.platform.context import Caller, Context
from stet.platform.paging import read_page
from stet.platform.transactions import Transaction, transact
from stet.profiles.labels import store
from stet.profiles.labels.models import (
    MAX_LABELS,
    Label,
    LabelChange,
    LabelMove,
    LabelMoves,
    Labels,
    ListLabelMoves,
    SetLabel,
)
from stet.profiles.labels.releases import releases_of, with_move
from stet.profiles.proof import lack_of_proof
from stet.profiles.store import ProfileRoot, StoredVersion, version_path
from stet.projects.access import Access, authorize, read_authorized
from stet.projects.models import LATEST, InProject
from stet.projects.store import label_path, no_such_label, profile_path, project_path


def list_labels(ctx: Context, caller: Caller, request: InProject) -> Labels:
    """Editors. The version that each label is on."""
    _, (root,) = read_authorized(ctx, caller, request.project_id, "editor", profile_path(request.project_id))
    return store.labels_in(root)


def set_label(ctx: Context, caller: Caller, request: SetLabel) -> Labels:
    """Editors, or only the owner for one of the `protectedLabels`. Puts a label on a version, which is then kept."""
    project_id = request.project_id
    project, target = project_path(project_id), version_path(project_id, request.version)

    def decide(transaction: Transaction) -> Labels:
        access = authorize(transaction.get(project), caller, "editor")
        labels = store.labels_in(transaction.root)
        if transaction.receipt is not None:
            return labels
        _require_movable(access, labels, request)
        if labels.version_of(request.label) == request.version:
            transaction.acknowledge()
            return labels
        copy = store.ProfileCopy(**dict(StoredVersion.of(transaction.get(target))))
        is_proven = request.label in access.project.proven_labels
        lack = lack_of_proof(transaction, access.project, request.label, copy) if is_proven else None
        if request.force:
            access.require("owner")
        elif lack:
            raise lack
        transaction.set(label_path(project_id, request.label), copy.model_dump())
        return _move(transaction, access, labels, request, request.version, forced=bool(lack))

    return transact(ctx, profile_path(project_id), decide, read=[project, target], key=ctx.request_key)


def delete_label(ctx: Context, caller: Caller, request: LabelChange) -> Labels:
    """Editors, or only the owner for one of the `protectedLabels`. The label's history stays."""
    project = project_path(request.project_id)

    def decide(transaction: Transaction) -> Labels:
        access = authorize(transaction.get(project), caller, "editor")
        labels = store.labels_in(transaction.root)
        if transaction.receipt is not None:
            return labels
        _require_movable(access, labels, request)
        if labels.version_of(request.label) is None:
            raise no_such_label(request.label)
        if request.label == access.project.chat_label:
            raise invalid("label", "is the project's chatLabel, which guests chat with. Change that first.")
        transaction.require_unchanged(project, "name")
        transaction.delete(label_path(request.project_id, request.label))
        return _move(transaction, access, labels, request, None)

    return transact(ctx, profile_path(request.project_id), decide, read=[project], key=ctx.request_key)


def list_label_moves(ctx: Context, caller: Caller, request: ListLabelMoves) -> LabelMoves:
    """Editors. Every move of every label, or of one, newest first."""
    access, _ = read_authorized(ctx, caller, request.project_id, "editor")
    found, token = read_page(ctx.db, store.moves_of(request.project_id, request.label), request)
    moves = [LabelMove.model_validate(stored.data) for stored in found]
    for move in moves:
        move.moved_by_email = access.project.email_of(move.moved_by)
    return LabelMoves(moves=moves, next_page_token=token)


def _require_movable(access: Access, labels: Labels, request: LabelChange) -> None:
    if request.label == LATEST:
        raise invalid("label", "cannot be latest, which always names the newest version")
    if request.label in access.project.protected_labels and access.role != "owner":
        raise StetError("permissionDenied", f'"{request.label}" is protected, so only the project\'s owner moves it.')
    version = labels.version_of(request.label)
    if request.expected_version not in (None, version or 0):
        place = f"is on version {version}" if version else "is not set"
        message = f'"{request.label}" {place}, which is not what you expected. Look at it again, then retry.'
        raise StetError("stale", message, labelVersion=version)


def _move(
    transaction: Transaction,
    access: Access,
    labels: Labels,
    request: LabelChange,
    to: int | None,
    *,
    forced: bool = False,
) -> Labels:
    name, now = request.label, transaction.now
    move = LabelMove(
        label=name,
        version=to,
        previous_version=labels.version_of(name),
        note=request.note,
        forced=forced,
        moved_by=access.uid,
        moved_at=now,
    )
    kept = [each for each in labels.labels if each.label != name]
    if to is not None:
        kept.append(Label(**dict(move)))
    if len(kept) > MAX_LABELS:
        raise too_large("labels", MAX_LABELS, "labels")
    labels.labels = sorted(kept, key=lambda each: each.label)
    root = ProfileRoot.of(transaction.root)
    root.labels = labels.labels
    root.releases = with_move(releases_of(transaction.ctx.db, access.project, root), access.project, move)
    transaction.update(transaction.root.path, root.model_dump(include={"labels", "releases"}))
    transaction.set(
        f"{store.moves_path(request.project_id)}/{random_id()}", move.model_dump(exclude={"moved_by_email"})
    )
    return labels
