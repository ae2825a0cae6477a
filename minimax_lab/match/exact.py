"""Exact answers for the board: the solver as a player and as a source of hints, and reviews."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from threading import Event
from time import monotonic
from typing import Any

from minimax_lab._util import GameProxy
from minimax_lab.game import Game
from minimax_lab.games.connect_four import ConnectFour, ConnectFourState
from minimax_lab.match.hints import Hint
from minimax_lab.players import LEVELS, Engine, Opponent
from minimax_lab.search.ai import make_ai
from minimax_lab.search.result import SearchResult
from minimax_lab.search.guards import is_maximizing, moves_of, score
from minimax_lab.search.minimax import minimax
from minimax_lab.solver import Cancelled, Mistake, Solver
from minimax_lab.solver.review import judge_backwards
from minimax_lab.solver.running import missing, require
from minimax_lab.tracing.trace import Trace, trace

NEEDED = ("numba", "bitbully_databases")
QUICK_CELLS = 36  # Without a book, a larger board's openings take minutes.
PLAIN_CELLS = 20  # Up to here, make_ai can play perfectly by itself.


def _suits(game: Any) -> bool:
    if type(game) is not ConnectFour:  # A subclass may have other rules.
        return False
    return (game.columns, game.rows) == (7, 6) or game.columns * game.rows <= QUICK_CELLS


def solver_applies(game: Any) -> bool:
    return _suits(game) and not missing(*NEEDED)


def _solver(game: Any) -> Solver:
    """A fresh one, so that no board waits for another. The status line tells of compiling."""
    return Solver(game, notify=lambda _: None)


class Solved(SearchResult[int]):
    """A result that came from the solver."""


@dataclass(frozen=True)
class Perfect(Engine):
    """The solver. A shallow search goes first, so that "Move now" has a move to play."""

    def think(self, game: Any, state: Any, cancel: Event) -> Iterator[SearchResult[Any]]:
        yield from super().think(game, state, cancel)
        solver, start = _solver(game), monotonic()
        with suppress(Cancelled):
            move, value = solver.best_move(state, cancel=cancel), solver.value(state, cancel=cancel)
            hint, discs = _hint(state, value), (state.x | state.o).bit_count()
            plies = 2 * hint.moves_to_win - ((value > 0) == is_maximizing(game, state))
            depth = plies if value else game.columns * game.rows - discs
            end, seconds = plies if value else None, monotonic() - start
            yield Solved(move, hint.value, depth, True, end, (move,), solver.nodes, seconds)

    def explain(self, game: Any, state: Any, result: SearchResult[Any]) -> Trace:
        if not isinstance(result, Solved):
            return super().explain(game, state, result)
        solver = _solver(game)
        scored: Any = GameProxy(game, evaluate=solver.value)
        return replace(trace(minimax, scored, state, 1), game=game)


def with_solver(given: object, player: Opponent | None, game: Any) -> Opponent | None:
    """`player`, or the solver if `given` asks for the perfect level of a game that suits it."""
    if not (isinstance(given, str) and given.strip().lower() == "perfect" and _suits(game)):
        return player
    if missing(*NEEDED) and game.columns * game.rows <= PLAIN_CELLS:
        return player
    require(*NEEDED)
    return Perfect("Perfect", None, LEVELS["medium"], inf)


def _hint(state: ConnectFourState, value: int) -> Hint:
    if value == 0:
        return Hint(0, True)
    final_discs = (state.columns * state.rows + 1) // 2 + 1 - abs(value)
    return Hint(value * inf, True, final_discs - (state.x if value > 0 else state.o).bit_count())


def exact_hints(game: Any, state: Any, cancel: Event) -> Iterator[tuple[int, list[Hint]]]:
    solver, children = _solver(game), [game.apply_move(state, m) for m in moves_of(game, state)]
    with suppress(Cancelled):
        yield 0, [_hint(state, solver.value(child, cancel=cancel)) for child in children]


def review(
    game: Game[Any, Any], start: Any, moves: Sequence[Any], cancel: Event
) -> Iterator[tuple[int, list[Mistake]]]:
    """(how many of the last moves are judged, the mistakes among them), as the count grows."""
    solver, ai = _solver(game) if solver_applies(game) else None, make_ai(game)

    def value(state: Any) -> float:
        if solver:
            return solver.value(state, cancel=cancel)
        if game.is_terminal(state):
            return score(game.evaluate, state)
        result = ai.search(state, cancel=cancel)
        if not result.solved:
            raise Cancelled
        return result.value

    mistakes: list[Mistake] = []
    yield 0, mistakes
    with suppress(Cancelled):
        for judged, mistake in enumerate(judge_backwards(game, start, moves, value), 1):
            mistakes = [mistake, *mistakes] if mistake else mistakes
            yield judged, mistakes
