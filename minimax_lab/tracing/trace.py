"""`trace`: run a search, and keep what it did."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from math import inf
from typing import TYPE_CHECKING, Any

from minimax_lab._util import counted, describe, equal, name_of, number
from minimax_lab.game import Game
from minimax_lab.games import TreeGame
from minimax_lab.search.ai import AI, make_ai
from minimax_lab.search.alphabeta import alphabeta
from minimax_lab.search.guards import limit, require_game
from minimax_lab.search.minimax import minimax
from minimax_lab.tracing.analysis import analyse
from minimax_lab.tracing.engine import RecordingSearcher
from minimax_lab.tracing.observer import Observer
from minimax_lab.tracing.record import Node, Record, TooLarge, collector_paused
from minimax_lab.tracing.steps import Narrator, Step

if TYPE_CHECKING:
    import networkx
    from matplotlib.figure import Figure

Search = Callable[..., Any] | AI[Any, Any]


class TraceTooLarge(ValueError):
    pass


@dataclass(eq=False, repr=False)
class Trace:
    """What a search did. If it raised, `error` is the exception and `value` and `move` are None."""

    search: Search
    game: Game[Any, Any]
    state: Any
    depth: int | None
    value: Any
    move: Any
    error: Exception | None
    _record: Record

    def __repr__(self) -> str:
        outcome = f"value {number(self.value)}, move {self.move!r}"
        outcome = f"stopped by {type(self.error).__name__}" if self.error else outcome
        return (
            f"<Trace of {title(self.search)}: {outcome}, {counted(len(self.leaves), 'value')} read>"
        )

    @property
    def leaves(self) -> list[float]:
        """The values read with `evaluate`, in order."""
        return [value for _, value in self._record.reads]

    @property
    def steps(self) -> list[str]:
        """The search told in sentences. `draw(step=i)` pictures `steps[i]`."""
        return [step.text for step in self._steps]

    @cached_property
    @collector_paused()
    def _steps(self) -> list[Step]:
        name = self.game.name if isinstance(self.game, TreeGame) else lambda _: ""
        narrator = Narrator(self._record, name, ours=family(self.search) is not None)
        return narrator.steps(describe(self.error) if self.error else "")

    def to_networkx(self, merge: bool = False) -> "networkx.DiGraph[int]":
        """A node for each visit and each move not followed; `merge` joins equal states.

        Nodes are numbered from 0, the root. They carry `state`, `status`, `value`, `bound`,
        `alpha`, `beta` and `visits`, and edges carry `move`.
        """
        return to_graph(self.game, self._record.roots, merge)[0]

    def draw(
        self, step: int | None = None, *, plies: int | None = None, merge: bool = False
    ) -> "Figure":
        """A figure of the whole search, or as it stood at `steps[step]`.

        It shows `plies` levels, by default as many as stay legible. `merge` draws each state once.
        """
        from minimax_lab.display.figures.tree_figure import trace_figure

        return trace_figure(self, step, plies, merge)


def roots_of(t: Trace) -> list[Node]:
    """The recorded trees, one for each pass of the search."""
    return t._record.roots


def steps_of(t: Trace) -> list[Step]:
    return t._steps


def step_index(t: Trace, step: int) -> int:
    """`step` counted from the start, though it may be given from the end."""
    count = len(t._steps)
    if not (isinstance(step, int) and -count <= step < count):
        raise ValueError(f"step must be from 0 to {count - 1} for this trace, not {step!r}.")
    return step % count


@collector_paused()
def trace(
    search: Search, game: Game[Any, Any], state: Any = None, depth: int | None = None
) -> Trace:
    """Run `search(game, state, depth)`, or an AI's search, and record it."""
    require_game(game)
    plies = limit("depth", depth)
    state = game.initial if state is None else state
    if not callable(search) and not isinstance(search, AI):
        raise TypeError(f"Give trace a search(game, state, depth) or an AI, not {search!r}.")
    try:
        if family(search) == "make_ai":
            ai = search if isinstance(search, AI) else search(game)
            heuristic = None if ai.evaluate == ai.game.evaluate else ai.evaluate
            ai = make_ai(game, evaluate=heuristic, table_size=ai.table_size)
            return trace_ai(ai, state, depth)
        assert callable(search)
        return _trace_function(search, game, state, depth, plies)
    except TooLarge as excess:
        raise TraceTooLarge(
            f"This search {excess}, which is too much to trace. Give a smaller depth, or start "
            "from a later position."
        ) from None


def trace_ai(ai: AI[Any, Any], state: Any, depth: int | None, plies: float = inf) -> Trace:
    if depth == 0 or ai.game.is_terminal(state):
        raise ValueError("An AI has nothing to search at depth 0, or when the game is over.")
    searcher = RecordingSearcher(ai, plies)
    result = searcher.run(state, limit("depth", depth))
    analyse(ai.game, searcher.record.roots, result.depth, ours=True)
    return Trace(ai, ai.game, state, result.depth, result.value, result.move, None, searcher.record)


def _trace_function(
    search: Callable[..., Any], game: Game[Any, Any], state: Any, depth: int | None, plies: float
) -> Trace:
    observer, ours = Observer(game, state), family(search) is not None
    value = move = error = None
    try:
        value, move = as_pair(search, observer.run(search, depth))
    except Exception as raised:
        if ours:
            raise
        error = raised
        for node in observer.here.path():
            node.status = "unfinished" if node.left is None else node.status
    if not ours:
        observer.set_aside_glances()
    analyse(game, observer.record.roots, plies, ours)
    return Trace(search, game, state, depth, value, move, error, observer.record)


def as_pair(search: Callable[..., Any], result: Any) -> tuple[Any, Any]:
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise TypeError(f"{name_of(search)} must return a pair (value, move), not {result!r}.")
    return result[0], result[1]


def family(search: Search) -> str | None:
    """Which of our searches this is, if any."""
    if isinstance(search, partial):
        return family(search.func)
    if isinstance(search, AI):
        return "make_ai"
    return next((f.__name__ for f in (minimax, alphabeta, make_ai) if f is search), None)


def title(search: Search) -> str:
    return "make_ai" if isinstance(search, AI) else name_of(search)


def to_graph(
    game: Game[Any, Any], roots: list[Node], merge: bool
) -> tuple["networkx.DiGraph[int]", list[Node]]:
    """The graph, and for each of its nodes the visit that tells the most about it."""
    import networkx

    groups: list[list[Node]] = []
    ids: dict[Node, int] = {}
    by_hash: dict[int, list[int]] = defaultdict(list)
    for node in (node for root in roots for node in root.walk()):
        if node.parent and node.parent.entered is None:
            continue
        alike = by_hash[game.hash(node.state)] if merge else []
        ids[node] = next((i for i in alike if equal(groups[i][0].state, node.state)), len(groups))
        if ids[node] == len(groups):
            alike.append(len(groups))
            groups.append([])
        groups[ids[node]].append(node)

    def telling(node: Node) -> tuple[bool, bool, bool, int]:
        return node.status == "searched", node.value is not None, not node.bound, node.left or 0

    chiefs = [max(group, key=telling) for group in groups]
    graph: networkx.DiGraph[int] = networkx.DiGraph()
    for i, node in enumerate(chiefs):
        alpha, beta = node.window or (None, None)
        visits = sum(visit.entered is not None for visit in groups[i])
        graph.add_node(i, state=node.state, status=node.status, value=node.value, visits=visits)
        graph.add_node(i, bound=node.bound, alpha=alpha, beta=beta)
    for node, i in sorted(ids.items(), key=lambda pair: pair[0].entered is not None):
        if node.parent:
            graph.add_edge(ids[node.parent], i, move=node.move, followed=node.entered is not None)
    return graph, chiefs
