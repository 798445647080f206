"""Whether a reply says a phrase: as whole words and numbers, whatever its case, emphasis or spacing."""

import json
import re
import unicodedata

from stet.core.text.folding import fold

_JSON_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+')
_MARKDOWN_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()\s]*\)")
_ZERO_CENTS_OR_MINUTES = re.compile(r"(?<=\d)[.,:]00(?![.,:]?\d)")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufe0f\ufeff]")
_FULL_WIDTH = re.compile("[\uff04\uff05\uff0e\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]")
_SPACED_THOUSANDS = re.compile(r"(?<![\w.,:+])\d{1,3}(?:[ \u00a0\u2009\u202f]\d{3})+(?! ?\d)")
_SPACE_BESIDE_A_NUMBER = re.compile(r"(?<=\d) (?=(\D))|(?<=(\D)) (?=\d)")
_EMPHASIS = re.compile(r"(?<!\d)\*+|\*+(?!\d)|`+|~~|(?<!\w)_+|(?<!_)_+(?!\w)")
_LIST_OF_NUMBERS = re.compile(r"\[[\d ,.-]+\]")
_JSON_PUNCTUATION = re.compile(r" ?([:,{}\[\]]) ?")
_SEPARATOR = "[.,:'\u066b\u066c]"
_INSIDE_A_NUMBER = re.compile(
    rf"(?<=\d)(?={_SEPARATOR}\d)|(?<=\d{_SEPARATOR})(?=\d)|(?<=(?<![^ $])\.)(?=\d)"
    r"|(?<=[\d一二三四五六七八九十])(?=[十百千万萬亿億])|(?<=十)(?=[一二三四五六七八九])"
)
_INSIDE_A_NEGATION = re.compile(r"(?<=n)(?='t\b)|(?<=\bnon-)")
_UNSPACED_SCRIPTS = "CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN"
_RESTS_OF_A_SYLLABLE = "HANGUL JUNGSEONG", "HANGUL JONGSEONG"


def says(text: str, phrase: str) -> bool:
    """As it is written, or as it is read once JSON and Markdown are undone. `$8.00` says `$8`, but not the reverse."""
    read = _LINK.sub(r"\1", _MARKDOWN_ESCAPE.sub(r"\1", unescaped(text)))
    return any(spells(each, phrase) for each in {text, read, _ZERO_CENTS_OR_MINUTES.sub("", read)})


def spells(text: str, phrase: str) -> bool:
    """As it is written."""
    text, phrase = _plain(text), _plain(phrase)
    if not _EMPHASIS.search(phrase):  # Or the phrase is about the marks themselves.
        text = " ".join(_EMPHASIS.sub("", text).split())
    text = _LIST_OF_NUMBERS.sub(lambda numbers: numbers[0].replace(",", ", ").replace("  ", " "), text)
    text, phrase = _with_units_joined(text), _with_units_joined(phrase)
    pattern = " ?".join(re.escape(piece) for piece in _JSON_PUNCTUATION.split(phrase) if piece)
    places = (found.span(1) for found in re.finditer(f"(?=({pattern}))", text))
    return bool(phrase) and any(_is_boundary(text, start) and _is_boundary(text, end) for start, end in places)


def unescaped(text: str) -> str:
    """JSON may spell a quotation mark, a new line or an accent as an escape."""
    return _JSON_ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), text)


def _plain(text: str) -> str:
    """Thousands are joined before folding, which makes a space of every line break."""
    text = _FULL_WIDTH.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), _INVISIBLE.sub("", text))
    text = _SPACED_THOUSANDS.sub(lambda number: "'".join(number[0].split()), text)
    return fold(text).replace("i\u0307", "i")  # The lower case of a Turkish İ.


def _with_units_joined(text: str) -> str:
    """`8 €`, `8 %` and `30 日` are written both with the space and without it."""

    def space(found: re.Match[str]) -> str:
        beside = found[1] or found[2]
        return "" if beside == "%" or unicodedata.category(beside) == "Sc" or _is_unspaced(beside) else " "

    return _SPACE_BESIDE_A_NUMBER.sub(space, text)


def _is_boundary(text: str, place: int) -> bool:
    if place in (0, len(text)):
        return True
    if _INSIDE_A_NUMBER.match(text, place) or _INSIDE_A_NEGATION.match(text, place) or _is_part_of_letter(text[place]):
        return False
    return not (_is_in_word(text[place - 1]) and _is_in_word(text[place]))


def _is_part_of_letter(character: str) -> bool:
    """Folding takes ド apart into ト and a mark, and 한 into 하 and a consonant."""
    return unicodedata.category(character)[0] == "M" or unicodedata.name(character, "").startswith(_RESTS_OF_A_SYLLABLE)


def _is_in_word(character: str) -> bool:
    """False in the scripts that put no space after a word, where a phrase may end anywhere."""
    return (character == "_" or unicodedata.category(character)[0] in "LMN") and not _is_unspaced(character)


def _is_unspaced(character: str) -> bool:
    return unicodedata.name(character, "").removeprefix("COMBINING ").startswith(_UNSPACED_SCRIPTS)
