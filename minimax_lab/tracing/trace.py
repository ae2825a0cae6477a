"""`trace`: run a search, and keep what it did."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, cast

from minimax_lab._util import counted, equal, move_label, name_of, number, plain
from minimax_lab.game import Game
from minimax_lab.games import TreeGame
from minimax_lab.players import as_pair, engine_from, takes, unwrapped
from minimax_lab.search.ai import AI, make_ai
from minimax_lab.search.alphabeta import alphabeta
from minimax_lab.search.budget import OutOfBudget
from minimax_lab.search.deepening import deepen
from minimax_lab.search.expectiminimax import expectimax, expectiminimax
from minimax_lab.search.guards import limit, require_game
from minimax_lab.search.mcts import mcts
from minimax_lab.search.minimax import minimax
from minimax_lab.timeouts import Stopped, Supervisor, is_unwatched
from minimax_lab.tracing.analysis import analyse
from minimax_lab.tracing.engine import RecordingSearcher
from minimax_lab.tracing.glances import set_aside_glances
from minimax_lab.tracing.observer import Observer
from minimax_lab.tracing.record import Node, Record
from minimax_lab.tracing.steps import Narrator, Step

if TYPE_CHECKING:
    import networkx
    from matplotlib.figure import Figure

PATIENCE = 3  # seconds
Search = Callable[..., Any] | AI[Any, Any]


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
        if self.error:
            outcome = f"stopped by {type(self.error).__name__}"
        else:
            move = move_label(self.game, self.state, self.move, repr)
            outcome = f"value {number(self.value)}, move {move}"
        read = counted(len(self.leaves), "value")
        return f"<Trace of {title(self.search)}: {outcome}, {read} read>"

    @property
    def leaves(self) -> list[float]:
        """The values read with `evaluate`, in order."""
        return [read.value for read in self._record.reads]

    @property
    def steps(self) -> list[str]:
        """The search told in sentences. `draw(step=i)` pictures `steps[i]`."""
        return [step.text for step in self._steps]

    @cached_property
    def _steps(self) -> list[Step]:
        name = self.game.name if isinstance(self.game, TreeGame) else lambda _: ""
        narrator = Narrator(self._record, name, ours=family(self.search) is not None)
        return narrator.steps(self.error)

    def to_networkx(self, merge: bool = False) -> "networkx.DiGraph[int]":
        """A node for each visit and each move not followed; `merge` joins equal states.

        Nodes are numbered from 0, the root. They carry `state`, `status`, `value`, `bound`,
        `alpha`, `beta` and `visits`, and edges carry `move`, and `probability` where it has one.
        """
        return to_graph(self.game, self._record.roots, merge)[0]

    def draw(
        self, step: int | None = None, *, plies: int | None = None, merge: bool = False
    ) -> "Figure":
        """A figure of the whole search, or as it stood at `steps[step]`.

        It shows `plies` levels, by default as many as stay legible. `merge` draws each state once.
        """
        from minimax_lab.display.figures.tree_figure import trace_figure

        return cast("Figure", trace_figure(self, step, plies, merge))


def roots_of(t: Trace) -> list[Node]:
    """The recorded trees, one for each pass of the search."""
    return t._record.roots


def record_of(t: Trace) -> Record:
    return t._record


def steps_of(t: Trace) -> list[Step]:
    return t._steps


def step_index(t: Trace, step: int) -> int:
    """`step` counted from the start, though it may be given from the end."""
    count = len(t._steps)
    if not (isinstance(plain(step), int) and -count <= step < count):
        raise ValueError(f"step must be from 0 to {count - 1} for this trace, not {step!r}.")
    return int(step) % count


def trace(
    search: Search, game: Game[Any, Any], state: Any = None, depth: int | None = None
) -> Trace:
    """Run `search(game, state, depth)`, or an AI's search, and record it."""
    require_game(game)
    limit("depth", depth)
    depth = plain(depth)
    state = game.initial if state is None else state
    if unwrapped(search) is mcts:
        from minimax_lab.tracing.simulations import trace_mcts  # It builds on this module.

        given = {} if depth is None else {"simulations": depth}
        return trace_mcts(game, state, **given | getattr(search, "keywords", {}))
    engine = engine_from(search, game)
    if engine is not None:
        return trace_ai(engine.new_ai(game), state, depth)
    if not callable(search):
        raise TypeError(f"Give trace a search(game, state, depth) or an AI, not {search!r}.")
    return trace_function(search, game, state, depth)


def trace_ai(ai: AI[Any, Any], state: Any, depth: int | None, plies: float = inf) -> Trace:
    """The trace of the AI's deepening. Only the top `plies` levels are recorded."""
    if depth == 0 or ai.game.is_terminal(state):
        raise ValueError("An AI has nothing to search at depth 0, or when the game is over.")
    searcher = RecordingSearcher(ai, plies)
    results = list(deepen(searcher, state, limit("depth", depth)))
    searcher.record.require_whole()
    last = results[-1]
    analyse(ai.game, searcher.record, last.depth, ours=True)
    return Trace(ai, ai.game, state, last.depth, last.value, last.move, None, searcher.record)


def trace_function(
    search: Callable[..., Any], game: Any, state: Any, depth: int | None, plies: float = inf
) -> Trace:
    """The trace of `search(game, state, depth)`. Only the top `plies` levels are recorded."""
    ours = family(search) is not None
    observer = Observer(game, state, ours, plies)
    value = move = error = None
    try:
        with suppress(OutOfBudget):
            value, move = as_pair(search, _run(observer, search, depth))
    except Exception as raised:
        if ours:
            raise
        error = raised
        if isinstance(error, TypeError) and not observer.record.game_calls and not takes(search, 3):
            error = TypeError(
                f"{name_of(search)} cannot be called as search(game, state, depth). "
                "docs/adapters.md shows how to wrap a function of another shape."
            )
        for node in observer.here.path():
            if node.left is None:
                node.status = "unfinished"
    record = observer.record
    record.require_whole()
    if not ours:
        set_aside_glances(record.nodes(), observer.opened_by)
    analyse(game, record, limit("depth", depth), ours, family(search) == "expectimax")
    return Trace(search, game, state, depth, value, move, error, record)


def _run(observer: Observer, search: Callable[..., Any], depth: int | None) -> Any:
    """What `search` returns. In a browser Stop does not work, so an endless loop is ended here."""
    if not is_unwatched():
        return observer.run(search, depth)
    calls, since = 0, monotonic()

    def is_stuck() -> bool:
        nonlocal calls, since
        if observer.record.game_calls > calls:
            calls, since = observer.record.game_calls, monotonic()
        return monotonic() > since + PATIENCE

    try:
        return Supervisor(should_stop=is_stuck).run(lambda: observer.run(search, depth))
    except Stopped as stop:
        message = f"It was stopped after {PATIENCE} seconds without a call on the game."
        raise TimeoutError(f"{message} Does every loop end?\n{stop}".strip()) from None


def family(search: Search) -> str | None:
    """The name of the search of ours that this is, or None for anybody else's."""
    if isinstance(search, AI):
        return "make_ai"
    function = unwrapped(search)
    is_ours = function in (minimax, alphabeta, expectimax, expectiminimax, make_ai)
    return function.__name__ if is_ours else None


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
        number = next((i for i in alike if equal(groups[i][0].state, node.state)), None)
        if number is None:
            number = len(groups)
            alike.append(number)
            groups.append([])
        ids[node] = number
        groups[number].append(node)

    def how_telling(node: Node) -> tuple[bool, bool, bool, int]:
        return node.status == "searched", node.value is not None, not node.bound, node.left or 0

    best_visits = [max(group, key=how_telling) for group in groups]
    graph: networkx.DiGraph[int] = networkx.DiGraph()
    for i, node in enumerate(best_visits):
        alpha, beta = node.window or (None, None)
        visits = sum(visit.entered is not None for visit in groups[i])
        graph.add_node(i, state=node.state, status=node.status, value=node.value, visits=visits)
        graph.add_node(i, bound=node.bound, alpha=alpha, beta=beta)
    for node, i in sorted(ids.items(), key=lambda pair: pair[0].entered is not None):
        if node.parent:
            graph.add_edge(ids[node.parent], i, move=node.move, followed=node.entered is not None)
        if node.parent and node.probability is not None:
            # Several outcomes may lead to one state.
            alike_moves = [child for child in node.parent.children if ids[child] == i]
            probability = sum(child.probability or 0 for child in alike_moves)
            graph.add_edge(ids[node.parent], i, probability=probability)
    return graph, best_visits
