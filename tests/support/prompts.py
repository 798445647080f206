"""A profile that goes through the core's steps in memory, and is packed and unpacked at each as a stored one is."""

from datetime import UTC, datetime, timedelta

from stet.core.errors import StetError
from stet.core.guard.limits import ProfilePolicy
from stet.core.profile.edits.applying import applied
from stet.core.profile.edits.dismissals import Dismissals
from stet.core.profile.edits.holds import HoldContext
from stet.core.profile.edits.models import Proposal
from stet.core.profile.edits.recommending import Proposed, recommend
from stet.core.profile.history.blame import blame
from stet.core.profile.history.hand_edits import saved
from stet.core.profile.history.history import History, Stamp
from stet.core.profile.history.stored_history import pack, unpack
from stet.core.profile.history.undoing import undone
from stet.core.profile.preset import SECTION_KEYS, Preset

NOW = datetime(2030, 1, 1, tzinfo=UTC)
LIFETIME = timedelta(days=30)


class Prompt:
    """Verbatim. A proposal's section is ignored, so the helpers in `edits` serve for it."""

    key, preset = "prompt", Preset()

    def __init__(self, text, **others):
        self.version, self.sets = 1, {}
        self.history = History.of(others | {self.key: text}, Stamp(1, "first", NOW))

    @property
    def text(self):
        return self.history.texts[self.key]

    @property
    def stamp(self):
        return Stamp(self.version + 1, f"author {self.version + 1}", NOW)

    def propose(self, *proposals, cooldown=timedelta(0)):
        own = {"targetSection": self.key} if not self.preset.has_five_sections else {}
        proposed = Proposed([Proposal.model_validate(each | own) for each in proposals])
        guard, set_id = HoldContext(Dismissals(), ProfilePolicy(3, cooldown, LIFETIME), NOW), f"set{len(self.sets)}"
        self.sets[set_id] = recommend(proposed, self.history, self.preset, guard, set_id, self.version)
        return self.sets[set_id]

    def apply(self, *edits):
        self._keep(applied(self.history, self.sets[edits[0].set_id], edits, self.stamp, LIFETIME))
        return self.text

    def change(self, *proposals):
        """Proposes and applies. Returns the edits."""
        edit_set = self.propose(*proposals)
        assert edit_set.rejected == []
        self.apply(*edit_set.edits)
        return edit_set.edits

    def undo(self, edit):
        self.sets[edit.set_id].read_effects(self.history)
        self._keep(undone(self.history, self.sets[edit.set_id], edit, self.stamp))
        return self.text

    def save(self, text):
        self._keep(saved(self.history, {self.key: text}, self.stamp))

    def outcome(self, proposal):
        """The text afterwards, or the reason why not."""
        edit_set = self.propose(proposal)
        return (
            edit_set.rejected[0].reason
            if edit_set.rejected
            else edit_set.edits[0].held_reason or self.apply(*edit_set.edits)
        )

    def tried(self, step, *edits):
        """The text after `apply` or `undo`, or the reason for the refusal."""
        try:
            return getattr(self, step)(*edits)
        except StetError as error:
            return error.reason

    def sources(self):
        """Each part of the text with the version that wrote it."""
        units = self.text.encode("utf-16-le")
        spans = (span for span in blame(self.history) if span.section == self.key)
        return [
            (units[2 * span.start : 2 * span.end].decode("utf-16-le"), span.version)
            for span in spans
            if span.end > span.start
        ]

    def _keep(self, history):
        self.packed = pack(history, self.stamp, NOW - LIFETIME)
        self.history, self.version = unpack(self.packed, history.texts), self.version + 1


class FiveSections(Prompt):
    key, preset = "contentPriorities", Preset("sections", "one")

    def __init__(self, text, **others):
        super().__init__(text, **dict.fromkeys(SECTION_KEYS, "") | others)


class File(Prompt):
    """A verbatim profile of one named text."""

    def __init__(self, name, text):
        self.key = name
        super().__init__(text)
