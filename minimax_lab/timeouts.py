"""The one way to stop other people's code. It needs no `fork`, and is no sandbox.

Where a thread can be started, the code runs in one at full speed, and `Stopped` is raised in it
from outside. Where none can, it runs in place, and `Stopped` is raised from within: by a timer in a
browser, and elsewhere by a `sys.settrace` hook, which is several times slower.
"""

import dis
import sys
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from functools import lru_cache
from math import inf
from threading import Event, Thread, get_ident
from time import monotonic, process_time
from types import CodeType, FrameType
from typing import Any, TypeVar

from minimax_lab._util import PACKAGE, is_users, source_line
from minimax_lab.browser import IN_BROWSER, ticking

Result = TypeVar("Result")
TraceFunction = Callable[[FrameType, str, Any], Any]

POLL = 0.02  # seconds between looks at the work
GRACE = 0.05  # seconds for the work to notice `cancel`, before it is interrupted
INTERRUPTS = 50  # A bare `except:` can swallow one, but seldom so many.
DEBUGGER_WAITS = {"do_wait_suspend", "interaction"}  # where Jupyter's debugger and pdb pause


class Stopped(BaseException):
    """The work was stopped. The text is the line of the user's code that was running, if any."""


def start_thread(work: Callable[[], object]) -> Thread | None:
    """A thread that is doing `work`, or None where no thread can be started."""
    thread = Thread(target=work, name="minimax-lab", daemon=True)
    try:
        thread.start()
    except RuntimeError:
        return None
    return thread


def is_unwatched() -> bool:
    """Whether nothing could stop the caller: there are no threads, and no supervisor above it."""
    outermost = [*_stack(sys._getframe())][-1]
    return outermost.f_back is None and start_thread(lambda: None) is None


class Supervisor:
    """Runs work, and stops it after `patience` seconds or once `should_stop()`.

    `elapsed` is how long the work has run, without the time that it was paused in a debugger.
    `cancel` is set when the work should stop, for work that can do so by itself.
    """

    def __init__(
        self, patience: float = inf, should_stop: Callable[[], bool] = lambda: False
    ) -> None:
        self.patience = patience
        self.elapsed = 0.0
        self.cancel = Event()
        self._should_stop = should_stop
        self._patient_since = 0.0
        self._last_look = monotonic()

    def renew_patience(self) -> None:
        """For the work to call between one piece of the user's code and the next."""
        if self.cancel.is_set():
            raise Stopped
        self._patient_since = self.elapsed

    def run(self, work: Callable[[], Result], *, interrupt: bool = True) -> Result:
        """What `work()` returns or raises, or else Stopped.

        With `interrupt=False`, work that is stopped is only left behind, to end by itself.
        """
        outcome: Future[Result] = Future()

        def work_in_thread() -> None:
            with suppress(Stopped):
                try:
                    outcome.set_result(work())
                except BaseException as error:
                    outcome.set_exception(error)

        self._last_look = monotonic()
        worker = start_thread(work_in_thread)
        if worker is None:
            return self._run_in_place(work) if interrupt else work()
        try:
            self._watch(worker, outcome)
        finally:  # Ctrl+C comes this way too.
            if not outcome.done():
                self.cancel.set()
                if interrupt:
                    _interrupt(worker, outcome)
        return outcome.result()

    def _watch(self, worker: Thread, outcome: Future[Any]) -> None:
        """Return once the work is done, or raise Stopped."""
        cpu_time = process_time()
        while not wait([outcome], POLL).done:
            frame = sys._current_frames().get(worker.ident or 0)
            # A debugger pauses this thread too. That shows as a long gap, spent mostly idle.
            gap, busy = monotonic() - self._last_look, process_time() - cpu_time
            cpu_time += busy
            was_paused = gap > 10 * POLL and busy < gap / 4
            if was_paused or any(f.f_code.co_name in DEBUGGER_WAITS for f in _stack(frame)):
                self._last_look = monotonic()
            elif self._is_time_to_stop():
                raise Stopped(_users_line(frame))

    def _run_in_place(self, work: Callable[[], Result]) -> Result:
        hook = _Hook(self)
        with ticking(POLL, hook.on_tick) if IN_BROWSER else _tracing(hook):
            try:
                hook.is_active = True
                result = work()
            finally:
                hook.is_active = False
        if self.cancel.is_set():
            raise Stopped(hook.line)
        return result

    def _is_time_to_stop(self) -> bool:
        now = monotonic()
        self.elapsed += now - self._last_look
        self._last_look = now
        if self.elapsed > self._patient_since + self.patience or self._should_stop():
            self.cancel.set()
        return self.cancel.is_set()


class _Hook:
    """Does a supervisor's watching where there are no threads, on ticks or as a trace function."""

    def __init__(self, supervisor: Supervisor) -> None:
        self.supervisor = supervisor
        self.is_active = False
        self.guest: TraceFunction | None = None
        self.line = ""
        self._calls = 0

    def on_tick(self, frame: FrameType | None) -> None:
        if self.is_active and self.supervisor._is_time_to_stop():
            self.line = self.line or _users_line(frame)
            raise Stopped(self.line)

    def __call__(self, frame: FrameType, event: str, argument: Any) -> "_Hook | None":
        if self.guest:
            self.guest(frame, event, argument)
        self._calls += 1
        is_due = event in ("line", "opcode") or (event == "call" and self._calls % 100 == 0)
        if is_due and self.is_active and self.supervisor._is_time_to_stop():
            raise self._stop(frame)
        # Our own loops all make calls, so their lines need no watching.
        frame.f_trace_lines = not frame.f_code.co_filename.startswith(PACKAGE)
        if event == "call" and frame.f_trace_lines and _jumps_on_the_spot(frame.f_code):
            frame.f_trace_opcodes = True
        return self if frame.f_trace_lines or self.guest else None

    def _stop(self, frame: FrameType) -> Stopped:
        self.line = self.line or _users_line(frame)
        stop = Stopped(self.line)
        # Python removes a hook that raises. If the code swallows the exception, we come back.
        weakref.finalize(stop, self._reinstall)
        return stop

    def _reinstall(self) -> None:
        if self.is_active:
            for frame in _stack(sys._getframe()):
                if is_users(frame.f_code):
                    frame.f_trace = self
            sys.settrace(self)


@contextmanager
def _tracing(hook: _Hook) -> Iterator[None]:
    previous = sys.gettrace()
    sys.settrace(hook)
    try:
        yield
    finally:
        sys.settrace(previous)


@contextmanager
def watching_calls(function: TraceFunction) -> Iterator[None]:
    """`sys.settrace(function)` for a while, without displacing a supervisor's hook."""
    previous = sys.gettrace()
    try:
        if isinstance(previous, _Hook):
            previous.guest = function
        else:
            sys.settrace(function)
        yield
    finally:
        if isinstance(previous, _Hook):
            previous.guest = None
        else:
            sys.settrace(previous)


def _interrupt(worker: Thread, outcome: Future[Any]) -> None:
    """Raise Stopped in `worker` until its work ends. One that is blocked gets it on waking."""
    import ctypes

    def raise_in(thread_id: int) -> None:
        exception = ctypes.py_object(Stopped)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread_id), exception)

    wait([outcome], GRACE)
    for _ in range(INTERRUPTS):
        if outcome.done() or not worker.is_alive():
            return
        raise_in(worker.ident or 0)
        # While a blocked thread has yet to take its exception, Python 3.11 keeps a flag raised
        # that hangs every traced call. Taking one ourselves lowers the flag.
        try:
            raise_in(get_ident())
            while True:
                pass
        except Stopped:
            wait([outcome], 0.003)


@lru_cache(maxsize=1000)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """`while True: pass` can compile to one instruction, and so never start a new line."""
    instructions = dis.get_instructions(code)
    return any(i.opname == "JUMP_BACKWARD" and i.argval == i.offset for i in instructions)


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    """`frame` and its callers, as far back as the start of the supervised work."""
    while frame is not None and frame.f_code is not Supervisor._run_in_place.__code__:
        yield frame
        frame = frame.f_back


def _users_line(frame: FrameType | None) -> str:
    for caller in _stack(frame):
        # Named tuples and dataclasses run code that was made from a string, and has no lines.
        if is_users(caller.f_code) and caller.f_code.co_filename != "<string>":
            return source_line(caller.f_code, caller.f_lineno or caller.f_code.co_firstlineno)
    return ""
