"""Each student's own tree to trace and bug to hunt, drawn from their id.

Labs that have been handed out are marked with these, so no change here may alter a draw.
"""

import hashlib
import linecache
import unicodedata
from collections.abc import Callable
from itertools import count
from math import inf
from typing import Any, NamedTuple

from minimax_lab.classroom.grading import CheckFailed
from minimax_lab.game import Player
from minimax_lab.games import Counted, TreeGame
from minimax_lab.search.alphabeta import alphabeta

TREE = (
    "A: [B: [E: [o: {}, p: {}], F: [q: {}, r: {}]], C: [G: [s: {}, t: {}], H: [u: {}, v: {}]],"
    " D: [I: [w: {}, x: {}], J: [y: {}, z: {}]]]"
)
SEARCH = """\
def suspect(game, state, depth=None):
    window = [-inf, inf]

    def search(state):
        if game.is_terminal(state):
            return game.evaluate(state)
        saved = list(window)
        if game.current_player(state) is Player.MAXIMIZER:
            best = -inf
            for move in game.legal_moves(state):
                best = max(best, search(game.apply_move(state, move)))
                window[0] = max(window[0], best)
                if {max_test}:
                    {max_exit}
        else:
            best = inf
            for move in game.legal_moves(state):
                best = min(best, search(game.apply_move(state, move)))
                window[1] = min(window[1], best)
                if {min_test}:
                    {min_exit}
        {restore}
        return best

    return search(state), None
"""
RIGHT = {
    "max_test": "window[0] >= window[1]",
    "min_test": "window[0] >= window[1]",
    "max_exit": "break",
    "min_exit": "break",
    "restore": "window[:] = saved",
}
# Each gets the textbook's tree right, and gets some tree of three leaves wrong.
BUGS = [
    {"max_exit": "return best"},
    {"min_exit": "return best"},
    {"max_test": "window[0] >= window[1] - 1"},
    {"min_test": "window[0] >= window[1] - 1"},
    {"restore": "window[:1] = saved[:1]"},
    {"restore": "window[1:] = saved[1:]"},
]


class Bug(NamedTuple):
    """`search(game, state)` gives (value, None). A tree that exposes it is to be worth `target`."""

    search: Callable[..., tuple[float, None]]
    source: str
    target: int


def tree_for(student_id: str) -> TreeGame:
    """A named tree of 12 leaves. In everyone's, alpha-beta reads 9 leaves and 9 inner nodes."""
    for attempt in count():
        draws = {n: _draw(student_id, f"tree {attempt} {n}") for n in range(1, 30)}
        tree = TreeGame(TREE.format(*sorted(draws, key=draws.__getitem__)))
        counted = Counted(tree)
        alphabeta(counted, tree.initial)
        if counted.leaves == 9 and counted.nodes == 18:
            break
    return tree


def bug_for(student_id: str) -> Bug:
    """An alpha-beta search with one of six bugs, and a target from 10 to 99."""
    number = _draw(student_id, "bug") % len(BUGS)
    source = SEARCH.format_map(RIGHT | BUGS[number])
    file_name = f"<suspect {number}>"  # Tracebacks and the explorer find the lines by it.
    linecache.cache[file_name] = (len(source), None, source.splitlines(keepends=True), file_name)
    names: dict[str, Any] = {"inf": inf, "Player": Player}
    exec(compile(source, file_name, "exec"), names)
    return Bug(names["suspect"], source, target=10 + _draw(student_id, "target") % 90)


def _draw(student_id: object, purpose: str) -> int:
    """A large number that, unlike `random`'s, is the same in every version of Python."""
    if not isinstance(student_id, str):
        raise CheckFailed(f'Put your id in quotes, as in STUDENT_ID = "{student_id}".')
    student = unicodedata.normalize("NFC", student_id.strip().casefold())
    if not student:
        raise CheckFailed("STUDENT_ID is blank. Fill it in near the top, and run from there.")
    return int.from_bytes(hashlib.sha256(f"{student}\n{purpose}".encode()).digest())
