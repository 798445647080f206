"""Whether an edit only says what the profile already says."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from stet.core.formats.parsed_text import ParsedText
from stet.core.formats.passages import Passage
from stet.core.profile.edits.outline import Outline, outline_of
from stet.core.profile.edits.planning import Aim
from stet.core.profile.edits.rules import rule_spans
from stet.core.profile.edits.wording import phrase_key, statements
from stet.core.text.sentences import CLOSERS, STOPS
from stet.core.text.spans import Span

_WORD = re.compile(r"\w+|[^\w\s\x00-\x7f\u2010-\u2027\u3000-\u303f\uff00-\uff20]|[$%<>=+]")
_FILLERS = frozenset(["a", "an", "the", "always", "please", "you", "must", "should"])
_LEAST_WORDS_WITH_NO_STOP = 4


class Place(NamedTuple):
    name: str
    """Of its text."""
    passage: Passage
    span: Span


class Said:
    """The sentences of a profile, and of the edits that have joined a set so far.

    A repeat under the edit's own heading, or else in its own string, is a mere duplicate. One elsewhere is for a person
    to judge, since two parts of a prompt, or two agents, may need the same rule. With `is_one_part`, all the texts
    count as the edit's own.
    """

    def __init__(self, texts: Mapping[str, ParsedText], *, is_one_part: bool = False) -> None:
        self.texts = texts
        self._everywhere = [each.text for each in texts.values()] if is_one_part else []
        self._found: dict[tuple[Outline, Span] | None, set[str]] = {}

    def repeats(self, aim: Aim) -> bool:
        """Only whole sentences count: "Never offer refunds" does not already say "Offer refunds"."""
        if aim.type == "move":
            return False
        text = aim.passage.value
        old = statements(aim.quoted.of(text) if aim.quoted and aim.type != "add" else "")
        new = statements(aim.new_text)
        if new - old and not old - new and (new - old).keys() <= self._around(aim):
            return True
        return aim.type == "modify" and aim.quoted is not None and _is_there(text, aim.quoted, aim.new_text)

    def repeated_elsewhere(self, aim: Aim, counts: Callable[[Place], bool]) -> Place | None:
        """The first place that it repeats, if at least half of what it says is said already.

        A correction is no repeat, though it may bring two statements of one fact into line.
        """
        if aim.type not in ("add", "modify"):
            return None
        old = _gists(aim.quoted.of(aim.passage.value) if aim.quoted and aim.type == "modify" else "")
        new = _gists(aim.new_text)
        if aim.type == "modify" and not (old and old.keys() < new.keys()):
            return None
        places = {gist: next(filter(counts, self._places.get(gist, [])), None) for gist in new if gist not in old}
        repeated = sum(new[gist] for gist, place in places.items() if place)
        is_mostly_repeated = 2 * repeated >= _size(aim.new_text) - sum(old.values())
        return next(filter(None, places.values()), None) if is_mostly_repeated else None

    @cached_property
    def _places(self) -> dict[str, list[Place]]:
        places: dict[str, list[Place]] = {}
        for name, text in self.texts.items():
            for passage in text.prose:
                for span in rule_spans(outline_of(passage)):
                    places.setdefault(_gist(span.of(passage.value)), []).append(Place(name, passage, span))
        return places

    def add(self, aim: Aim) -> None:
        self._around(aim).update(statements(aim.new_text))

    def _around(self, aim: Aim) -> set[str]:
        outline = aim.outline
        part = outline.part_at(aim.quoted.start).span if aim.quoted else Span(0, len(outline.text))
        scope = None if self._everywhere else (outline, part)
        if scope not in self._found:
            texts = self._everywhere or [part.of(outline.text)]
            self._found[scope] = {statement for text in texts for statement in statements(text)}
        return self._found[scope]


def _gists(text: str) -> dict[str, int]:
    """Those of its sentences, with their sizes. A short line with no stop is a label, such as an allowed answer."""
    said = (span.of(text) for span in rule_spans(Outline(text)))
    rules = (
        each
        for each in said
        if each.rstrip(CLOSERS).endswith(tuple(STOPS)) or len(each.split()) >= _LEAST_WORDS_WITH_NO_STOP
    )
    return {gist: _size(each) for each in rules if (gist := _gist(each))}


def _gist(sentence: str) -> str:
    """Its words in their order, less those that change nothing in a rule."""
    return " ".join(word for word in _WORD.findall(sentence.lower()) if word not in _FILLERS)


def _size(text: str) -> int:
    return sum(map(str.isalnum, text))


def _is_there(text: str, quoted: Span, new_text: str) -> bool:
    """Whether it only puts words around its quote that stand there now, as "paid" to "paid in full" does twice."""
    old = phrase_key(quoted.of(text))
    if not old:
        return False
    head, found, tail = phrase_key(new_text).partition(old)
    reach = 2 * len(new_text)
    before, after = text[max(0, quoted.start - reach) : quoted.start], text[quoted.end : quoted.end + reach]
    return bool(found and (head or tail)) and phrase_key(before).endswith(head) and phrase_key(after).startswith(tail)
