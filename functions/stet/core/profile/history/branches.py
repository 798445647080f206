"""Joining two histories of one text: those of two git branches, or of a file and its project.

The text has been merged already. What is left is to know which of its words the other side's edits wrote.
"""

from collections.abc import Iterator
from dataclasses import replace

from stet.core.guard.areas import Area
from stet.core.ids import derived_id
from stet.core.profile.history.areas import AREAS_PER_SECTION, followed
from stet.core.profile.history.hand_edits import saved
from stet.core.profile.history.history import History, Stamp
from stet.core.profile.history.tracked_text import Piece, TrackedText, View
from stet.core.profile.texts import Texts
from stet.core.text.diff import Diff


def joined(own: History, other: History, name: str, text: str, stamp: Stamp) -> History:
    """`own` with `text` saved as one version, in which the edits that only `other` has are in effect too."""
    other = saved(other.only([name]), {name: text}, stamp._replace(version=max(other.stamps[name], default=0) + 1))
    new_ids = other.in_effect.keys() - {edit.id for edit in own.edits}
    without = View(other.tracked[name], new_ids)
    base = saved(own, {name: without.text}, stamp)
    if not new_ids:
        return base
    pieces = _interleaved(base.tracked[name], without, new_ids, stamp.version)
    edits = [edit.model_copy(update={"version": stamp.version}) for edit in other.edits if edit.id in new_ids]
    areas = _areas(
        followed(base.areas.get(name, []), Diff(without.text, text), stamp.created_at),
        [area for area in other.areas.get(name, []) if new_ids & {*area.suggestion_ids}],
    )
    tracked = TrackedText(_named_afresh(pieces, stamp.version))
    return base.with_section(name, tracked, areas, [*base.edits, *edits], stamp)


def with_texts(history: History, texts: Texts, stamp: Stamp, remembered: History | None) -> History:
    """With exactly these texts, saved as one version. The edits that `remembered` has of them count as its own."""
    if remembered:
        for name in remembered.only(texts).texts:
            history = joined(history, remembered, name, texts[name], stamp)
    return saved(history, texts, stamp).only(texts)


def as_imported(history: History, project_id: str, version: int) -> History:
    """For a project, which has neither the sets nor the comments that these edits name, and needs areas of its own."""
    edits = [
        edit.model_copy(update={"comment_ids": [], "external_comment_ids": edit.asked_for_by, "is_imported": True})
        for edit in history.edits
    ]
    areas = {
        name: [area.model_copy(update={"id": derived_id(project_id, str(version), area.id)}) for area in own]
        for name, own in history.areas.items()
    }
    return replace(history, edits=edits, areas=areas)


def _interleaved(base: TrackedText, other: View, new_ids: set[str], version: int) -> Iterator[Piece]:
    """`base` reads as `other` does without the new edits, so the two can be walked side by side."""
    position = place = 0
    for piece in other.tracked.pieces:
        if piece.written_by in new_ids:
            yield from _moved(base, other, piece) or [piece._replace(version=version)]
        elif piece.removed_by is None or piece.removed_by in new_ids:
            position += len(piece.text)
            start, place = place, base.current.gap(position).end
            yield from (
                each._replace(removed_by=each.removed_by or piece.removed_by) for each in base.between(start, place)
            )
    yield from base.between(place, base.places[-1])


def _moved(base: TrackedText, other: View, piece: Piece) -> list[Piece]:
    """If a move wrote the piece: its words under the names that `base` has for them where they were."""
    start = other.position_of((piece.version, piece.offset))
    if start is None or not other.text.startswith(piece.text, start):
        return []
    own = base.between(base.current.gap(start).end, base.current.gap(start + len(piece.text)).start)
    return [
        each._replace(written_by=piece.written_by, removed_by=piece.removed_by) for each in own if not each.removed_by
    ]


def _named_afresh(pieces: Iterator[Piece], version: int) -> Iterator[Piece]:
    offset = 0
    for piece in pieces:
        yield piece._replace(offset=offset) if piece.version == version else piece
        offset += len(piece.text) * (piece.version == version)


def _areas(own: list[Area], other: list[Area]) -> list[Area]:
    """Where the other side has gone on changing an area that both had, its count is the one to keep."""
    counted = {edit_id for area in other for edit_id in area.suggestion_ids}
    return [*(area for area in own if not counted.issuperset(area.suggestion_ids)), *other][-AREAS_PER_SECTION:]
