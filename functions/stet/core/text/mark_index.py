"""Finds the marks at a place without looking at all the others."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Generic

from stet.core.text.marks import M
from stet.core.text.spans import Span

_STRETCH = 64
_SEARCHES_WITHOUT_INDEX = 4
"""Building it takes longer than these, and accepting a suggestion needs no more."""


class MarkIndex(Generic[M]):
    def __init__(self, marks: Iterable[M]) -> None:
        self._marks = [mark for mark in marks if not mark.lost]
        self._searches = 0

    @cached_property
    def _by_stretch(self) -> dict[int, list[M]]:
        index = defaultdict(list)
        for mark in self._marks:
            for stretch in _stretches(mark.start, mark.end):
                index[stretch].append(mark)
        return index

    def at(self, span: Span) -> list[M]:
        """Those that overlap or touch `span`. A lost mark is nowhere."""
        self._searches += 1
        start, end = span
        near: Iterable[M] = self._marks
        if self._searches > _SEARCHES_WITHOUT_INDEX:
            stretches = (self._by_stretch.get(stretch, ()) for stretch in _stretches(start, end))
            near = {id(mark): mark for marks in stretches for mark in marks}.values()
        return [mark for mark in near if mark.start <= end and start <= mark.end]


def _stretches(start: int, end: int) -> range:
    return range(start // _STRETCH, end // _STRETCH + 1)
