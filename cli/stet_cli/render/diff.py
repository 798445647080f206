"""A change as one passage, with the words that go and the words that come marked."""

from dataclasses import dataclass

from rich.text import Text

from stet.core.text.changes import word_changes
from stet_cli.output import out, plain

CONTEXT_CHARACTERS = 70


@dataclass(frozen=True)
class Piece:
    """Text that stays, then text that is replaced."""

    kept: str
    old: str = ""
    new: str = ""


def pieces(before: str, after: str) -> list[Piece]:
    found, position = [], 0
    for span, replacement in word_changes(before, after):
        found.append(Piece(before[position : span.start], span.of(before), replacement))
        position = span.end
    return [*found, Piece(before[position:])]


def word_diff(before: str, after: str) -> Text:
    return marked(pieces(before, after))


def marked(changes: list[Piece]) -> Text:
    """In red and green, or where there is no colour as `[-old-]{+new+}`. Long unchanged stretches are cut short."""
    text = Text()
    for index, piece in enumerate(changes):
        text.append(plain(_shortened(piece.kept, is_first=index == 0, is_last=index == len(changes) - 1)))
        if piece.old:
            text.append(_mark(piece.old, "red strike", "[-", "-]"))
        if piece.new:
            is_new_line = piece.new.strip() and not piece.old
            breaks = len(piece.new) - len(piece.new.lstrip("\r\n")) if is_new_line else 0
            text.append(plain(piece.new[:breaks]))
            text.append(_mark(piece.new[breaks:], "bold green", "{+", "+}"))
    return text


def _mark(words: str, style: str, opening: str, closing: str) -> Text:
    has_colour = out.color_system is not None and not out.no_color
    return plain(words if has_colour and words.strip() else opening + words + closing, style)


def _shortened(kept: str, *, is_first: bool, is_last: bool) -> str:
    if len(kept) <= CONTEXT_CHARACTERS * (1 if is_first or is_last else 2):
        return kept
    head, tail = kept[:CONTEXT_CHARACTERS], kept[-CONTEXT_CHARACTERS:]
    head = "" if is_first else (head.rpartition(" ")[0] or head) + " "
    tail = "" if is_last else " " + (tail.partition(" ")[2] or tail)
    return f"{head}…{tail}"
