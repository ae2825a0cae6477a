"""Follows `make_ai`'s search, depth by depth."""

from collections.abc import Callable
from math import inf
from typing import Any

from minimax_lab._util import GameProxy
from minimax_lab.search.ai import AI
from minimax_lab.search.budget import Budget
from minimax_lab.search.chance import has_chance
from minimax_lab.search.chance_searcher import ChanceSearcher
from minimax_lab.search.guards import is_maximizing
from minimax_lab.search.searcher import Searcher
from minimax_lab.search.table import Table
from minimax_lab.tracing.record import Node, Record, shared_window


class RecordingSearcher(ChanceSearcher[Any, Any]):
    """Repeats an AI's search with an empty table, recording the top `plies` levels."""

    def __init__(self, ai: AI[Any, Any], plies: float = inf) -> None:
        self.record = Record()
        if not has_chance(ai.game):
            self.max_depth = Searcher.max_depth
        self._plies = plies
        self._here: Node | None = None
        self._last_move: Any = None
        self._in_pass = False  # The searches that find the principal variation are left out.
        self._too_deep = False

        def apply_move(state: Any, move: Any) -> Any:
            self._last_move = move
            return ai.game.apply_move(state, move)

        evaluate = self._recorded(ai.game.evaluate)
        game: Any = GameProxy(ai.game, apply_move=apply_move, evaluate=evaluate)
        super().__init__(game, self._recorded(ai.evaluate), Table(ai.table_size), Budget())

    def search_root(self, state: Any, depth: int, first: Any) -> tuple[float, Any, float]:
        self._in_pass, self._last_move = True, None
        result = super().search_root(state, depth, first)
        self._in_pass = False
        return result

    def search(
        self, state: Any, depth: int, alpha: float, beta: float, first: Any = None
    ) -> tuple[float, Any, float]:
        if self._too_deep or not self._in_pass:
            return super().search(state, depth, alpha, beta, first)
        parent, nodes_before = self._here, self.budget.nodes
        node = self._here = self.record.enter(state, parent, self._last_move)
        self._too_deep = node.ply >= self._plies and depth > 0 and not self.game.is_terminal(state)
        value, move, proof_depth = super().search(state, depth, alpha, beta, first)
        node.returned, node.left = value, self.record.tick()
        if self._too_deep:
            node.unrecorded = self.budget.nodes - nodes_before
        if not (node.children or node.reads or node.unrecorded):
            node.status = "table"
        if node.reads or not self.is_chance(state):  # An average makes no use of its window.
            self._note_windows(node, alpha, beta)
        self._here, self._too_deep = parent, False
        return value, move, proof_depth

    def _note_windows(self, node: Node, alpha: float, beta: float) -> None:
        node.window = shared_window(alpha, beta)
        for child in node.children:
            if is_maximizing(self.game, node.state):
                alpha = max(alpha, child.returned)
            else:
                beta = min(beta, child.returned)
            child.parent_window_after = shared_window(alpha, beta)

    def _recorded(self, evaluate: Callable[[Any], float]) -> Callable[[Any], float]:
        def read(state: Any) -> float:
            value = evaluate(state)
            if self._in_pass:
                self.record.read(None if self._too_deep else self._here, value)
            return value

        return read
