"""Keeps what a search prints. Outside a running cell, a notebook has nowhere to show it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread, current_thread
from typing import Any

KEPT = 4_000  # characters, from the end


class Printout:
    """A stand-in for `sys.stdout` that keeps one thread's text, and passes on all the others'."""

    def __init__(self) -> None:
        self.text = ""
        self._stream: Any = sys.stdout
        self._thread: Thread | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if current_thread() is not self._thread:
            self._stream.write(text)
        elif len(self.text) + len(text) > KEPT:
            self.text = "…" + (self.text + text)[-KEPT:]
        else:
            self.text += text
        return len(text)

    @contextmanager
    def capturing(self) -> Iterator[None]:
        if sys.stdout is not self:
            self._stream, sys.stdout = sys.stdout, self
        self._thread = current_thread()
        try:
            yield
        finally:
            self._thread = None
            # Two boards' searches may end in either order.
            while isinstance(sys.stdout, Printout) and sys.stdout._thread is None:
                sys.stdout = sys.stdout._stream
