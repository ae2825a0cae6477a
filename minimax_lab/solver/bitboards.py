"""Sets of cells, in the bit layout of `games.bitboards`."""

from minimax_lab.solver.context import Context
from minimax_lab.solver.native import compiled


@compiled
def playable(c: Context, both: int) -> int:
    return int((both + c.bottom) & c.full)


@compiled
def threats_of(c: Context, discs: int, both: int) -> int:
    """The empty cells that would complete a four for `discs`."""
    found = (discs << 1) & (discs << 2) & (discs << 3)
    for step in (c.height - 1, c.height, c.height + 1):
        left, right = discs << step, discs >> step
        found |= left & (left << step) & (right | (left << (2 * step)))
        found |= right & (right >> step) & (left | (right >> (2 * step)))
    return int(found & c.full & ~both)


@compiled
def line_starts(cells: int, step: int) -> int:
    """The first cell of each four within `cells` whose bits are `step` apart."""
    pairs = cells & (cells >> step)
    return pairs & (pairs >> (2 * step))


@compiled
def has_four(c: Context, cells: int) -> bool:
    found = 0
    for step in (1, c.height - 1, c.height, c.height + 1):
        found |= line_starts(cells, step)
    return found != 0


@compiled
def upwards(c: Context, cells: int) -> int:
    """`cells` and all above them: subtracting from the spare row borrows down each column."""
    return int((cells | (c.full + c.bottom - cells)) & c.full)


@compiled
def mirror(c: Context, bits: int) -> int:
    first_column = (1 << c.height) - 1
    mirrored = 0
    for _ in range(c.columns):
        mirrored = (mirrored << c.height) | (bits & first_column)
        bits >>= c.height
    return mirrored


@compiled
def win_after(c: Context, discs: int) -> int:
    """The score for completing a four when `discs` are on the board already."""
    return int(((c.cells + 1) >> 1) - (discs >> 1))
