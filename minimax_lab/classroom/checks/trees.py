"""The small games on which a search is tried: trees, and graphs where states are shared."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count
from math import inf
from typing import Any, NamedTuple

from minimax_lab.game import Player
from minimax_lab.search.budget import OutOfBudget

Range = tuple[float, float]


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """A node. Without children it is finished; otherwise `value` is its estimate."""

    value: float
    maximizing: bool
    children: tuple["Node", ...] = ()
    height: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "height", max([0, *[c.height + 1 for c in self.children]]))

    def nodes(self) -> list["Node"]:
        """Each node once, level by level."""
        found = [self]
        seen = {self}
        for node in found:
            for child in node.children:
                if child not in seen:
                    seen.add(child)
                    found.append(child)
        return found

    def rebuilt(self, change: Callable[["Node", "Node"], "Node"]) -> "Node":
        """A copy in which `change(old, old with its new children)` replaces each node."""

        @cache
        def copy(node: Node) -> Node:
            return change(node, Node(node.value, node.maximizing, tuple(map(copy, node.children))))

        return copy(self)


def build(tree: Any, maximizing: bool = True) -> Node:
    """Nested lists, whose levels alternate, as nodes. A `Node` among them is used as it is."""
    if isinstance(tree, list):
        return Node(0, maximizing, tuple(build(child, not maximizing) for child in tree))
    return tree if isinstance(tree, Node) else Node(tree, maximizing)


def alternate_at_leaves(root: Node) -> Node:
    """An extra turn in a finished state could not be seen in a report, so there are none."""

    def mend(_old: Node, node: Node) -> Node:
        turn = not node.maximizing
        children = (c if c.children else Node(c.value, turn) for c in node.children)
        return replace(node, children=tuple(children))

    return root.rebuilt(mend)


def dual(root: Node) -> Node:
    """The same tree with the players' roles exchanged."""
    return root.rebuilt(lambda _, s: Node(-s.value, not s.maximizing, s.children))


def mirror(root: Node) -> Node:
    return root.rebuilt(lambda _, s: replace(s, children=s.children[::-1]))


def true_range(root: Node, depth: float) -> Callable[[Node, float], Range]:
    """The values that a right search may give a node: one, unless states are shared.

    A table may answer from a deeper search of the same state, which widens the range.
    """
    most = {root: depth}
    for node in root.nodes():
        for child in node.children:
            most.setdefault(child, most[node] - 1)

    @cache
    def within(node: Node, left: float) -> Range:
        if not node.children:
            return node.value, node.value
        low = high = node.value
        if left > 0:
            lows, highs = zip(*[within(child, left - 1) for child in node.children], strict=True)
            low, high = (max(lows), max(highs)) if node.maximizing else (min(lows), min(highs))
        deeper = within(node, left + 1) if left < most[node] else (low, high)
        return min(low, deeper[0]), max(high, deeper[1])

    return within


def proven_range(node: Node, left: float, read: Any) -> Range:
    """Where the value is known to lie, from the leaves in `read` alone."""
    if left == 0 or not node.children:
        return (node.value, node.value) if node in read else (-inf, inf)
    lows, highs = zip(*[proven_range(c, left - 1, read) for c in node.children], strict=True)
    return (max(lows), max(highs)) if node.maximizing else (min(lows), min(highs))


class Position(NamedTuple):
    """No two trees share a state, so that nothing can be remembered from one to the next."""

    number: int
    name: str = ""

    def __str__(self) -> str:
        return self.name


@dataclass(eq=False)
class InstrumentedGame:
    """The game that the learner's function is handed. It notes what is asked of it.

    A finished state goes on offering a move, which leads to a wild score.
    """

    root: Node
    labelled: bool = False  # whether each move has its own label, rather than its index
    first_number: int = field(default_factory=count(0, 10_000).__next__)

    _open_leaves = True  # Pictures show every leaf's score, as for a textbook tree.

    def __post_init__(self) -> None:
        self._nodes = self.root.nodes()
        self._ghost = Node(777 if self.root.maximizing else -777, True)
        self._nodes.append(self._ghost)
        names = shared_names(self.root)
        self._states = {
            node: Position(self.first_number + i, names.get(node, ""))
            for i, node in enumerate(self._nodes)
        }
        self.initial = self._states[self.root]
        self.reads: list[Node] = []
        self.asked: set[Node] = set()
        self.expanded: Counter[Node] = Counter()
        self.played_on, self.moves = False, 0

    def current_player(self, state: Position) -> Player:
        self.asked.add(node := self._node(state))
        return Player.MAXIMIZER if node.maximizing else Player.MINIMIZER

    def legal_moves(self, state: Position) -> list[int]:
        start = self._first_move(state)
        return list(range(start, start + (len(self._node(state).children) or 1)))

    def apply_move(self, state: Position, move: int) -> Position:
        node = self._node(state)
        self.moves += 1
        self.expanded[node] += 1
        if self.moves > 50_000:
            raise OutOfBudget
        if move not in (legal := self.legal_moves(state)):
            raise ValueError(f"Move {move!r} is illegal here. The legal moves are {legal}.")
        self.played_on |= not node.children
        return self._states[node.children[legal.index(move)] if node.children else self._ghost]

    def is_terminal(self, state: Position) -> bool:
        return not self._node(state).children

    def evaluate(self, state: Position) -> float:
        self.reads.append(node := self._node(state))
        return node.value

    def hash(self, state: Position) -> int:
        return state.number

    def _first_move(self, state: Position) -> int:
        return 10 * (state.number - self.first_number + 1) if self.labelled else 0

    def _node(self, state: Position) -> Node:
        if not isinstance(state, Position):
            raise TypeError(f"The game was given {state!r} where it expects a state.")
        return self._nodes[state.number - self.first_number]


def shared_names(root: Node) -> dict[Node, str]:
    parents = Counter(child for node in root.nodes() for child in node.children)
    shared = [node for node, number in parents.items() if number > 1]
    return {node: "STUVW"[i] if i < 5 else f"S{i}" for i, node in enumerate(shared)}


def written(root: Node, estimates: bool) -> str:
    """Nested lists. A player's name marks a node where the turns do not alternate."""
    names = shared_names(root)

    def write(node: Node, expected: bool | None) -> str:
        if not node.children:
            return f"{node.value:g}"
        turn = not node.maximizing
        inside = ", ".join(names.get(child) or write(child, turn) for child in node.children)
        who = "" if node.maximizing == expected else "Max" if node.maximizing else "Min"
        return f"{who}[{inside}]" + (f"~{node.value:g}" if estimates and node is not root else "")

    shared = " and ".join(f"{name} = {write(node, None)}" for node, name in names.items())
    return write(root, root.maximizing) + (f", sharing {shared}" if shared else "")


def smaller(root: Node) -> Iterator[Node]:
    """The trees one simplification away, boldest first. Each keeps the turns as they were."""

    def swap(old: Node, new: Node) -> Node:
        return alternate_at_leaves(root.rebuilt(lambda node, copy: new if node is old else copy))

    inner = [node for node in root.nodes() if node.children]
    yield from inner[1:]
    for node in inner:
        for i in range(len(node.children)) if node.children[1:] else ():
            yield root.rebuilt(
                lambda old, s, node=node, i=i: (  # type: ignore[misc]
                    replace(s, children=s.children[:i] + s.children[i + 1 :]) if old is node else s
                )
            )
    for node in inner[1:]:
        for value in dict.fromkeys(s.value for s in node.nodes() if not s.children):
            yield swap(node, Node(value, node.maximizing))


def renumbered(root: Node) -> Node:
    """The same tree with its finite values made 1, 2, 3… in the same order of size."""
    values = sorted({node.value for node in root.nodes()} - {0, inf, -inf})
    ranks = {value: rank for rank, value in enumerate(values, 1)}
    return root.rebuilt(lambda _, s: replace(s, value=ranks.get(s.value, s.value)))
