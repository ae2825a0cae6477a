"""When a search has to stop."""

from math import inf
from threading import Event

from minimax_lab.search.deadline import NODES_PER_SAMPLE, Deadline
from minimax_lab.search.guards import limit


class OutOfBudget(BaseException):
    """Unwinds an unfinished search. Like KeyboardInterrupt, it gets past `except Exception`."""


class Budget:
    """Counts a search's nodes. It runs out with the time, with the nodes, or once cancelled."""

    def __init__(
        self, seconds: float | None = None, nodes: int | None = None, cancel: Event | None = None
    ) -> None:
        max_seconds = limit("seconds", seconds, whole=False)
        self.deadline = Deadline(max_seconds)
        self.max_nodes = limit("nodes", nodes)
        self.nodes = 1  # the root
        self.is_unlimited = max_seconds == inf and self.max_nodes == inf
        self._is_timed = max_seconds < inf
        self._cancel = cancel

    def spend(self) -> None:
        """Pay for one more node, or raise OutOfBudget."""
        if self.nodes >= self.max_nodes:
            raise OutOfBudget
        if self._is_timed:
            if self.deadline.has_passed():
                raise OutOfBudget
            if self.nodes % NODES_PER_SAMPLE == 0:
                self.deadline.sample_garbage()
        if self._cancel is not None and self._cancel.is_set():
            raise OutOfBudget
        self.nodes += 1
