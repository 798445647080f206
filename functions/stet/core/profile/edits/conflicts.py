"""The passage that an edit repeats or contradicts. Code finds a repeat, and its proposer names a contradiction."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from stet.core.formats.parsed_text import ParsedText
from stet.core.profile.edits.models import ConflictingPassage, ConflictKind
from stet.core.profile.edits.outline import outline_of
from stet.core.profile.edits.rejections import Accepted
from stet.core.profile.edits.repeats import Place, Said
from stet.core.profile.edits.rules import rule_spans
from stet.core.structured_output import clipped
from stet.core.text.quotes import Match, find_quote
from stet.core.text.spans import Span

_QUOTE_CHARACTERS = 500
_MOST_PLACES = 20


def conflict_of(edit: Accepted, edits: Sequence[Accepted], said: Said) -> ConflictingPassage | None:
    """A passage counts only if it is there, and none of the set's `edits` changes or removes it."""

    def stands(place: Place) -> bool:
        replaced = (
            each.planned.in_prose.span for each in edits if each.aim.passage is place.passage and not each.aim.inserts
        )
        return not any(map(place.span.overlaps, replaced))

    named = edit.proposal.conflict
    if named and (place := next(filter(stands, _quoted(said.texts, named)), None)):
        return _conflict(named.kind, place)
    place = said.repeated_elsewhere(edit.aim, stands)
    return place and _conflict("repeats", place)


def _quoted(texts: Mapping[str, ParsedText], named: ConflictingPassage) -> Iterator[Place]:
    """The whole sentences around each place that has the quote."""
    quote = named.quote.removesuffix("…")
    for name in sorted(texts, key=lambda name: name != named.section):
        for passage in texts[name].prose:
            for span in _matches(passage.value, quote):
                around = [each for each in rule_spans(outline_of(passage)) if each.overlaps(span)]
                yield Place(name, passage, span.joined(around[0]).joined(around[-1]) if around else span)


def _matches(text: str, quote: str) -> list[Span]:
    match = find_quote(text, quote)
    if match == "quoteAmbiguous":
        return [Span(*each.span()) for each in islice(re.finditer(re.escape(quote), text, re.IGNORECASE), _MOST_PLACES)]
    return [match.span] if isinstance(match, Match) else []


def _conflict(kind: ConflictKind, place: Place) -> ConflictingPassage:
    return ConflictingPassage(
        kind=kind, section=place.name, quote=clipped(place.span.of(place.passage.value), _QUOTE_CHARACTERS)
    )
