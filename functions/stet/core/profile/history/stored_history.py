"""A history as it is stored: without the current text, which is kept beside it, and within a budget of bytes.

Past the budget, the oldest edits are forgotten. Their text stays, and is still blamed on its version.
"""

import zlib
from dataclasses import replace
from datetime import datetime
from itertools import accumulate

from stet.core.guard.areas import Area
from stet.core.profile.history.areas import released
from stet.core.profile.history.history import AppliedEdit, History, Stamp
from stet.core.profile.history.tracked_text import Piece, TrackedText
from stet.core.profile.texts import Texts
from stet.core.schema import ApiModel, utf8_size

MAX_HISTORY_BYTES = 500_000
_WORDINGS_BYTES = 100_000
_MOST_WORDINGS = 1_000

_Row = tuple[int | str, int, int, str | None, str | None]
"""A piece. One that is in the current text has its length in place of its text."""


class PackedHistory(ApiModel):
    pieces: dict[str, list[_Row]]
    stamps: list[tuple[int, str, datetime]]
    edits: list[AppliedEdit] = []
    areas: dict[str, list[Area]] = {}
    forgotten_through: int = 0

    @classmethod
    def of(cls, history: History, oldest: datetime) -> "PackedHistory":
        """Wordings from before `oldest` are left out, and so is whatever no piece names."""
        pieces = [piece for tracked in history.tracked.values() for piece in tracked.pieces]
        versions, writers = {piece.version for piece in pieces}, {piece.written_by for piece in pieces}
        edits = [edit for edit in history.edits if not edit.has_ended or edit.id in writers]
        stamps = {version: stamp for each in history.stamps.values() for version, stamp in each.items()}
        versions |= {edit.version for edit in edits} | {max(stamps, default=0)}
        return cls.model_construct(
            pieces={key: [_row(piece) for piece in tracked.pieces] for key, tracked in history.tracked.items()},
            stamps=[stamp for stamp in stamps.values() if stamp.version in versions],
            edits=_with_recent_wordings(edits, oldest),
            areas=history.areas,
            forgotten_through=history.forgotten_through,
        )

    def describes(self, texts: Texts, version: int) -> bool:
        """Whether it is whole, for one that has been in other hands than the backend's."""
        rows = [row for rows in self.pieces.values() for row in rows]
        lengths = {key: sum(row[0] for row in rows if isinstance(row[0], int)) for key, rows in self.pieces.items()}
        stamped = {stamp[0] for stamp in self.stamps if 0 < stamp[0] <= version}
        areas = [(area, len(texts.get(key, ""))) for key, areas in self.areas.items() for area in areas]
        times = [stamp[2] for stamp in self.stamps]
        times += [time for area, _ in areas for time in (area.expire_at, area.last_modified_at)]
        return (
            lengths == {key: len(text) for key, text in texts.items()}
            and {*self.areas, *(edit.section for edit in self.edits)} <= texts.keys()
            and all(
                row[1] in stamped and (row[0] > 0 and not row[4] if isinstance(row[0], int) else row[4]) for row in rows
            )
            and all(0 <= area.start <= area.end <= end and 0 < area.iteration_count < 2**31 for area, end in areas)
            and all(time.tzinfo and 1970 < time.year < 9000 for time in times)
        )

    def unpacked(self, texts: Texts) -> History:
        tracked = {key: _tracked(self.pieces[key], text) for key, text in texts.items()}
        stamps = {stamp[0]: Stamp(*stamp) for stamp in self.stamps}
        return History(tracked, dict.fromkeys(texts, stamps), self.edits, self.areas, self.forgotten_through)


def pack(history: History, newest: Stamp, oldest: datetime) -> bytes:
    while True:
        packed = zlib.compress(PackedHistory.of(history, oldest).model_dump_json(exclude_defaults=True).encode(), 3)
        if len(packed) <= MAX_HISTORY_BYTES:
            return packed
        history = _without_oldest_edits(history) if history.edits else _as_if_new(history, newest)


def unpack(packed: bytes, texts: Texts) -> History:
    return unzipped(packed).unpacked(texts)


def unzipped(packed: bytes) -> PackedHistory:
    return PackedHistory.model_validate_json(zlib.decompress(packed))


def _row(piece: Piece) -> _Row:
    text = piece.text if piece.removed_by else len(piece.text)
    return text, piece.version, piece.offset, piece.written_by, piece.removed_by


def _tracked(rows: list[_Row], text: str) -> TrackedText:
    starts = accumulate((row[0] if isinstance(row[0], int) else 0 for row in rows), initial=0)
    return TrackedText(
        Piece(text[start : start + row[0]] if isinstance(row[0], int) else row[0], *row[1:])
        for row, start in zip(rows, starts, strict=False)
    )


def _with_recent_wordings(edits: list[AppliedEdit], oldest: datetime) -> list[AppliedEdit]:
    kept, room = list[AppliedEdit](), _WORDINGS_BYTES
    for edit in reversed(edits):
        size = utf8_size(edit.old_text + edit.new_text)
        if edit.applied_at > oldest and size <= room and len(kept) < _MOST_WORDINGS:
            room -= size
        elif size:
            edit = edit.model_copy(update={"old_text": "", "new_text": ""})
        kept.append(edit)
    return kept[::-1]


def _without_oldest_edits(history: History) -> History:
    through = history.edits[len(history.edits) // 5].version
    gone = {edit.id for edit in history.edits if edit.version <= through}
    tracked = {
        key: TrackedText(
            piece._replace(written_by=None) if piece.written_by in gone else piece
            for piece in each.settled(gone).pieces
        )
        for key, each in history.tracked.items()
    }
    edits = [edit for edit in history.edits if edit.id not in gone]
    areas = {key: released(own, gone) for key, own in history.areas.items()}
    return replace(history, tracked=tracked, edits=edits, areas=areas, forgotten_through=through)


def _as_if_new(history: History, newest: Stamp) -> History:
    """The last resort, for a text in which nearly every word has an origin of its own."""
    return replace(History.of(history.texts, newest), forgotten_through=history.forgotten_through)
