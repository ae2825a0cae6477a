"""What has been drawn on a canvas, as plain data, for matplotlib or a browser to paint."""

from collections.abc import Sequence
from typing import NamedTuple

from minimax_lab.display.figures.fonts import FONT
from minimax_lab.display.shapes import Point

DASHES = (1.5, 2.5)  # a dash and a gap, in line widths


class Line(NamedTuple):
    points: Sequence[Point]
    closed: bool = False

    def moved(self, dx: float, dy: float) -> "Line":
        return self._replace(points=[(x + dx, y + dy) for x, y in self.points])


class Circle(NamedTuple):
    x: float
    y: float
    radius: float

    def moved(self, dx: float, dy: float) -> "Circle":
        return self._replace(x=self.x + dx, y=self.y + dy)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    radius: float

    def moved(self, dx: float, dy: float) -> "Box":
        return self._replace(x=self.x + dx, y=self.y + dy)


class Shape(NamedTuple):
    outline: Line | Circle | Box
    fill: str
    edge: str
    width: float = 1
    is_dashed: bool = False


class Text(NamedTuple):
    """The options have matplotlib's names: `ma` aligns the lines of a text among themselves."""

    x: float
    y: float
    text: str
    size: float
    color: str
    ha: str = "center"
    va: str = "center_baseline"
    ma: str | None = None
    family: str = FONT
    weight: str = "normal"
    style: str = "normal"


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def overlaps(self, other: "Bounds") -> bool:
        across = self.left < other.right and other.left < self.right
        down = self.top < other.bottom and other.top < self.bottom
        return across and down


class Drawing(NamedTuple):
    """The texts lie on top of all the shapes."""

    shapes: list[Shape]
    texts: list[Text]
    bounds: Bounds
