"""Whether new text copies what a user wrote. That would put their words in every later call, and teach one case.

A copy is most of a message, or a long run of its words, whatever the case, punctuation and spacing.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from stet.core.analysis.feedback import Feedback
from stet.core.text.folding import fold
from stet.core.text.spans import Span
from stet.core.text.words import is_unspaced, word_spans

_SHORTEST = 4
"""In words. Fewer are shared by chance."""
_SHORT_MESSAGE = 7
_LONG_RUN = 10
_MOST_OF_A_MESSAGE = 0.8
_PLACES_TRIED = 8
_BETWEEN_WORDS = re.compile(r"[ \t]+|-")
_EVERYDAY = frozenset(
    re.findall(
        r"\w+",
        """
        a about afternoon again all am an and any anything appreciate are as ask at be been but by bye can cant could
        day did didnt do does doesnt dont else evening fine for from get go good goodbye got great had has have hello
        help hey hi how i id if ill im in is isnt it its ive just know let like lot may me more morning much my need
        nice no not now of ok okay on one or our out perfect please possible question really right so some sorry sounds
        sure tell than thank thanks that thats the there theres they this to today too up us very want was way we were
        what whats when where which who why will with would yes you your ahead proceed confirm correct
        """,
    )
)


class _Run(NamedTuple):
    """The same words in the new text and in one message."""

    span: Span
    """Counts the words of the new text."""
    message_words: int


class UserMessages:
    """Those of a round's conversations. What the profile or a comment says is free to use."""

    def __init__(self, comments: Sequence[Feedback], texts: Iterable[str], others: Iterable[str] = ()) -> None:
        """`others` are further messages that the model is shown."""
        conversations = [comment.conversation for comment in comments if comment.conversation]
        self._said = {message.text for each in conversations for message in each.messages if message.role == "user"}
        self._said.update(others)
        self._free = [*texts, *(comment.words for comment in comments)]

    def copied_in(self, new_text: str) -> list[str]:
        """Each copy, as `new_text` has it."""
        spans = list(word_spans(new_text))
        words, copies = [_plain(span.of(new_text)) for span in spans], []
        for (start, end), message_words in self._runs(words):
            length, stretch = _length(words[start:end]), spans[start].joined(spans[end - 1])
            is_message = end - start >= _MOST_OF_A_MESSAGE * message_words
            if length < _SHORT_MESSAGE:  # A rule, or an example on the same subject, may well have these words in it.
                is_whole = end - start == message_words and length >= _SHORTEST
                is_message = is_whole and _stands_alone(new_text, spans, Span(start, end))
            if (is_message or length >= _LONG_RUN) and self._own_length(words[start:end]) >= (2 if is_message else 4):
                copies.append(stretch.of(new_text))
        return list(dict.fromkeys(copies))

    def _runs(self, words: list[str]) -> Iterator[_Run]:
        position = 0
        while position + _SHORTEST <= len(words):
            places = self._places.get(tuple(words[position : position + _SHORTEST]), [])
            runs = [_widened(words, position, *place) for place in places]
            yield from runs
            position = max([position + 1, *(run.span.end - _SHORTEST + 1 for run in runs)])

    def _own_length(self, words: list[str]) -> float:
        """Of the words that are neither everyday ones nor in a phrase that is free to use."""
        starts = [start for start, phrase in enumerate(_phrases(words)) if phrase in self._free_phrases]
        free = {start + step for start in starts for step in range(_SHORTEST)}
        return _length([word for index, word in enumerate(words) if index not in free and word not in _EVERYDAY])

    @cached_property
    def _places(self) -> dict[tuple[str, ...], list[tuple[list[str], int]]]:
        places: dict[tuple[str, ...], list[tuple[list[str], int]]] = {}
        for message in sorted(map(_words, self._said), key=lambda words: (len(words), words)):
            for start, phrase in enumerate(_phrases(message)):
                if len(places.setdefault(phrase, [])) < _PLACES_TRIED:
                    places[phrase].append((message, start))
        return places

    @cached_property
    def _free_phrases(self) -> set[tuple[str, ...]]:
        return {phrase for text in self._free for phrase in _phrases(_words(text))}


def _widened(words: list[str], position: int, message: list[str], start: int) -> _Run:
    first, end, shift = position, position, start - position
    while first and first + shift and words[first - 1] == message[first + shift - 1]:
        first -= 1
    while end < len(words) and end + shift < len(message) and words[end] == message[end + shift]:
        end += 1
    return _Run(Span(first, end), len(message))


def _stands_alone(text: str, spans: list[Span], run: Span) -> bool:
    """Whether more than a space parts it from the word on each side, as it does an example."""
    edges = (edge for edge in run if 0 < edge < len(spans))
    return not any(_BETWEEN_WORDS.fullmatch(text, spans[edge - 1].end, spans[edge].start) for edge in edges)


def _length(words: list[str]) -> float:
    """In a script without spaces, each character is counted as a word, and about two make one."""
    return sum(0.5 if is_unspaced(word) else 1 for word in words)


def _phrases(words: list[str]) -> Iterator[tuple[str, ...]]:
    return (tuple(words[start : start + _SHORTEST]) for start in range(len(words) - _SHORTEST + 1))


def _words(text: str) -> list[str]:
    return [_plain(span.of(text)) for span in word_spans(text)]


def _plain(word: str) -> str:
    return fold(word).replace("'", "") or word
