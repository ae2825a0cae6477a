"""A picture that needs no matplotlib until it is saved."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from typing import Any

from minimax_lab.display import palette
from minimax_lab.display.figures.drawing import DASHES, Box, Circle, Drawing, Line, Shape, Text
from minimax_lab.display.figures.fonts import FONT, MONO, text_width
from minimax_lab.display.figures.picture import SCREEN_DPI, Picture, has_matplotlib

FAMILIES = {FONT: f"{FONT}, Verdana, sans-serif", MONO: f"{MONO}, Menlo, monospace"}
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
ASCENT, LINE_HEIGHT = 0.76, 1.2  # in ems
NO_MATPLOTLIB = "needs matplotlib, which could not be loaded. Go online, and run the cell again."


class SvgPicture(Picture):
    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing

    def savefig(self, *arguments: Any, **options: Any) -> None:
        """As matplotlib's."""
        if not has_matplotlib():
            raise ImportError(f"savefig {NO_MATPLOTLIB}")
        from minimax_lab.display.figures.matplotlib_picture import paint

        paint(self.drawing).savefig(*arguments, **options)

    def svg(self) -> str:
        shapes, texts, bounds = self.drawing
        view = _numbers(bounds.left, bounds.top, bounds.width, bounds.height)
        style = f"background: {palette.PAPER}; stroke-linecap: round; stroke-linejoin: round"
        elements = [*map(_shape, shapes), *(line for text in texts for line in _lines(text))]
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" style="{style}" '
            f'xml:space="preserve" font-family="{FAMILIES[FONT]}">{"".join(elements)}</svg>'
        )

    def _repr_html_(self) -> str:
        # A notebook that is not trusted shows an image like this, but no SVG output.
        url = "data:image/svg+xml;base64," + b64encode(self.svg().encode()).decode()
        width = round(self.drawing.bounds.width * SCREEN_DPI / 72)
        return f'<img src="{url}" width="{width}" alt="A figure">'


def _numbers(*numbers: float) -> str:
    return " ".join(f"{number:.6g}" for number in numbers)


def _shape(shape: Shape) -> str:
    match shape.outline:
        case Circle(x, y, radius):
            start = f'circle cx="{x:g}" cy="{y:g}" r="{radius:g}"'
        case Box(x, y, width, height, radius):
            start = f'rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius}"'
        case Line(points, closed):
            corners = " ".join(_numbers(*point) for point in points)
            start = f'{"polygon" if closed else "polyline"} points="{corners}"'
    if shape.is_dashed:
        start += f' stroke-dasharray="{_numbers(*(length * shape.width for length in DASHES))}"'
    return f'<{start} fill="{shape.fill}" stroke="{shape.edge}" stroke-width="{shape.width:g}"/>'


def _lines(text: Text) -> Iterator[str]:
    lines = text.text.split("\n")
    x, anchor = text.x, ANCHORS[text.ma or text.ha]
    if (text.ha, text.ma) == ("center", "left"):
        x -= text_width(text.text, text.size, text.weight, text.family) / 2
    first = ASCENT  # how far the first baseline is below `text.y`, in ems
    if text.va != "top":
        first -= (ASCENT + (len(lines) - 1) * LINE_HEIGHT) / 2
    font = f'font-size="{text.size:g}" font-weight="{text.weight}" font-style="{text.style}"'
    if text.family != FONT:
        font += f' font-family="{FAMILIES[text.family]}"'
    for i, line in enumerate(lines):
        y = text.y + (first + i * LINE_HEIGHT) * text.size
        # One control character would spoil the whole image.
        shown = escape("".join(c if c.isprintable() else " " for c in line))
        if shown:
            place = f'x="{x:g}" y="{y:g}" text-anchor="{anchor}"'
            yield f'<text {place} {font} fill="{text.color}">{shown}</text>'
