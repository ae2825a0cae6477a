"""One depth of the AI's search: alpha-beta with a table and move ordering."""

from collections.abc import Callable
from math import inf
from typing import Generic

from minimax_lab.game import Game, Move, State
from minimax_lab.search.budget import Budget
from minimax_lab.search.guards import MAX_DEPTH, is_maximizing, moves_of, score
from minimax_lab.search.ordering import Ordering
from minimax_lab.search.table import Bounds, Table


class Searcher(Generic[State, Move]):
    """What the depths of one search share. `heuristic` scores the unfinished states."""

    max_depth = MAX_DEPTH

    def __init__(
        self,
        game: Game[State, Move],
        heuristic: Callable[[State], float],
        table: Table,
        budget: Budget,
    ) -> None:
        self.game = game
        self.heuristic = heuristic
        self.table = table
        self.budget = budget
        self._ordering = Ordering(game)

    def is_chance(self, state: State) -> bool:
        """Whether chance moves next. It never does here: see `ChanceSearcher`."""
        return False

    def first_move(self, state: State) -> Move | None:
        """The move to play before anything is known. At a chance node there is none."""
        return None if self.is_chance(state) else moves_of(self.game, state)[0]

    def search_root(
        self, state: State, depth: int, first: Move | None
    ) -> tuple[float, Move | None, float]:
        """`search` with the widest window, so that the value is exact."""
        return self.search(state, depth, -inf, inf, first)

    def search(
        self, state: State, depth: int, alpha: float, beta: float, first: Move | None = None
    ) -> tuple[float, Move | None, float]:
        """Fail-soft alpha-beta's value and move, and the proof depth. `first` is tried first.

        A value is *proven* if it rests on finished games alone, and its *proof depth* is how many
        plies away the furthest of them is. If the search has found a win in 3 plies, depth 4, 5 or
        50 would give a win too. A value that rests on an estimate has proof depth inf. This is how
        the table can answer at other depths, and how deepening knows that a draw is solved.
        """
        game = self.game
        if game.is_terminal(state):
            return score(game.evaluate, state), None, 0
        if depth == 0:
            return score(self.heuristic, state), None, inf

        uses_table = depth > 1  # One ply from the horizon, it costs more than it saves.
        if uses_table:
            key = game.hash(state)
            entry = self.table.find(key, state)
            if entry is not None:
                answer = entry.answer(depth, alpha, beta)
                if answer is not None:
                    return answer
                if first is None:
                    first = entry.best_move

        maximizing = is_maximizing(game, state)
        moves = self._ordering.moves(state, depth, maximizing, first)
        best = -inf if maximizing else inf
        best_move = moves[0]
        proof_depth: float = 0
        initial_alpha, initial_beta = alpha, beta
        for move in moves:
            self.budget.spend()
            child = game.apply_move(state, move)
            value, _, child_proof_depth = self.search(child, depth - 1, alpha, beta)
            if child_proof_depth >= proof_depth:
                proof_depth = child_proof_depth + 1
            # A value no better than α (β for Min) is only a bound, so it does not choose the move.
            if maximizing:
                if value > best:
                    best = value
                if value > alpha:
                    alpha, best_move = value, move
            else:
                if value < best:
                    best = value
                if value < beta:
                    beta, best_move = value, move
            if alpha >= beta:
                proof_depth = child_proof_depth + 1  # The cutoff rests on this move alone.
                self._ordering.note_cutoff(moves, move, depth, maximizing)
                break

        if uses_table:
            lower = best if best > initial_alpha else -inf
            upper = best if best < initial_beta else inf
            bounds = Bounds(lower, upper, best_move, proof_depth)
            self.table.store(key, state, depth, bounds, maximizing)
        return best, best_move, proof_depth
