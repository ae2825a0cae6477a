"""What every layer needs: comparing states and moves, wording, and a wrapper for games."""

import linecache
import os
import sysconfig
import traceback
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import inf
from numbers import Real
from types import CodeType
from typing import Any, TypeGuard

# What `==` raises when it has no single answer, as between arrays.
AMBIGUOUS = (ValueError, TypeError, RuntimeError)
PACKAGE = os.path.dirname(__file__) + os.sep
LIBRARIES = (PACKAGE, sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), "<frozen")


def equal(a: Any, b: Any) -> bool:
    """`==`, also for the states and moves that hold arrays."""
    try:
        return a is b or bool(a == b)
    except AMBIGUOUS:
        if isinstance(a, tuple | list) and isinstance(b, tuple | list):
            return len(a) == len(b) and all(map(equal, a, b))
        return hasattr(a, "tolist") and hasattr(b, "tolist") and a.tolist() == b.tolist()


def among(item: Any, items: Sequence[Any]) -> bool:
    """`in`, also for the states and moves that hold arrays."""
    try:
        return item in items
    except AMBIGUOUS:
        return any(equal(item, other) for other in items)


def is_number(value: object) -> TypeGuard[float]:
    """Whether `value` can be a score. NumPy's numbers can, and True and False cannot."""
    return type(value) in (int, float) or (type(value) is not bool and isinstance(value, Real))


def number(value: Any) -> str:
    """A score as a textbook prints it, such as −3, 0.5 or +∞; '?' for anything else."""
    return _number_text(value) if is_number(value) else "?"


@lru_cache(maxsize=1000)
def _number_text(value: float) -> str:
    if abs(value) == inf:
        return "+∞" if value > 0 else "−∞"
    if abs(value) < 1e-12:  # what rounding leaves of a weighted sum that is 0
        return "0"
    is_whole = abs(value) < 1e12 and value == int(value)
    text = str(int(value)) if is_whole else f"{float(value):.6g}"
    return text.replace("-", "−")


def counted(count: int, noun: str) -> str:
    """Such as '1 node' or '1,200 nodes'."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def name_of(function: Callable[..., Any]) -> str:
    if isinstance(function, partial):
        return name_of(function.func)
    name: str = getattr(function, "__name__", type(function).__name__)
    return "your function" if name == "<lambda>" else name


def is_users(code: CodeType) -> bool:
    """Whether `code` is the user's own, rather than ours, Python's or a library's."""
    return not code.co_filename.startswith(LIBRARIES)


def source_line(code: CodeType, line: int) -> str:
    """Such as 'Line 3, in search: return best'."""
    place = f"Line {line}, in {code.co_name}"
    text = linecache.getline(code.co_filename, line).strip()
    return f"{place}: {text}" if text else place


def describe(error: BaseException) -> str:
    """The error, and the last line of the user's own code on the way to it."""
    text = f"{type(error).__name__}: {error}"
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if is_users(frame.f_code):
            return f"{text}\n{source_line(frame.f_code, line)}"
    return text


class GameProxy:
    """`game` with some members replaced. It keeps the rest, and still passes `isinstance`."""

    def __init__(self, game: Any, **replacements: Callable[..., Any]) -> None:
        vars(self).update(replacements, _game=game)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_game"), name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._game)
