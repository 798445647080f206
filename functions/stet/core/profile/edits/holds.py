"""Why a sound edit should wait for an editor: the guard, as it applies to profiles."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from stet.core.guard.areas import area_verdict
from stet.core.guard.limits import ProfilePolicy
from stet.core.profile.edits.dismissals import Dismissals, DismissedEdit, dismissed_phrase
from stet.core.profile.edits.models import HeldReason, Recommendation
from stet.core.profile.edits.outline import Outline
from stet.core.profile.edits.planning import changed_runs
from stet.core.profile.edits.structure import breaks_structure
from stet.core.profile.edits.wording import DISTINCTIVE_WORDS, net_change, phrase_key, placeholders, statements
from stet.core.profile.history.history import History
from stet.core.text.lines import trimmed
from stet.core.text.quotes import Match, find_quote
from stet.core.text.spans import Edit, Span


@dataclass(frozen=True)
class HoldContext:
    """What holds an edit, besides the profile's own history."""

    dismissals: Dismissals
    policy: ProfilePolicy
    now: datetime


class HoldRules:
    """For one set. Ask about its edits in order, since two may each take out one use of the same variable."""

    def __init__(self, history: History, guard: HoldContext) -> None:
        self._history = history
        self._guard = guard
        self._oldest = guard.now - guard.policy.lifetime
        self._variables: dict[str, Counter[str]] = {}

    def reason(self, recommendation: Recommendation, outline: Outline, edit: Edit) -> HeldReason | None:
        if self._changes_variables(recommendation):
            return "placeholderChanged"
        if breaks_structure(outline, edit):
            return "structureChanged"
        runs = [] if recommendation.type == "add" else changed_runs(outline.text, edit)
        spans = [trimmed(outline.text, run.span) for run in runs]
        areas = self._history.areas.get(recommendation.target_section, [])
        here = {each for area in areas if any(map(area.covers_part_of, spans)) for each in area.suggestion_ids}
        change = _Change(recommendation.old_text, recommendation.new_text)
        for edit_id, earlier in self._earlier.items():
            if change.puts_back(earlier) or (edit_id in here and change.takes_back(earlier)):
                return "reversal"
        if self._was_dismissed(recommendation, trimmed(outline.text, edit.span)):
            return "previouslyDismissed"
        verdicts = {area_verdict(areas, span, self._guard.policy.limit, self._guard.now) for span in spans}
        return "iterationLimit" if "iterationLimit" in verdicts else "cooldown" if "cooldown" in verdicts else None

    def _changes_variables(self, edit: Recommendation) -> bool:
        key = edit.target_section
        if key not in self._variables:
            self._variables[key] = placeholders(self._history.texts[key])
        before, after = placeholders(edit.preview_before), placeholders(edit.preview_after)
        left = self._variables[key] - (before - after)
        if left.keys() != self._variables[key].keys() or not after.keys() <= left.keys():
            return True
        self._variables[key] = left
        return False

    def _was_dismissed(self, edit: Recommendation, span: Span) -> bool:
        own_key = _key(dismissed_phrase(edit))
        for dismissal, key, place in self._dismissed:
            if edit.type == "add" or dismissal.type == "add":
                if key == own_key and edit.type == dismissal.type:
                    return True
            elif dismissal.section == edit.target_section and (key == own_key or (place and place.overlaps(span))):
                return True
        return False

    @cached_property
    def _earlier(self) -> dict[str, "_Change"]:
        recent = (edit for edit in self._history.in_effect.values() if edit.applied_at > self._oldest)
        return {edit.id: _Change(edit.old_text, edit.new_text) for edit in recent if edit.old_text or edit.new_text}

    @cached_property
    def _dismissed(self) -> list[tuple[DismissedEdit, str, Span | None]]:
        """Each dismissal, the key of its phrase, and where that phrase stands now."""
        found = []
        for each in self._guard.dismissals.since(self._oldest).entries:
            text = self._history.texts.get(each.section, "")
            match = None if each.type == "add" else find_quote(text, each.phrase)
            found.append((each, _key(each.phrase), match.span if isinstance(match, Match) else None))
        return found


class _Change:
    """An edit's words, for comparing with those of another."""

    def __init__(self, old_text: str, new_text: str) -> None:
        self.texts = old_text, new_text
        self.old, self.new = phrase_key(old_text), phrase_key(new_text)
        self.removed, self.added = net_change(old_text, new_text)
        before, after = statements(old_text), statements(new_text)
        self.lost, self.gained = (before - after).keys(), (after - before).keys()
        self.is_distinctive = len(self.removed.split()) >= DISTINCTIVE_WORDS

    def puts_back(self, earlier: "_Change") -> bool:
        """Whether it restores, anywhere, a removed sentence or a distinctive run of removed words."""
        if earlier.is_distinctive and self._restores(earlier.removed):
            return True
        return not earlier.added and not self.gained.isdisjoint(earlier.lost)

    def takes_back(self, earlier: "_Change") -> bool:
        """Whether it undoes an edit in whose place it is. Rewording is no reversal: the iteration limit bounds that."""
        if self.texts == earlier.texts[::-1] or (earlier.removed and self._restores(earlier.removed)):
            return True
        if not earlier.added or not self.removed:
            return False
        if not self.added:
            return self.removed in earlier.added or earlier.added in self.removed
        added, remaining = earlier.added.split(), set(self.new.split())
        is_dropped = 2 * sum(word in remaining for word in added) < len(added)
        return not earlier.removed and earlier.added in self.old and earlier.added != self.old and is_dropped

    def _restores(self, words: str) -> bool:
        return self.new.count(words) > self.old.count(words)


def _key(phrase: str) -> str:
    return phrase_key(phrase) or phrase
