"""The search behind a move that was played, as a trace."""

from dataclasses import replace
from math import inf
from typing import Any

from minimax_lab._util import GameProxy
from minimax_lab.match.exact import Solved, new_solver
from minimax_lab.players import Computer, Function
from minimax_lab.search.minimax import minimax
from minimax_lab.search.result import SearchResult
from minimax_lab.tracing.record import TraceTooLarge
from minimax_lab.tracing.trace import Trace, trace, trace_ai

TRACED_WHOLE = 20_000  # nodes; of a larger search, only the top levels are recorded


def explain(player: Computer, game: Any, state: Any, result: SearchResult[Any]) -> Trace:
    """The search by which `player` came to `result` in `state`."""
    if isinstance(result, Solved):
        exact_game: Any = GameProxy(game, evaluate=new_solver(game).value)
        return replace(trace(minimax, exact_game, state, 1), game=game)
    if isinstance(player, Function):
        return trace(player.search, game, state, result.depth)
    ai = player.new_ai(game)
    for plies in (3, 2) if result.nodes > TRACED_WHOLE else (inf, 3, 2):
        try:
            return trace_ai(ai, state, result.depth, plies)
        except TraceTooLarge:
            continue
    return trace_ai(ai, state, result.depth, plies=1)
