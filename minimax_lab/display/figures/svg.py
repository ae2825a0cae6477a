"""`Canvas`'s drawing methods, recorded as SVG elements for widgets/shapes.js to paint.

A colour goes as a CSS class, such as `fill-max`, so that it follows the notebook's theme.
"""

from collections.abc import Sequence
from typing import Any

from minimax_lab.display import palette, shapes
from minimax_lab.display.shapes import Point

COLOUR_NAMES = {colour: name.lower() for name, colour in vars(palette).items() if name.isupper()}
COLOUR_NAMES["none"] = "none"
# About the origin, for the trees that the browser lays out. The triangles are 1 high.
TREE_SHAPES = {
    "triangles": {"max": shapes.triangle(0, 0, 1, True), "min": shapes.triangle(0, 0, 1, False)},
    "cutMark": shapes.cut_mark((0, 0), (0, 0)),
    "labelAt": shapes.LABEL_AT,
}


class Svg:
    def __init__(self) -> None:
        self.elements: list[dict[str, Any]] = []

    def line(self, points: Sequence[Point], colour: str, width: float = 1) -> None:
        self._add("polyline", "none", colour, width, points=points)

    def circle(
        self, x: float, y: float, r: float, fill: str, edge: str = "none", width: float = 1
    ) -> None:
        self._add("circle", fill, edge, width, cx=x, cy=y, r=r)

    def box(
        self, x: float, y: float, w: float, h: float, radius: float, fill: str, edge: str = "none"
    ) -> None:
        self._add("rect", fill, edge, 1, x=x, y=y, width=w, height=h, rx=radius)

    def triangle(self, x: float, y: float, size: float, up: bool, fill: str) -> None:
        self._add("polygon", fill, "none", 0, points=shapes.triangle(x, y, size, up))

    def text(self, x: float, y: float, text: str, size: float, colour: str) -> None:
        self._add("text", colour, "none", 0, x=x, y=y, text=text, style=f"font-size: {size}px")

    def _add(self, tag: str, fill: str, edge: str, width: float, /, **attributes: Any) -> None:
        classes = f"fill-{COLOUR_NAMES[fill]} edge-{COLOUR_NAMES[edge]}"
        self.elements.append({"tag": tag, "class": classes, "stroke-width": width, **attributes})
