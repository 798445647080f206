"""Three-way merge, and a modest one. Changes to different sentences both land, and the same change lands once.

Anything else is a conflict: two changes to one sentence, different text added in one place, text added beside what the
other side removed, or a sentence that one side moved while the other changed it. A false conflict costs a click, and a
false merge costs the prompt. The browser has the same rules, and both pass `tests/fixtures/merge-cases.json`.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from stet.core.text.changes import apply_all, sentence_changes
from stet.core.text.lines import LINE_BREAK
from stet.core.text.sentences import sentences
from stet.core.text.spans import Edit, Span
from stet.core.text.words import words

_MOST_COMPARISONS = 1_000_000
"""Of removed sentences with added ones. Past this, any of them is taken to have moved anywhere."""


class Conflict(NamedTuple):
    """A stretch of the base text, and what each side made of it."""

    span: Span
    line: int
    base: str
    yours: str
    theirs: str


class Merged(NamedTuple):
    text: str
    """Where there is a conflict, this has your side."""
    conflicts: list[Conflict]


class _Change:
    """What one side did in one place."""

    def __init__(self, base: str, edit: Edit, *, is_yours: bool) -> None:
        self.span, self.replacement, self.is_yours = edit.span, edit.replacement, is_yours
        self.old, self.new = sentences(edit.span.of(base)), sentences(edit.replacement)

    @cached_property
    def removes(self) -> bool:
        """Whether it takes sentences out, rather than rewording them, or closes up the space between two."""
        if not self.old and not self.new:
            return len(self.replacement) < self.span.length
        return len(self.new) < len(self.old) or not _has_most_of(_words(self.new), _words(self.old))

    @cached_property
    def taken_out(self) -> list[set[str]]:
        """The words of each sentence that is no longer here."""
        left = _words(self.new)
        old = (_words([sentence]) for sentence in self.old)
        return [each for each in old if each and (self.removes or not _has_most_of(left, each))]

    @property
    def adds(self) -> bool:
        return len(self.new) > len(self.old) or not self.old

    def meets(self, later: "_Change", base: str) -> bool:
        """Whether this change and one of the other side have to be settled together."""
        if self.span == later.span or self.span.overlaps(later.span):
            return True
        if self.span.end == later.span.start and ((self.adds and later.removes) or (self.removes and later.adds)):
            return True
        return not {*self.new}.isdisjoint(later.new) and not base[self.span.end : later.span.start].strip()

    def includes(self, other: "_Change") -> bool:
        """Whether it does all that `other` does, and more."""
        if not other.new:
            return (
                bool(other.old) and not self.new and self.span.contains(other.span) and len(self.old) > len(other.old)
            )
        is_in_place = self.span.contains(other.span) or (not other.old and not self.removes)
        has_its_text = other.replacement.strip() in self.replacement and {*other.new} <= {*self.new}
        return is_in_place and has_its_text and len(self.new) - len(other.new) >= max(1, len(self.old) - len(other.old))


@dataclass(eq=False)
class _Place:
    """Changes that meet, or a single one that meets no other."""

    span: Span
    changes: list[_Change]
    text: str | None = None
    """What stands here after the merge. None is a conflict."""

    @property
    def is_shared(self) -> bool:
        return len(self.changes) > 1

    @property
    def sentences(self) -> set[str]:
        return {each for change in self.changes for each in (*change.old, *change.new) if _has_letters(each)}

    def side(self, base: str, *, is_yours: bool) -> str:
        own = (change for change in self.changes if change.is_yours == is_yours)
        return apply_all(
            self.span.of(base), (Edit(each.span.shifted(-self.span.start), each.replacement) for each in own)
        )


def merge(base: str, yours: str, theirs: str) -> Merged:
    if theirs in (base, yours) or yours == base:
        return Merged(theirs if yours == base else yours, [])
    changes = [_Change(base, edit, is_yours=True) for edit in sentence_changes(base, yours)]
    changes += [_Change(base, edit, is_yours=False) for edit in sentence_changes(base, theirs)]
    places = _places(base, sorted(changes, key=lambda change: change.span))
    for place in places:
        place.text = _settled(base, place)
    _mark_moves(base, places)

    edits, conflicts, line, counted = [], [], 1, 0
    for place in places:
        edits.append(Edit(place.span, place.side(base, is_yours=True) if place.text is None else place.text))
        if place.text is None:
            line, counted = line + len(LINE_BREAK.findall(base, counted, place.span.start)), place.span.start
            sides = edits[-1].replacement, place.side(base, is_yours=False)
            conflicts.append(Conflict(place.span, line, place.span.of(base), *sides))
    text = apply_all(base, edits)
    if conflicts or _has_each_change_once(base, yours, theirs, text):
        return Merged(text, conflicts)
    return Merged(yours, [Conflict(Span(0, len(base)), 1, base, yours, theirs)])


def _places(base: str, changes: list[_Change]) -> list[_Place]:
    places: list[_Place] = []
    last_of: dict[bool, _Change] = {}
    for change in changes:
        other, place = last_of.get(not change.is_yours), _Place(change.span, [change])
        while other and other not in place.changes and other.meets(change, base):
            earlier = places.pop()
            earlier.changes += place.changes
            place = _Place(earlier.span.joined(place.span), earlier.changes)
        places.append(place)
        last_of[change.is_yours] = change
    return places


def _settled(base: str, place: _Place) -> str | None:
    if not place.is_shared:
        return place.changes[0].replacement
    if (text := place.side(base, is_yours=True)) == place.side(base, is_yours=False):
        return text
    for is_yours in (True, False):
        own = [change for change in place.changes if change.is_yours == is_yours]
        if len(own) == 1 and all(own[0].includes(other) for other in place.changes if other is not own[0]):
            return place.side(base, is_yours=is_yours)
    return None


def _mark_moves(base: str, places: list[_Place]) -> None:
    """A move is two places. If the other side touched its sentence too, both are conflicts."""
    agreed = {place for place in places if place.side(base, is_yours=True) == place.side(base, is_yours=False)}
    holding, sides = defaultdict[str, list[_Place]](list), defaultdict[str, set[bool]](set)
    for place in places:
        for sentence in place.sentences:
            holding[sentence].append(place)
        for change in place.changes:
            for sentence in (*change.old, *change.new) if change.removes else change.new:
                sides[sentence].add(change.is_yours)
    doubted = [place for place in places if place.text is None]
    for sentence, held in holding.items():
        if len(held) > 1 and len(sides[sentence]) > 1 and not agreed.issuperset(held):
            doubted += held
    disputed = [place for place in places if place not in agreed]
    doubted += [end for move in _reworded_moves([each for each in places if each.is_shared], disputed) for end in move]
    other_ends = defaultdict[_Place, list[_Place]](list)
    for origin, arrival in _reworded_moves(disputed, disputed) if doubted else ():
        other_ends[origin].append(arrival)
        other_ends[arrival].append(origin)
    while doubted:
        place = doubted.pop()
        place.text = None
        doubted += other_ends.pop(place, [])
        doubted += [other for sentence in place.sentences for other in holding.pop(sentence, [])]


def _reworded_moves(origins: list[_Place], places: list[_Place]) -> list[tuple[_Place, _Place]]:
    """Where a sentence that left one of `origins` may have been put back elsewhere, in other words."""
    gone = [(place, old) for place in origins for change in place.changes for old in change.taken_out]
    added = [(place, _words([new])) for place in places if gone for change in place.changes for new in change.new]
    if len(gone) * len(added) > _MOST_COMPARISONS:
        return [(gone[0][0], place) for place in (*origins, *places)]
    return [(origin, to) for origin, old in gone for to, new in added if to is not origin and _has_most_of(new, old)]


def _has_each_change_once(base: str, yours: str, theirs: str, text: str) -> bool:
    """The merge's check on itself, by counting sentences. Each side may have changed its own copy of a repeated one."""
    was, own, other, now = (Counter(sentences(each)) for each in (base, yours, theirs, text))

    def is_right(each: str) -> bool:
        if own[each] == other[each] == now[each]:
            return True
        can_add_up = was[each] > 1 or was[each] in (own[each], other[each]) or not _has_letters(each)
        return can_add_up and now[each] == own[each] + other[each] - was[each]

    return all(map(is_right, {*was, *own, *other, *now}))


def _has_letters(sentence: str) -> bool:
    """A list's number or a closing bracket is the same everywhere, and so says nothing about where text has gone."""
    return any(map(str.isalpha, sentence))


def _words(texts: list[str]) -> set[str]:
    return {word for text in texts for word in words(text.lower())}


def _has_most_of(new: set[str], old: set[str]) -> bool:
    return 2 * len(old & new) >= len(old)
