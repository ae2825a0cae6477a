"""The transposition table: what is known about each state that has been searched."""

from collections import deque
from dataclasses import dataclass
from math import inf
from typing import Any

from minimax_lab._util import AMBIGUOUS  # what == raises between NumPy arrays

TABLE_SIZE = 250_000
BUCKET_SIZE = 32  # A poor hash puts many states in one bucket, and a look-up reads them all.
PROVEN = -1  # stands in for the depth, where bounds are not tied to one depth


@dataclass(slots=True)
class Bounds:
    """What a search showed: lower ≤ value ≤ upper. `Searcher.search` explains `proof_depth`."""

    lower: float
    upper: float
    move: Any
    proof_depth: float

    def answer(self, alpha: float, beta: float) -> float | None:
        """What a search with this window may return, or None if the bounds do not settle it."""
        if self.lower == self.upper or self.lower >= beta:
            return self.lower
        if self.upper <= alpha:
            return self.upper
        return None

    def narrowed_by(self, old: "Bounds", maximizing: bool) -> "Bounds":
        """What is known if `old` holds too, with the move that guarantees the mover more."""
        if (maximizing and self.lower > old.lower) or (not maximizing and self.upper < old.upper):
            move = self.move
        else:
            move = old.move
        lower, upper = max(self.lower, old.lower), min(self.upper, old.upper)
        return Bounds(lower, upper, move, self.proof_depth)


@dataclass(slots=True, eq=False)
class Entry:
    """The table's one copy of a state, the move to try first there, and its bounds by depth.

    A search to one depth says nothing certain about another, so each depth has its own bounds.
    Those that rest on finished games alone are the exception, and are kept under PROVEN.
    """

    key: int
    state: Any
    best_move: Any
    bounds: dict[int, Bounds]

    def answer(self, depth: int, alpha: float, beta: float) -> tuple[float, Any, float] | None:
        """What `Searcher.search` may return for this state, or None if it has to search."""
        proven = self.bounds.get(PROVEN)
        if proven is not None and proven.proof_depth > depth:
            proven = None  # A search this shallow would not reach those finished games.
        for bounds in (proven, self.bounds.get(depth)):
            if bounds is not None:
                value = bounds.answer(alpha, beta)
                if value is not None:
                    return value, bounds.move, bounds.proof_depth
        return None


class Table:
    """Holds at most `size` bounds. When full it forgets the old and shallow ones first."""

    def __init__(self, size: int = TABLE_SIZE) -> None:
        self.size = size
        self._buckets: dict[int, tuple[Entry, ...]] = {}  # the entries that share each hash
        # (entry, slot, priority) for each of the bounds held, oldest first. A slot is a key of
        # `entry.bounds`, and the priority starts as the depth that was searched.
        self._queue: deque[tuple[Entry, int, float]] = deque()

    def __len__(self) -> int:
        return len(self._queue)

    def find(self, key: int, state: object) -> Entry | None:
        """The entry for `state`, whose hash is `key`, or None.

        States that == cannot compare switch the table off, since a hash alone proves nothing.
        """
        if type(key) is not int and not hasattr(key, "__index__"):  # NumPy's integers will do.
            raise TypeError(f"hash must give an int, but gave {key!r} for this state:\n{state}")
        try:
            for entry in self._buckets.get(key, ()):
                if entry.state == state:
                    return entry
        except AMBIGUOUS:
            self.size = 0
            self._buckets.clear()
            self._queue.clear()
        return None

    def store(self, key: int, state: object, depth: int, new: Bounds, maximizing: bool) -> None:
        """Add what a search of `state` to `depth` has shown."""
        if self.size == 0:
            return
        entry = self.find(key, state)
        if entry is None:
            entry = Entry(key, state, new.move, {})
            others = self._buckets.get(key, ())
            self._buckets[key] = (entry, *others[: BUCKET_SIZE - 1])
        entry.best_move = new.move

        if new.proof_depth < inf:
            slot, priority = PROVEN, new.proof_depth
        else:
            slot, priority = depth, depth
        old = entry.bounds.get(slot)
        if old is None:
            self._queue.append((entry, slot, priority))
        elif old.proof_depth <= new.proof_depth:
            # The old bounds hold wherever the new ones do. If not, the shorter proof replaces them.
            new = new.narrowed_by(old, maximizing)
        entry.bounds[slot] = new

        while len(self._queue) > self.size:
            self._forget_or_requeue()

    def _forget_or_requeue(self) -> None:
        entry, slot, priority = self._queue.popleft()
        if priority > 2:
            # A deep result costs the most to find again. Halving lets it go in the end.
            self._queue.append((entry, slot, priority // 2))
            return
        entry.bounds.pop(slot, None)
        if not entry.bounds:
            bucket = self._buckets.pop(entry.key, ())
            others = tuple(other for other in bucket if other is not entry)
            if others:
                self._buckets[entry.key] = others
