"""What changed between two texts: first by lines, then by sentences, then by words.

A line or a sentence counts as unchanged only if it occurs once on each side, so one of two copies is never mistaken for
the other. Where that leaves doubt, the change is simply wider.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from stet.core.text.blocks import Block, common_length, common_runs
from stet.core.text.sentences import SENTENCE
from stet.core.text.spans import Edit, Span
from stet.core.text.words import tokens, words

_LINE = re.compile(r"\S[^\r\n]*")
_WHITESPACE = re.compile(r"\s+")
_WORDS_BEYOND_CHANCE = 3


class _Gap(NamedTuple):
    """A stretch of the old text, and what stands in its place in the new one."""

    old: Span
    new: Span


def sentence_changes(old: str, new: str) -> list[Edit]:
    """Edits of `old`, in order and apart, that make it `new`. Each is whole sentences, or only whitespace."""
    return _edits(old, new, _sentence_gaps(old, new))


def word_changes(old: str, new: str) -> list[Edit]:
    """Edits of `old`, in order and apart, that make it `new`. A move is a deletion and an insertion."""
    return _edits(old, new, (part for gap in _sentence_gaps(old, new) for part in _word_gaps(old, new, gap)))


def kept_blocks(old: str, new: str) -> list[Block]:
    """The stretches of `old` that are still in `new`, in the order of `new`. Whole sentences may have moved."""
    gaps = _sentence_gaps(old, new)
    moved = _moved_sentences(old, new, gaps)
    taken = sorted(block.in_old for block in moved), sorted(block.in_new for block in moved)
    blocks = [*moved, *_blocks_between(gaps, _whole(old, new))]
    for gap in gaps:
        reworded = _Gap(*(_longest_outside(span, spans) for span, spans in zip(gap, taken, strict=True)))
        blocks += _blocks_between(_word_gaps(old, new, reworded), reworded)
    return _joined(block for block in blocks if block.size and block.in_old.of(old) == block.in_new.of(new))


def apply_all(text: str, edits: Iterable[Edit]) -> str:
    """`edits` are in order and apart."""
    parts, position = [], 0
    for edit in edits:
        parts += [text[position : edit.span.start], edit.replacement]
        position = edit.span.end
    return "".join([*parts, text[position:]])


def _edits(old: str, new: str, gaps: Iterable[_Gap]) -> list[Edit]:
    edits = [Edit(gap.old, gap.new.of(new)) for gap in gaps]
    return edits if apply_all(old, edits) == new else [Edit(Span(0, len(old)), new)]


def _whole(old: str, new: str) -> _Gap:
    return _Gap(Span(0, len(old)), Span(0, len(new)))


def _sentence_gaps(old: str, new: str) -> list[_Gap]:
    gaps = [] if old == new else [_whole(old, new)]
    for pattern in (_LINE, _LINE, SENTENCE):  # A line that the text repeats may be alone in its gap.
        gaps = [part for gap in gaps for part in _narrowed(old, new, gap, pattern)]
    return [_without_shared_whitespace(old, new, part) for gap in gaps for part in _by_rewordings(old, new, gap)]


def _by_rewordings(old: str, new: str, gap: _Gap) -> list[_Gap]:
    """Each reworded sentence at a gap's start or end is a change of its own, unless one may have been removed."""
    before, after = list(SENTENCE.finditer(old, *gap.old)), list(SENTENCE.finditer(new, *gap.new))
    if len(before) > len(after) or len(after) < 2:
        return [gap]

    def is_rewording(pair: tuple[re.Match[str], re.Match[str]]) -> bool:
        was, now = (set(words(each[0].lower())) for each in pair)
        return 2 * len(was & now) > max(len(was), len(now))

    def after_shared_space(was: re.Match[str], now: re.Match[str]) -> Block:
        spaces = _space_at(old, was.end(), gap.old.end), _space_at(new, now.end(), gap.new.end)
        return Block(was.end() + common_length(*spaces), now.end() + common_length(*spaces), 0)

    first = list(takewhile(is_rewording, zip(before, after, strict=False)))
    last = list(takewhile(is_rewording, zip(before[len(first) :][::-1], after[::-1], strict=False)))
    cuts = [after_shared_space(*pair) for pair in first] + [
        Block(was.start(), now.start(), 0) for was, now in last[::-1]
    ]
    return _gaps_between(old, new, cuts, gap)


def _space_at(text: str, start: int, limit: int) -> str:
    found = _WHITESPACE.match(text, start, limit)
    return found[0] if found else ""


def _narrowed(old: str, new: str, gap: _Gap, pattern: re.Pattern[str]) -> list[_Gap]:
    before, after = _unique(old, [gap.old], pattern), _unique(new, [gap.new], pattern)
    was, now = [each for each in before if each in after], [each for each in after if each in before]
    kept = (each for run in common_runs(was, now) for each in was[slice(*run.in_old)])
    return _gaps_between(old, new, (Block(before[each], after[each], len(each)) for each in kept), gap)


def _unique(text: str, spans: Iterable[Span], pattern: re.Pattern[str]) -> dict[str, int]:
    """Where each line or sentence starts that occurs only once in these spans."""
    found = [(each[0].rstrip(), each.start()) for span in spans for each in pattern.finditer(text, *span)]
    counts = Counter(piece for piece, _ in found)
    return {piece: start for piece, start in found if counts[piece] == 1}


def _word_gaps(old: str, new: str, gap: _Gap) -> list[_Gap]:
    """Sentences that have nothing to do with each other still share a "the", which does not count as kept."""
    if not gap.old.of(old).strip() or not gap.new.of(new).strip():
        return _gaps_between(old, new, [], gap)
    before, after = tokens(gap.old.of(old)), tokens(gap.new.of(new))
    in_old = list(accumulate(map(len, before), initial=gap.old.start))
    in_new = list(accumulate(map(len, after), initial=gap.new.start))
    runs = common_runs(before, after)
    blocks = [Block(in_old[run.old], in_new[run.new], in_old[run.in_old.end] - in_old[run.old]) for run in runs]
    sizes = [len(words(block.in_old.of(old))) for block in blocks]
    is_reworded = 2 * sum(sizes) >= max(len(words(gap.old.of(old))), len(words(gap.new.of(new))))
    least = 1 if is_reworded else _WORDS_BEYOND_CHANCE

    def is_at_an_edge(block: Block) -> bool:
        starts, ends = (block.old, block.new), (block.in_old.end, block.in_new.end)
        return starts == (gap.old.start, gap.new.start) or ends == (gap.old.end, gap.new.end)

    kept = (block for block, size in zip(blocks, sizes, strict=True) if size >= least or is_at_an_edge(block))
    return _gaps_between(old, new, kept, gap)


def _without_shared_whitespace(old: str, new: str, gap: _Gap) -> _Gap:
    was, now = gap.old.of(old), gap.new.of(new)
    head = min(common_length(was, now), len(was) - len(was.lstrip()))
    was, now = was[head:][::-1], now[head:][::-1]
    tail = min(common_length(was, now), len(was) - len(was.lstrip()))
    return _Gap(*(Span(span.start + head, span.end - tail) for span in gap))


def _gaps_between(old: str, new: str, blocks: Iterable[Block], within: _Gap) -> list[_Gap]:
    edges = [Block(within.old.start, within.new.start, 0), *blocks, Block(within.old.end, within.new.end, 0)]
    gaps = (_Gap(Span(one.in_old.end, two.old), Span(one.in_new.end, two.new)) for one, two in pairwise(edges))
    return [gap for gap in gaps if gap.old.of(old) != gap.new.of(new)]


def _blocks_between(gaps: list[_Gap], within: _Gap) -> Iterator[Block]:
    in_old, in_new = within.old.start, within.new.start
    for gap in gaps:
        yield Block(in_old, in_new, gap.old.start - in_old)
        in_old, in_new = gap.old.end, gap.new.end
    yield Block(in_old, in_new, within.old.end - in_old)


def _moved_sentences(old: str, new: str, gaps: list[_Gap]) -> list[Block]:
    """Each takes along the whitespace that follows it in both texts."""
    in_old, in_new = [gap.old for gap in gaps], [gap.new for gap in gaps]
    before, after = _unique(old, in_old, SENTENCE), _unique(new, in_new, SENTENCE)

    def space_after(text: str, spans: list[Span], end: int) -> str:
        return _space_at(text, end, spans[bisect_left(spans, (end,)) - 1].end)

    moved = (Block(start, after[each], len(each)) for each, start in before.items() if each in after)
    spaces = (
        (each, space_after(old, in_old, each.in_old.end), space_after(new, in_new, each.in_new.end)) for each in moved
    )
    return [block._replace(size=block.size + common_length(was, now)) for block, was, now in spaces]


def _longest_outside(span: Span, taken: list[Span]) -> Span:
    inside = taken[bisect_right(taken, (span.start, span.start)) : bisect_right(taken, (span.end, span.end))]
    edges = [Span(span.start, span.start), *inside, Span(span.end, span.end)]
    return max((Span(one.end, two.start) for one, two in pairwise(edges)), key=lambda free: free.length)


def _joined(blocks: Iterable[Block]) -> list[Block]:
    joined: list[Block] = []
    for block in sorted(blocks, key=lambda block: block.new):
        if joined and (joined[-1].in_old.end, joined[-1].in_new.end) == (block.old, block.new):
            joined[-1] = joined[-1]._replace(size=joined[-1].size + block.size)
        else:
            joined.append(block)
    return joined
