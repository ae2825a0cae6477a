"""Marks an alpha-beta trace that was done by hand."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import count, product
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, NamedTuple

from minimax_lab._util import number
from minimax_lab.games import TreeGame
from minimax_lab.games.tree_game import Path
from minimax_lab.games.tree_text import read_tree
from minimax_lab.search.alphabeta import alphabeta
from minimax_lab.tracing.record import Node
from minimax_lab.tracing.trace import roots_of, steps_of, trace

if TYPE_CHECKING:
    from minimax_lab.display.widgets.hand.widget import HandTrace

MAX_LEAVES = 64


@dataclass(frozen=True, repr=False)
class Marks:
    """`reason` explains the first wrong step, which is at `place`: (kind of entry, path)."""

    right: int
    out_of: int
    reason: str = ""
    place: tuple[str, Path] | None = None

    @property
    def passed(self) -> bool:
        return self.right == self.out_of

    def __repr__(self) -> str:
        return f"{self.right} of {self.out_of} right. {self.reason}".strip()


class Entry(NamedTuple):
    """One thing to be marked: the window, the cut or the value at a node."""

    kind: str
    node: Node
    is_right: bool
    reason: str


def by_hand(tree: Any, *, prune_on_tie: bool = True, windows: bool = False) -> "HandTrace":
    """A tree to fill in and have marked. With `windows` it asks for α and β too."""
    from minimax_lab.display.widgets.hand.widget import HandTrace

    return HandTrace(with_names(tree), mark_by_hand, prune_on_tie, windows)


def mark_by_hand(
    tree: Any,
    values: Mapping[Any, Any],
    pruned: Iterable[Any],
    windows: Mapping[Any, tuple[Any, Any]] | None = None,
    *,
    prune_on_tie: bool = True,
) -> Marks:
    """A mark for each value, cut and window, and one lost for each cut too many.

    Nodes are given by name or by path. A window is a node's (α, β) at its start or at its end.
    """
    game = with_names(tree)
    t = trace(partial(alphabeta, prune_on_tie=prune_on_tie), game)
    root = roots_of(t)[0]
    paths: dict[Any, Path] = {game.name(n.state): n.state for n in root.walk()}
    paths |= {node.state: node.state for node in root.walk()}

    def path_of(node: Any) -> Path:
        if node not in paths:
            raise ValueError(f"This tree has no node {node!r}. Give a name, or a path like (0, 1).")
        return paths[node]

    given_values = {path_of(node): value for node, value in values.items()}
    given_cuts = {path_of(node) for node in pruned}
    given_windows = {path_of(node): window for node, window in (windows or {}).items()}
    why_cut = {step.node: step.text for step in steps_of(t) if step.kind == "cut"}
    labels = {step.node: step.label for step in steps_of(t)}

    def is_cut(node: Node) -> bool:
        return node.state in given_cuts or (bool(node.children) and all(map(is_cut, node.children)))

    def entries(node: Node) -> Iterator[Entry]:
        """The entries at and below `node`, in the search's order."""
        who = f"{'Max' if node.maximizing else 'Min'} at {game.name(node.state)}"
        if windows is not None:
            given = tuple(map(_number, given_windows.get(node.state, ("", ""))))
            is_right = given in (node.window, node.visits[-1].parent_window_after)
            source = "its parent's, as they stand then" if node.parent else "nothing is known yet"
            yield Entry("window", node, is_right, f"{who} starts with {_window(node)}: {source}.")
        for child in node.children:
            if child.entered is None:
                yield Entry("cut", child, is_cut(child), f"A cut is missing. {why_cut[node]}")
                continue
            if child.state in given_cuts:
                rule = "α ≥ β" if prune_on_tie else "α > β"
                reason = f"{who} has {_window(child)} here, and cuts only when {rule}."
                yield Entry("cut", child, False, f"This branch must be searched. {reason}")
            if child.children:
                yield from entries(child)
        seen = ", ".join(number(child.value) for child in node.visits)
        best = "greatest" if node.maximizing else "least"
        reason = f"{who} sees {seen}, and returns the {best}: {labels[node]}."
        yield Entry("value", node, _is_right(given_values.get(node.state, ""), node), reason)

    marked = list(entries(root))
    right = sum(entry.is_right for entry in marked)
    for entry in marked:
        if not entry.is_right:
            return Marks(right, len(marked), entry.reason, (entry.kind, entry.node.state))
    return Marks(right, len(marked))


def with_names(tree: Any) -> TreeGame:
    """The tree with a letter for each inner node that has no name, level by level."""
    game = tree if isinstance(tree, TreeGame) else TreeGame(tree)
    states = [game.initial]
    for state in states:
        states += [(*state, move) for move in game.legal_moves(state)]
    if not 2 <= sum(map(game.is_terminal, states)) <= MAX_LEAVES:
        raise ValueError(f"A tree to trace by hand has 2 to {MAX_LEAVES} leaves.")
    letters = ("".join(word) for n in count(1) for word in product(ascii_uppercase, repeat=n))
    taken = set(map(game.name, states))
    free = (name for name in letters if name not in taken)
    names = {state: game.name(state) for state in states}
    for state in states:
        if not names[state] and not game.is_terminal(state):
            names[state] = next(free)

    def named(state: Path) -> Any:
        node = [named((*state, move)) for move in game.legal_moves(state)] or game.evaluate(state)
        return {names[state]: node} if names[state] else node

    return TreeGame(named(()), first=game.first)


def _window(node: Node) -> str:
    alpha, beta = map(number, node.window or (None, None))
    return f"α = {alpha} and β = {beta}"


def _number(entry: Any) -> Any:
    try:
        return read_tree(str(entry))
    except ValueError:
        return None


def _is_right(entry: Any, node: Node) -> bool:
    """Fail-soft and fail-hard both count. A ≤ or ≥ may be left out, but must not be false."""
    assert node.window and node.value is not None
    alpha, beta = node.window
    parts = re.fullmatch(r"\s*([<>]?=|[≤≥])?(.*)", str(entry), re.DOTALL)
    assert parts
    sign, digits = parts.groups()
    if sign in ("<=", "≤") and node.value > alpha:
        return False
    if sign in (">=", "≥") and node.value < beta:
        return False
    fail_hard = min(max(node.value, alpha), beta)
    return _number(digits) in (node.value, fail_hard)
