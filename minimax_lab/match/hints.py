"""A value for every move of a position, and results in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from threading import Event
from typing import Any

from minimax_lab._util import number
from minimax_lab.game import Game
from minimax_lab.search.ai import make_ai
from minimax_lab.search.guards import MAX_DEPTH, is_maximizing, moves_of, score


@dataclass(frozen=True)
class Hint:
    """`value` is from the Maximizer's side. For a win, `moves_to_win` counts the winner's moves."""

    value: float
    solved: bool
    moves_to_win: int = 0

    def text(self, maximizing: bool) -> str:
        if abs(self.value) == inf:
            outcome = "win" if (self.value > 0) == maximizing else "loss"
            return f"{outcome} in {self.moves_to_win}" if self.moves_to_win else outcome
        signed = f"{'+' if self.value > 0 else ''}{number(round(self.value, 2))}"
        return signed if not self.solved else f"ends {signed}" if self.value else "draw"

    def merit(self, maximizing: bool) -> tuple[float, int]:
        own = self.value if maximizing else -self.value
        return own, -self.moves_to_win if own > 0 else self.moves_to_win


def hint_for(game: Game[Any, Any], state: Any, line: tuple[Any, ...], value: float) -> Hint:
    """The hint for a proven `value`, which `line` reaches from `state`."""
    moves = 0
    for move in line if abs(value) == inf else ():
        moves += is_maximizing(game, state) == (value > 0)
        state = game.apply_move(state, move)
    return Hint(value, True, moves)


def hints(game: Game[Any, Any], state: Any, cancel: Event) -> Iterator[tuple[int, list[Hint]]]:
    """(depth, a hint for each legal move) at growing depths, until every move is solved."""
    ai, moves = make_ai(game), moves_of(game, state)
    children = [game.apply_move(state, move) for move in moves]
    found = []
    for move, child in zip(moves, children, strict=True):
        value, over = score(game.evaluate, child), game.is_terminal(child)
        found.append(hint_for(game, state, (move,), value) if over else Hint(value, False))
    for depth in range(1, MAX_DEPTH):
        yield depth, list(found)
        unsolved = [i for i, hint in enumerate(found) if not hint.solved]
        for i in unsolved:
            result = ai.search(children[i], depth=depth, cancel=cancel)
            line, value = (moves[i], *result.line), result.value
            found[i] = hint_for(game, state, line, value) if result.solved else Hint(value, False)
        if cancel.is_set() or not unsolved:
            return
