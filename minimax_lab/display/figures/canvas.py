"""A sheet to draw on in points, with y downwards, that becomes a matplotlib figure."""

import io
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from PIL import Image

from minimax_lab.display import palette, shapes
from minimax_lab.display.shapes import Point

FONT = "DejaVu Sans"  # It ships with matplotlib, so figures come out alike on every machine.
MONO = "DejaVu Sans Mono"
SCREEN_DPI = 96
ROW_WIDTH = 860
DASHES = (0, (1.5, 2.5))


class Picture(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    def image(self) -> Image.Image:
        pixels = io.BytesIO()
        self.savefig(pixels, format="tiff", dpi=2 * SCREEN_DPI)  # TIFF, to spare the compression
        return Image.open(pixels).convert("RGB")

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        # Flat colours need only a palette, which keeps saved notebooks a third of the size.
        image, png = self.image().quantize(255, Image.Quantize.MAXCOVERAGE), io.BytesIO()
        image.save(png, format="png")
        return png.getvalue(), {"width": image.width // 2}

    def __repr__(self) -> str:
        return "<Figure>"


@lru_cache(maxsize=10_000)
def text_width(text: str, size: float, weight: str = "normal", family: str = FONT) -> float:
    font = FontProperties(family=family, size=size, weight=weight)
    lines = [line for line in text.split("\n") if line.strip()]
    widths = [text_to_path.get_text_width_height_descent(line, font, False)[0] for line in lines]
    return float(max(widths, default=0))


class Shape(NamedTuple):
    path: Path
    fill: str
    edge: str
    width: float = 1
    dashes: Any = "solid"


class Canvas:
    def __init__(self) -> None:
        self._shapes: list[Shape] = []
        self._texts: list[dict[str, Any]] = []

    def line(
        self, points: Sequence[Point], colour: str, width: float = 1, dash: bool = False
    ) -> None:
        self._shapes.append(Shape(Path(points), "none", colour, width, DASHES if dash else "solid"))

    def circle(
        self, x: float, y: float, r: float, fill: str, edge: str = "none", width: float = 1
    ) -> None:
        self._shapes.append(Shape(Path.circle((x, y), r), fill, edge, width))

    def box(
        self, x: float, y: float, w: float, h: float, radius: float, fill: str, edge: str = "none"
    ) -> None:
        path = BoxStyle.Round(pad=0, rounding_size=radius)(x, y, w, h, 1)
        self._shapes.append(Shape(path, fill, edge))

    def triangle(
        self, x: float, y: float, size: float, up: bool, fill: str, edge: str = "none"
    ) -> None:
        corners = shapes.triangle(x, y, size, up)
        self._shapes.append(Shape(Path([*corners, corners[0]], closed=True), fill, edge, 1.2))

    def text(
        self, x: float, y: float, text: str, size: float, colour: str = palette.INK, **style: Any
    ) -> None:
        defaults = {"ha": "center", "va": "center_baseline", "family": FONT}
        self._texts.append(dict(defaults | style, x=x, y=y, s=text, size=size, color=colour))

    def figure(self, left: float, top: float, right: float, bottom: float) -> Picture:
        size = (right - left) / 72, (bottom - top) / 72
        figure = Picture(figsize=size, dpi=2 * SCREEN_DPI, facecolor=palette.PAPER)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, top))
        axes.set_axis_off()
        if self._shapes:
            paths, fills, edges, widths, dashes = map(list, zip(*self._shapes, strict=True))
            drawn = PathCollection(paths, facecolors=fills, edgecolors=edges, linewidths=widths)
            drawn.set(linestyle=dashes, capstyle="round", joinstyle="round")
            axes.add_collection(drawn, autolim=False)
        for text in self._texts:
            axes.text(**text, parse_math=False, usetex=False)
        return figure


def side_by_side(pictures: Sequence[Picture], titles: Sequence[str]) -> Picture:
    """Titled pictures in a row, or in a column if a row would be too wide to read."""
    sizes = [72 * picture.get_size_inches() for picture in pictures]
    widths = [width for width, _ in sizes]
    canvas, boxes = Canvas(), []
    x = y = right = bottom = 0.0
    for (width, height), title in zip(sizes, titles, strict=True):
        if sum(widths) > ROW_WIDTH:
            x = (max(widths) - width) / 2
            y = bottom + 6 if bottom else 0
        canvas.text(x + width / 2, y + 12, title, 11, weight="bold")
        boxes.append((x, x + width, y + 24 + height, y + 24))
        right, bottom = max(right, x + width), max(bottom, y + 24 + height)
        x += width + 12
    figure = canvas.figure(0, 0, right, bottom)
    for picture, box in zip(pictures, boxes, strict=True):
        figure.axes[0].imshow(picture.image(), extent=box, aspect="auto", interpolation="nearest")
    return figure
