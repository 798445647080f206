"""Opening what format version 1 stored. A document is rewritten in today's format when it next changes.

That format kept a ledger of the edits in effect, but not where their text was. So the versions that are still kept are
compared in order, and text that came from a pruned version is blamed on the next one that is kept.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from stet.core.guard.areas import Area
from stet.core.profile.edits.sets import EditSet, Placement
from stet.core.profile.history.history import AppliedEdit, History, Stamp
from stet.core.profile.history.tracked_text import TrackedText
from stet.core.profile.texts import Texts
from stet.core.schema import ApiModel
from stet.core.text.offsets import Offsets


class Version(NamedTuple):
    stamp: Stamp
    texts: Texts
    ledger_json: str


class _Effect(ApiModel):
    id: str
    section: str
    comment_ids: list[str]
    applied_at: datetime
    taken: str = ""
    given: str = ""


class _Ledger(ApiModel):
    effects: list[_Effect] = []
    areas: dict[str, list[Area]] = {}


def replayed(versions: Sequence[Version]) -> History:
    """The history of the last of these versions."""
    history = History.of(versions[0].texts, versions[0].stamp)
    tracked, writers = history.tracked, dict[tuple[str, int], str]()
    ledger, before = _Ledger.model_validate_json(versions[-1].ledger_json), set[str]()
    for previous, version in pairwise(versions):
        number = version.stamp.version
        tracked = {key: tracked[key].rewritten(text, number) for key, text in version.texts.items()}
        effects = _Ledger.model_validate_json(version.ledger_json).effects
        if previous.stamp.version == number - 1:
            writers |= {(each.section, number): each.id for each in effects if each.id not in before}
        before = {each.id for each in effects}
    in_effect = {each.id for each in ledger.effects}
    writers = {place: edit_id for place, edit_id in writers.items() if edit_id in in_effect}
    return replace(
        history,
        tracked={
            key: TrackedText(piece._replace(written_by=writers.get((key, piece.version))) for piece in each.pieces)
            for key, each in tracked.items()
        },
        stamps={key: {version.stamp.version: version.stamp for version in versions} for key in tracked},
        edits=[
            AppliedEdit(**dict(each), version=0, old_text=each.taken, new_text=each.given) for each in ledger.effects
        ],
        areas=ledger.areas,
    )


def upgrade_set(edit_set: EditSet) -> None:
    """Gives each edit the span and the replacement that turn its section into exactly what was previewed."""
    for edit in edit_set.edits:
        before, after = edit.preview_before, edit.preview_after
        start, end = edit_set.placements[edit.id].span
        if edit.type == "add":  # Its placement was in the trimmed section.
            start, end = len(before.rstrip()) if after.startswith(before.rstrip()) else 0, len(before)
        edit_set.placements[edit.id] = Placement(start=start, end=end)
        edit.replacement = after[start : len(after) - (len(before) - end)]
        edit.start, edit.end = map(Offsets(before).to_utf16, (start, end))
