"""The whole class's short answers, 210 to a page, to mark from."""

from collections.abc import Sequence
from math import ceil

from minimax_lab._util import number, shortened
from minimax_lab.classroom.worksheets.page import Page
from minimax_lab.classroom.worksheets.pen import BOLD, PLAIN, Pen

MARGIN, TOP, GUTTER = 26, 74, 8
ROWS, BLOCKS = 70, 3
# Each column's share of a block's width.
COLUMNS = {"Name": 0.36, "ID": 0.2, "v": 0.08, "to": 0.07, "read": 0.11, "cuts at": 0.18}
LEGEND = "v: the root's value.  to: Max's move.  read: leaves read.  cuts at: the nodes, in order."


def draw_answer_table(pen: Pen, pages: Sequence[Page]) -> None:
    for start in range(0, len(pages), ROWS * BLOCKS):
        _draw_page(pen, pages[start : start + ROWS * BLOCKS])
        pen.pdf.showPage()


def _draw_page(pen: Pen, pages: Sequence[Page]) -> None:
    inside = pen.width - 2 * MARGIN
    pen.name(MARGIN, 36, f"Answers: {pages[0].title}", 13, inside, BOLD)
    pen.name(MARGIN, 54, f"{LEGEND}  {pages[0].source}", 8, inside)
    blocks = min(BLOCKS, ceil(len(pages) / 50))  # Beyond 50 rows, the type gets small.
    rows = ceil(len(pages) / blocks)
    width = (inside + GUTTER) / blocks - GUTTER
    height = min(18, (pen.height - TOP - MARGIN) / (rows + 1))
    size = min(0.65 * height, width / 26)
    for block in range(blocks):
        left = MARGIN + block * (width + GUTTER)
        _draw_row(pen, list(COLUMNS), left, TOP, width, size, BOLD)
        for i, page in enumerate(pages[block * rows : (block + 1) * rows], start=1):
            y = TOP + i * height
            if i % 2:
                pen.box(left - 2, y - height / 2, width + 2, height, shade=0.92, fill=0.92)
            _draw_row(pen, _cells(page, letters=int(width / size)), left, y, width, size, PLAIN)


def _cells(page: Page, letters: int) -> list[str]:
    """A long name or id is cut short, since it would otherwise shrink past reading."""
    key = page.key
    who = [
        shortened(page.name or page.version, int(0.8 * letters)),
        shortened(page.id, letters // 2),
    ]
    cuts = " ".join(key.letters[path] for path in key.cuts)
    return [*who, number(key.value), key.move, str(key.leaves_read), cuts or "none"]


def _draw_row(
    pen: Pen, cells: list[str], x: float, y: float, width: float, size: float, font: str
) -> None:
    for text, share in zip(cells, COLUMNS.values(), strict=True):
        pen.name(x, y, text, size, share * width - 3, font)
        x += share * width
