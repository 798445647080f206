"""Finding the text that an edit names. It is found where the edit says it is, never at the same words elsewhere."""

import re
from collections.abc import Sequence
from dataclasses import replace

from stet.core.formats.passages import Passage
from stet.core.profile.edits.outline import Outline, outline_of
from stet.core.text.folding import fold
from stet.core.text.lines import line_break_near, trimmed, with_line_breaks
from stet.core.text.quotes import Match, QuoteFailure, find_quote
from stet.core.text.sentences import STOPS, ends_sentence, starts_sentence
from stet.core.text.spans import Span
from stet.core.text.words import tokens, words

_BELOW_LABEL = " › "
_WHITESPACE = re.compile(r"(\s+)")


def find_phrase(
    passages: Sequence[Passage], quote: str, sentence: str | None, heading: str | None
) -> tuple[Passage, Match] | QuoteFailure:
    """`sentence` and `heading` narrow the search. A string that has the very words comes before one that nearly has."""
    places = places_under(passages, heading or "")
    exact = {passage for passage, _ in places if (sentence or quote) in passage.value}
    for group in (exact, {passage for passage, _ in places} - exact):
        results = ((each, _find_in(each.value, span, quote, sentence)) for each, span in places if each in group)
        if found := [(passage, result) for passage, result in results if result != "quoteNotFound"]:
            passage, result = found[0]
            return "quoteAmbiguous" if len(found) > 1 or isinstance(result, str) else (passage, result)
    return "quoteNotFound"


def passage_to_add_to(passages: Sequence[Passage], heading: str | None) -> Passage | QuoteFailure:
    """For an addition with no quote: the string that `heading` names, or else the body, or the only string."""
    label = (heading or "").partition(_BELOW_LABEL)[0]
    named = [each for each in passages if each.label == label] or [each for each in passages if each.is_body]
    found = named or passages
    return found[0] if len(found) == 1 else "quoteAmbiguous" if found else "quoteNotFound"


def heading_at(passage: Passage, position: int) -> str | None:
    """The string's label, then the heading or element inside it. `places_under` reads this back."""
    label = "" if passage.is_body else passage.label
    return _BELOW_LABEL.join(filter(None, [label, outline_of(passage).part_at(position).title])) or None


def places_under(passages: Sequence[Passage], heading: str) -> list[tuple[Passage, Span]]:
    """A label or a heading that the text does not have is ignored."""
    label, _, title = heading.partition(_BELOW_LABEL)
    if labelled := [passage for passage in passages if label and passage.label == label]:
        passages, heading = labelled, title
    titled = [(passage, span) for passage in passages for span in parts_titled(outline_of(passage), heading)]
    return titled or [(passage, Span(0, len(passage.value))) for passage in passages]


def parts_titled(outline: Outline, heading: str) -> list[Span]:
    title = fold(heading).strip("#<> ")
    return [part.span for part in outline.parts if part.title and fold(part.title) == title] if title else []


def is_inside_longer_sentence(text: str, quote: str, match: Match, *, is_removal: bool) -> bool:
    """Whether a quote that is written as a sentence was found as part of one, which may well say the opposite."""
    quote, found = quote.strip(), trimmed(text, match.span)
    if not quote.endswith(tuple(STOPS)):
        return False
    starts_late = quote[0].isupper() and not starts_sentence(text, found.start)
    ends_early = not ends_sentence(text, found.end)
    if is_removal:
        return ends_early or (starts_late and text[found.start].islower())
    return starts_late and ends_early


def fitted(text: str, quote: str, match: Match, replacement: str) -> str:
    """The replacement, with the text's own punctuation, capitals and spacing where it only copied the misquote's."""
    found = quote[len(match.dropped_before) : len(quote) - len(match.dropped_after)]
    replacement = _as_in_text(match.span.of(text), found, match.adapt(replacement))
    replacement = _kept_apart(match.span.of(text), replacement)
    replacement = with_line_breaks(replacement, line_break_near(text, match.span.start))
    quoted, own = words(quote), words(match.span.of(text))
    if quoted == own or len(quoted) != len(own):
        return replacement
    spelling = {typed: real for typed, real in zip(quoted, own, strict=True) if typed.lower() == real.lower()}
    lost_capital = quoted[0][0].islower() and own[0][0].isupper() and starts_sentence(text, match.span.start)
    if lost_capital and quoted[0][1:] == own[0][1:]:
        spelling.pop(quoted[0], None)
    unsure = {typed for typed, real in zip(quoted[1:], own[1:], strict=True) if typed == real}
    parts = [part if part in unsure else spelling.get(part, part) for part in tokens(replacement)]
    first = next((index for index, part in enumerate(parts) if part[0].isalnum()), None)
    if lost_capital and first is not None and parts[first].islower():
        parts[first] = parts[first][0].upper() + parts[first][1:]
    return "".join(parts)


def as_written(text: str, match: Match, replacement: str) -> str:
    """For a much longer block, whose words match those of the quote mostly by chance."""
    replacement = _kept_apart(match.span.of(text), match.adapt(replacement))
    return with_line_breaks(replacement, line_break_near(text, match.span.start))


def _kept_apart(own: str, replacement: str) -> str:
    """Puts back whitespace that was only quoted around the words, or the new words would run into their neighbours."""
    if own.strip() in ("", replacement.strip()):  # The whitespace itself is what the edit changes.
        return replacement
    inner = trimmed(own, Span(0, len(own)))
    before = own[: inner.start] if replacement[:1].isalnum() else ""
    after = own[inner.end :] if replacement[-1:].isalnum() else ""
    return before + replacement + after


def _as_in_text(own: str, quote: str, replacement: str) -> str:
    """Words that the edit only quotes stay as the text has them: its quotation marks, wrapping and trailing spaces."""
    real, typed, new = (_WHITESPACE.split(each) for each in (own, quote, replacement))  # Word, gap, word and so on.
    if own == quote or len(real) != len(typed):
        return replacement
    from rapidfuzz.distance import Indel

    blocks = Indel.opcodes(typed[::2], new[::2]).as_matching_blocks()
    kept = {2 * (block.b + n): 2 * (block.a + n) for block in blocks for n in range(block.size)}
    parts = list(new)
    for index, part in enumerate(new):
        if index in kept and real[kept[index]].lower() != part.lower():
            word = real[kept[index]]
            parts[index] = part[0] + word[1:] if part[:1].isalpha() and part[0].lower() == word[:1].lower() else word
        elif index - 1 in kept and (gap := kept[index - 1] + 1) < len(real):
            parts[index] = real[gap] if part == typed[gap] else _with_trailing_spaces(real[gap], part)
        elif index + 1 in kept and (gap := kept[index + 1] - 1) > 0 and part == typed[gap]:
            parts[index] = real[gap].lstrip(" \t") if "\n" in real[gap] else real[gap]
    return "".join(parts)


def _with_trailing_spaces(own_gap: str, gap: str) -> str:
    if "\n" not in own_gap or "\n" not in gap:
        return gap
    return own_gap[: len(own_gap) - len(own_gap.lstrip(" \t"))] + gap.lstrip(" \t")


def _find_in(text: str, place: Span, quote: str, sentence: str | None) -> Match | QuoteFailure:
    if sentence and sentence.strip():
        around = _find_in(text, place, sentence, None)
        return around if isinstance(around, str) else _find_in(text, around.span, quote, None)
    match = find_quote(place.of(text), quote)
    return match if isinstance(match, str) else replace(match, span=match.span.shifted(place.start))
