"""A profile and everything that can be done to it. The backend and the library only load one, call it and store it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from stet.core.errors import invalid
from stet.core.guard.limits import ProfilePolicy
from stet.core.profile.edits.applying import applied, previewed, viewed
from stet.core.profile.edits.dismissals import Dismissals
from stet.core.profile.edits.holds import HoldContext
from stet.core.profile.edits.models import Proposal, Recommendation, RecommendationSet
from stet.core.profile.edits.outcomes import carried_over
from stet.core.profile.edits.recommending import Proposed, recommend
from stet.core.profile.edits.sets import EditSet
from stet.core.profile.history.branches import with_texts
from stet.core.profile.history.history import History, Stamp
from stet.core.profile.history.undoing import undone
from stet.core.profile.preset import Preset
from stet.core.profile.texts import Texts, with_changes
from stet.core.profile.valid_texts import require_savable


@dataclass
class Profile:
    """A step that is refused raises a `StetError`, and leaves the profile as it was. Steps change the set they get."""

    preset: Preset
    history: History
    stamp: Stamp
    """Of the newest version."""
    author: str
    clock: Callable[[], datetime]
    policy: ProfilePolicy = field(default_factory=ProfilePolicy)
    dismissals: Dismissals = field(default_factory=Dismissals)

    @property
    def texts(self) -> Texts:
        return self.history.texts

    @property
    def version(self) -> int:
        return self.stamp.version

    def view(self, edit_set: EditSet) -> RecommendationSet:
        return viewed(self.history, edit_set, self.version)

    def check(self, proposed: Proposed, set_id: str, *, is_tidying: bool = False) -> EditSet:
        """The set that these edits make: each is rejected, held or pending."""
        context = HoldContext(self.dismissals, self.policy, self.clock(), is_tidying)
        return recommend(proposed, self.history, self.preset, context, set_id, self.version)

    def propose(self, proposals: Sequence[Proposal], set_id: str, replaced: EditSet | None = None) -> EditSet:
        """The set that a person's own edits make. If it replaces one, it keeps that one's answers to the comments."""
        for number, proposal in enumerate(proposals):
            if not self.can_take(proposal):
                raise invalid(f"proposals.{number}.targetSection", f"must be one of {', '.join(self.texts)}")
        if replaced:
            replaced.require_tested_texts(self.history)
        proposed = Proposed(proposals)
        if replaced and replaced.outcomes:
            proposed = replace(proposed, summary=replaced.analysis_summary, outcomes=carried_over(replaced))
        edit_set = self.check(proposed, set_id)
        if replaced:
            replaced.supersede(edit_set)
        return edit_set

    def can_take(self, proposal: Proposal) -> bool:
        """An edit may leave its text to be found by its quote, unless the texts are five sections."""
        if proposal.target_section is None:
            return not self.preset.has_five_sections
        return proposal.target_section in self.texts

    def preview(self, edit_set: EditSet, edit_ids: list[str] | None = None) -> Texts:
        return previewed(self.history, edit_set, edit_set.pending(edit_ids))

    def apply(self, edit_set: EditSet, edit_ids: list[str] | None = None) -> list[Recommendation]:
        """The pending edits, or those of them that are named, as one version. Returns them."""
        pending, stamp = edit_set.pending(edit_ids), self._next_stamp()
        self._commit(applied(self.history, edit_set, pending, stamp, self.policy.lifetime), stamp)
        return pending

    def undo(self, edit_set: EditSet, edit_id: str) -> None:
        edit, stamp = edit_set.edit(edit_id), self._next_stamp()
        self._commit(undone(self.history, edit_set, edit, stamp), stamp, goes_back=True)
        self.dismissals = self.dismissals.with_dismissed(edit, stamp.created_at)

    def dismiss(self, edit_set: EditSet, edit_id: str) -> None:
        edit_set.mark(edit := edit_set.edit(edit_id), "dismissed")
        self.dismissals = self.dismissals.with_dismissed(edit, self.clock())

    def include(self, edit_set: EditSet, edit_id: str) -> None:
        edit_set.mark(edit := edit_set.edit(edit_id), "pending")
        self.dismissals = self.dismissals.without(edit)

    def save(self, changes: Mapping[str, str | None], remembered: History | None = None) -> bool:
        """Takes texts that were changed, added, or removed with None. Returns whether that made a version.

        `remembered` is another history of some of these texts, whose edits then count as the profile's own do.
        """
        changes = {name: text for name, text in changes.items() if text != self.texts.get(name)}
        if not changes:
            return False
        texts = with_changes(self.texts, changes)
        require_savable(texts, self.preset, before=self.texts)
        self.stamp = self._next_stamp()
        self.history = with_texts(self.history, texts, self.stamp, remembered)
        return True

    def roll_back(self, history: History) -> None:
        """Makes an earlier version's history the newest."""
        self._commit(history, self._next_stamp(), goes_back=True)

    def _next_stamp(self) -> Stamp:
        return Stamp(self.version + 1, self.author, self.clock())

    def _commit(self, history: History, stamp: Stamp, *, goes_back: bool = False) -> None:
        started_empty = goes_back and self.preset.has_five_sections
        require_savable(history.texts, self.preset, before=self.texts, may_be_blank=started_empty)
        self.history, self.stamp = history, stamp
