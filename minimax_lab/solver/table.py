"""The transposition table: buckets of two words, one for costly results and one for recent ones.

Multiplying by an odd number loses nothing, and a word keeps all the bits of the product that its
bucket's index does not. So two positions are never confused. The low bits of a word are

    cost (the bit length of the node count) | 32 − upper bound | 32 + lower bound

with 6 bits for each bound. A word of zeros thus says nothing.
"""

import numpy as np

from minimax_lab.solver.bitboards import mirror
from minimax_lab.solver.context import INDEX_BITS, Context
from minimax_lab.solver.native import compiled, count, prefetch

MULTIPLIER = 0x1E3779B97F4A7C15
LOW = (1 << INDEX_BITS) - 1
MIRRORED_DISCS = 12  # Later, a search hardly ever meets both a position and its mirror image.


@compiled
def hash_of(c: Context, mine: int, both: int) -> int:
    key = mine + both
    if count(both) <= MIRRORED_DISCS:
        key = min(key, mirror(c, key))
    # Only an unsigned product is sure to wrap round. LLVM may assume that a signed one fits.
    return int(np.int64(np.uint64(key) * np.uint64(MULTIPLIER)))


@compiled
def bucket(hashed: int) -> int:
    return 2 * ((hashed >> (64 - INDEX_BITS)) & LOW)


@compiled
def prefetch_bucket(c: Context, hashed: int) -> None:
    prefetch(c.table_address + 8 * bucket(hashed))


@compiled
def look_up(c: Context, hashed: int) -> tuple[int, int]:
    """The lower and the upper bound that are known."""
    i, check = bucket(hashed), hashed << INDEX_BITS
    word = c.table[i]
    if (word & ~LOW) != check:
        word = c.table[i + 1]
    if (word & ~LOW) != check:
        word = 0
    return (word & 63) - 32, 32 - ((word >> 6) & 63)


@compiled
def store(c: Context, hashed: int, lower: int, upper: int, nodes: int) -> None:
    cost = 0
    while nodes >> cost:
        cost += 1
    i, check = bucket(hashed), hashed << INDEX_BITS
    entry = check | ((32 - upper) << 6) | (32 + lower)
    old = c.table[i]
    old_cost = (old & LOW) >> 12
    if (old & ~LOW) == check:
        c.table[i] = entry | (max(cost, old_cost) << 12)
    elif cost >= old_cost:
        c.table[i], c.table[i + 1] = entry | (cost << 12), old
    else:
        c.table[i + 1] = entry | (cost << 12)
