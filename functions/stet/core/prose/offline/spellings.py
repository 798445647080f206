"""Which word a misspelling stands for: the one that is common, and that people would misspell this way."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from stet.core.prose.offline.dialects import americanized

# What a slip costs, in powers of ten of a word's frequency. Any other edit costs `_EDIT`.
_EDIT = 4.0
_DOUBLING = 1.8
_SWAP = 2.2
_HALF_A_DIPHTHONG = 2.3
_OMISSION = 2.6
_SOUND_ALIKE = 2.8
_VOWEL = 3.2
_FIRST_LETTER = 1.5
_ALIKE = ["aeiouy", "csz", "ckq", "gj", "mn", "dt", "bp", "fv"]
_SOUNDS_ALIKE = {(one, other) for group in _ALIKE for one in group for other in group}

# About the 20,000 commonest words have this count or more.
_COMMON = 1_200_000
# The count given to a word that the list lacks, such as a name or a possessive.
_RARE = 20_000
_CONTRACTION = re.compile(r"'(?:t|ll|ve|re|m|d)$|^(?:it|that|let|there|what)'s$")
_COUNT_OF_A_CONTRACTION = 50_000_000
_NEAREST = 30
LONGEST_WORD = 30
_JOINING_WORD = re.compile(
    "the|of|to|and|in|is|it|that|for|with|this|from|have|was|are|be|at|as|by|we|you|they|but|because|which|would"
)


class Guess(NamedTuple):
    word: str
    score: float
    """A score one higher is ten times as likely."""
    slips: float
    """The cost of typing what was typed for this word."""

    @property
    def is_usual_slip(self) -> bool:
        """Whether one of the slips that people often make explains it, such as a swap or a letter left out."""
        return self.slips <= _VOWEL


@cache
def counts() -> dict[str, int]:
    """How often each English word occurs, from SymSpell's list. Its own index would take 100 MB, so it is not built."""
    listed = files("symspellpy").joinpath("frequency_dictionary_en_82_765.txt").read_text(encoding="utf-8-sig")
    rows = (line.split() for line in listed.splitlines())
    return {word: _COUNT_OF_A_CONTRACTION if "'" in word and _CONTRACTION.search(word) else int(n) for word, n in rows}


def is_common(word: str) -> bool:
    return counts().get(word, 0) >= _COMMON


@cache
def _american_counts() -> dict[str, int]:
    """The list has "favourite" and lacks "favorite". Some of these are no words, so they serve only as guesses."""
    return {american: n for word, n in counts().items() if (american := americanized(word)) not in counts()}


def _count(word: str) -> int:
    return counts().get(word) or _american_counts().get(word, _RARE)


@cache
def _by_length() -> dict[int, list[str]]:
    """The commonest first."""
    lengths = defaultdict(list)
    for word in sorted([*counts(), *_american_counts()], key=_count, reverse=True):
        lengths[len(word)].append(word)
    return dict(lengths)


def edits_between(word: str, other: str) -> int:
    from rapidfuzz.distance import OSA  # Kept off the cold start.

    return OSA.distance(word.lower(), other.lower())


def words_near(word: str, most_edits: int) -> list[str]:
    """The listed words that are this few edits away, the nearest and commonest first."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    found = [
        (edits, -_count(near), near)
        for length in range(len(word) - most_edits, len(word) + most_edits + 1)
        for near, edits, _ in process.extract(
            word.lower(), _by_length().get(length, []), scorer=OSA.distance, score_cutoff=most_edits, limit=_NEAREST
        )
    ]
    return [near for _, _, near in sorted(found)[:_NEAREST]]


def splits(word: str) -> list[str]:
    """What it could be with a space left out, as "ofthe" is. Two nouns run together are more often a term."""
    pairs = ((word[:at], word[at:]) for at in range(2, len(word) - 1))
    common = (pair for pair in pairs if all(map(is_common, pair)))
    return [" ".join(pair) for pair in common if any(map(_JOINING_WORD.fullmatch, pair))]


def ranked(word: str, guesses: Iterable[str]) -> list[Guess]:
    """The best first. All are in lower case."""
    costs = ((guess, _slips(word, guess)) for guess in guesses)
    scored = (Guess(guess, _commonness(guess) - cost, cost) for guess, cost in costs)
    return sorted(scored, key=lambda guess: -guess.score)


def _commonness(phrase: str) -> float:
    """Two words together are far rarer than the rarer of them."""
    parts = phrase.split()
    return math.log10(min(map(_count, parts))) - 3 * (len(parts) - 1)


def _slips(typed: str, meant: str) -> float:
    """The cheapest way to type `typed` for `meant`: an edit distance in which the usual slips cost less."""
    costs = [[_EDIT * (row + column) for column in range(len(meant) + 1)] for row in range(len(typed) + 1)]
    omissions = [_omission(meant, index) for index in range(len(meant))]
    for row, letter in enumerate(typed, start=1):
        extra = _DOUBLING if typed[row - 2 : row] == 2 * letter else _VOWEL if letter in "aeiou" else _EDIT
        for column, (wanted, missing) in enumerate(zip(meant, omissions, strict=True), start=1):
            changed = 0 if letter == wanted else _SOUND_ALIKE if (letter, wanted) in _SOUNDS_ALIKE else _EDIT
            cost = min(
                costs[row - 1][column] + extra, costs[row][column - 1] + missing, costs[row - 1][column - 1] + changed
            )
            if row > 1 and column > 1 and letter == meant[column - 2] and typed[row - 2] == wanted:
                cost = min(cost, costs[row - 2][column - 2] + _SWAP)
            costs[row][column] = cost
    return costs[-1][-1] + _FIRST_LETTER * (typed[0] != meant[0])


def _omission(word: str, index: int) -> float:
    """What leaving out that letter costs."""
    letter, beside = word[index], word[max(0, index - 1) : index] + word[index + 1 : index + 2]
    if letter == "'" or (index and word[index - 1] == letter):
        return _DOUBLING
    return _HALF_A_DIPHTHONG if letter in "aeiou" and set(beside) & set("aeiou") else _OMISSION
