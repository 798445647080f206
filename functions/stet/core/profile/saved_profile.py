"""All that is remembered of a prompt that has no backend, and its saved form. docs/files.md describes the records."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from pydantic import AwareDatetime

from stet.core.profile.edits.dismissals import Dismissals, DismissedEdit
from stet.core.profile.edits.sets import Character, EditSet
from stet.core.profile.history.branches import as_imported, joined
from stet.core.profile.history.history import History, Stamp
from stet.core.profile.history.stored_history import PackedHistory, pack, unzipped
from stet.core.saved_state import StateFormat, damaged
from stet.core.schema import ApiModel

RECENT_SETS = 20
_MOST_BRANCHES = 10
_SETS_BYTES = 2_000_000


class SavedText(ApiModel):
    saved_at: AwareDatetime
    version: int
    set_ids: list[str] = []
    """The sets whose placements name this history's characters."""
    text: str
    history: PackedHistory

    def unpacked(self) -> History:
        if not self.history.describes({"prompt": self.text}, self.version):
            raise damaged("its history does not fit the text that is saved with it")
        return self.history.unpacked({"prompt": self.text})


class SavedSet(ApiModel):
    changed_at: AwareDatetime
    edits: EditSet
    comments: dict[str, str] = {}
    """The words of each comment that it names, by id."""


FORMAT = StateFormat("profile", 1, {"prompt": SavedText, "set": SavedSet, "dismissal": DismissedEdit})


@dataclass
class Memory:
    history: History
    stamp: Stamp
    """Of the newest version."""
    dismissals: Dismissals = field(default_factory=Dismissals)
    sets: dict[str, SavedSet] = field(default_factory=dict)
    """Oldest first."""

    @classmethod
    def read(cls, state: str, text: str, author: str, now: datetime) -> Self:
        """The memory of `text`. If that is not the text which was saved, the difference is one more version."""
        records = FORMAT.read(state)
        texts = sorted((each for each in records if isinstance(each, SavedText)), key=lambda each: each.saved_at)
        if not texts:
            if records:
                raise damaged("it has no record of the prompt")
            stamp = Stamp(1, author, now)
            return cls(History.of({"prompt": text}, stamp), stamp)
        newest = texts.pop()
        history, stamp = newest.unpacked(), Stamp(newest.version, author, newest.saved_at)
        for other in [each for each in texts if each != newest][-_MOST_BRANCHES:] or [newest] * (newest.text != text):
            stamp = Stamp(stamp.version + 1, author, now)
            history = joined(history, other.unpacked(), text, stamp)
        return cls(history, stamp, _dismissals(records), _sets(records, newest))

    def written(self, oldest: datetime, *, with_sets: bool = True) -> str:
        """The same memory gives the same text, so a run that changes nothing leaves nothing to commit."""
        sets = self._kept_sets() if with_sets else []
        text = SavedText(
            saved_at=max([self.stamp.created_at, *(each.changed_at for each in sets)]),
            version=self.stamp.version,
            set_ids=[each.edits.set_id for each in sets],
            text=self.history.texts["prompt"],
            history=unzipped(pack(self.history, self.stamp, oldest)),
        )
        return FORMAT.write([text, *sets, *self.dismissals.since(oldest).entries])

    def moved_into(self, history: History, project_id: str, stamp: Stamp) -> History:
        """A project's history once it has saved this text, in which this memory's edits count as its own do."""
        imported = as_imported(self.history, project_id, stamp.version)
        return joined(history, imported, self.history.texts["prompt"], stamp)

    def _kept_sets(self) -> list[SavedSet]:
        """The recent ones, and while there is room the older ones that still have an edit to undo."""
        in_effect = {edit.set_id for edit in self.history.in_effect.values()}
        kept, room = list[SavedSet](), _SETS_BYTES
        for age, each in enumerate(reversed(self.sets.values())):
            if room > 0 and (age < RECENT_SETS or each.edits.set_id in in_effect):
                room -= len(each.model_dump_json(exclude_defaults=True))
                kept.append(each)
        return kept[::-1]


def _dismissals(records: list[ApiModel]) -> Dismissals:
    entries = [each for each in records if isinstance(each, DismissedEdit)]
    if any(each.section != "prompt" for each in entries):
        raise damaged("it has a dismissal in a section that a prompt does not have")
    return Dismissals().joined(Dismissals(entries=entries))


def _sets(records: list[ApiModel], newest: SavedText) -> dict[str, SavedSet]:
    """Another branch gave the same names to other characters, so what its sets have left undecided is stale."""
    found = sorted((each for each in records if isinstance(each, SavedSet)), key=lambda each: each.changed_at)
    sets = {each.edits.set_id: each for each in found}
    for set_id, each in sets.items():
        if any(edit.id not in each.edits.placements or edit.target_section != "prompt" for edit in each.edits.edits):
            raise damaged(f"set {set_id} has an edit with no place in the prompt")
        for placement in each.edits.placements.values() if set_id not in newest.set_ids else ():
            placement.anchors = [Character(version=0, offset=0)]
    return dict(sorted(sets.items(), key=lambda item: item[1].edits.generated_at))
