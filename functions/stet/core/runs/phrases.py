"""Whether a reply says a phrase: as whole words and numbers, whatever its case, emphasis or spacing."""

import re
import unicodedata

from stet.core.text.folding import fold

_EMPHASIS = re.compile(r"(?<!\d)\*+|\*+(?!\d)|`+|~~|(?<!\w)_+|(?<!_)_+(?!\w)")
_LIST_OF_NUMBERS = re.compile(r"\[[\d ,.-]+\]")
_JSON_PUNCTUATION = re.compile(r" ?([:,{}\[\]]) ?")
_NUMBER_GOES_ON = re.compile(r"\d[.,]\d")
_NEGATION = re.compile(r"n't\b")
_UNSPACED_SCRIPTS = "CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN"


def says(text: str, phrase: str) -> bool:
    text, phrase = fold(text), fold(phrase)
    if not _EMPHASIS.search(phrase):  # Or the phrase is about the marks themselves.
        text = " ".join(_EMPHASIS.sub("", text).split())
    text = _LIST_OF_NUMBERS.sub(lambda numbers: numbers[0].replace(",", ", ").replace("  ", " "), text)
    pattern = " ?".join(re.escape(piece) for piece in _JSON_PUNCTUATION.split(phrase) if piece)
    places = (found.span(1) for found in re.finditer(f"(?=({pattern}))", text))
    return any(_is_boundary(text, start) and _is_boundary(text, end) for start, end in places)


def _is_boundary(text: str, place: int) -> bool:
    if place in (0, len(text)):
        return True
    if _NUMBER_GOES_ON.match(text, place - 1) or (place > 1 and _NUMBER_GOES_ON.match(text, place - 2)):
        return False
    return not (_NEGATION.match(text, place - 1) or (_is_in_word(text[place - 1]) and _is_in_word(text[place])))


def _is_in_word(character: str) -> bool:
    """False in the scripts that put no space after a word, where a phrase may end anywhere."""
    is_letter = character == "_" or unicodedata.category(character)[0] in "LMN"
    return is_letter and not unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)
