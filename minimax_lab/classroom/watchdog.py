"""Runs a learner's code so that an endless loop cannot take the kernel with it.

It needs neither `fork` nor signals. It is no sandbox: the code can do whatever Python can.
"""

from collections.abc import Callable
from threading import Thread
from time import monotonic
from typing import Any, TypeVar

from minimax_lab.timeouts import Interrupted, interrupt

Result = TypeVar("Result")


class Stalled(Exception):
    """The work went too long without a `beat`, and was stopped."""


class Watchdog:
    def __init__(self, patience: float) -> None:
        self.patience, self.stopped = patience, False
        self._last = monotonic()

    def beat(self) -> None:
        """Called by the work between one call of the learner's code and the next."""
        if self.stopped:
            raise Interrupted
        self._last = monotonic()

    def run(self, work: Callable[[], Result]) -> Result:
        outcome: dict[str, Any] = {}

        def target() -> None:
            try:
                outcome["result"] = work()
            except BaseException as error:
                outcome["error"] = error

        worker = Thread(target=target, name="minimax-lab watched", daemon=True)
        self.beat()
        worker.start()
        try:
            while worker.is_alive():
                worker.join(0.05)
                if worker.is_alive() and monotonic() > self._last + self.patience:
                    raise Stalled
        finally:
            self.stopped, give_up = worker.is_alive(), monotonic() + 2
            while worker.is_alive() and monotonic() < give_up:  # A bare `except:` swallows some.
                interrupt(worker)
                worker.join(0.002)
        if "error" in outcome:
            raise outcome["error"]
        result: Result = outcome["result"]
        return result
