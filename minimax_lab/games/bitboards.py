"""Sets of Connect Four cells, as the bits of one integer.

The bits go column by column from the bottom left. Every column has one spare bit on top, always 0,
so that no line can run from one column's top into the next:

    6 13 20 27 34 41 48   spare
    5 12 19 26 33 40 47
    …
    0  7 14 21 28 35 42

So `a | b` is a union, `a & b` an intersection and `a & ~b` a difference. `a << 1` moves every cell
up a row. Adding the bottom row to the discs gives the lowest empty cell of each column.
"""

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # (across, up)


class Layout:
    """The columns, rows and lines of four on a board of one size, each as a set of cells."""

    def __init__(self, columns: int, rows: int) -> None:
        self.height = rows + 1
        self._steps = [across * self.height + up for across, up in DIRECTIONS]
        self.bottom = sum(self.cell(column, 0) for column in range(columns))
        self.rows = [self.bottom << row for row in range(rows)]
        self.full = sum(self.rows)
        first_column = sum(self.cell(0, row) for row in range(rows))
        self.column_of_move = {c + 1: first_column << (c * self.height) for c in range(columns)}
        self.fours = [
            sum(self.cell(column + i * across, row + i * up) for i in range(4))
            for across, up in DIRECTIONS
            for column in range(columns - 3 * across)
            for row in range(rows)
            if 0 <= row + 3 * up < rows
        ]

    def cell(self, column: int, row: int) -> int:
        """The set of just this cell. Both numbers count from 0."""
        return 1 << (column * self.height + row)

    def above(self, cells: int) -> int:
        """Every cell that is higher in its column than one of `cells`."""
        higher = 0
        for _ in self.rows:
            higher = ((higher | cells) << 1) & self.full
        return higher

    def has_four(self, discs: int) -> bool:
        for step in self._steps:
            pairs = discs & (discs >> step)
            if pairs & (pairs >> 2 * step):
                return True
        return False

    def in_fours(self, discs: int) -> int:
        """Those of `discs` that are part of four in a line."""
        found = 0
        for four in self.fours:
            if is_subset(four, discs):
                found |= four
        return found


def is_subset(cells: int, others: int) -> bool:
    return (cells & others) == cells
