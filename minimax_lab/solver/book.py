"""Markus Thill's book of the 7 by 6 positions with 12 discs, read where it lies on disk.

An entry is a position in four bytes and a signed byte: 100 less the plies to X's win, the negative
of that for O's, or 0. Entries are sorted by position, as signed big-endian numbers. Of a position
and its mirror image, only one is there.
"""

from minimax_lab.solver.bitboards import mirror, win_after
from minimax_lab.solver.context import UNKNOWN, Context
from minimax_lab.solver.native import byte_at, compiled

BOOK_DISCS = 12
ENTRY_BYTES = 5
SIGN = 1 << 31


@compiled
def book_score(c: Context, x: int, both: int) -> int:
    score = _find(c, _encode(x, both))
    return score if score != UNKNOWN else _find(c, _encode(mirror(c, x), mirror(c, both)))


@compiled
def _encode(x: int, both: int) -> int:
    """Each column from the bottom, with 10 for X, 11 for O and 0 to end it; then one more 0."""
    code = 0
    for column in range(7):
        cell = 1 << (7 * column)
        while both & cell:
            code = (code << 2) | (0b10 if x & cell else 0b11)
            cell <<= 1
        code <<= 1
    return code << 1


@compiled
def _find(c: Context, code: int) -> int:
    low, high = 0, c.book_size // ENTRY_BYTES
    while low < high:
        middle = (low + high) // 2
        address = c.book_address + ENTRY_BYTES * middle
        found = 0
        for i in range(4):
            found = (found << 8) | byte_at(address + i)
        if found == code:
            value = (byte_at(address + 4) ^ 128) - 128  # as a signed byte
            winner = (value > 0) - (value < 0)
            return winner * win_after(c, BOOK_DISCS + 99 - abs(value))
        if (found ^ SIGN) < (code ^ SIGN):
            low = middle + 1
        else:
            high = middle
    return UNKNOWN
