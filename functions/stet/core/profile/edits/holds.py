"""Why a sound edit should wait for an editor: the guard, as it applies to profiles."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from stet.core.formats.passages import Passage
from stet.core.formats.templates import block_end, format_fields, is_near_braces
from stet.core.formats.variables import fillable_variables, find_variables
from stet.core.guard.areas import area_verdict
from stet.core.guard.limits import ProfilePolicy
from stet.core.profile.edits.blocks import is_block
from stet.core.profile.edits.dismissals import Dismissals, DismissedEdit, dismissed_phrase
from stet.core.profile.edits.models import HeldReason, Recommendation
from stet.core.profile.edits.outline import Outline, outline_of
from stet.core.profile.edits.planning import Planned, as_one_edit, changed_runs
from stet.core.profile.edits.structure import breaks_structure
from stet.core.profile.edits.wording import (
    DISTINCTIVE_WORDS,
    characters_lost,
    characters_unsaid,
    net_change,
    phrase_key,
    statements,
)
from stet.core.profile.history.history import History
from stet.core.profile.preset import Preset
from stet.core.text.lines import line_end, trimmed
from stet.core.text.quotes import Match, find_quote
from stet.core.text.spans import Edit, Span

FREELY_REMOVED_CHARACTERS = 300
_PARAGRAPH_CHARACTERS = 1_000
_PRINTF_FIELD = re.compile(r"(?<![\d%])%(?:\(\w+\))?(?:\.\d+)?[sdfr]\b")
_PRINTF_SEQUENCE = re.compile(r"%%|%(?:\(\w+\))?[-+#0]*\d*(?:\.\d+)?[diouxXeEfgcrs]")


@dataclass(frozen=True)
class HoldContext:
    """What holds an edit, besides the profile's own history."""

    dismissals: Dismissals
    policy: ProfilePolicy
    now: datetime
    is_tidying: bool = False
    """Tidying is there to take back what earlier edits put in, so `reversal` and `cooldown` do not hold its edits."""


class HoldRules:
    """For one set. Ask about its edits in order, since two may each take out one use of the same variable."""

    def __init__(self, history: History, preset: Preset, guard: HoldContext) -> None:
        self._history = history
        self._preset = preset
        self._guard = guard
        self._oldest = guard.now - guard.policy.lifetime
        self._variables_left: dict[Passage, Counter[str]] = {}

    def reason(self, recommendation: Recommendation, planned: Planned) -> HeldReason | None:
        passage, edit, in_file = planned.passage, as_one_edit(planned), planned.in_file
        outline = outline_of(passage)
        if in_file is None:
            return "structureChanged"
        takes_blocks = self._preset.takes_blocks
        if not self._preset.has_five_sections and not in_file.apply(passage.source).strip():
            return "tooDestructive"
        if _is_too_destructive(self._surroundings(outline, edit.span), recommendation, takes_blocks=takes_blocks):
            return "tooDestructive"
        if self._changes_variables(passage, edit):
            return "placeholderChanged"
        has_block = takes_blocks and is_block(recommendation.new_text.strip())
        if (
            _move_breaks_structure(outline, planned)
            if planned.also
            else breaks_structure(outline, edit, is_block=has_block)
        ):
            return "structureChanged"
        replacing = planned.also[0].in_file if planned.also else None if recommendation.type == "add" else in_file
        runs = changed_runs(passage.source, replacing) if replacing else []
        spans = [trimmed(passage.source, run.span) for run in runs]
        areas = self._history.areas.get(recommendation.target_section, [])
        here = {each for area in areas if any(map(area.covers_part_of, spans)) for each in area.suggestion_ids}
        change = _Change(recommendation.old_text, recommendation.new_text)
        for edit_id, earlier in () if self._guard.is_tidying else self._earlier.items():
            if change.puts_back(earlier) or (edit_id in here and change.takes_back(earlier)):
                return "reversal"
        if self._was_dismissed(recommendation, passage.value, trimmed(passage.value, edit.span)):
            return "previouslyDismissed"
        if recommendation.conflict:
            return "conflicts"
        verdicts = {area_verdict(areas, span, self._guard.policy.limit, self._guard.now) for span in spans}
        verdicts -= {"cooldown"} if self._guard.is_tidying else set()
        return "iterationLimit" if "iterationLimit" in verdicts else "cooldown" if "cooldown" in verdicts else None

    def _surroundings(self, outline: Outline, span: Span) -> str:
        """The text under the edit's heading, or its section where that takes only one edit."""
        if self._preset.edits_whole_texts:
            return outline.text
        title, part = outline.part_at(trimmed(outline.text, span).start)
        body = min(span.start, line_end(outline.text, part.start)) if title else part.start
        return outline.text[body : part.end]

    def _changes_variables(self, passage: Passage, edit: Edit) -> bool:
        new = edit.apply(passage.value)
        if not passage.is_body and _breaks_printf(passage.value, new):
            return True
        if not is_near_braces(passage.value, edit):
            return False
        before, after = _variables(passage, passage.value), _variables(passage, new)
        left = self._variables_left.get(passage, before) - (before - after)
        if left.keys() != before.keys() or not after.keys() <= left.keys() or _breaks_format(passage, new):
            return True
        self._variables_left[passage] = left
        return False

    def _was_dismissed(self, edit: Recommendation, prose: str, span: Span) -> bool:
        own_key = _key(dismissed_phrase(edit))
        for dismissal, key in self._dismissed:
            if {edit.type, dismissal.type} & {"add", "move"}:
                if key == own_key and edit.type == dismissal.type:
                    return True
            elif dismissal.section == edit.target_section:
                match = find_quote(prose, dismissal.phrase)
                if key == own_key or (isinstance(match, Match) and match.span.overlaps(span)):
                    return True
        return False

    @cached_property
    def _earlier(self) -> dict[str, "_Change"]:
        recent = (edit for edit in self._history.in_effect.values() if edit.applied_at > self._oldest)
        return {edit.id: _Change(edit.old_text, edit.new_text) for edit in recent if edit.old_text or edit.new_text}

    @cached_property
    def _dismissed(self) -> list[tuple[DismissedEdit, str]]:
        """Each dismissal, and the key of its phrase."""
        return [(each, _key(each.phrase)) for each in self._guard.dismissals.since(self._oldest).entries]


def _move_breaks_structure(outline: Outline, planned: Planned) -> bool:
    """Taking its words into another template block or role counts, since they would then be sent at other times."""
    source, position = planned.also[0].in_prose.span, planned.in_prose.span.start
    passed = Span(position, source.start) if position < source.start else Span(source.end, position)
    if block_end(outline.markers, passed) is not None:
        return True
    return breaks_structure(outline, planned.also[0].in_prose, is_block=False)


def _is_too_destructive(surroundings: str, edit: Recommendation, *, takes_blocks: bool) -> bool:
    old, new = edit.old_text, edit.new_text
    is_restated = takes_blocks and len(old) <= _PARAGRAPH_CHARACTERS and len(new) >= 2 * len(old)
    lost = (characters_unsaid if is_restated else characters_lost)(old, new) if old and new else len(old)
    if lost > max(FREELY_REMOVED_CHARACTERS, len(surroundings) / 4):
        return True
    keeps_next_to_nothing = lost >= 0.85 * len(old) and 2 * len(old) >= max(1, len(surroundings.strip()))
    return (
        keeps_next_to_nothing and statements(surroundings).total() > 1 and phrase_key(old) == phrase_key(surroundings)
    )


def _variables(passage: Passage, text: str) -> Counter[str]:
    """With their filters and formats, and with any other code that the string holds."""
    found = Counter(each.braces + each.name + each.form.replace(" ", "") for each in find_variables(text))
    return found + Counter({shown: text.count(shown) for shown in dict(passage.expressions)})


def _breaks_printf(old: str, new: str) -> bool:
    """Whether it has other fields. A string that looks meant for the `%` operator also fails on a lone percent sign."""
    fields = _PRINTF_FIELD.findall(old)
    had_lone_sign, has_lone_sign = ("%" in _PRINTF_SEQUENCE.sub("", each) for each in (old, new))
    return fields != _PRINTF_FIELD.findall(new) or bool(fields and has_lone_sign and not had_lone_sign)


def _breaks_format(passage: Passage, new: str) -> bool:
    """Whether a string that looks meant for `str.format` would now fail in it, or have other fields."""
    fields = None if passage.expressions else format_fields(passage.value)
    if not fields:
        return False
    is_positional = not passage.is_body and not any(field.strip("0123456789") for field in fields)
    is_named = any(each.braces == "{" for each in fillable_variables(passage.value))
    return (is_named or is_positional) and format_fields(new) != fields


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
