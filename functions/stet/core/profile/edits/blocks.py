"""New text with a shape of its own: several paragraphs, a section, a list, a table or fenced examples.

A block is kept line for line, with a blank line on each side. It never goes inside a paragraph, a list or a table.
"""

from collections.abc import Sequence
from typing import NamedTuple

from stet.core.profile.edits.outline import Line, Outline
from stet.core.text.lines import (
    LINE_BREAK,
    LIST_MARKER,
    line_break_near,
    line_end,
    line_start,
    trimmed,
)
from stet.core.text.sentences import ends_sentence, starts_sentence
from stet.core.text.spans import Edit, Span

_NEEDS_ITS_OWN_LINE = ("heading", "item", "row", "rule", "fence")


class BlockPlace(NamedTuple):
    last: int
    """The number of the line that the block follows."""
    indent: str


def is_block(new_text: str) -> bool:
    """If not, it is one rule, which may be hard-wrapped or have indented lines below it."""
    outline = Outline(new_text)
    lines = outline.lines
    is_rule = (each.depth or outline.runs_on(number) for number, each in enumerate(lines) if number and each.text)
    return lines[0].kind == "heading" or not all(is_rule)


def is_expansion(old: str, new: str) -> bool:
    """Whether a replacement is a much longer block, and no correction of the old words."""
    return len(new) >= 2 * len(old) and is_block(new.strip())


def continues(outline: Outline, number: int, block: str) -> bool:
    """Whether the block is only more items, rows or code of the kind that this line has or introduces."""
    line, own = outline.lines[number], [each for each in Outline(block).lines if each.kind != "blank"]
    if line.kind == "code" or (line.kind == "fence" and outline.kind_at(number + 1) == "code"):
        return all(each.kind != "fence" for each in own)
    if line.kind == "row":
        return all(each.kind == "row" and each.text.strip("|:- \t") for each in own)
    item = outline.item_of(number)
    if item is None:
        item = outline.next_filled(_paragraph_end(outline, number))
    if item is None or outline.lines[item].kind != "item":
        return False
    is_numbered = _is_numbered(outline.lines[item])
    return all(each.depth or (each.kind == "item" and _is_numbered(each) == is_numbered) for each in own)


def block_place(outline: Outline, number: int, block: str) -> BlockPlace:
    """Below the paragraph, list, table or code that holds this line, and below what that introduces.

    A section goes below the section that holds the line, whose remaining text would otherwise come under its heading.
    """
    lines, level = outline.lines, Outline(block).lines[0].level
    above = next((each.level for each in reversed(lines[: number + 1]) if each.level), 0)
    item = outline.item_of(number)
    indent = lines[number if item is None else outline.outermost(item)].indent
    if 0 < level <= above:
        end = next((each for each in range(number + 1, len(lines)) if 0 < lines[each].level <= level), len(lines))
        last = max(each for each in range(number, end) if each == number or lines[each].kind not in ("blank", "rule"))
        return BlockPlace(last + (outline.kind_at(last + 1) == "rule"), indent)
    if lines[number].kind in ("heading", "tag"):
        return BlockPlace(number + (lines[number].kind == "heading" and outline.kind_at(number + 1) == "rule"), indent)
    last, is_in_list = number, item is not None
    while (following := outline.next_filled(last)) is not None:
        line, is_next = lines[following], following == last + 1
        is_introduced = lines[last].introduces and line.kind in ("item", "row", "fence")
        is_inside = line.kind == "code" or (line.kind == "fence" and lines[last].kind == "code")
        is_listed = is_in_list and (line.kind == "item" or len(line.indent) > len(indent))
        is_same_text = is_next and line.kind == "text" and (not is_in_list or outline.runs_on(following))
        is_attached = is_next and line.kind in ("item", "row", "fence")
        if not (is_introduced or is_inside or is_listed or is_same_text or is_attached):
            break
        last, is_in_list = following, is_in_list or line.kind == "item"
    return BlockPlace(last, indent)


def set_apart(text: str, edit: Edit, taken: Sequence[Span]) -> Edit:
    """A block that replaces whole sentences, with blank lines in place of the spaces between it and their neighbours.

    `taken` is what other edits replace.
    """
    (start, end), new = edit
    if not LINE_BREAK.search(new.strip()) or not is_block(new.strip()) or trimmed(text, edit.span) != edit.span:
        return edit
    before, after = text[line_start(text, start) : start], text[end : line_end(text, end)]
    gap, first = 2 * (line_break_near(text, start) or "\n"), Outline(new).lines[0]
    left, right = (
        Span(start - len(before) + len(before.rstrip()), start),
        Span(end, end + len(after) - len(after.lstrip())),
    )
    has_words_before = before.strip() and not LIST_MARKER.fullmatch(before) and starts_sentence(text, start)
    if has_words_before and first.kind in _NEEDS_ITS_OWN_LINE and not any(map(left.overlaps, taken)):
        start, new = left.start, gap + new
    is_in_prose = not LIST_MARKER.match(text, line_start(text, edit.span.start))
    if is_in_prose and after.strip() and ends_sentence(text, end) and not any(map(right.overlaps, taken)):
        end, new = right.end, new.rstrip() + gap
    return Edit(Span(start, end), new)


def _paragraph_end(outline: Outline, number: int) -> int:
    while outline.kind_at(number) == outline.kind_at(number + 1) == "text":
        number += 1
    return number


def _is_numbered(item: Line) -> bool:
    return item.text.lstrip()[:1].isdigit()
