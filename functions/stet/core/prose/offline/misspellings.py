"""Which unknown words are misspellings. Most are not: they are names, terms and abbreviations."""

import re
from collections.abc import Iterable, Iterator

from stet.core.prose.findings import Finding
from stet.core.prose.models import MAX_ALTERNATIVES
from stet.core.prose.obscenities import could_offend
from stet.core.prose.offline.certainty import LIKELY, PLAIN, POSSIBLE
from stet.core.prose.offline.lexicon import Lexicon
from stet.core.prose.offline.spellings import LONGEST_WORD, Guess, edits_between, ranked, splits, words_near

# A word that stands by itself: no part of `snake_case`, `api.md`, `f(x)`, `$name`, `utf8`, `café` or `**A**dd`.
_WORD = re.compile(
    r"(?<![^\W_])(?<![\u0300-\u036f\\=@$%#<])(?<!\w[_.'’])(?<!__)(?<!::)(?<!->)(?<!\s\.)"
    r"(?<![^\W_][*\])\u00ad])(?<![^\W_]\*\*)"
    r"[A-Za-z][a-z]++(?:['’](?!s\b)[a-z]++)?+"
    r"(?![^\W_]|[\u0300-\u036f\\=(@]|[_.]\w|::|->|(?:\*\*?|[\[\u00ad])[^\W_])"
)
_SENTENCE_START = re.compile(r"(?:\A|[.!?]\W*\s|\n\s*(?:[-*+>#|]|\d+[.)]))[\s\d.)*_#>\"“‘'(-]*\Z")
_CAPITAL_NEXT = re.compile(r"\s[A-Z][a-z.]")
_SIC = re.compile(r"\W{0,3}[\[(][*_]?sic\b")
_CALENDAR = re.compile(r"[A-Z]\w+day|January|February|August|\w+[mo]ber")
# No sound doubles a consonant after another. That is where the parts of a name meet, as in "cardd" and "testtool".
_SEAM = re.compile(r"[^aeiouy]([^aeiouy])\1")
_LOOK_BACK = 12
# Past this length, a word joined to one such as "because" has lost a space, and is no term like "isinstance".
_LONGEST_COMPOUND = 13

# The score that a guess needs, by the length of the unknown word. Any short string is close to some common word.
_LEAST_SCORE = {2: 6.0, 3: 5.5, 4: 4.0, 5: 3.4, 6: 3.0, 7: 1.7, 8: 1.5, 9: 0.5, 10: -0.5}
_LEAST_SCORE_IF_LONGER = -1.5
# If there is any sign that the word is meant, the guess needs this score, however long the word is.
_LEAST_SCORE_IN_DOUBT = 3.0
# For each certainty: how far above the least score a guess must be, and the score that it needs in any case.
_ABOVE = {PLAIN: (2.3, 5.0), LIKELY: (1.3, 4.0)}
# What each sign that a word is meant takes from the score.
_FIRST_CAPITAL, _NAME_CAPITAL, _SET_APART = 0.7, 1.5, 1.0
# How far a sure guess is ahead of the next, and how far behind the best an alternative may be.
_SURE_LEAD, _ALTERNATIVES_WITHIN = 1.0, 3.5


class Speller:
    def __init__(self, lexicon: Lexicon, own_words: Iterable[str]) -> None:
        self._lexicon = lexicon
        self._own_words = [word for word in own_words if word.isalpha()]
        self.guesses: dict[str, tuple[list[str], list[Guess]]] = {}

    def check(self, text: str) -> Iterator[Finding]:
        for found in _WORD.finditer(text):
            word = found[0].lower().replace("’", "'")
            if len(word) > LONGEST_WORD:
                continue
            if finding := self._other_dialect(found) if self._lexicon.has(word) else self._unknown(found, word):
                yield finding

    def _other_dialect(self, found: re.Match[str]) -> Finding | None:
        word = found[0].lower()
        if self._lexicon.dialect is None or not self._lexicon.is_standard(word) or _is_name(found):
            return None
        spelling = self._lexicon.as_written(word)
        if spelling.lower() == word:
            return None
        why = f"“{found[0]}” is not the {self._lexicon.dialect.title()} spelling."
        return _finding(found, [spelling], PLAIN, why, is_sure=found[0].islower() and not _is_set_apart(found))

    def _unknown(self, found: re.Match[str], word: str) -> Finding | None:
        why = f"“{found[0]}” is not in the dictionary."
        if word not in self.guesses:
            self.guesses[word] = self._guess(word)
        own, guesses = self.guesses[word]
        if own:
            return _finding(found, own, LIKELY, why, is_sure=False)
        if not guesses or could_offend(guesses[0].word):
            return None
        best, doubt = guesses[0], _doubt(found)
        is_coined = len(word) <= _LONGEST_COMPOUND if " " in best.word else self._lexicon.is_coined(word)
        certainty = _certainty(best.score - doubt, len(word), is_in_doubt=bool(doubt) or is_coined)
        if certainty is None:
            return None
        close = (each.word for each in guesses if each.score >= best.score - _ALTERNATIVES_WITHIN)
        decent = [each for each in close if not could_offend(each)][: 1 + MAX_ALTERNATIVES]
        choices = list(dict.fromkeys(each if " " in each else self._lexicon.as_written(each) for each in decent))
        if not found[0].islower() and not _may_be_respelt(found, choices[0]):
            return None
        is_clear = best.is_usual_slip and all(best.score - each.score >= _SURE_LEAD for each in guesses[1:2])
        # A short word with a letter missing is as likely to be an abbreviation.
        is_whole = len(word) > 5 or sorted(word) == sorted(best.word.replace("'", ""))
        is_plain_word = len(word) > 2 and not (_is_name(found) or _is_set_apart(found) or _SEAM.search(word))
        is_certain = certainty == PLAIN or (certainty == LIKELY and not is_coined and not doubt)
        return _finding(found, choices, certainty, why, is_sure=is_certain and is_clear and is_whole and is_plain_word)

    def _guess(self, word: str) -> tuple[list[str], list[Guess]]:
        """The writer's own words that it is close to, and the ordinary ones."""
        most_edits = 1 if len(word) < 5 else 2 if len(word) < 9 else 3
        own = [each for each in self._own_words if edits_between(word, each) <= min(most_edits, len(word) // 4)]
        near = words_near(word, most_edits) if len(word) > 2 else [word[::-1]]
        return own, ranked(word, [*filter(self._lexicon.is_standard, near), *splits(word)])


def _doubt(found: re.Match[str]) -> float:
    capital = 0 if found[0].islower() else _NAME_CAPITAL if _is_name(found) else _FIRST_CAPITAL
    return capital + _SET_APART * _is_set_apart(found)


def _certainty(score: float, length: int, *, is_in_doubt: bool) -> float | None:
    """None if the word is more likely meant than misspelt."""
    least = _LEAST_SCORE.get(length, _LEAST_SCORE_IF_LONGER)
    if score < least or (is_in_doubt and score < _LEAST_SCORE_IN_DOUBT):
        return None
    return next((each for each, (above, floor) in _ABOVE.items() if score >= max(least + above, floor)), POSSIBLE)


def _is_name(found: re.Match[str]) -> bool:
    """Whether it has a capital in the middle of a sentence, or before another word that has one."""
    if found[0].islower():
        return False
    starts_sentence = _SENTENCE_START.search(found.string, max(0, found.start() - _LOOK_BACK), found.start())
    return not starts_sentence or bool(_CAPITAL_NEXT.match(found.string, found.end()))


def _is_set_apart(found: re.Match[str]) -> bool:
    """Whether it is alone in quotes, emphasis or brackets, joined to a word or a sign as terms are, or marked "sic"."""
    before, after = found.string[found.start() - 1 : found.start()], found.string[found.end() : found.end() + 1]
    is_alone = before + after in ('""', "“”", "''", "‘’", "**", "__", "[]", "()", "{}", "``")
    is_joined = before in {*"-/:?&~."} or after in {*"-/&"}
    return is_alone or is_joined or bool(_SIC.match(found.string, found.end()))


def _may_be_respelt(found: re.Match[str], guess: str) -> bool:
    """For a word with a capital. Names have many spellings, so one name is seldom a slip for another."""
    word = found[0]
    if not guess.islower():
        return bool(_CALENDAR.fullmatch(guess)) or (len(word) > 6 and sorted(word) == sorted(guess))
    return len(word) > 6 or not _is_name(found)


def _finding(found: re.Match[str], choices: list[str], certainty: float, why: str, *, is_sure: bool) -> Finding:
    if not found[0].islower():
        choices = [each[0].upper() + each[1:] for each in choices]
    if "’" in found.string:
        choices = [each.replace("'", "’") for each in choices]
    best, *others = choices[: 1 + MAX_ALTERNATIVES]
    return Finding("spelling", *found.span(), best, certainty, why, tuple(others), is_sure)
