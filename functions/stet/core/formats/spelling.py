"""The ways to write a change to a string's value into its source, from the smallest to the largest.

None of them is sure to be right: a new quotation mark may meet an old one, say. `ParsedText` takes the first that the
format's parser reads as intended.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, takewhile
from operator import eq

from stet.core.formats.passages import Passage
from stet.core.formats.quoting import Quoting, breaks_in
from stet.core.text.blocks import differing_runs
from stet.core.text.changes import apply_all
from stet.core.text.lines import line_break_near, line_end, line_start
from stet.core.text.spans import Edit, Span

_COMMENT = re.compile(r"#|//|/\*")
_LOOKED_AHEAD = 2


def spellings(passage: Passage, edit: Edit) -> Iterator[Edit]:
    """`edit` is on the value, and each spelling is an edit of the file."""
    if passage.is_body:
        yield Edit(passage.source_of(edit.span), edit.replacement)
    elif passage.is_mapped:
        near = _widened(passage, edit, _with_line_feeds(passage, edit.span))
        yield _narrowed(passage, edit, _written(passage, near, _changed_words(passage, near)))
        lines = Span(line_start(passage.value, edit.span.start), line_end(passage.value, edit.span.end))
        for span in (edit.span, lines):
            wide = _widened(passage, edit, _with_neighbours(passage.value, span))
            yield _narrowed(passage, edit, _written(passage, wide, [wide]))
        yield from _requoted(passage, edit)


def _with_line_feeds(passage: Passage, span: Span) -> Span:
    """Where lines have a margin or are folded, how a break is written depends on what is on each side of it."""
    if not any(literal.quoting.margin or literal.quoting.folds for literal in passage.literals):
        return span
    value = passage.value
    return Span(len(value[: span.start].rstrip("\n")), len(value) - len(value[span.end :].lstrip("\n")))


def _with_neighbours(value: str, span: Span) -> Span:
    start, end = len(value[: span.start].rstrip()), len(value) - len(value[span.end :].lstrip())
    return Span(max(0, start - 1), min(len(value), end + 1))


def _widened(passage: Passage, edit: Edit, span: Span) -> Edit:
    """The same change, as an edit of at least `span`."""
    start, end = span
    while start in passage.source_map.unsplittable:
        start -= 1
    while end in passage.source_map.unsplittable:
        end += 1
    value = passage.value
    return Edit(Span(start, end), value[start : edit.span.start] + edit.replacement + value[edit.span.end : end])


def _changed_words(passage: Passage, edit: Edit) -> list[Edit]:
    """Words that the edit only quotes keep their source, with its escapes and its wrapping."""
    token = re.compile("|".join([*_expression_patterns(passage), r"\n+|\w+|."]))
    old, new = token.findall(edit.span.of(passage.value)), token.findall(edit.replacement)
    starts = list(accumulate(map(len, old), initial=edit.span.start))
    return [
        Edit(Span(starts[was.start], starts[was.end]), "".join(new[slice(*now)]))
        for was, now in differing_runs(old, new)
    ]


def _expression_patterns(passage: Passage) -> list[str]:
    return [re.escape(shown) for shown in sorted(dict(passage.expressions), key=len, reverse=True)]


def _written(passage: Passage, edit: Edit, changes: list[Edit]) -> Edit:
    """One edit of the file, which makes `changes`. They are the parts of `edit` that differ."""
    new_value, growth, parts = edit.apply(passage.value), 0, []
    for change in changes:
        result = change.result.shifted(growth)
        growth += len(change.replacement) - change.span.length
        span = passage.source_of(change.span)
        literal = passage.literals[passage.literal_at(span.start)]
        is_last = span.end >= literal.content.end
        after = "" if is_last else new_value[result.end : result.end + _LOOKED_AHEAD]
        before = new_value[new_value.rfind("\n", 0, result.start) + 1 : result.start]
        before = before[:1] + before[1:][-_LOOKED_AHEAD:]
        source = _spelled(passage, literal.quoting, change.replacement, before, after)
        parts.append(_with_joints(passage, change, Edit(span, source)))
    whole = passage.source_of(edit.span)
    for part in parts:
        whole = whole.joined(part.span)
    inside = (Edit(part.span.shifted(-whole.start), part.replacement) for part in parts)
    return Edit(whole, apply_all(whole.of(passage.source), inside))


def _spelled(passage: Passage, quoting: Quoting, new: str, before: str, after: str) -> str:
    """An expression that the string already has stays code. Anything else that looks like one is text."""
    line_break = line_break_near(passage.source, passage.span.start) or "\n"
    if not passage.expressions:
        return quoting.write(new, before, after, line_break)
    sources, parts = dict(passage.expressions), re.split(f"({'|'.join(_expression_patterns(passage))})", new)
    last = len(parts) - 1
    return "".join(
        sources[part]
        if index % 2
        else quoting.write(part, "" if index else before, after * (index == last), line_break)
        for index, part in enumerate(parts)
    )


def _with_joints(passage: Passage, change: Edit, written: Edit) -> Edit:
    """Where literals are joined: no comment between them is lost, none is left empty, and a new line gets its own."""
    literals, (start, end), source = passage.literals, written.span, written.replacement
    first, last = passage.literal_at(start), passage.literal_at(end)

    def is_bare(index: int) -> bool:
        if not 0 < index < len(literals) or literals[index].joined_by:
            return False
        is_alike = literals[index - 1].quoting.name == literals[index].quoting.name
        return is_alike and not _COMMENT.search(passage.joint(index).of(passage.source))

    kept = [index for index in range(first + 1, last + 1) if not is_bare(index) and not literals[index].joined_by]
    source += "".join(passage.joint(index).of(passage.source) for index in kept)
    if end == literals[last].content.end:
        nearest = min(last + 1, len(literals) - 1)
        is_new_line = change.replacement.endswith("\n") and passage.value.endswith("\n", 0, change.span.start)
        if not source and start == literals[first].content.start and is_bare(last + 1):
            end = passage.joint(last + 1).end
        elif start == end and is_new_line and is_bare(nearest):
            source = passage.joint(nearest).of(passage.source) + source
    return Edit(Span(start, end), source)


def _narrowed(passage: Passage, edit: Edit, written: Edit) -> Edit:
    """Without the source that was taken in only as context, so that the edits of one set stay apart.

    An edit of whole lines of the value is one of whole lines of the file.
    """
    old, new, value = written.span.of(passage.source), written.replacement, passage.value
    own = passage.source_of(edit.span)
    reach = max(0, own.start - written.span.start)
    if value.endswith("\n", 0, edit.span.start) and breaks_in(old):
        feeds = Span(
            len(value[: edit.span.start].rstrip("\n")), len(value) - len(value[edit.span.start :].lstrip("\n"))
        )
        run = passage.source_of(feeds)
        lines = run.of(passage.source).rsplit("\n", feeds.end - edit.span.start + 1)
        reach = max(0, run.start + len(lines[0]) + 1 - written.span.start) if len(lines) > 1 else reach
    head = _shared(old[:reach], new)
    old, new = old[head:], new[head:]
    tail = _shared(old[::-1][: max(written.span.end - own.end, len(old) - len(old.rstrip()))], new[::-1])
    span, new = Span(written.span.start + head, written.span.end - tail), new[: len(new) - tail]
    indent = passage.source[line_start(passage.source, span.start) : span.start]
    if not new and indent.isspace() and span.of(passage.source).endswith("\n" + indent):  # The first line goes.
        span = span.shifted(-len(indent))
    return Edit(span, new)


def _shared(first: str, second: str) -> int:
    return sum(takewhile(bool, map(eq, first, second)))


def _requoted(passage: Passage, edit: Edit) -> Iterator[Edit]:
    """The whole literal in other quotes: first with its lines wrapped as they are, and then on one line."""
    span = passage.source_of(edit.span)
    literal = passage.literals[passage.literal_at(span.start)]
    if literal.fallback is None or not literal.content.contains(span):
        return
    opening, closing, quoting = literal.fallback
    starts = passage.source_map.starts
    inside = [
        position for position, offset in enumerate(starts) if literal.content.start <= offset < literal.content.end
    ]
    own = Span(inside[0], inside[-1] + 1) if inside else edit.span
    whole = _widened(passage, edit, own)
    wraps = [
        Edit(Span(position, position + 1), source)
        for position in inside
        if passage.value[position] == " " and not edit.span.contains(Span(position, position + 1))
        if breaks_in(source := passage.source_of(Span(position, position + 1)).of(passage.source))
    ]
    if wraps:
        parts, position = [], 0
        for wrap in wraps:
            start, end = edit.map(wrap.span).shifted(-own.start)
            parts += [_spelled(passage, quoting, whole.replacement[position:start], "", ""), wrap.replacement]
            position = end
        rest = _spelled(passage, quoting, whole.replacement[position:], "", "")
        yield Edit(literal.span, "".join([opening, *parts, rest, closing]))
    yield Edit(literal.span, opening + _spelled(passage, quoting, whole.replacement, "", "") + closing)
