"""Who put each part of a profile there, and which comments asked for it."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import groupby

from pydantic import Field

from stet.core.profile.history.history import AppliedEdit, History, Stamp
from stet.core.profile.history.traces import shares_names
from stet.core.profile.history.tracked_text import Piece, TrackedText
from stet.core.schema import ApiModel
from stet.core.text.offsets import Offsets


class BlameSpan(ApiModel):
    section: str
    start: int = Field(description="In the section's text, in UTF-16.")
    end: int
    version: int
    created_by: str
    created_by_email: str | None = Field(None, description="If they are a member whose address is known.")
    created_at: datetime
    recommendation_id: str | None = None
    set_id: str | None = None
    comment_ids: list[str] = []
    rationale: str | None = Field(None, description="Why the edit was proposed, if it said.")
    removed: str | None = Field(None, description="The words that the edit took out here. The span may then be empty.")


def blame(history: History) -> list[BlameSpan]:
    """Spans that cover each text exactly, in order, with an empty one wherever an edit only took words out."""
    edits = {edit.id: edit for edit in history.edits}
    spans = []
    for key, tracked in history.tracked.items():
        offsets, end = Offsets(tracked.text), 0
        for version, edit, pieces in _by_origin(tracked, edits):
            start, end = end, end + sum(len(piece.text) for piece in pieces if not piece.removed_by)
            removed = "".join(piece.text for piece in pieces if piece.removed_by).strip()
            if start == end and not (removed and edit):
                continue
            unnamed = edit and Stamp(version, "", edit.applied_at)  # Format 2 kept no stamp for a mere removal.
            stamp = history.stamps[key].get(version, unnamed) or history.stamps[key][version]
            own = edit if edit and not edit.is_imported else None
            spans.append(
                BlameSpan(
                    section=key,
                    start=offsets.to_utf16(start),
                    end=offsets.to_utf16(end),
                    version=version,
                    created_by=stamp.created_by,
                    created_at=stamp.created_at,
                    recommendation_id=own.id if own else None,
                    set_id=own.set_id if own else None,
                    comment_ids=own.comment_ids if own else [],
                    rationale=(edit.rationale or None) if edit else None,
                    removed=removed or None,
                )
            )
    return spans


def as_first_written(tracked: TrackedText, edits: Mapping[str, AppliedEdit]) -> Iterator[Piece]:
    """The pieces, with moved words given back to the edit that wrote them, or to none."""

    def was_moved(piece: Piece) -> bool:
        edit = edits.get(piece.written_by or "")
        return edit is not None and edit.is_move and edit.version != piece.version

    left_behind = [each for each in tracked.pieces if each.removed_by and each.written_by and not was_moved(each)]
    for piece in tracked.pieces:
        if not was_moved(piece):
            yield piece
            continue
        position = 0
        for first in sorted((each for each in left_behind if shares_names(each, piece)), key=lambda each: each.offset):
            start, end = max(position, first.offset - piece.offset), first.offsets.end - piece.offset
            yield piece.cut(position, start)._replace(written_by=None)
            yield piece.cut(start, end)._replace(written_by=first.written_by)
            position = end
        yield piece.cut(position, len(piece.text))._replace(written_by=None)


def _by_origin(
    tracked: TrackedText, edits: dict[str, AppliedEdit]
) -> Iterator[tuple[int, AppliedEdit | None, list[Piece]]]:
    """What an edit took out goes with what it wrote in that place."""

    def origin(piece: Piece) -> tuple[int, str | None]:
        remover = edits.get(piece.removed_by or "")
        return (remover.version, remover.id) if remover else (piece.version, piece.written_by)

    shown = (
        piece for piece in as_first_written(tracked, edits) if (piece.text.strip() if piece.removed_by else piece.text)
    )
    for (version, edit_id), pieces in groupby(shown, origin):
        yield version, edits.get(edit_id or ""), list(pieces)
