"""Where new text goes, and in what form. It takes its neighbours' marker, indentation and line ends.

| It comes after                  | It becomes                                       |
|---------------------------------|--------------------------------------------------|
| A list item                     | The next item, below that item's children        |
| A heading or lead-in of a list  | That list's first item                           |
| A table row, or a line of code  | The next row or line                             |
| Anything else, or nothing named | A paragraph of its own, inside the same element  |

A block is the exception: see `blocks`. An addition never leaves the element, the template block or the role of the
line that it follows.
"""

import textwrap
from collections import Counter
from typing import NamedTuple

from stet.core.formats.templates import block_end, system_turn
from stet.core.profile.edits.blocks import block_place, continues, is_block
from stet.core.profile.edits.outline import TAG, Line, Outline
from stet.core.text.lines import LIST_MARKER, line_break_near, line_start, trimmed, with_line_breaks
from stet.core.text.sentences import STOPS
from stet.core.text.spans import Edit, Span


class _Place(NamedTuple):
    last: Line
    """The line that the new lines follow."""
    lines: list[str]
    """With an empty one wherever a blank line is needed."""


def addition(outline: Outline, new_text: str, after: Span | None, follows: str | None = None) -> Edit:
    """An insertion of whole lines, below the paragraph that holds `after`, or at the end of the system's part.

    `follows` is a block that an earlier edit adds after the same line. The new text then goes where that does.
    """
    text = outline.text
    lines = _own_lines(new_text)
    after = after or system_turn(text, outline.markers)
    anchor = trimmed(text, after or Span(0, len(text)))
    if not anchor.length:
        return Edit(Span(0, 0), with_line_breaks("\n".join(lines), line_break_near(text, 0)))
    number = outline.line_number(anchor.end - 1)
    block = follows or (new_text if stands_apart(outline, new_text, after) else None)
    if block:
        last, lines = _as_block(outline, number, lines, block) if after else _Place(outline.lines[number], ["", *lines])
    else:
        last, lines = _after_line(outline, number, lines) if after else _at_the_end(outline, number, lines)

    rest = Span(anchor.end, last.end)
    ends = [end for end in (_closing_tag(text, rest), block_end(outline.markers, rest)) if end is not None]
    if after and ends:
        position = len(text[: min(ends)].rstrip())
        line, words = outline.lines[outline.line_number(position - 1)], "\n".join(lines)
        if block:
            added = "\n\n" + words.strip("\n") + "\n" * (min(ends) < line.end)
        else:
            added = " " + words.strip() if line.kind in ("text", "tag") else "\n" + words
    elif last.end == last.next_start:  # The text has no final line break, and gains none.
        position, added = last.end, "\n" + "\n".join(lines)
    else:
        position, added = last.next_start, "\n".join(lines) + "\n"
    return Edit(Span(position, position), with_line_breaks(added, line_break_near(text, last.end)))


def stands_apart(outline: Outline, new_text: str, after: Span | None) -> bool:
    """Whether it is a block that joins no list, table or code. At the end, a list that counts from 1 is a new one."""
    if not is_block(new_text):
        return False
    if after is None and (new_text.startswith(("1.", "1)")) or not LIST_MARKER.match(new_text)):
        return True
    anchor = trimmed(outline.text, after or Span(0, len(outline.text)))
    return not anchor.length or not continues(outline, outline.line_number(anchor.end - 1), new_text)


def opening(outline: Outline, new_text: str) -> Edit:
    """A paragraph or a block above everything else in the system's part."""
    text, turn = outline.text, system_turn(outline.text, outline.markers)
    start = next((span.end for span, _ in outline.markers if turn and span.start == turn.start), text[:1] == "\ufeff")
    first = trimmed(text, Span(int(start), turn.end if turn else len(text)))
    if not first.length:
        return addition(outline, new_text, None)
    position = max(start, line_start(text, first.start))
    lines = _indented(_own_lines(new_text), text[position : first.start] if position > start or not turn else "")
    added = "\n" * bool(turn and position == start) + "\n".join(lines) + "\n\n"
    return Edit(Span(position, position), with_line_breaks(added, line_break_near(text, position)))


def last_sentence(outline: Outline, new_text: str) -> Edit | None:
    """For a string of one line, such as a tool's description, which should stay one. None if it cannot."""
    text, end = outline.text, len(outline.text.rstrip())
    is_one_line = "\n" not in text[:end] + new_text and not is_block(new_text)
    if not is_one_line or not text[:end].endswith(tuple(STOPS)) or outline.markers or TAG.search(text):
        return None
    return Edit(Span(end, end), " " + new_text)


def last_paragraph(text: str, new_text: str) -> Edit:
    """For a section that takes one edit: a blank line and the new text take the place of its trailing whitespace."""
    end = len(text.rstrip())
    added = ("\n\n" if end else "") + new_text.strip()
    return Edit(Span(end, len(text)), with_line_breaks(added, line_break_near(text, end)))


def _own_lines(new_text: str) -> list[str]:
    lines = textwrap.dedent(with_line_breaks(new_text, "\n")).strip()
    return lines.split("\n")


def _as_block(outline: Outline, number: int, new: list[str], block: str) -> _Place:
    last, indent = block_place(outline, number, block)
    line, below = outline.lines[last], outline.kind_at(last + 1)
    is_closed = below == "tag" and outline.lines[last + 1].text.lstrip().startswith(("</", "{"))
    if below in (None, "blank") or is_closed:
        return _Place(line, ["", *_indented(new, indent)])
    if line.kind == "tag" and "</" not in line.text:
        return _Place(line, [*_indented(new, outline.lines[last + 1].indent), ""])
    return _Place(line, ["", *_indented(new, indent), ""])


def _at_the_end(outline: Outline, number: int, new: list[str]) -> _Place:
    lines = outline.lines
    item = outline.item_of(number)
    if item is None or not LIST_MARKER.match(new[0]):
        return _Place(lines[number], ["", *new])
    return _next_item(outline, outline.outermost(item), new)


def _after_line(outline: Outline, number: int, new: list[str]) -> _Place:
    lines = outline.lines
    line = lines[number]
    if line.kind == "code" or (line.kind == "fence" and outline.kind_at(number + 1) == "code"):
        return _Place(line, _indented(new, line.indent))
    if line.kind == "row":
        return _next_row(outline, number, new)
    item = outline.item_of(number)
    if item is not None:
        return _next_item(outline, item, new)

    last = number
    while outline.kind_at(last + 1) == {"text": "text", "heading": "rule"}.get(line.kind, ""):
        last += 1
    following = outline.next_filled(last) or last
    introduces = (lines[last].introduces or following == last + 1) and "</" not in line.text
    if lines[following].kind == "item" and (LIST_MARKER.match(new[0]) or introduces):
        return _Place(lines[following - 1], _as_items(new, lines[following], step=0))

    opens = line.kind in ("heading", "tag") and "</" not in line.text and outline.kind_at(last + 1) == "text"
    if opens:
        return _Place(lines[last], [*_indented(new, lines[last + 1].indent), ""])
    return _Place(lines[last], ["", *_indented(new, line.indent)])


def _next_item(outline: Outline, item: int, new: list[str]) -> _Place:
    lines, last = outline.lines, item
    for number in range(item + 1, len(lines)):
        if lines[number].kind == "blank":
            continue
        if lines[number].depth <= lines[item].depth and not outline.runs_on(number):
            break
        last = number
    is_spaced = any(
        outline.kind_at(gap) == "blank" and outline.kind_at(other) == "item" and lines[other].depth == lines[item].depth
        for gap, other in ((item - 1, item - 2), (last + 1, last + 2))
    )
    return _Place(lines[last], [""] * is_spaced + _as_items(new, lines[item], step=1))


def _as_items(new: list[str], neighbour: Line, step: int) -> list[str]:
    """Its first line, and each further one with a marker and no indentation, is an item like `neighbour`."""
    found = LIST_MARKER.match(neighbour.text)
    indent, marker, gap = found.groups() if found else ("", "-", " ")
    items: list[str] = []
    for line in new:
        own = LIST_MARKER.match(line)
        if items and not (own and not own[1]):
            items += _indented([line], indent if line[:1].isspace() else indent + " " * len(marker + gap))
            continue
        if marker[0].isdigit():
            marker = f"{int(marker[:-1]) + (1 if items else step)}{marker[-1]}"
        items.append(f"{indent}{marker}{gap or ' '}{line[own.end() :] if own else line}")
    return items


def _next_row(outline: Outline, number: int, new: list[str]) -> _Place:
    lines = outline.lines
    is_header = outline.kind_at(number + 1) == "row" and not lines[number + 1].text.strip("|:- \t")
    rows = [row if row.startswith("|") else f"| {row.strip('| ')} |" for row in new if row.strip()]
    return _Place(lines[number + is_header], _indented(rows, lines[number].indent))


def _closing_tag(text: str, within: Span) -> int | None:
    """Where an element that was open at the start of `within` closes."""
    opened: Counter[str] = Counter()
    for tag in TAG.finditer(text, *within):
        opened[tag[2]] += -1 if tag[1] else 1
        if opened[tag[2]] < 0:
            return tag.start()
    return None


def _indented(lines: list[str], indent: str) -> list[str]:
    return [indent + line if line.strip() else "" for line in lines]
