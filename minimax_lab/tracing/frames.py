"""What can be read from the call frames of a search that we did not write."""

import dis
import inspect
from functools import lru_cache
from types import CodeType, FrameType

from minimax_lab._util import is_number
from minimax_lab.search import guards
from minimax_lab.tracing.record import Window

WINDOWS = [("alpha", "beta"), ("α", "β"), ("alfa", "beta"), ("lower", "upper")]
WINDOW_PARAMETERS = [*WINDOWS, ("a", "b"), ("A", "B"), ("lo", "hi"), ("low", "high")]
STATE_NAMES = {"state", "node", "position", "pos", "board", "child", "s"}
# Small integers are shared objects, so a depth of 2 "is" the state 2. Names tell them apart.
OTHER_NAMES = {"self", "game", "depth", "d", "ply", "move", "value", "best", "sign", "color"}
RETURNS = {code for name, code in dis.opmap.items() if name.startswith("RETURN_")}


@lru_cache(maxsize=1000)
def signature(code: CodeType) -> tuple[tuple[str, ...], tuple[str, str] | None]:
    """The parameters that might hold a state, and the names of α and β if there are any."""
    parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    pairs = [pair for pair in WINDOW_PARAMETERS if set(pair) <= set(parameters)]
    pairs += [pair for pair in WINDOWS if set(pair) <= {*code.co_varnames, *code.co_cellvars}]
    window = pairs[0] if pairs else None
    special = code.co_name.startswith("__") and code.co_name.endswith("__")
    if special and code.co_name != "__call__":
        return (), None
    if code.co_flags & inspect.CO_GENERATOR or code.co_filename == guards.__file__:
        return (), None
    if named := STATE_NAMES.intersection(parameters):
        return tuple(sorted(named)), window
    others = OTHER_NAMES.union(window or ())
    return tuple(name for name in parameters if name not in others and name[0] != "."), window


def window_of(frame: FrameType) -> Window | None:
    if names := signature(frame.f_code)[1]:
        variables = frame.f_locals
        alpha, beta = variables.get(names[0]), variables.get(names[1])
        if is_number(alpha) and is_number(beta):
            return alpha, beta
    return None


def is_unwinding(frame: FrameType) -> bool:
    """Whether a frame that is being left raised, rather than returned."""
    return frame.f_code.co_code[frame.f_lasti] not in RETURNS
