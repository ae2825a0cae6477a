"""Iterative deepening: search to depth 1, 2, 3… until the state is solved or the budget is gone.

Deepening also finds the quickest win, though every win scores the same: if depth 6 is the first to
give ±inf, the game lasts 6 plies. It finds the loser's longest defence too: the move that depth 5
chose survives for 5 plies, and no move survives for 6.
"""

from collections.abc import Iterator
from math import inf

from minimax_lab.game import Move, State
from minimax_lab.search.budget import OutOfBudget
from minimax_lab.search.chance import options_of
from minimax_lab.search.guards import ENDLESS, MAX_DEPTH
from minimax_lab.search.result import SearchResult, is_lost, result_of
from minimax_lab.search.searcher import Searcher

# A search with no limit at all asks, after this many nodes, whether the game ever ends.
NODES_BEFORE_PROBE = 500_000
PROBE_NODES = 20_000
NO_LIMIT = f"{ENDLESS} Give the search a limit: depth, seconds or nodes."


def deepen(
    searcher: Searcher[State, Move], state: State, max_depth: float
) -> Iterator[SearchResult[Move]]:
    """One result for each completed depth, up to `max_depth` or the one that solves `state`."""
    has_no_limit = searcher.budget.is_unlimited and max_depth == inf
    probe_is_due = NODES_BEFORE_PROBE if has_no_limit else inf
    move = searcher.first_move(state)
    for depth in range(1, int(min(max_depth, searcher.max_depth)) + 1):
        try:
            if searcher.budget.nodes > probe_is_due:
                probe_is_due = inf
                refuse_endless_game(searcher, state)
            value, best_move, proof_depth = searcher.search_root(state, depth, first=move)
        except OutOfBudget:
            return
        # When every move loses, the last depth's move stays: it is the longest defence.
        if best_move is not None and not is_lost(searcher, state, value):
            move = best_move
        result = result_of(searcher, state, value, move, depth, proven=proof_depth < inf)
        yield result
        if result.solved:
            return
    if has_no_limit:
        raise ValueError(NO_LIMIT)


def refuse_endless_game(searcher: Searcher[State, Move], state: State) -> None:
    """Raise ValueError if a short depth-first probe finds play that lasts beyond MAX_DEPTH."""
    game = searcher.game
    stack = [(state, move, 1) for move in options_of(game, state)]
    for _ in range(PROBE_NODES):
        if not stack:
            return
        parent, move, ply = stack.pop()
        if ply > MAX_DEPTH:
            raise ValueError(NO_LIMIT)
        searcher.budget.spend()
        child = game.apply_move(parent, move)
        if not game.is_terminal(child):
            stack += [(child, reply, ply + 1) for reply in options_of(game, child)]
