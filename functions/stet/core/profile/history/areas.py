"""The guard's areas on a profile: one for each run of words that an edit changed."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from stet.core.guard.areas import Area, follow_areas, settle
from stet.core.ids import derived_id
from stet.core.profile.edits.models import EditType
from stet.core.text.diff import Diff
from stet.core.text.lines import trimmed
from stet.core.text.spans import Edit, Span

AREAS_PER_SECTION = 300
_MOST_KEPT_EDGES = 64
_AREAS_PER_BLOCK = 40
_LINE = re.compile(r"\s*\S[^\r\n]*(?:\s+\Z)?")


class ChangedWords(NamedTuple):
    edit: Edit
    """On the text as it was before any of the runs."""
    edit_id: str
    type: EditType


def by_line(run: ChangedWords) -> list[ChangedWords]:
    """Each line of a new block is an area, so that mending one rule or example does not use up the others' turns."""
    lines = _LINE.findall(run.edit.replacement) if run.edit.replacement.strip() and not run.edit.span.length else []
    size = len(lines) // _AREAS_PER_BLOCK + 1
    parts = ("".join(lines[start : start + size]) for start in range(0, len(lines), size))
    return [run._replace(edit=Edit(run.edit.span, part)) for part in parts] or [run]


def with_settled(
    areas: list[Area], text: str, runs: Sequence[ChangedWords], now: datetime, lifetime: timedelta
) -> list[Area]:
    """The areas once `runs`, which are in order, are applied. One version counts as one iteration of an area."""
    touched = {area.id: area for area in areas if any(area.covers_part_of(run.edit.span) for run in runs)}
    others = [area for area in areas if area.id not in touched]
    others = followed(others, Diff.of_edits(text, (run.edit for run in runs)), now)
    counts = {area.id: area.iteration_count for area in touched.values() if area.is_live(now)}
    changed = list(touched.values())
    for number, (edit, edit_id, kind) in reversed(list(enumerate(runs))):
        area_id = derived_id(edit_id, now.isoformat(), str(number))
        overlapped = [area for area in changed if area.covers_part_of(edit.span)]
        settlement = settle(
            changed, text, edit, area_id=area_id, area_type=kind, suggestion_id=edit_id, now=now, lifetime=lifetime
        )
        text, area = edit.apply(text), settlement.area
        counts[area.id] = max((counts.get(each.id, 0) for each in overlapped), default=0)
        ids = tuple(dict.fromkeys(area.suggestion_ids))
        area = area.model_copy(update={"iteration_count": counts[area.id] + 1, "suggestion_ids": ids})
        changed = [*settlement.areas[:-1], _marked_again(area, text, trimmed(text, area.span))]
        changed = changed[-AREAS_PER_SECTION:]
    return [*others, *changed][-AREAS_PER_SECTION:]


def followed(areas: list[Area], diff: Diff, now: datetime) -> list[Area]:
    """An area that has been typed in all over is marked afresh, so that what it remembers stays small."""
    return [
        _marked_again(area, diff.new, area.span) if len(area.kept) > _MOST_KEPT_EDGES else area
        for area in follow_areas(areas, diff, now)
    ]


def released(areas: list[Area], edit_ids: Collection[str]) -> list[Area]:
    """Once these edits are no longer in effect, an area has one iteration fewer for each, and goes with its last."""
    kept = []
    for area in areas:
        ids = tuple(each for each in area.suggestion_ids if each not in edit_ids)
        count = max(1, min(area.iteration_count, len(ids)))
        if ids == area.suggestion_ids:
            kept.append(area)
        elif ids:
            kept.append(area.model_copy(update={"suggestion_ids": ids, "iteration_count": count}))
    return kept


def _marked_again(area: Area, text: str, span: Span) -> Area:
    return Area.at(text, span, **area.model_dump(exclude={"start", "end", "wording", "kept", "lost"}))
