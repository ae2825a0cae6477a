"""Work in a thread that can always be stopped, even when it is somebody's endless loop."""

import ctypes
from collections.abc import Callable, Iterable
from math import inf
from threading import Event, Thread, get_ident
from time import monotonic
from typing import Generic, TypeVar

Result = TypeVar("Result")
GRACE = 0.1  # seconds for the work to notice `cancel` before it is interrupted
PATIENCE = 10  # seconds without a `touch`, after which nobody is taken to be waiting


class Interrupted(BaseException):
    """Not an Exception, so that the work's own `except` cannot swallow it."""


def interrupt(thread: Thread) -> None:
    """Raise Interrupted in `thread`, as Ctrl+C would in the main one. This needs no signals."""
    raise_in, exception = ctypes.pythonapi.PyThreadState_SetAsyncExc, ctypes.py_object(Interrupted)
    raise_in(ctypes.c_ulong(thread.ident or 0), exception)
    # While a blocked thread has yet to take its exception, Python 3.11 keeps a flag raised that
    # hangs every traced call. Taking one ourselves lowers it; the thread raises it again on waking.
    try:
        raise_in(ctypes.c_ulong(get_ident()), exception)
        while True:
            pass
    except Interrupted:
        pass


class Job(Generic[Result]):
    """Runs `work(cancel)`, which yields ever better results, and keeps the latest.

    It ends with the work, or `seconds` after the start if there is a result by then.
    """

    def __init__(self, work: Callable[[Event], Iterable[Result]], seconds: float = inf) -> None:
        self.latest: Result | None = None
        self.error: BaseException | None = None
        self.abandoned = False
        self.finished = Event()
        self._cancel = Event()
        self._touched = monotonic()
        self._deadline = self._touched + seconds
        Thread(target=self._supervise, args=[work], name="minimax-lab job", daemon=True).start()

    def touch(self) -> None:
        self._touched = monotonic()

    def hurry(self) -> None:
        self._deadline = 0

    def abandon(self) -> None:
        self.abandoned = True
        self._cancel.set()

    def _work(self, work: Callable[[Event], Iterable[Result]]) -> None:
        try:
            for result in work(self._cancel):
                self.latest = result
                if self._cancel.is_set():
                    break
        except Interrupted:
            pass
        except BaseException as error:  # sys.exit() in a learner's function is a fault to show too.
            self.error = error

    def _supervise(self, work: Callable[[Event], Iterable[Result]]) -> None:
        worker = Thread(target=self._work, args=[work], name="minimax-lab search", daemon=True)
        worker.start()
        while worker.is_alive() and not self._cancel.is_set():
            worker.join(0.02)
            if worker.is_alive() and monotonic() > self._touched + PATIENCE:
                self.abandon()
            elif monotonic() > self._deadline and self.latest is not None:
                self._cancel.set()
        for _ in range(20):  # A bare `except:` can swallow one interrupt, but seldom twenty.
            worker.join(GRACE)
            if worker.is_alive():
                interrupt(worker)
        self.finished.set()
