"""What counts as a grapheme, a word and a number, in any script."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from stet.core.text.spans import Span

if TYPE_CHECKING:
    import regex

# Flags come first because \X counts back to the start of a run of them, which is quadratic.
_GRAPHEME = r"\p{Regional_Indicator}{1,2}[\p{GCB=Extend}\p{GCB=ZWJ}]*|\X"
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
_LETTER = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}]"
_MARK = r"[\p{M}\p{GCB=Extend}\p{GCB=ZWJ}]"
_LETTERS = rf"{_LETTER}[{_LETTER}{_MARK}]*"
_SIGN = r"(?<![^\s(\[])[+\-−–]\p{Sc}?(?=\d)"
_THOUSANDS_SPACE = r"(?<=(?<![\d.,:])\d{1,3})[ \xa0\u2009\u202f](?=\d{3}(?!\d))"
_JOINER = rf"['’_]|(?<=\d)[.,:](?=\d)|{_THOUSANDS_SPACE}"
_HAN_NUMBER = rf"[〇零一二两兩三四五六七八九十百千万萬亿億]{{2,}}{_MARK}*"
_SPACED_WORD = rf"(?:{_SIGN})?{_LETTERS}(?:(?:{_JOINER}){_LETTERS})*(?:(?<=\d)[%‰]{_MARK}*)?"
_WORD = rf"{_SPACED_WORD}|{_HAN_NUMBER}|(?={_UNSPACED})\X"
_TOKEN = rf"{_WORD}|\.\.\.(?!{_MARK})|{_GRAPHEME}"

# How far to look for the word beside a position.
_REACH = 200
# Whether two characters belong to one word shows within this many on each side.
_JOINED_WITHIN = 4


@cache
def _compiled(pattern: str) -> "regex.Pattern[str]":
    import regex  # Kept off the cold start.

    return regex.compile(pattern, regex.VERSION1)


def graphemes(text: str) -> list[str]:
    return _compiled(_GRAPHEME).findall(text)


def words(text: str) -> list[str]:
    """The words and numbers. In a script written without spaces, each character is one, bar those of a number."""
    return _compiled(_WORD).findall(text)


def is_unspaced(word: str) -> bool:
    """Whether it is in a script that is written without spaces."""
    return bool(_compiled(_UNSPACED).match(word))


def word_spans(text: str) -> Iterator[Span]:
    return (Span(*found.span()) for found in _compiled(_WORD).finditer(text))


def splits_grapheme(text: str, position: int) -> bool:
    """Whether `position` is inside one character as a reader sees it."""
    if position <= 0 or position >= len(text):
        return False
    pair = text[position - 1 : position + 1]
    if pair.isascii():
        return pair == "\r\n"
    before = text[max(0, position - _REACH) : position]
    return len(graphemes(before + text[position])) == len(graphemes(before))


def splits_word(text: str, position: int) -> bool:
    """Whether `position` is inside a word or a number."""
    left = max(0, position - _JOINED_WITHIN)
    nearby = word_spans(text[left : position + _JOINED_WITHIN])
    return any(word.start < position - left < word.end for word in nearby)


def word_edges(text: str, span: Span) -> tuple[bool, bool]:
    """Whether the span starts, and whether it ends, inside a word. If typing changes this, it means something else."""
    return splits_word(text, span.start), splits_word(text, span.end)


def tokens(text: str) -> list[str]:
    """The words, and each grapheme or ellipsis between them, which join up to `text` again."""
    return _compiled(_TOKEN).findall(text)


def with_neighbours(text: str, span: Span) -> Span:
    """`span`, widened to take in the word on each side."""
    left = max(0, span.start - _REACH)
    before = list(word_spans(text[left : span.start]))
    after = next(word_spans(text[span.end : span.end + _REACH]), None)
    return Span(left + before[-1].start if before else span.start, span.end + after.end if after else span.end)
