"""All that the compiled search reads and writes, as one record, which it calls `c`.

A record travels through the recursion as a bare pointer. Arrays would have their references
counted at every call.
"""

from pathlib import Path
from typing import Any, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from minimax_lab.games import ConnectFour
from minimax_lab.games.bitboards import Layout

Context: TypeAlias = Any
Book: TypeAlias = NDArray[np.uint8]
INDEX_BITS = 22  # 2**22 buckets of two words are 64 MB
UNKNOWN = 64  # beyond every score

# Numba's cache notices edits to search.py alone, but it also compares argument types.
VERSION = crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))
RECORD = np.dtype(
    [
        ("table", "i8", 2 << INDEX_BITS),
        *((name, "i8") for name in ("columns", "height", "cells", "nodes", "book_size")),
        *((name, "i8") for name in ("full", "bottom", "even")),  # sets of cells
        *((name, "i8") for name in ("table_address", "book_address", "stop_address")),
        ("place", "i8", 64),  # what a disc in each cell adds to a move's rank
        *((name, "i8", (64, 16)) for name in ("ranked", "hashes")),  # a row for each ply
        (f"version_{VERSION}", "i8"),
    ]
)


def new_context(game: ConnectFour, book: Book | None) -> Context:
    c = np.zeros(1, RECORD).view(np.recarray)[0]
    layout = Layout(game.columns, game.rows)
    c.columns, c.height, c.cells = game.columns, layout.height, game.columns * game.rows
    c.bottom, c.full = layout.bottom, layout.full
    c.even = sum(layout.rows[::-2])  # every other row, down from the top one
    for bit in range(layout.full.bit_length()):
        off_centre = abs(2 * (bit // layout.height) + 1 - game.columns)
        c.place[bit] = 3 * bool(c.even & (1 << bit)) - off_centre
    c.table_address = c.table.ctypes.data
    if book is not None:
        c.book_address, c.book_size = book.ctypes.data, len(book)
    return c


def open_book() -> Book:
    from bitbully_databases import BitBullyDatabases

    return np.memmap(BitBullyDatabases.get_database_path("12-ply-dist"), mode="r")
