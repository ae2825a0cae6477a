"""An entry to the tournament, in a file of its own so that a worker need not load nbgrader."""

import pickle
from collections.abc import Callable
from functools import cached_property
from typing import Any


class Entry:
    """A student's heuristic, which is unpickled only where a game is played."""

    def __init__(self, packed: bytes) -> None:
        self.packed = packed

    @cached_property
    def heuristic(self) -> Callable[[Any], float]:
        heuristic: Callable[[Any], float] = pickle.loads(self.packed)
        return heuristic

    def __call__(self, state: Any) -> float:
        return self.heuristic(state)
