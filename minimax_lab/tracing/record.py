"""The raw record of a search: a node for every visit, and the values read."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

MAX_NODES = 50_000
MAX_PLIES = 200

Window = tuple[float, float]
Status = Literal["searched", "table", "pruned", "not searched", "unfinished"]


class TooLarge(BaseException):
    """Not an Exception, so that the traced function's own `except` cannot swallow it."""


@dataclass(eq=False, slots=True, repr=False)
class Node:
    """One visit to a state, or a stub for a move that was not followed.

    Every number here was observed, and is kept as the search had it; None means "not observed".
    Times are ticks of the record's clock.
    """

    state: Any
    parent: "Node | None" = None
    move: Any = None
    ply: int = 0
    children: list["Node"] = field(default_factory=list)
    status: Status = "searched"
    entered: int | None = None
    left: int | None = None
    reads: list[tuple[int, float]] = field(default_factory=list)
    returned: Any = None
    window: Window | None = None
    parent_window_after: Window | None = None
    unrecorded: int = 0
    built: list[Any] = field(default_factory=list)  # the moves applied here, followed or not

    # Worked out once the search is over:
    maximizing: bool = True
    is_leaf: bool = False
    sign: int = 1  # -1 where the search negates the Maximizer's values, as negamax does
    bound: Literal["", "≤", "≥"] = ""

    @property
    def value(self) -> float | None:
        """What `evaluate` gave at a leaf, else what the search returned."""
        value: float | None = self.reads[-1][1] if self.is_leaf and self.reads else self.returned
        return value

    @property
    def visits(self) -> list["Node"]:
        return [child for child in self.children if child.entered is not None]

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            if node.children:
                stack += node.children[::-1]

    def path(self) -> list["Node"]:
        """The nodes from the root to this one."""
        return [*self.parent.path(), self] if self.parent else [self]


class Record:
    """One root for each pass over the tree: a deepening search makes several."""

    def __init__(self) -> None:
        self.roots: list[Node] = []
        self.reads: list[tuple[int, float]] = []
        self.tick = count().__next__
        self._size = 0

    def enter(self, state: Any, parent: Node | None = None, move: Any = None) -> Node:
        node = Node(state, parent, move, parent.ply + 1 if parent else 0, entered=self.tick())
        self._size += 1
        if self._size > MAX_NODES:
            raise TooLarge(f"visits more than {MAX_NODES:,} nodes")
        if node.ply > MAX_PLIES:
            raise TooLarge(f"goes more than {MAX_PLIES} plies deep")
        (parent.children if parent else self.roots).append(node)
        return node

    def read(self, node: Node | None, value: float) -> None:
        self.reads.append((self.tick(), value))
        if node:
            node.reads.append(self.reads[-1])


@contextmanager
def collector_paused() -> Iterator[None]:
    """A record is many small objects that all stay alive: collecting them doubles the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            # Freezing and thawing ages every object, which spares the collection that is now due.
            if not gc.get_freeze_count():
                gc.freeze()
                gc.unfreeze()
            gc.enable()
