"""The rules of one kind of string literal: what its source reads as, and how new text is spelled in it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

NEVER = re.compile(r"(?!)")
CONTROLS = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff"
"""For a character class: what is escaped in every format, apart from line feeds and tabs."""

_SHORT_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}
_LINE_FEEDS = re.compile(r"\n+")


def backslashed(character: str) -> str:
    """The escape that JSON, YAML, TOML, Python and JavaScript all read as this character."""
    if character.isascii() and character.isprintable():
        return "\\" + character
    units = character.encode("utf-16-be").hex(" ", 2).split()
    return _SHORT_ESCAPES.get(character) or "".join(rf"\u{unit}" for unit in units)


@dataclass(frozen=True)
class Quoting:
    name: str
    sequences: re.Pattern[str] = NEVER
    """The source that does not stand for itself."""
    read: Callable[[re.Match[str]], str] = lambda found: found[0]
    unsafe: re.Pattern[str] = NEVER
    """The characters that `escape` must spell. It may look at their neighbours."""
    escape: Callable[[str], str] = backslashed
    margin: str | None = None
    """What each further line starts with. None if a line feed is written like any other character."""
    folds: bool = False
    """As in YAML: one break between two lines reads as a space, unless either line is indented."""

    def write(self, new: str, before: str, after: str, line_break: str) -> str:
        """The source for `new`, between the start of its line and the characters that follow it in its literal."""
        whole, end = before + new + after, len(before) + len(new)
        parts, position = [], len(before)
        found = [*self.unsafe.finditer(whole, position)]
        if self.margin is not None:
            found = sorted([*found, *_LINE_FEEDS.finditer(whole, position)], key=re.Match.start)
        for each in found:
            if each.start() >= end:
                break
            is_break = each.re is _LINE_FEEDS
            spelled = self._breaks(each, end, line_break) if is_break else self.escape(each[0])
            parts += [whole[position : each.start()], spelled]
            position = each.end()
        return "".join([*parts, whole[position:end]])

    def _breaks(self, feeds: re.Match[str], end: int, line_break: str) -> str:
        text, count = feeds.string, min(end, feeds.end()) - feeds.start()
        first, following = text[text.rfind("\n", 0, feeds.start()) + 1], text[feeds.end() : feeds.end() + 1]
        is_folded = self.folds and not first.isspace() and not following.isspace()
        return line_break * (count + is_folded) + (self.margin or "")


VERBATIM = Quoting("verbatim")


def breaks_in(source: str) -> int:
    return source.count("\n")


def breaks_with_margin(width: int) -> str:
    """A pattern for a run of line breaks, each with up to `width` characters of the indentation after it."""
    return rf"(?:\r?\n[ \t]{{0,{width}}})+"


def code_point(digits: str) -> str:
    """Half of a surrogate pair, or a number past Unicode's end, reads as the replacement character."""
    number = int(digits, 16)
    return "\ufffd" if 0xD800 <= number <= 0xDFFF or number > 0x10FFFF else chr(number)


SURROGATE_PAIR = r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}"


def utf16_escapes(source: str) -> str:
    r"""What one `\uXXXX`, or a pair of them, stands for."""
    return bytes.fromhex(source.replace("\\u", "")).decode("utf-16-be", errors="replace")
