"""Questions about an edit's words: what it keeps, and what it changes."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise, takewhile
from operator import eq

from stet.core.text.folding import fold
from stet.core.text.sentences import sentences
from stet.core.text.words import word_spans, words

DISTINCTIVE_WORDS = 3
"""So many words in a row are unlikely to turn up by chance."""

_WORDS_AROUND = 4
_MARKER = re.compile(r"^(?:[-*+•] |\d+\) |\d+\.$)")


def characters_lost(old: str, new: str) -> int:
    """How much of `old` is not in `new`. A word is kept if it is still beside a neighbour, not by chance."""
    before = _spaced_words(old)
    available = Counter(pairwise(["", *(word for word, _ in _spaced_words(new)), ""]))
    kept = set()
    for index, pair in enumerate(pairwise(["", *(word for word, _ in before), ""])):
        if available[pair] > 0:
            available[pair] -= 1
            kept |= {index - 1, index}
    return sum(size for index, (_, size) in enumerate(before) if index not in kept)


def characters_unsaid(old: str, new: str) -> int:
    """How much of `old` is in words that `new` has nowhere. This suits a rewording, which keeps few in their order."""
    said = {word for word, _ in _spaced_words(new)}
    return sum(size for word, size in _spaced_words(old) if word not in said)


@lru_cache(maxsize=16)
def statements(text: str) -> Counter[str]:
    """The sentences and lines in loose form, without list markers or full stops. Don't change the result."""
    pieces = (_MARKER.sub("", fold(piece)).rstrip(".!。！ ") for piece in sentences(text))
    return Counter(piece for piece in pieces if piece)


def phrase_key(text: str) -> str:
    """The words alone, padded so that `in` and `count` find only whole ones."""
    return _key(words(fold(text)))


def net_change(old: str, new: str) -> tuple[str, str]:
    """The keys of what is removed and what is added, less the words that both start or end with."""
    before, after = words(fold(old)), words(fold(new))
    head = _shared_start(before, after)
    before, after = before[head:], after[head:]
    tail = _shared_start(before[::-1], after[::-1])
    return _key(before[: len(before) - tail]), _key(after[: len(after) - tail])


def around_the_change(old: str, new: str) -> tuple[str, str]:
    """For a summary: each on one line, less all but a few of the words that both start or end with."""
    before, after = old.split(), new.split()
    head = _shared_start(before, after)
    tail = _shared_start(before[head:][::-1], after[head:][::-1])
    head, tail = max(0, head - _WORDS_AROUND), max(0, tail - _WORDS_AROUND)
    return " ".join(before[head : len(before) - tail]), " ".join(after[head : len(after) - tail])


def _key(folded_words: list[str]) -> str:
    return "".join(f" {word} " for word in folded_words)


def _shared_start(first: list[str], second: list[str]) -> int:
    return sum(1 for _ in takewhile(bool, map(eq, first, second)))


def _spaced_words(text: str) -> list[tuple[str, int]]:
    """Each word, and its size with the spaces and punctuation after it. The sizes add up to the whole text."""
    spans = list(word_spans(text))
    edges = [0, *(span.start for span in spans[1:]), len(text)]
    names = [span.of(text).lower() for span in spans] or [text]
    return [(name, end - start) for name, (start, end) in zip(names, pairwise(edges), strict=True)]
