"""Who put each part of a profile there, and which comments asked for it."""

from datetime import datetime
from itertools import groupby

from pydantic import Field

from stet.core.profile.history.history import History
from stet.core.profile.texts import SectionKey
from stet.core.schema import ApiModel
from stet.core.text.offsets import Offsets


class BlameSpan(ApiModel):
    section: SectionKey
    start: int = Field(description="In the section's text, in UTF-16.")
    end: int
    version: int
    created_by: str
    created_by_email: str | None = Field(None, description="If they are a member whose address is known.")
    created_at: datetime
    recommendation_id: str | None = None
    set_id: str | None = None
    comment_ids: list[str] = []


def blame(history: History) -> list[BlameSpan]:
    """Spans that cover each section exactly, in order."""
    edits = {edit.id: edit for edit in history.edits if not edit.is_imported}
    spans = []
    for key, tracked in history.tracked.items():
        offsets, end = Offsets(tracked.text), 0
        for (version, edit_id), pieces in groupby(tracked.current.pieces, lambda each: (each.version, each.written_by)):
            start, end = end, end + sum(len(piece.text) for piece in pieces)
            edit, stamp = edits.get(edit_id or ""), history.stamps[version]
            spans.append(
                BlameSpan(
                    section=key,
                    start=offsets.to_utf16(start),
                    end=offsets.to_utf16(end),
                    version=version,
                    created_by=stamp.created_by,
                    created_at=stamp.created_at,
                    recommendation_id=edit.id if edit else None,
                    set_id=edit.set_id if edit else None,
                    comment_ids=edit.comment_ids if edit else [],
                )
            )
    return spans
