"""A cache that is bounded by the size of what it holds, which `lru_cache` cannot be."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """Forgets what was used longest ago, but never the newest value."""

    def __init__(self, size: int, count: int) -> None:
        self._room, self._count = size, count
        self._kept: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, size: int, make: Callable[[], T]) -> T:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key][0]
        value = make()
        with self._lock:
            if key not in self._kept:
                self._kept[key] = value, size
                self._room -= size
            while len(self._kept) > (1 if self._room < 0 else self._count):
                self._room += self._kept.popitem(last=False)[1][1]
        return value
