"""Where new text goes, and in what form. It takes its neighbours' marker, indentation and line ends.

| It comes after                  | It becomes                                       |
|---------------------------------|--------------------------------------------------|
| A list item                     | The next item, below that item's children        |
| A heading or lead-in of a list  | That list's first item                           |
| A table row, or a line of code  | The next row or line                             |
| Anything else, or nothing named | A paragraph of its own, inside the same element  |

It never leaves the element, the template block or the role of the line that it follows.
"""

import textwrap
from collections import Counter
from typing import NamedTuple

from stet.core.formats.templates import block_end, markers, system_turn
from stet.core.profile.edits.outline import HEADING, TAG, Line, Outline
from stet.core.text.lines import LIST_MARKER, line_break_near, trimmed, with_line_breaks
from stet.core.text.sentences import STOPS
from stet.core.text.spans import Edit, Span


class _Place(NamedTuple):
    last: Line
    """The line that the new lines follow."""
    lines: list[str]
    """With an empty one wherever a blank line is needed."""


def addition(outline: Outline, new_text: str, after: Span | None) -> Edit:
    """An insertion of whole lines, below the block that holds `after`, or at the end of the system's part."""
    text = outline.text
    lines = _own_lines(new_text)
    after = after or system_turn(text, outline.markers)
    anchor = trimmed(text, after or Span(0, len(text)))
    if not anchor.length:
        return Edit(Span(0, 0), with_line_breaks("\n".join(lines), line_break_near(text, 0)))
    number = outline.line_number(anchor.end - 1)
    last, lines = _after_line(outline.lines, number, lines) if after else _at_the_end(outline.lines, number, lines)

    rest = Span(anchor.end, last.end)
    ends = [end for end in (_closing_tag(text, rest), block_end(outline.markers, rest)) if end is not None]
    if after and ends:
        position = len(text[: min(ends)].rstrip())
        is_in_words = outline.lines[outline.line_number(position - 1)].kind in ("text", "tag")
        added = " " + "\n".join(lines).strip() if is_in_words else "\n" + "\n".join(lines)
    elif last.end == last.next_start:  # The text has no final line break, and gains none.
        position, added = last.end, "\n" + "\n".join(lines)
    else:
        position, added = last.next_start, "\n".join(lines) + "\n"
    return Edit(Span(position, position), with_line_breaks(added, line_break_near(text, last.end)))


def last_sentence(text: str, new_text: str) -> Edit | None:
    """For a string of one line, such as a tool's description, which should stay one. None if it cannot."""
    end = len(text.rstrip())
    if "\n" in text[:end] + new_text or not text[:end].endswith(tuple(STOPS)) or markers(text) or TAG.search(text):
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


def _at_the_end(lines: list[Line], number: int, new: list[str]) -> _Place:
    item = _item_of(lines, number)
    if item is None or not LIST_MARKER.match(new[0]):
        return _Place(lines[number], ["", *new])
    return _next_item(lines, _outermost(lines, item), new)


def _after_line(lines: list[Line], number: int, new: list[str]) -> _Place:
    line = lines[number]
    if line.kind == "code" or (line.kind == "fence" and _kind_at(lines, number + 1) == "code"):
        return _Place(line, _indented(new, line.indent))
    if line.kind == "row":
        return _next_row(lines, number, new)
    is_heading = bool(HEADING.match(new[0]))
    item = _item_of(lines, number)
    if item is not None and not is_heading:
        return _next_item(lines, item, new)

    last = number
    while _kind_at(lines, last + 1) == {"text": "text", "heading": "rule"}.get(line.kind, ""):
        last += 1
    following = next((each for each in range(last + 1, len(lines)) if lines[each].kind != "blank"), last)
    introduces = lines[last].text.rstrip("*_ \t").endswith((":", "：")) or following == last + 1
    if lines[following].kind == "item" and item is None and not is_heading:
        if LIST_MARKER.match(new[0]) or (introduces and "</" not in line.text):
            items = _as_items(new, lines[following], step=0)
            return _Place(lines[following - 1], items)
    elif item is not None or _kind_at(lines, last + 1) == "item":
        while _kind_at(lines, last + 1) == "item" or (_kind_at(lines, last + 1) and lines[last + 1].depth):
            last += 1

    opens = line.kind in ("heading", "tag") and "</" not in line.text and _kind_at(lines, last + 1) == "text"
    if opens:
        return _Place(lines[last], [*_indented(new, lines[last + 1].indent), ""])
    return _Place(lines[last], ["", *_indented(new, "" if is_heading else line.indent)])


def _next_item(lines: list[Line], item: int, new: list[str]) -> _Place:
    last = item
    for number in range(item + 1, len(lines)):
        if lines[number].kind == "blank":
            continue
        if lines[number].depth <= lines[item].depth and not _runs_on(lines, number):
            break
        last = number
    is_spaced = any(
        _kind_at(lines, gap) == "blank" and _kind_at(lines, other) == "item" and lines[other].depth == lines[item].depth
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


def _next_row(lines: list[Line], number: int, new: list[str]) -> _Place:
    is_header = _kind_at(lines, number + 1) == "row" and not lines[number + 1].text.strip("|:- \t")
    rows = [row if row.startswith("|") else f"| {row.strip('| ')} |" for row in new if row.strip()]
    return _Place(lines[number + is_header], _indented(rows, lines[number].indent))


def _item_of(lines: list[Line], number: int) -> int | None:
    """The list item that a line is or continues."""
    while _runs_on(lines, number):
        number -= 1
    if lines[number].kind == "item":
        return number
    parent = _parent(lines, number)
    return parent if parent is not None and lines[parent].kind == "item" else None


def _outermost(lines: list[Line], item: int) -> int:
    while (parent := _parent(lines, item)) is not None and lines[parent].kind == "item":
        item = parent
    return item


def _parent(lines: list[Line], number: int) -> int | None:
    depth = lines[number].depth
    above = range(number - 1 if depth else -1, -1, -1)
    return next((each for each in above if lines[each].kind != "blank" and lines[each].depth < depth), None)


def _runs_on(lines: list[Line], number: int) -> bool:
    """Whether a line is the rest of a hard-wrapped sentence."""
    is_below_text = _kind_at(lines, number - 1) in ("item", "text")
    return is_below_text and lines[number].kind == "text" and lines[number].text.lstrip()[0].islower()


def _closing_tag(text: str, within: Span) -> int | None:
    """Where an element that was open at the start of `within` closes."""
    opened: Counter[str] = Counter()
    for tag in TAG.finditer(text, *within):
        opened[tag[2]] += -1 if tag[1] else 1
        if opened[tag[2]] < 0:
            return tag.start()
    return None


def _kind_at(lines: list[Line], number: int) -> str | None:
    return lines[number].kind if 0 <= number < len(lines) else None


def _indented(lines: list[str], indent: str) -> list[str]:
    return [indent + line if line.strip() else "" for line in lines]
