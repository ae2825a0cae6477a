"""The AI's search for a game with chance."""

from math import inf

from minimax_lab.game import Move, State
from minimax_lab.search.chance import finite, outcomes_of
from minimax_lab.search.searcher import Searcher


class ChanceSearcher(Searcher[State, Move]):
    """Averages at chance nodes, and leaves the players' nodes to `Searcher`."""

    max_depth = 150  # A ply takes up to four of Python's thousand nested calls.

    def is_chance(self, state: State) -> bool:
        return bool(outcomes_of(self.game, state))

    def search(
        self, state: State, depth: int, alpha: float, beta: float, first: Move | None = None
    ) -> tuple[float, Move | None, float]:
        is_leaf = depth == 0 or self.game.is_terminal(state)
        outcomes = () if is_leaf else outcomes_of(self.game, state)
        if not outcomes:
            return super().search(state, depth, alpha, beta, first)

        expected: float = 0
        proof_depth: float = 1  # With depth 0, this node would be estimated.
        for move, probability in outcomes:
            self.budget.spend()
            child = self.game.apply_move(state, move)
            # An outcome outside the window still moves the average, so each needs its exact value.
            value, _, child_proof_depth = self.search(child, depth, -inf, inf)
            expected += probability * finite(value, child)
            proof_depth = max(proof_depth, child_proof_depth)
        return expected, None, proof_depth
