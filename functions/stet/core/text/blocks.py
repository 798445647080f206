"""Blocks: stretches that two texts share."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from stet.core.text.spans import Span

_SHORTEST_STEM = 4
_MOST_COMPARISONS = 400_000_000
"""Each takes a bit of memory. Stretches that would need more are taken as rewritten."""


class Block(NamedTuple):
    """`size` items that are the same from `old` in one sequence and from `new` in the other."""

    old: int
    new: int
    size: int

    @property
    def in_old(self) -> Span:
        return Span(self.old, self.old + self.size)

    @property
    def in_new(self) -> Span:
        return Span(self.new, self.new + self.size)


def common_runs(before: Sequence[str], after: Sequence[str]) -> list[Block]:
    """A longest common subsequence, as runs of items."""
    if before == after or not before or not after:
        return [Block(0, 0, len(before))] if before and after else []
    from rapidfuzz.distance import Indel, Postfix, Prefix  # Kept off the cold start.

    head = Prefix.similarity(before, after)
    tail = Postfix.similarity(before[head:], after[head:])
    if (len(before) - head - tail) * (len(after) - head - tail) > _MOST_COMPARISONS:
        runs = [Block(0, 0, head), Block(len(before) - tail, len(after) - tail, tail)]
    else:
        runs = [Block(*run) for run in Indel.opcodes(before, after).as_matching_blocks()]
    return [run for run in runs if run.size]


def differing_runs(before: Sequence[str], after: Sequence[str]) -> list[tuple[Span, Span]]:
    """What lies between the common runs: items of `before`, and those of `after` that stand in their place."""
    edges = [Block(0, 0, 0), *common_runs(before, after), Block(len(before), len(after), 0)]
    gaps = ((Span(one.in_old.end, two.old), Span(one.in_new.end, two.new)) for one, two in pairwise(edges))
    return [(old, new) for old, new in gaps if old.length or new.length]


def common_length(first: str, second: str) -> int:
    """The length of the common prefix, by halving, so that the comparing is done in C."""
    low, high = 0, min(len(first), len(second))
    while low < high:
        middle = (low + high + 1) // 2
        if first.startswith(second[low:middle], low):
            low = middle
        else:
            high = middle - 1
    return low


def grown(old: str, new: str, blocks: list[Block]) -> list[Block]:
    """Extends each block over the unmatched characters beside it that agree, and joins blocks that then meet."""
    taken = bytearray(len(new))
    for block in blocks:
        taken[block.new : block.new + block.size] = b"\1" * block.size

    result = [Block(0, 0, 0)]
    for block in [*sorted(blocks), Block(len(old), len(new), 0)]:
        last = result.pop()
        gap = old[last.old + last.size : block.old]
        end = last.new + last.size
        ahead = _shared_start(gap, new[end : end + len(gap) + 1], taken[end : end + len(gap) + 1])
        taken[end : end + ahead] = b"\1" * ahead
        room = slice(max(0, block.new - len(gap) - 1), block.new)
        behind = _shared_start(gap[ahead:][::-1], new[room][::-1], taken[room][::-1])
        taken[block.new - behind : block.new] = b"\1" * behind

        last = Block(last.old, last.new, last.size + ahead)
        block = Block(block.old - behind, block.new - behind, block.size + behind)
        if (last.old + last.size, last.new + last.size) == (block.old, block.new):
            result.append(Block(last.old, last.new, last.size + block.size))
        else:
            result += [last, block]
    return [block for block in result if block.size]


def _shared_start(old: str, new: str, taken: bytearray) -> int:
    """How much of their start two gaps share. Words that merely begin with the same letter or two share nothing."""
    new = new[: len(taken.partition(b"\1")[0])]
    length = common_length(old, new)
    if not (old[length : length + 1].isalnum() and new[length : length + 1].isalnum()):
        return length
    stem = 0
    while stem < min(length, _SHORTEST_STEM) and old[length - stem - 1].isalnum():
        stem += 1
    return length if stem == _SHORTEST_STEM else length - stem
