"""One node of a tree figure: its shape and labels, how much room they need, and drawing them."""

from dataclasses import dataclass

from minimax_lab.display import palette
from minimax_lab.display.figures.board_figure import board_shape, draw_board
from minimax_lab.display.figures.boards import Cells
from minimax_lab.display.figures.canvas import MONO, Canvas, text_width

TRIANGLE, LEAF_HEIGHT = 22, 19
VALUE, SMALL = 11, 8.5


@dataclass(eq=False)
class Glyph:
    """From the top: the move, a name, the shape, the value and a note.

    With `beside`, a triangle has its name at its left, and its value and note at its right.
    """

    maximizing: bool
    is_leaf: bool
    move: str = ""
    name: str = ""
    cells: Cells | None = None
    style: str = "tiles"
    value: str = ""
    note: str = ""
    folded: int = 0
    faded: bool = False
    glow: bool = False
    beside: bool = False

    @property
    def cell_size(self) -> float:
        assert self.cells is not None
        wordy = any(len(t or "") > 1 or (t or "").isdigit() for row in self.cells for t in row)
        return 13 if wordy else max(6, min(11, 36 / max(board_shape(self.cells))))

    def parts(self) -> list[tuple[str, float, float]]:
        """(part, width, height) for the parts that are stacked, top first."""
        value_width = text_width(self.value, VALUE, "bold")
        name = [("name", self._name_width(), 11.0 * (self.name.count("\n") + 1) + 2)]
        parts = [("move", text_width(self.move, SMALL), 12.0)] if self.move else []
        if self.cells is not None:
            columns, rows = board_shape(self.cells)
            parts += [("board", columns * self.cell_size, rows * self.cell_size + 3)]
            parts += [("value", value_width + (0 if self.is_leaf else 12), 14)]
        elif self.is_leaf:
            parts += [("leaf", max(20, value_width + 8), LEAF_HEIGHT), *(name if self.name else [])]
        else:
            parts += name if self.name and not self._name_beside() else []
            parts += [("triangle", 26, TRIANGLE)]
            parts += [("value", value_width, 15)] if self.value and not self.beside else []
        if self.note and not self._labels_beside():
            parts += [("note", text_width(self.note, SMALL), 11)]
        if self.folded:
            parts += [("folded", text_width(f"+{self.folded:,}", SMALL), 12)]
        return parts

    def extent(self) -> tuple[float, float]:
        left = right = max(width for _, width, _ in self.parts()) / 2
        if self._labels_beside():
            labels = text_width(self.value, VALUE, "bold"), text_width(self.note, SMALL)
            right = max(right, 22 + max(labels))
            left = max(left, 16 + self._name_width() if self._name_beside() else 0)
        return -left, right

    def height(self) -> float:
        return sum(height for _, _, height in self.parts())

    def draw(self, canvas: Canvas, x: float, top: float) -> None:
        ink, muted = ("#8f99a3",) * 2 if self.faded else (palette.INK, palette.MUTED)
        player = palette.MAX if self.maximizing else palette.MIN
        fill, edge = (palette.PAPER, palette.FADED) if self.faded else (player, player)
        left, right = self.extent()
        backing = palette.GLOW if self.glow else palette.PAPER
        pad = 3 if self.glow else 0
        canvas.box(
            x + left - pad, top - pad, right - left + 2 * pad, self.height() + 2 * pad, 5, backing
        )
        for part, width, height in self.parts():
            y = top + height / 2
            if part == "board" and self.cells is not None:
                size = self.cell_size
                draw_board(
                    canvas, self.cells, self.style, x - width / 2, top + 1, size, (), self.faded
                )
            elif part == "leaf":
                colours = (palette.PAPER, palette.FADED) if self.faded else (palette.TILE, ink)
                canvas.box(x - width / 2, top, width, height, 3, *colours)
                canvas.text(x, y, self.value, VALUE, ink, weight="normal" if self.faded else "bold")
            elif part == "triangle":
                canvas.triangle(x, y, TRIANGLE, self.maximizing, fill, edge)
                if self.beside:
                    rise = 6 if self.note else 0
                    canvas.text(x + 16, y - rise, self.value, VALUE, ink, weight="bold", ha="left")
                    canvas.text(x + 16, y + 6.5, self.note, SMALL, muted, ha="left")
                if self._name_beside():
                    canvas.text(x - 16, y, self.name, 9.5, ink, ha="right", style="italic")
            elif part == "value":
                marked = self.cells is not None and not self.is_leaf
                if marked:
                    shift = 4.5 - width / 2 if self.value else 0
                    canvas.triangle(x + shift, y, 7, self.maximizing, fill, edge)
                canvas.text(x + 6 * marked, y, self.value, VALUE, ink, weight="bold")
            elif part == "name" and "\n" in self.name:
                canvas.text(x, y, self.name, 9, ink, family=MONO, va="center", ma="left")
            elif part == "name":
                canvas.text(x, y, self.name, 9.5, ink, style="italic")
            else:
                words = {"move": self.move, "note": self.note, "folded": f"+{self.folded:,}"}
                canvas.text(x, y, words[part], SMALL, muted)
            top += height

    def _labels_beside(self) -> bool:
        return self.beside and self.cells is None and not self.is_leaf

    def _name_beside(self) -> bool:
        return self.beside and bool(self.name) and "\n" not in self.name

    def _name_width(self) -> float:
        if "\n" in self.name:
            return text_width(self.name, 9, family=MONO)
        return text_width(self.name, 9.5)
