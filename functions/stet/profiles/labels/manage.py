"""Listing, moving and deleting labels."""

from datetime import datetime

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
    Rollout,
    SetLabel,
)
from stet.profiles.labels.releases import releases_of, with_move
from stet.profiles.proof import lack_of_proof
from stet.profiles.store import ProfileRoot, StoredVersion, version_path
from stet.projects.access import Access, authorize, read_authorized
from stet.projects.membership import LATEST, InProject
from stet.projects.store import label_path, no_such_label, profile_path, project_path


def list_labels(ctx: Context, caller: Caller, request: InProject) -> Labels:
    """Editors. The version that each label is on."""
    _, (root,) = read_authorized(ctx, caller, request.project_id, "editor", profile_path(request.project_id))
    return store.labels_in(root)


def set_label(ctx: Context, caller: Caller, request: SetLabel) -> Labels:
    """Editors, or only the owner for one of the `protectedLabels`. Puts a label on a version, which is then kept. With
    `percent` the label keeps its version, and that share of users get the new one. Without, any rollout is over.
    """
    project_id, name = request.project_id, request.label
    project, target = project_path(project_id), version_path(project_id, request.version)

    def decide(transaction: Transaction) -> Labels:
        access = authorize(transaction.get(project), caller, "editor")
        labels = store.labels_in(transaction.root)
        if transaction.receipt is not None:
            return labels
        _require_movable(access, labels, request)
        before = labels.named(name)
        if before is None:
            _require_distinct(name, access, labels)
            if len(labels.labels) >= MAX_LABELS:
                raise too_large("labels", MAX_LABELS, "labels")
        after = _as_set(before, request, access.uid, transaction.now)
        if before and (before.version, before.rollout) == (after.version, after.rollout):
            if not request.dry_run:
                transaction.acknowledge()
            return labels
        copy = store.ProfileCopy(**dict(StoredVersion.of(transaction.get(target))))
        needs_proof = name in access.project.proven_labels and _reaches_more_users(before, request)
        lack = lack_of_proof(transaction, access.project, name, copy) if needs_proof else None
        if request.force:
            access.require("owner")
        elif lack:
            raise lack
        if request.dry_run:
            return labels
        _store_copies(transaction, request, copy)
        return _move(transaction, access, labels, request, after, forced=bool(lack))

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
        if labels.named(request.label) is None:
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
    name = request.label
    if name == LATEST:
        raise invalid("label", "cannot be latest, which always names the newest version")
    if name in access.project.protected_labels and access.role != "owner":
        raise StetError("permissionDenied", f'"{name}" is protected, so only the project\'s owner moves it.')
    label = labels.named(name)
    version, rollout = (label.version, label.rollout) if label else (None, None)
    if request.expected_version == 0 and version:
        state = f"exists already, on version {version}."
    elif request.expected_version not in (None, version or 0):
        place = f"is on version {version}" if version else "is not set"
        state = f"{place}, which is not what you expected. Look at it again, then retry."
    elif request.expected_rollout_version not in (None, rollout.version if rollout else 0):
        state = f"is rolling out version {rollout.version}. Finish or end that first." if rollout else "has no rollout."
    else:
        return
    raise StetError("stale", f'"{name}" {state}', labelVersion=version)


def _require_distinct(name: str, access: Access, labels: Labels) -> None:
    """`Production` would look like a release, with none of the protection of `production`, and no agent to read it."""
    guarded = [*access.project.protected_labels, *access.project.proven_labels]
    for other in (LATEST, *(each.label for each in labels.labels), *([] if name in guarded else guarded)):
        if other.lower() == name.lower():
            raise invalid("label", f'differs from "{other}" only by case. Use that label, or another name.')


def _as_set(before: Label | None, request: SetLabel, uid: str, now: datetime) -> Label:
    label = Label(label=request.label, version=request.version, moved_by=uid, moved_at=now)
    if request.percent is None:
        return label
    if before is None:
        raise invalid("percent", f'needs "{request.label}" to be on a version first, for the other users to get')
    if before.version == request.version:
        raise invalid(
            "version", f'is the one that "{request.label}" is on. Roll another out, or leave out the percent.'
        )
    label.version = before.version
    if before.rollout and before.rollout.version == request.version:
        percents = sorted({*before.rollout.percents, request.percent})
        label.rollout = before.rollout.model_copy(update={"percent": request.percent, "percents": percents})
    else:
        label.rollout = Rollout(
            version=request.version,
            percent=request.percent,
            percents=[request.percent],
            rollout_id=random_id(),
            started_at=now,
        )
    return label


def _reaches_more_users(before: Label | None, request: SetLabel) -> bool:
    """Narrowing a rollout, or ending it, needs no proof: that is how harm is stopped."""
    if before and before.rollout and before.rollout.version == request.version:
        return request.percent is None or request.percent > before.rollout.percent
    return before is None or before.version != request.version


def _store_copies(transaction: Transaction, request: SetLabel, copy: store.ProfileCopy) -> None:
    path = label_path(request.project_id, request.label)
    if request.percent is None:
        transaction.set(path, copy.model_dump())
    else:
        rollout = store.RolloutCopy(**dict(copy), percent=request.percent)
        transaction.set(path, transaction.get(path).data | {"rollout": rollout.model_dump()})


def _move(
    transaction: Transaction,
    access: Access,
    labels: Labels,
    request: LabelChange,
    after: Label | None,
    *,
    forced: bool = False,
) -> Labels:
    before = labels.named(request.label)
    move = LabelMove(
        label=request.label,
        version=after.version if after else None,
        previous_version=before.version if before else None,
        rollout=after.rollout if after else None,
        previous_rollout=before.rollout if before else None,
        note=request.note,
        forced=forced,
        moved_by=access.uid,
        moved_at=transaction.now,
    )
    kept = [each for each in labels.labels if each is not before]
    if after:
        kept.append(after)
    labels.labels = sorted(kept, key=lambda each: each.label)
    root = ProfileRoot.of(transaction.root)
    root.labels = labels.labels
    root.releases = with_move(releases_of(transaction.ctx.db, access.project, root), access.project, move)
    transaction.update(transaction.root.path, root.model_dump(include={"labels", "releases"}))
    transaction.set(
        f"{store.moves_path(request.project_id)}/{random_id()}", move.model_dump(exclude={"moved_by_email"})
    )
    return labels
