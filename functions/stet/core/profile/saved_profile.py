"""All that is remembered of a profile that has no backend, and its saved form. docs/architecture.md has the records.

Each record is about one text, and calls it "prompt" inside. So the records of a text can be kept beside its file, and
read again together with any other texts.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from pydantic import AwareDatetime

from stet.core.guard.limits import ProfilePolicy
from stet.core.profile.edits.dismissals import Dismissals, DismissedEdit
from stet.core.profile.history.branches import joined
from stet.core.profile.history.hand_edits import saved
from stet.core.profile.history.history import History, Stamp
from stet.core.profile.history.stored_history import PackedHistory, pack, unzipped
from stet.core.profile.preset import Preset
from stet.core.profile.profile import Profile
from stet.core.profile.saved_sets import SavedSet, sets_worth_keeping, whole_sets
from stet.core.profile.texts import PROMPT, Texts
from stet.core.saved_state import StateFormat, damaged
from stet.core.schema import ApiModel

_MOST_BRANCHES = 10


class SavedText(ApiModel):
    name: str = PROMPT
    saved_at: AwareDatetime
    version: int
    set_ids: list[str] = []
    """The sets whose placements name this history's characters."""
    text: str
    history: PackedHistory

    def unpacked(self, name: str) -> History:
        if not self.history.describes({PROMPT: self.text}, self.version):
            raise damaged("its history does not fit the text that is saved with it")
        return self.history.unpacked({PROMPT: self.text}).part(PROMPT, name)


FORMAT = StateFormat("profile", 2, {"prompt": SavedText, "set": SavedSet, "dismissal": DismissedEdit})


@dataclass
class SavedProfile:
    profile: Profile
    sets: dict[str, SavedSet] = field(default_factory=dict)
    """Oldest first."""
    remembered: dict[str, SavedText] = field(default_factory=dict)
    """The newest record of each text that had any."""
    others: list[ApiModel] = field(default_factory=list)
    """The records of texts that the profile does not have this time."""

    @classmethod
    def read(
        cls,
        state: str | Mapping[str, str],
        texts: Texts,
        author: str,
        clock: Callable[[], datetime],
        policy: ProfilePolicy,
    ) -> Self:
        """From one state, or one for each text. Texts that are not as they were saved make one more version."""
        records = _by_name(state)
        branches = {name: _branches(records[name]) for name in texts if records.get(name)}
        newest = {name: found[-1] for name, found in branches.items()}
        stamps = (Stamp(each.version, author, each.saved_at) for each in newest.values())
        stamp = max(stamps, default=None) or Stamp(1, author, clock())
        later, parts = Stamp(stamp.version + 1, author, clock()), []
        for name, text in texts.items():
            if name in branches:
                parts.append(_history(name, text, branches[name], later))
            else:
                parts.append(History.of({name: text}, later if branches else stamp))
        history = History.combined(parts)
        stamp = max(stamp, *(each for stamps in history.stamps.values() for each in stamps.values()))
        dismissed = [
            each.model_copy(update={"section": name})
            for name in texts
            for each in records.get(name, [])
            if isinstance(each, DismissedEdit)
        ]
        dismissals = Dismissals().joined(Dismissals(entries=dismissed))
        sets = {name: [each for each in records[name] if isinstance(each, SavedSet)] for name in newest}
        return cls(
            Profile(Preset(), history, stamp, author, clock, policy, dismissals),
            whole_sets(sets, {name: each.set_ids for name, each in newest.items()}),
            newest,
            [each for name, own in records.items() if name not in texts for each in own],
        )

    @property
    def known_history(self) -> History:
        """Of the texts that the state had records of."""
        return self.profile.history.only(self.remembered)

    def state(self, *, with_sets: bool = True) -> str:
        """The same memory gives the same text, so a run that changes nothing leaves nothing to commit."""
        records = [each for name in self.profile.texts for each in self._records(name, name, with_sets)]
        return FORMAT.write([*records, *self.others])

    def states(self) -> dict[str, str]:
        """One for each text of which there is anything to remember."""
        records = {name: self._records(name, PROMPT, with_sets=True) for name in self.profile.texts}
        return {name: FORMAT.write(own) for name, own in records.items() if own[1:] or name in self.remembered}

    def _records(self, name: str, saved_as: str, with_sets: bool) -> list[ApiModel]:
        profile = self.profile
        oldest, history = profile.clock() - profile.policy.lifetime, profile.history.part(name, PROMPT)
        is_first = name == next(iter(profile.texts))
        parts = (each.part(name, saved_as, is_first=is_first) for each in self.sets.values() if with_sets)
        sets = sets_worth_keeping([each for each in parts if each], history)
        stamp = max(history.stamps[PROMPT].values(), default=profile.stamp)
        if earlier := self.remembered.get(name):
            stamp = max(stamp, Stamp(earlier.version, stamp.created_by, earlier.saved_at))
        text = SavedText(
            name=saved_as,
            saved_at=max([stamp.created_at, *(each.changed_at for each in sets)]),
            version=stamp.version,
            set_ids=[each.edits.set_id for each in sets],
            text=history.texts[PROMPT],
            history=unzipped(pack(history, stamp, oldest)),
        )
        dismissed = (each for each in profile.dismissals.since(oldest).entries if each.section == name)
        return [text, *sets, *(each.model_copy(update={"section": saved_as}) for each in dismissed)]


def _by_name(state: str | Mapping[str, str]) -> dict[str, list[ApiModel]]:
    if not isinstance(state, str):
        return {name: FORMAT.read(each) for name, each in state.items()}
    records = defaultdict[str, list[ApiModel]](list)
    for record in FORMAT.read(state):
        records[record.section if isinstance(record, DismissedEdit) else getattr(record, "name", PROMPT)].append(record)
    for own in records.values():
        _branches(own)
    return dict(records)


def _branches(records: Iterable[ApiModel]) -> list[SavedText]:
    """The different histories of one text, with the newest last."""
    found = sorted((each for each in records if isinstance(each, SavedText)), key=lambda each: each.saved_at)
    if not found:
        raise damaged("it has no record of the prompt")
    return [*[each for each in found if each != found[-1]][-_MOST_BRANCHES:], found[-1]]


def _history(name: str, text: str, branches: list[SavedText], stamp: Stamp) -> History:
    history = branches[-1].unpacked(name)
    for number, other in enumerate(branches[:-1]):
        history = joined(history, other.unpacked(name), name, text, stamp._replace(version=stamp.version + number))
    return saved(history, {name: text}, stamp)
