"""Quicker ways than deepening by one ply, for a search that no clock or node limit can stop.

They give the same values as `deepen`, and can be skipped at a first reading.
"""

from itertools import islice
from math import inf

from minimax_lab.game import Move, State
from minimax_lab.search.budget import OutOfBudget
from minimax_lab.search.deepening import NO_LIMIT, deepen
from minimax_lab.search.guards import MAX_DEPTH, moves_of
from minimax_lab.search.result import SearchResult, is_lost, result_of, window_for
from minimax_lab.search.searcher import Searcher

FIRST_TURN_NODES = 3_000
WIDE, QUICK_WIN_PLIES = 12, 3  # With more moves than WIDE, a look for a quick win comes first.
# A turn ends when the nodes spent so far have grown by this factor.
STRAIGHT_GROWTH, DEEPENING_GROWTH = 2, 1.5


def deepen_by_two(
    searcher: Searcher[State, Move], state: State, max_depth: int
) -> SearchResult[Move]:
    """The result at `max_depth`, from every second depth up to it.

    That orders the moves nearly as well as every depth does, for two thirds of the nodes.
    """
    first_depth = 1 if max_depth % 2 == 1 else 2
    move = None
    for depth in range(first_depth, max_depth + 1, 2):
        value, move, proof_depth = searcher.search_root(state, depth, first=move)
        if proof_depth < inf or abs(value) == inf:
            break
    depth = int(min(depth, proof_depth))
    return _shortest_result(searcher, state, value, move, depth, proven=proof_depth < inf)


def solve(searcher: Searcher[State, Move], state: State) -> SearchResult[Move] | None:
    """The result that solves `state`. If cancelled, the last completed depth's, or None.

    Going straight to the end is often far quicker than deepening, but it can lose itself in a huge
    branch and miss a short win. So the two take ever longer turns, and share the table.
    """
    budget = searcher.budget
    deepening = deepen(searcher, state, inf)
    latest = None
    if len(moves_of(searcher.game, state)) > WIDE:
        for latest in islice(deepening, QUICK_WIN_PLIES):
            if latest.solved:
                return latest
    while True:
        max_nodes = max(FIRST_TURN_NODES, STRAIGHT_GROWTH * budget.nodes)
        solution = _straight_to_the_end(searcher, state, max_nodes)
        if solution is not None:
            return solution
        end_of_turn = DEEPENING_GROWTH * budget.nodes
        while True:
            result = next(deepening, None)
            if result is None:
                return latest
            if result.solved:
                return result
            latest = result
            if budget.nodes > end_of_turn:
                break


def solve_with_chance(searcher: Searcher[State, Move], state: State) -> SearchResult[Move] | None:
    """The result that solves `state`, or None if cancelled.

    An average needs every outcome, so there is no short win for deepening to find first.
    """

    def refuse(_state: State) -> float:
        raise ValueError(NO_LIMIT.replace(str(MAX_DEPTH), str(searcher.max_depth)))

    to_the_end = type(searcher)(searcher.game, refuse, searcher.table, searcher.budget)
    try:
        value, move, proof_depth = to_the_end.search_root(state, searcher.max_depth, first=None)
        if proof_depth == inf:  # The table held an estimate from an earlier search.
            refuse(state)
        return _shortest_result(searcher, state, value, move, int(proof_depth), proven=True)
    except OutOfBudget:
        return None


def _straight_to_the_end(
    searcher: Searcher[State, Move], state: State, max_nodes: int
) -> SearchResult[Move] | None:
    """The solution, or None if it is not complete by the time that `max_nodes` are spent."""
    budget = searcher.budget
    budget.max_nodes = max_nodes
    try:
        value, move, proof_depth = searcher.search_root(state, MAX_DEPTH, first=None)
        if proof_depth == inf:
            return None
        result = _shortest_result(searcher, state, value, move, int(proof_depth), proven=True)
        # Had the nodes run out just now, the result's line would have been cut short.
        return result if budget.nodes < max_nodes else None
    except OutOfBudget:
        return None
    finally:
        budget.max_nodes = inf


def _shortest_result(
    searcher: Searcher[State, Move],
    state: State,
    value: float,
    move: Move | None,
    depth: int,
    proven: bool,
) -> SearchResult[Move]:
    """The result at `depth`, or for a win or a loss at the first depth that sees it.

    Depths were skipped on the way here, so the win may be quicker than the one that was found.
    """
    alpha, beta = window_for(value)
    while abs(value) == inf and depth > 1:
        shallow_value, shallow_move, proof_depth = searcher.search(state, depth - 1, alpha, beta)
        if shallow_value != value:
            if is_lost(searcher, state, value):
                move = shallow_move  # It holds out for one ply more, so it is the longest defence.
            break
        move = shallow_move
        depth = int(min(proof_depth, depth - 1))
    return result_of(searcher, state, value, move, depth, proven)
