"""A sheet to draw on in points, with y downwards, that becomes a matplotlib figure."""

import io
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from PIL import Image

from minimax_lab.display import palette

Point = tuple[float, float]
FONT = "DejaVu Sans"  # It ships with matplotlib, so figures come out alike on every machine.
MONO = "DejaVu Sans Mono"
SCREEN_DPI = 96
ROW_WIDTH = 860


class Picture(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        full, small = io.BytesIO(), io.BytesIO()
        self.savefig(full, format="png", dpi=2 * SCREEN_DPI)
        # Flat colours need only a palette, which keeps saved notebooks a third of the size.
        image = Image.open(full).convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE)
        image.save(small, format="png")
        return small.getvalue(), {"width": image.width // 2}

    def __repr__(self) -> str:
        return "<Figure>"


@lru_cache(maxsize=10_000)
def text_width(text: str, size: float, weight: str = "normal", family: str = FONT) -> float:
    font = FontProperties(family=family, size=size, weight=weight)
    lines = [line for line in text.split("\n") if line.strip()]
    widths = [text_to_path.get_text_width_height_descent(line, font, False)[0] for line in lines]
    return float(max(widths, default=0))


class Canvas:
    def __init__(self) -> None:
        self._shapes: list[tuple[Path, str, str, float, Any]] = []
        self._texts: list[tuple[float, float, str, dict[str, Any]]] = []

    def line(
        self, points: Sequence[Point], colour: str, width: float = 1, dash: bool = False
    ) -> None:
        self._shapes.append((Path(points), "none", colour, width, (0, (1.5, 2.5)) if dash else "-"))

    def circle(
        self, x: float, y: float, r: float, fill: str, edge: str = "none", width: float = 1
    ) -> None:
        self._shapes.append((Path.circle((x, y), r), fill, edge, width, "-"))

    def box(
        self, x: float, y: float, w: float, h: float, radius: float, fill: str, edge: str = "none"
    ) -> None:
        path = BoxStyle.Round(pad=0, rounding_size=radius)(x, y, w, h, 1)
        self._shapes.append((path, fill, edge, 1, "-"))

    def triangle(
        self, x: float, y: float, size: float, up: bool, fill: str, edge: str = "none"
    ) -> None:
        """An equilateral triangle of height `size`, centred on (x, y)."""
        tip, half = (-size / 2 if up else size / 2), size / math.sqrt(3)
        corners = [(x, y + tip), (x + half, y - tip), (x - half, y - tip), (x, y + tip)]
        self._shapes.append((Path(corners, closed=True), fill, edge, 1.2, "-"))

    def text(
        self, x: float, y: float, text: str, size: float, colour: str = palette.INK, **style: Any
    ) -> None:
        defaults = {"ha": "center", "va": "center_baseline", "family": FONT}
        self._texts.append((x, y, text, defaults | style | {"size": size, "color": colour}))

    def figure(self, left: float, top: float, right: float, bottom: float) -> Picture:
        size = (right - left) / 72, (bottom - top) / 72
        figure = Picture(figsize=size, dpi=2 * SCREEN_DPI, facecolor=palette.PAPER)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, top))
        axes.set_axis_off()
        if self._shapes:
            paths, fills, edges, widths, dashes = map(list, zip(*self._shapes, strict=True))
            shapes = PathCollection(paths, facecolors=fills, edgecolors=edges, linewidths=widths)
            shapes.set(linestyle=dashes, capstyle="round", joinstyle="round")
            axes.add_collection(shapes, autolim=False)
        for x, y, text, style in self._texts:
            axes.text(x, y, text, parse_math=False, usetex=False, **style)
        return figure


def side_by_side(pictures: Sequence[Picture], titles: Sequence[str]) -> Picture:
    """Titled pictures in a row, or in a column if a row would be too wide to read."""
    canvas, x, y = Canvas(), 0.0, 0.0
    sizes = [72 * picture.get_size_inches() for picture in pictures]
    in_a_row = sum(width for width, _ in sizes) <= ROW_WIDTH
    widest, boxes = max(width for width, _ in sizes), []
    for (width, height), title in zip(sizes, titles, strict=True):
        x = x if in_a_row else (widest - width) / 2
        canvas.text(x + width / 2, y + 12, title, 11, weight="bold")
        boxes.append((x, x + width, y + 24 + height, y + 24))
        x, y = (x + width + 12, y) if in_a_row else (x, y + height + 30)
    figure = canvas.figure(0, 0, max(box[1] for box in boxes), max(box[2] for box in boxes))
    for picture, box in zip(pictures, boxes, strict=True):
        png = io.BytesIO()
        picture.savefig(png, format="png")
        figure.axes[0].imshow(Image.open(png), extent=box, aspect="auto", interpolation="nearest")
    return figure
