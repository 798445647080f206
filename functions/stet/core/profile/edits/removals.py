"""Taking a phrase out cleanly: with the punctuation, markup and whitespace that would be left with nothing to do.

In the examples the phrase is in [brackets], and what goes with it is in {braces}.
"""

import re
from collections.abc import Iterator, Sequence

from stet.core.profile.edits.outline import HEADING
from stet.core.text.lines import LIST_MARKER, line_end, line_start, trimmed
from stet.core.text.sentences import STOPS, starts_sentence
from stet.core.text.spans import Span
from stet.core.text.words import splits_grapheme

_CLOSERS = (*".,;:!?)]", "</")
_OPENERS = tuple("([")
_EMPHASIS = ("***", "**", "__", "~~", "*", "_", "`")
_PAUSES = tuple(",;，；、")
_LONE_STOP = re.compile(rf"[.!?](?![A-Za-z0-9{STOPS}])|[。！？]")
_MARKERS = re.compile(rf"(?:[ \t]*>)*(?:{LIST_MARKER.pattern}(?:\[[ xX]\])?)?[ \t]*")
"""Of a quotation, a list item and a checkbox."""
_LONGEST_SLIDE = 200


def with_remnants(text: str, phrase: Span) -> Span:
    """`Be warm. [Use puns]{.}`  `Be warm, [use puns]{,} and`  `Be warm{, }[use puns].`  `{- **}[Use puns]{**}`"""
    start, end = words = trimmed(text, phrase)
    if not words.length:
        return phrase
    for mark in _EMPHASIS:
        if text.endswith(mark, 0, start) and text.startswith(mark, end):
            start, end = start - len(mark), end + len(mark)

    lead = text[line_start(text, start) : start]
    follows_pause, opens_sentence = lead.rstrip().endswith(_PAUSES), starts_sentence(text, start)
    has_stop = text[end - 1] not in STOPS and _LONE_STOP.match(text, end)
    if (opens_sentence and has_stop) or ((opens_sentence or follows_pause) and text.startswith(_PAUSES, end)):
        end += 1
    elif follows_pause and has_stop:
        start -= len(lead) - len(lead.rstrip()) + 1

    if (_MARKERS.fullmatch(lead) or HEADING.fullmatch(lead)) and not text[end : line_end(text, end)].strip():
        start -= len(lead.lstrip())
    return phrase if (start, end) == words else Span(start, end)


def with_spacing(text: str, phrase: Span) -> Span:
    """The phrase with just enough whitespace that no double space or extra blank line is left."""
    start, end = words = trimmed(text, phrase)
    if not words.length:
        return phrase
    before, after = text[:start].rstrip(), text[end:].lstrip()
    left, right = text[len(before) : start], text[end : len(text) - len(after)]
    with_left, with_right = Span(start - len(left), end), Span(start, end + len(right))

    if not before and not after:  # `{ }[All of it]{\n}`
        return with_left.joined(with_right)
    if not after or (before and left and right.count("\n") > left.count("\n")):  # `A.{ }[B.]\nC.`
        return with_left
    if "\n" in right and (not before or "\n" in left):  # `- a\n{  }[- b]{\n}  - c`
        return Span(with_left.start + left.rfind("\n") + 1, end + right.rfind("\n") + 1)
    if not before or (left and right) or (before.endswith(_OPENERS) and "\n" not in right):  # `A. [B.]{ }C.`
        return with_right
    if after.startswith(_CLOSERS) and not right and "\n" not in left:  # `Be kind{ }[and brief].`
        return with_left
    return words


def clear_of(text: str, removal: Span, others: Sequence[Span], spared: Sequence[Span]) -> Span:
    """A removal that leaves alone the whitespace which neighbouring edits need.

    In `A. [B.] [C.]` both want the space between them. B can take the one on its left instead, to the same effect.
    Where no such choice is free, it keeps to the whitespace that is. It also avoids `spared` where it can.
    """
    reach = Span(removal.start - _LONGEST_SLIDE, removal.end + _LONGEST_SLIDE)
    near, spared = [*filter(reach.overlaps, others)], [*filter(reach.overlaps, spared)]
    if free := [choice for choice in _equivalents(text, removal) if not any(map(choice.overlaps, near))]:
        return min(free, key=lambda choice: sum(map(choice.overlaps, spared)))
    words = trimmed(text, removal)
    start = max([removal.start, *(other.end for other in near if other.end <= words.start)])
    return Span(start, min([removal.end, *(other.start for other in near if other.start >= words.end)]))


def _equivalents(text: str, removal: Span) -> Iterator[Span]:
    """Spans around the same words whose removal gives the same text."""
    yield removal
    words = trimmed(text, removal)
    for step in (-1, 1):
        span = removal
        for _ in range(_LONGEST_SLIDE):
            moved = span.shifted(step)
            whole = span.joined(moved)
            if whole.start < 0 or whole.end > len(text) or text[whole.start] != text[whole.end - 1]:
                break
            span = moved
            if span.contains(words) and not any(splits_grapheme(text, edge) for edge in span):
                yield span
