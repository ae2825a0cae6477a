"""Finding the moves that changed a game's outcome."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from minimax_lab._util import plain
from minimax_lab.game import Game, Player


@dataclass(frozen=True)
class Mistake:
    """Move `number`, counted from 1, changed the mover's outcome from `before` to `after`."""

    number: int
    player: Player
    move: Any
    before: str
    after: str
    better: tuple[Any, ...]

    def __str__(self) -> str:
        return (
            f"Move {self.number}: playing {self.move} turned a {self.before} into a {self.after}. "
            f"Better: {', '.join(map(str, self.better))}."
        )


def judge_backwards(
    game: Game[Any, Any], start: Any, moves: Sequence[Any], value: Callable[[Any], float]
) -> Iterator[Mistake | None]:
    """A `Mistake` or None for each move, last first: late positions help to solve early ones.

    `value(state)` is exact, and from the Maximizer's side.
    """

    def outcome(state: Any, player: Player) -> str:
        own = plain(value(state)) * player.value
        if own == 0:
            return "draw"
        return "win" if own > 0 else "loss"

    states = [start]
    for move in moves:
        states.append(game.apply_move(states[-1], move))
    for ply in reversed(range(len(moves))):
        state, player = states[ply], game.current_player(states[ply])
        after, before = outcome(states[ply + 1], player), outcome(state, player)
        others = game.legal_moves(state) if before != after else ()
        better = tuple(m for m in others if outcome(game.apply_move(state, m), player) == before)
        yield Mistake(ply + 1, player, moves[ply], before, after, better) if better else None
