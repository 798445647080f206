"""Moving whole sentences or lines within one string: a removal and an addition of the same words, as one edit."""

import textwrap

from stet.core.profile.edits.blocks import is_block
from stet.core.profile.edits.outline import Line, Outline
from stet.core.text.lines import LIST_MARKER, is_whole_lines, line_break_near, line_start, trimmed
from stet.core.text.sentences import ends_sentence, sentence_end, starts_sentence
from stet.core.text.spans import Edit, Span


def can_move(text: str, source: Span) -> bool:
    return bool(source.of(text).strip()) and starts_sentence(text, source.start) and ends_sentence(text, source.end)


def moved_text(text: str, source: Span) -> str:
    """As an addition would give it: later lines keep their indentation relative to the first."""
    start = line_start(text, source.start) if is_whole_lines(text, source) else source.start
    return textwrap.dedent(text[start : source.end].replace("\r\n", "\n")).strip()


def within_paragraph(outline: Outline, source: Span, after: Span) -> Edit | None:
    """A sentence, or one of a run of lines, goes right after the sentence that it is to follow.

    None if it is to be placed as an addition is.
    """
    text, words = outline.text, moved_text(outline.text, source)
    number = outline.line_number(after.end - 1)
    if outline.kind_at(number) != "text" or is_block(words) or LIST_MARKER.match(words):
        return None
    end = sentence_end(text, after.end - 1, len(text))
    while (
        not text[end : outline.lines[number].end].strip()
        and outline.kind_at(number + 1)
        and outline.runs_on(number + 1)
    ):
        number += 1
        end = sentence_end(text, outline.lines[number].start, len(text))
    line, end = outline.lines[number], trimmed(text, Span(after.end - 1, end)).end
    is_own_paragraph = all(
        outline.kind_at(outline.line_number(edge) + step) != "text"
        for edge, step in ((source.start, -1), (source.end - 1, 1))
    )
    is_line_end = not text[end : line.end].strip()
    if "</" in text[after.end : end] or "{" in text[after.end : end] or "\n" in words:
        return None
    if not is_whole_lines(text, source) or not is_line_end:
        return Edit(Span(end, end), " " + words)
    if is_own_paragraph and outline.kind_at(number + 1) != "text":
        return None
    return Edit(Span(line.end, line.end), (line_break_near(text, end) or "\n") + line.indent + words)


def renumbered(outline: Outline, source: Span, arrival: Edit) -> tuple[Edit, list[Edit]]:
    """For items that move within a numbered list: the arrival, and what keeps the list's numbers in their order."""
    items = _numbered_list(outline, outline.line_number(source.start))
    moved = [item for item in items if source.overlaps(Span(item.start, item.end))]
    indent = items[0].indent if items else ""
    arriving = [line for line in Outline(arrival.replacement).lines if _number(line) and line.indent == indent]
    position = arrival.span.start
    if not moved or len(arriving) != len(moved) or not items[0].start <= position <= _list_end(outline, items[-1]):
        return arrival, []
    staying = [item for item in items if item not in moved]
    above = sum(item.start < position for item in staying)
    numbers = [_number(item) for item in items]
    own, others = numbers[above : above + len(moved)], numbers[:above] + numbers[above + len(moved) :]
    words = arrival.replacement
    for line, number in reversed(list(zip(arriving, own, strict=True))):
        words = _with_number(line, number).apply(words)
    changed = [_with_number(item, new) for item, new in zip(staying, others, strict=True) if new != _number(item)]
    return Edit(arrival.span, words), changed


def _numbered_list(outline: Outline, number: int) -> list[Line]:
    """The numbered item on this line and its siblings, or nothing if it is none."""
    own = outline.lines[number]
    if not _number(own):
        return []
    items = [own]
    for others in (range(number - 1, -1, -1), range(number + 1, len(outline.lines))):
        for other in others:
            line = outline.lines[other]
            if line.depth == own.depth and _number(line):
                items.append(line)
            elif not _is_inside(outline, other, own):
                break
    return sorted(items, key=lambda item: item.start)


def _list_end(outline: Outline, last: Line) -> int:
    number = outline.line_number(last.start)
    while outline.kind_at(number + 1) and _is_inside(outline, number + 1, last):
        number += 1
    return outline.lines[number].next_start


def _is_inside(outline: Outline, number: int, item: Line) -> bool:
    line = outline.lines[number]
    return line.kind == "blank" or line.depth > item.depth or outline.runs_on(number)


def _number(line: Line) -> str:
    found = LIST_MARKER.match(line.text) if line.kind == "item" else None
    return found[2][:-1] if found else ""


def _with_number(item: Line, number: str) -> Edit:
    start = item.start + len(item.indent)
    return Edit(Span(start, start + len(_number(item))), number)
