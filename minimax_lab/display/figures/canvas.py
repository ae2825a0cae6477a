"""A sheet to draw on in points, with y downwards, that becomes a picture."""

from collections.abc import Sequence
from typing import Any

from minimax_lab.display import palette, shapes
from minimax_lab.display.figures.drawing import Bounds, Box, Circle, Drawing, Line, Shape, Text
from minimax_lab.display.figures.picture import Picture, uses_matplotlib
from minimax_lab.display.figures.svg_picture import SvgPicture
from minimax_lab.display.shapes import Point

ROW_WIDTH = 860


class Canvas:
    def __init__(self) -> None:
        self._shapes: list[Shape] = []
        self._texts: list[Text] = []

    def line(
        self, points: Sequence[Point], colour: str, width: float = 1, dash: bool = False
    ) -> None:
        self._shapes.append(Shape(Line(points), "none", colour, width, dash))

    def circle(
        self, x: float, y: float, r: float, fill: str, edge: str = "none", width: float = 1
    ) -> None:
        self._shapes.append(Shape(Circle(x, y, r), fill, edge, width))

    def box(
        self, x: float, y: float, w: float, h: float, radius: float, fill: str, edge: str = "none"
    ) -> None:
        self._shapes.append(Shape(Box(x, y, w, h, radius), fill, edge))

    def triangle(
        self, x: float, y: float, size: float, up: bool, fill: str, edge: str = "none"
    ) -> None:
        outline = Line(shapes.triangle(x, y, size, up), closed=True)
        self._shapes.append(Shape(outline, fill, edge, 1.2))

    def text(
        self, x: float, y: float, text: str, size: float, colour: str = palette.INK, **style: Any
    ) -> None:
        self._texts.append(Text(x, y, text, size, colour, **style))

    def place(self, drawing: Drawing, left: float, top: float) -> None:
        """Copy `drawing`, with its top left corner here."""
        dx, dy = left - drawing.bounds.left, top - drawing.bounds.top
        self._shapes += [s._replace(outline=s.outline.moved(dx, dy)) for s in drawing.shapes]
        self._texts += [text._replace(x=text.x + dx, y=text.y + dy) for text in drawing.texts]

    def figure(self, left: float, top: float, right: float, bottom: float) -> Picture:
        drawing = Drawing(self._shapes, self._texts, Bounds(left, top, right, bottom))
        if not uses_matplotlib():
            return SvgPicture(drawing)
        from minimax_lab.display.figures.matplotlib_picture import paint

        return paint(drawing)


def side_by_side(pictures: Sequence[Picture], titles: Sequence[str]) -> Picture:
    """Titled pictures in a row, or in a column if a row would be too wide to read."""
    widths = [picture.drawing.bounds.width for picture in pictures]
    canvas = Canvas()
    x = y = right = bottom = 0.0
    for picture, title in zip(pictures, titles, strict=True):
        width, height = picture.drawing.bounds.width, picture.drawing.bounds.height
        if sum(widths) > ROW_WIDTH:
            x = (max(widths) - width) / 2
            y = bottom + 6 if bottom else 0
        canvas.text(x + width / 2, y + 12, title, 11, weight="bold")
        canvas.place(picture.drawing, x, y + 24)
        right, bottom = max(right, x + width), max(bottom, y + 24 + height)
        x += width + 12
    return canvas.figure(0, 0, right, bottom)
