"""Boards as figures. static/board.js draws the same shapes in the browser."""

from collections.abc import Sequence
from typing import Any

from minimax_lab.display import palette
from minimax_lab.display.figures.boards import Cells, cells_of, look_of, winning_cells
from minimax_lab.display.figures.canvas import MONO, Canvas, Picture, text_width

PLAYERS = {"X": palette.MAX, "▲": palette.MAX, "O": palette.MIN, "▼": palette.MIN}


def board_figure(game: Any, state: Any, caption: str = "") -> Picture:
    canvas, cells = Canvas(), cells_of(game, state)
    if cells is None:
        text = "\n".join(str(state).splitlines()[:40])
        canvas.text(0, 0, text, 12, ha="left", va="top", family=MONO)
        width, height = text_width(text, 12, family=MONO), 15.0 * (text.count("\n") + 1)
    else:
        look, (columns, rows) = look_of(game), board_shape(cells)
        size = min(34, 170 / max(columns, rows) if look["style"] == "discs" else 260 / columns)
        width, height = size * columns, size * rows
        draw_board(canvas, cells, look["style"], 0, 0, size, winning_cells(game, state))
        for column, label in enumerate(look["labels"]):
            canvas.text((column + 0.5) * size, height + 11, label, 9, palette.MUTED)
        height += 16 if look["labels"] else 0
    if caption:
        canvas.text(0, height + 16, caption, 9, palette.MUTED, ha="left")
        width, height = max(width, text_width(caption, 9)), height + 22
    return canvas.figure(-6, -6, width + 6, height + 6)


def board_shape(cells: Cells) -> tuple[int, int]:
    return max([1, *map(len, cells)]), max(1, len(cells))


def draw_board(
    canvas: Canvas,
    cells: Cells,
    style: str,
    left: float,
    top: float,
    size: float,
    won: Sequence[list[int]] = (),
    faded: bool = False,
) -> None:
    if style == "discs":
        columns, rows = board_shape(cells)
        pad, fill = size / 10, palette.TILE if faded else palette.FRAME
        width, height = columns * size + 2 * pad, rows * size + 2 * pad
        canvas.box(left - pad, top - pad, width, height, size / 3, fill)
    for row, texts in enumerate(cells):
        for column, text in enumerate(texts):
            if text is not None:
                x, y = left + (column + 0.5) * size, top + (row + 0.5) * size
                colour = palette.FADED if faded else PLAYERS.get(text, palette.INK)
                draw = _disc if style == "discs" else _tile
                draw(canvas, text, x, y, size, colour, [row, column] in won, style == "pits")


def _disc(
    canvas: Canvas, text: str, x: float, y: float, size: float, colour: str, won: bool, _: bool
) -> None:
    if won:
        canvas.circle(x, y, 0.5 * size, palette.GLOW, palette.INK, size / 16)
    canvas.circle(x, y, 0.4 * size, colour if text else palette.PAPER)
    if text and size >= 12:
        up = text == "X"
        canvas.triangle(x, y + (-0.05 if up else 0.05) * size, 0.3 * size, up, palette.PAPER)
    elif text == "O":
        canvas.circle(x, y, 0.13 * size, palette.PAPER)


def _tile(
    canvas: Canvas, text: str, x: float, y: float, size: float, colour: str, won: bool, pit: bool
) -> None:
    if text in ("▲", "▼"):
        return canvas.triangle(x, y, 0.4 * size, text == "▲", colour)
    if text == "●":
        return canvas.circle(
            x, y, 0.36 * size, colour if colour == palette.FADED else palette.MUTED
        )
    half, fill = 0.46 * size, palette.GLOW if won else palette.TILE
    radius, edge = half if pit else size / 9, palette.INK if won else "none"
    canvas.box(x - half, y - half, 2 * half, 2 * half, radius, fill, edge)
    arm = 0.23 * size
    if text == "X":
        for slope in (arm, -arm):
            canvas.line([(x - arm, y - slope), (x + arm, y + slope)], colour, size / 9)
    elif text == "O":
        canvas.circle(x, y, 0.25 * size, "none", colour, size / 9)
    elif text:
        scale = min(0.62 if size < 20 else 0.42, 8 / max(1, text_width(text, 10)))
        canvas.text(x, y, text, scale * size, colour)
    return None
