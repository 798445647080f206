"""Whether an edit breaks a prompt's markup, so that text it never named would come to mean something else."""

import re
from collections import Counter

from stet.core.formats.templates import changes_template, is_near_braces
from stet.core.profile.edits.outline import FENCE, TAG, Line, Outline
from stet.core.text.lines import LINE_BREAK, LIST_MARKER
from stet.core.text.spans import Edit, Span

_CELL_EDGE = re.compile(r"(?<!\\)\|")
_EMPTY = re.compile(r"^\s*(?:#{1,6}|[-*+•]|\d+[.)])\s*$|\*\*\s*\*\*|(?<!\S)(?:\*\*|__|``|~~~~|____)(?![^\s.,;:])")


def breaks_structure(outline: Outline, edit: Edit, *, is_block: bool) -> bool:
    """A block may show markup as an example, such as "card **** 1234" or a line that says only "<name>"."""
    if is_near_braces(outline.text, edit) and changes_template(outline.text, edit.apply(outline.text)):
        return True
    first, last = outline.line_number(edit.span.start), outline.line_number(edit.span.end)
    old, new = _before_and_after(outline, first, last, edit)
    if _fences(old) % 2 != _fences(new) % 2:
        return True
    if outline.lines[first].kind == outline.lines[last].kind == "code":
        return False
    if is_block:
        old, new = _before_and_after(outline, first, last, edit._replace(replacement=_without_examples(outline, edit)))
    return (
        _unbalances_tags(outline, old, new)
        or any(_is_paired(mark, old) and not _is_paired(mark, new) for mark in ("**", "`"))
        or _empty_markup(new) > _empty_markup(old)
        or _breaks_row(outline.lines[first], edit, new)
        or _moves_children(outline, first, last, edit)
    )


def _before_and_after(outline: Outline, first: int, last: int, edit: Edit) -> tuple[str, str]:
    span = Span(outline.lines[first].start, outline.lines[last].next_start)
    old = span.of(outline.text)
    return old, Edit(edit.span.shifted(-span.start), edit.replacement).apply(old)


def _without_examples(outline: Outline, edit: Edit) -> str:
    """The lines of a block that could bear on the text around it: those at its edges, and those with elements' tags."""
    block = Outline(edit.replacement)
    names = {name for name, _ in (*outline.elements, *block.elements)}
    edges = (block.lines[0], block.lines[-1]) if edit.span.length else ()
    kept = (
        line.text if line in edges or any(tag[1] or tag[2] in names for tag in TAG.finditer(line.text)) else ""
        for line in block.lines
        if line.kind != "code"
    )
    return "\n".join(kept) + "\n" * edit.replacement.endswith(("\n", "\r"))


def _fences(text: str) -> int:
    return sum(bool(FENCE.match(line)) for line in LINE_BREAK.split(text))


def _is_paired(mark: str, text: str) -> bool:
    return sum(line.count(mark) for line in LINE_BREAK.split(text) if not FENCE.match(line)) % 2 == 0


def _empty_markup(text: str) -> int:
    return sum(len(_EMPTY.findall(line)) for line in LINE_BREAK.split(text))


def _unbalances_tags(outline: Outline, old: str, new: str) -> bool:
    """A tag that is only mentioned in a sentence, as in "Answer in <reply> tags", opens nothing."""
    names = {name for name, _ in outline.elements}

    def left_open(text: str) -> dict[str, int]:
        counts: Counter[str] = Counter()
        for line in LINE_BREAK.split(text):
            closed = {tag[2] for tag in TAG.finditer(line) if tag[1]}
            for tag in TAG.finditer(line):
                is_at_edge = not line[: tag.start()].strip() or not line[tag.end() :].strip()
                if tag[2] in closed or tag[0] == line.strip() or (is_at_edge and tag[2] in names):
                    counts[tag[2]] += -1 if tag[1] else 1
        return {name: count for name, count in counts.items() if count}

    return left_open(old) != left_open(new)


def _breaks_row(line: Line, edit: Edit, new: str) -> bool:
    """Whether a change inside a table's row shifts its cells into other columns, or cuts it in two."""
    if line.kind != "row" or not line.start + len(line.indent) < edit.span.start <= edit.span.end < line.end:
        return False
    counts = {len(_CELL_EDGE.findall(each)) for each in LINE_BREAK.split(new)}
    return bool(counts - {0, len(_CELL_EDGE.findall(line.text))})


def _moves_children(outline: Outline, first: int, last: int, edit: Edit) -> bool:
    """Whether an indented line ends up under another list item. Rewording its own item does not count."""
    lines = outline.lines
    marker = LIST_MARKER.match(lines[first].text)
    is_in_words = edit.span.start >= lines[first].start + (marker.end() if marker else 1)
    if is_in_words and not LINE_BREAK.search(edit.span.of(outline.text) + edit.replacement):
        return False
    while first and (lines[first].depth or lines[first].kind == "blank"):
        first -= 1
    while last + 1 < len(lines) and (lines[last + 1].depth or lines[last + 1].kind == "blank"):
        last += 1
    old, new = (_parents(Outline(text).lines) for text in _before_and_after(outline, max(0, first - 1), last, edit))
    old_lines, new_lines = ({line for line, _ in pairs} for pairs in (old, new))
    adopted = dict((new - old).keys())
    return any(
        not parent or not adopted[child] or parent in new_lines or adopted[child] in old_lines
        for child, parent in old - new
        if child in adopted
    )


def _parents(lines: list[Line]) -> Counter[tuple[str, str]]:
    """Each line's words, with those of the list item that it is under, if any."""
    pairs: Counter[tuple[str, str]] = Counter()
    above: list[Line] = []
    for line in lines:
        is_marker = line.kind == "tag" and line.text.lstrip().startswith("{")
        if line.kind != "blank" and not is_marker:
            while above and above[-1].depth >= line.depth:
                above.pop()
            pairs[line.text.strip(), above[-1].text.strip() if above and above[-1].kind == "item" else ""] += 1
            above.append(line)
    return pairs
