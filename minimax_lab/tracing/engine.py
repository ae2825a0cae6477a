"""Follows `make_ai`'s search, depth by depth."""

from collections.abc import Callable
from math import inf
from typing import Any

from minimax_lab._util import GameProxy
from minimax_lab.search.ai import AI
from minimax_lab.search.budget import Budget
from minimax_lab.search.deepening import SearchResult, deepen
from minimax_lab.search.searcher import Searcher
from minimax_lab.search.table import Table
from minimax_lab.tracing.record import Node, Record


class RecordingSearcher(Searcher[Any, Any]):
    """Repeats an AI's search with an empty table, recording the top `plies` levels."""

    def __init__(self, ai: AI[Any, Any], plies: float = inf) -> None:
        self._move: Any = None

        def apply_move(state: Any, move: Any) -> Any:
            self._move = move
            return ai.game.apply_move(state, move)

        game: Any = GameProxy(
            ai.game, apply_move=apply_move, evaluate=self._reading(ai.game.evaluate)
        )
        budget = Budget(None, None, None)
        super().__init__(game, self._reading(ai.evaluate), Table(ai.table_size), budget)
        self.record = Record()
        self._plies = plies
        self._here: Node | None = None
        self._in_pass = self._below = False

    def run(self, state: Any, depth: float) -> SearchResult[Any]:
        return list(deepen(self, state, depth))[-1]

    def root(self, state: Any, depth: int, first: Any) -> tuple[float, Any, float]:
        self._in_pass, self._move = True, None
        result = super().root(state, depth, first)
        self._in_pass = False
        return result

    def search(
        self, state: Any, depth: int, alpha: float, beta: float, first: Any = None
    ) -> tuple[float, Any, float]:
        if self._below or not self._in_pass:
            return super().search(state, depth, alpha, beta, first)
        parent, nodes_before = self._here, self.budget.nodes
        node = self._here = self.record.enter(state, parent, self._move)
        self._below = node.ply >= self._plies and depth > 0 and not self.game.is_terminal(state)
        result = super().search(state, depth, alpha, beta, first)
        node.window, node.returned, node.left = (alpha, beta), result[0], self.record.tick()
        if self._below:
            node.unrecorded = self.budget.nodes - nodes_before
        if not (node.children or node.reads or node.unrecorded):
            node.status = "table"
        node.built = [child.move for child in node.children]
        for child in node.children:
            maximizing = self.game.current_player(state).value > 0
            alpha = max(alpha, child.returned) if maximizing else alpha
            beta = beta if maximizing else min(beta, child.returned)
            child.parent_window_after = alpha, beta
        self._here, self._below = parent, False
        return result

    def _reading(self, evaluate: Callable[[Any], float]) -> Callable[[Any], float]:
        def read(state: Any) -> float:
            value = evaluate(state)
            if self._in_pass:
                self.record.read(None if self._below else self._here, value)
            return value

        return read
