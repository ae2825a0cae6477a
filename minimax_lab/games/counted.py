"""Measures a search by wrapping its game."""

from typing import Any


class Counted:
    """`game` with a tally: `nodes` is the root plus each `apply_move`, `leaves` each `evaluate`."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.nodes = 1
        self.leaves = 0

    def __getattr__(self, name: str) -> Any:
        # Plain `self.game` would recurse for ever on a copy that is still being unpickled.
        return getattr(object.__getattribute__(self, "game"), name)

    def apply_move(self, state: Any, move: Any) -> Any:
        self.nodes += 1
        return self.game.apply_move(state, move)

    def evaluate(self, state: Any) -> Any:
        self.leaves += 1
        return self.game.evaluate(state)
