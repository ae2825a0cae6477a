"""Draws on a PDF in points, with y downwards, and sets names in whichever font has their letters.

It uses ReportLab, because a class takes hundreds of pages and a matplotlib figure is slow to save.
"""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import matplotlib
import numpy
from matplotlib import font_manager
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from minimax_lab.display.shapes import Point

PAPERS = {"a4": A4, "letter": LETTER}
PLAIN, BOLD = "DejaVuSans", "DejaVuSans-Bold"
BUNDLED = Path(matplotlib.get_data_path(), "fonts", "ttf")
# Right-to-left, Indic and South-East Asian letters join or change places.
SHAPED = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]")
CAN_SHAPE = matplotlib.__version_info__ >= (3, 11)

for _font in (PLAIN, BOLD):
    registerFont(TTFont(_font, BUNDLED / f"{_font}.ttf"))


@cache
def _letters(font: str) -> frozenset[int]:
    try:
        face = font_manager.get_font(font)
        return frozenset(face.get_charmap() if face.scalable else ())
    except (OSError, RuntimeError):  # One broken font on the machine is no reason to stop.
        return frozenset()


@cache
def _fonts() -> list[str]:
    """Asked afresh, since matplotlib's own list misses a font that was installed just now."""
    installed = [
        font for font in font_manager.findSystemFonts() if "lastresort" not in font.lower()
    ]
    installed.sort(key=lambda font: (bool(re.search("(?i)bold|italic|oblique|thin", font)), font))
    return [str(BUNDLED / f"{PLAIN}.ttf"), *installed]


def fonts_for(text: str) -> tuple[str, ...]:
    """Font files that between them print `text` properly, or none if there are no such fonts.

    It can take several: many fonts for Chinese, say, have no comma and no Latin letters.
    """
    if SHAPED.search(text) and not CAN_SHAPE:
        return ()
    bundled = _fonts()[0]
    needed = {ord(letter) for letter in text if unicodedata.category(letter) != "Cf"}
    missing, fonts = needed - _letters(bundled), []
    while missing:
        best = min(_fonts(), key=lambda font: len(missing - _letters(font)))
        if missing.isdisjoint(_letters(best)):
            return ()
        fonts.append(best)
        missing -= _letters(best)
    return (*fonts, bundled)


@cache
def _family(font: str) -> str:
    """matplotlib falls back from one family to the next, so the file becomes a family of one."""
    font_manager.fontManager.ttflist.append(
        font_manager.FontEntry(font, name=font, size="scalable")
    )
    return font


class Pen:
    """Shades run from 0, black, to 1, white."""

    def __init__(self, path: Path, paper: str, title: str) -> None:
        self.width, self.height = PAPERS[paper]
        self.pdf = Canvas(str(path), PAPERS[paper], invariant=True)
        self.pdf.setTitle(title)

    def resize(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.pdf.setPageSize((width, height))

    def line(
        self, *points: Point, shade: float = 0, width: float = 0.8, fill: float | None = None
    ) -> None:
        """A line through the points, or with `fill` a polygon."""
        path = self.pdf.beginPath()
        self._follow(path, points)
        if fill is not None:
            path.close()
            self.pdf.setFillGray(fill)
        self.pdf.setStrokeGray(shade)
        self.pdf.setLineWidth(width)
        self.pdf.drawPath(path, fill=fill is not None)

    def box(self, x: float, y: float, w: float, h: float, shade: float, fill: float = 1) -> None:
        self.pdf.setFillGray(fill)
        self.pdf.setStrokeGray(shade)
        self.pdf.setLineWidth(0.6)
        self.pdf.rect(x, self.height - y - h, w, h, fill=True)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        font: str = PLAIN,
        shade: float = 0,
        align: float = 0,
        room: float = math.inf,
    ) -> None:
        """Centred on y, and shrunk to fit `room`. `align` is 0 for left, 0.5 centre, 1 right."""
        size = min(size, room / (stringWidth(text, font, 1) or 1))
        self.pdf.setFont(font, size)
        self.pdf.setFillGray(shade)
        left = x - align * stringWidth(text, font, size)
        self.pdf.drawString(left, self.height - y - 0.36 * size, text)

    def name(
        self, x: float, y: float, text: str, size: float, room: float, font: str = PLAIN
    ) -> None:
        """Text in any script, or nothing if no fonts have it. `font` is used if it will do."""
        if set(map(ord, text)) <= _letters(str(BUNDLED / f"{font}.ttf")) and not SHAPED.search(
            text
        ):
            self.text(x, y, text, size, font, room=room)
        elif fonts := fonts_for(text):
            # As outlines, because ReportLab neither embeds every kind of font nor joins letters.
            face = font_manager.FontProperties(family=[_family(each) for each in fonts])
            glyphs = TextPath((0, 0), text.replace("$", r"\$"), size, face, usetex=False)
            scale = room / max(room, glyphs.get_extents().x1)
            path = self.pdf.beginPath()
            # Curves are flattened at 20 times the size, where the corners cannot be seen.
            for polygon in glyphs.to_polygons(Affine2D().translate(0, -0.36 * size).scale(20)):
                offsets = numpy.asarray(polygon) * scale / 20
                self._follow(path, [(x + dx, y - dy) for dx, dy in offsets])
            self.pdf.setFillGray(0)
            self.pdf.drawPath(path, stroke=False, fill=True, fillMode=1)

    def _follow(self, path: PDFPathObject, points: Sequence[Point]) -> None:
        (x, y), *rest = points
        path.moveTo(x, self.height - y)
        for x, y in rest:
            path.lineTo(x, self.height - y)
