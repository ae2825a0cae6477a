"""A deadline that Python's garbage collector does not make a search miss.

Now and then the collector stops the program to look at every object. With a large table, such a
full collection takes a good part of a second. So one that falls due just before the deadline is
put off until the search returns. The collector's small, quick passes go on as usual.
"""

import gc
import sys
from collections.abc import Iterator
from math import inf
from time import perf_counter
from typing import TypeVar

Item = TypeVar("Item")
SECONDS_PER_OBJECT = 2e-7  # a generous guess at the cost of a full collection
NEVER = 2**30


class Deadline:
    """A moment `seconds` from now. Ask `has_passed` only inside `with deadline:`."""

    def __init__(self, seconds: float) -> None:
        self._start = perf_counter()
        self._end = self._start + seconds
        self._last_stretch = 0.0
        self._users_thresholds: tuple[int, ...] | None = None
        if seconds < inf:
            self._last_stretch = SECONDS_PER_OBJECT * sys.getallocatedblocks()

    @property
    def elapsed(self) -> float:
        return perf_counter() - self._start

    def has_passed(self) -> bool:
        left = self._end - perf_counter()
        if left < self._last_stretch and self._users_thresholds is None:
            young, middle, old = gc.get_threshold()
            if old != NEVER:  # Otherwise another search has seen to it, and will undo it.
                self._users_thresholds = young, middle, old
                gc.set_threshold(young, middle, NEVER)
        return left <= 0

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_error: object) -> None:
        if self._users_thresholds is not None:
            gc.set_threshold(*self._users_thresholds)
            self._users_thresholds = None

    def around_each(self, items: Iterator[Item]) -> Iterator[Item]:
        """The same items, each made inside `with self:` and handed over outside it."""
        while True:
            with self:
                item = next(items, None)
            if item is None:
                return
            yield item
