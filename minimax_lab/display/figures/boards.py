"""What to show for a state: the game's optional `board_cells`, or else the state as text."""

from typing import Any

from minimax_lab._util import shortened
from minimax_lab.games import TreeGame

Cells = list[list[str | None]]


def cells_of(game: Any, state: Any) -> Cells | None:
    """The text of each cell, with None for a gap in the board."""
    if not hasattr(game, "board_cells"):
        return None
    return [
        [None if c is None else str(c[0] if type(c) is tuple else c) for c in row]
        for row in game.board_cells(state)
    ]


def look_of(game: Any) -> dict[str, Any]:
    labels = [str(label) for label in getattr(game, "column_labels", ())]
    return {"style": str(getattr(game, "board_style", "tiles")), "labels": labels}


def winning_cells(game: Any, state: Any) -> list[list[int]]:
    cells = game.winning_cells(state) if hasattr(game, "winning_cells") else ()
    return [[int(row), int(column)] for row, column in cells]


def caption(game: Any, state: Any) -> str:
    """The words beside a node that has no board."""
    text = game.name(state) if isinstance(game, TreeGame) else str(state)
    lines = text.strip("\n").splitlines()
    return "\n".join(shortened(line, 28) for line in ([*lines[:7], "…"] if lines[8:] else lines))
