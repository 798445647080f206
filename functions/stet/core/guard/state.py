"""What the guard remembers about one document: settled areas, dismissals and replaced wordings."""

from datetime import datetime, timedelta
from typing import TypeVar

from pydantic import BaseModel, ConfigDict

from stet.core.guard.areas import Area, Settlement, settle
from stet.core.guard.decisions import Decision, Dismissal, Replaced, dismissals_of, replacements_of, undone_by
from stet.core.guard.policy import Candidate
from stet.core.ids import derived_id
from stet.core.text import neighbours
from stet.core.text.diff import Diff
from stet.core.text.hunks import hunks
from stet.core.text.marks import M, follow
from stet.core.text.spans import Edit

D = TypeVar("D", bound=Decision)


class GuardState(BaseModel):
    """Dismissals and replaced wordings are in the order they were made."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    areas: list[Area] = []
    dismissals: list[Dismissal] = []
    replaced: list[Replaced] = []

    def unexpired(self, now: datetime, lifetime: timedelta) -> "GuardState":
        """Dismissals do not expire. One whose words are gone is kept too, as they may be pasted back."""
        oldest = now - lifetime
        return GuardState(
            areas=[area for area in self.areas if now < area.expire_at],
            dismissals=self.dismissals,
            replaced=[mark for mark in self.replaced if mark.made_at > oldest],
        )

    @property
    def size(self) -> int:
        return len(self.areas) + len(self.dismissals) + len(self.replaced)

    def trimmed(self, size: int) -> "GuardState":
        """Forgets marks whose text is gone, and then the oldest."""
        if self.size <= size:
            return self
        marks = sorted(self.marks, key=lambda mark: (not mark.lost, _last_used(mark)))
        forgotten = set(map(id, marks[: self.size - size]))
        return _sorted_out([mark for mark in self.marks if id(mark) not in forgotten])

    def merged_with(self, other: "GuardState") -> "GuardState":
        """What either remembers of one text. They began as one memory, and may since have used an id for two things."""
        areas = {area.id: area for area in self.areas}
        for area in other.areas:
            own = areas.get(area.id)
            if own and own.covers_part_of(area.span):
                areas[area.id] = max(own, area, key=lambda each: (each.iteration_count, each.last_modified_at))
            elif not (own and area.lost):
                new_id = derived_id(area.id, area.last_modified_at.isoformat()) if own else area.id
                areas[new_id] = area.model_copy(update={"id": new_id})

        dismissed, ids = (
            {(mark.change, mark.made_at) for mark in self.dismissals},
            {mark.id for mark in self.dismissals},
        )
        dismissals = [
            mark.model_copy(update={"suggestion_id": ""}) if mark.id in ids else mark
            for mark in other.dismissals
            if (mark.change, mark.made_at) not in dismissed
        ]
        accepted = {(mark.previous, mark.made_at) for mark in self.replaced}
        replaced = [mark for mark in other.replaced if (mark.previous, mark.made_at) not in accepted]
        return GuardState(
            areas=list(areas.values()),
            dismissals=sorted([*self.dismissals, *dismissals], key=_last_used),
            replaced=sorted([*self.replaced, *replaced], key=_last_used),
        )

    def without_area(self, area: Area) -> "GuardState":
        released = {"is_released": True, "churn": 0}
        return GuardState(
            areas=[other for other in self.areas if other.id != area.id],
            dismissals=self.dismissals,
            replaced=[
                mark.model_copy(update=released) if mark.covers_part_of(area.span) else mark for mark in self.replaced
            ],
        )

    def without_dismissal(self, dismissal_id: str) -> "GuardState":
        return self.model_copy(update={"dismissals": [mark for mark in self.dismissals if mark.id != dismissal_id]})

    def after_save(self, diff: Diff, now: datetime) -> "GuardState":
        """The memory of the new text. Undoing an accepted suggestion dismisses it, and unsettles its text."""
        memory = _sorted_out(follow(self.marks, diff))
        for index, was in enumerate(self.replaced):
            if undone := undone_by(diff, was, memory.replaced[index]):
                memory.replaced[index] = memory.replaced[index].model_copy(update={"undo": None})
                memory.dismissals.extend(dismissals_of(diff.new, undone, now))
                for nth, area in enumerate(self.areas):
                    if area.suggestion_ids == (undone.id,) and not area.lost:
                        memory.areas[nth] = area.as_lost(diff)
        return memory

    def after_dismiss(self, text: str, candidate: Candidate, now: datetime) -> "GuardState":
        return self.model_copy(update={"dismissals": [*self.dismissals, *dismissals_of(text, candidate, now)]})

    def after_accept(
        self, text: str, candidate: Candidate, area_id: str, now: datetime, lifetime: timedelta
    ) -> tuple["GuardState", Settlement | None]:
        """The memory of `text` once `candidate` is in it, and the area that settled, unless it is only a fix."""
        edit = candidate.edit
        edited = edit.apply(text)
        parts = hunks(text, edit)
        core = _core(edited, edit, parts)

        def carried(mark: M) -> M:
            # A mark that is only partly inside a wide quote must not swell to the whole of it.
            holds_edit = mark.start <= edit.span.start and edit.span.end <= mark.end
            return mark.after_edit(edit if holds_edit else core, edited)

        def still_standing(mark: D) -> D:
            # Only the writer makes a decision lapse, or two suggestions could take turns to reopen each other.
            is_near = mark.start - neighbours.REACH <= core.span.end and core.span.start <= mark.end + neighbours.REACH
            return carried(mark).among(edited) if is_near and not mark.has_lapsed(text) else carried(mark)

        settlement = None
        replaced = self.replaced
        if candidate.is_fix:
            renewal = {"last_modified_at": now, "expire_at": now + lifetime}
            areas = [
                carried(area.model_copy(update=renewal) if area.covers_part_of(edit.span) else area)
                for area in self.areas
            ]
        else:
            settlement = settle(
                self.areas,
                text,
                edit,
                area_id=area_id,
                area_type=candidate.type,
                suggestion_id=candidate.id or "",
                now=now,
                lifetime=lifetime,
            )
            areas = list(settlement.areas)
            # A rewording's new words may need fixes of their own.
            replaced = [
                mark.model_copy(update={"churn": 0}) if mark.churn and mark.covers_part_of(core.span) else mark
                for mark in replaced
            ]
        memory = GuardState(
            areas=areas,
            dismissals=[still_standing(mark) for mark in self.dismissals],
            replaced=[*map(still_standing, replaced), *replacements_of(text, candidate, parts, replaced, now)],
        )
        return memory, settlement

    @property
    def marks(self) -> list[Dismissal | Replaced | Area]:
        return [*self.dismissals, *self.replaced, *self.areas]


def _last_used(mark: Decision | Area) -> datetime:
    return mark.last_modified_at if isinstance(mark, Area) else mark.made_at


def _sorted_out(marks: list[Dismissal | Replaced | Area]) -> GuardState:
    return GuardState(
        areas=[mark for mark in marks if type(mark) is Area],
        dismissals=[mark for mark in marks if type(mark) is Dismissal],
        replaced=[mark for mark in marks if type(mark) is Replaced],
    )


def _core(edited: str, edit: Edit, parts: list[Edit]) -> Edit:
    """`edit` less the words that it leaves alone at each end."""
    span = parts[0].span.joined(parts[-1].span)
    return Edit(span, edited[span.start : edit.result.end - (edit.span.end - span.end)])
