"""Alpha-beta with a null window, in negamax form. Importing this module compiles or loads it."""

from numba import from_dtype, int64, njit

from minimax_lab.solver.bitboards import playable, threats_of, win_after
from minimax_lab.solver.book import BOOK_DISCS, book_score
from minimax_lab.solver.context import RECORD, UNKNOWN, Context
from minimax_lab.solver.knowledge import follow_up_bound, priority
from minimax_lab.solver.native import byte_at, can_cache, compiled, count
from minimax_lab.solver.table import hash_of, look_up, prefetch_bucket, store

PEEK_EMPTIES = 12  # With fewer empty cells, searching a child is as quick as waiting for memory.


@compiled
def insert(c: Context, ply: int, length: int, entry: int) -> None:
    """Add `entry` to this ply's `length` moves, which stay sorted from the highest rank down."""
    while length and c.ranked[ply, length - 1] < entry:
        c.ranked[ply, length] = c.ranked[ply, length - 1]
        length -= 1
    c.ranked[ply, length] = entry


@njit(int64(from_dtype(RECORD), int64, int64, int64), nogil=True, cache=can_cache())
def search(c: Context, mine: int, both: int, goal: int) -> int:
    """Can the mover, who has the discs `mine`, score `goal` or more?

    If so the result is a lower bound of at least `goal`; if not, an upper bound below it.
    Once told to stop, it stores nothing more and its result means nothing.
    """
    c.nodes += 1
    nodes_before = c.nodes
    ply, theirs = count(both), mine ^ both
    moves = playable(c, both)
    my_threats, threats = threats_of(c, mine, both), threats_of(c, theirs, both)
    if moves & my_threats:
        return win_after(c, ply)
    forced = moves & threats
    if forced:
        moves = forced if count(forced) == 1 else 0
    moves &= ~(threats >> 1)
    if not moves:
        return -win_after(c, ply + 1)
    if ply >= c.cells - 2:
        return 0
    known = book_score(c, mine, both) if ply == BOOK_DISCS and c.book_size else UNKNOWN
    if known != UNKNOWN:
        return known

    lower, upper = -win_after(c, ply + 3), win_after(c, ply + 2)
    hashed = 0
    choice = count(moves) > 1  # A forced move is not worth a place in the table.
    if choice and lower < goal <= upper:
        hashed = hash_of(c, mine, both)
        at_least, at_most = look_up(c, hashed)
        lower, upper = max(lower, at_least), min(upper, at_most)
    if not lower < goal <= upper:
        return lower if lower >= goal else upper

    length = 0
    while moves:
        move = moves & -moves  # the lowest bit
        moves ^= move
        after = both | move
        c.hashes[ply, length] = hash_of(c, theirs, after)
        prefetch_bucket(c, c.hashes[ply, length])
        made = threats_of(c, mine | move, after)
        urgent = made & playable(c, after)
        if count(urgent) > 1 or urgent & (made >> 1):  # Two threats, and only one can be blocked.
            return win_after(c, ply + 2)
        value = -follow_up_bound(c, theirs, after, made)
        if value >= goal:
            return value
        cell, rank = count(move - 1), 0
        if choice:
            wasteful = (my_threats & (move << 1)) != 0
            rank = priority(c, mine | move, theirs, made, threats) + c.place[cell] - 16 * wasteful
        insert(c, ply, length, (rank << 6) | cell)
        length += 1

    if choice and c.cells - ply > PEEK_EMPTIES:
        for i in range(length):
            _, at_most = look_up(c, c.hashes[ply, i])
            if -at_most >= goal:
                return -at_most

    best = -UNKNOWN
    for i in range(length):
        move = 1 << (c.ranked[ply, i] & 63)
        value = search(c, theirs, both | move, 1 - goal)
        best = max(best, -value)
        if byte_at(c.stop_address):
            return 0
        if best >= goal:
            break
    if choice:
        lower, upper = (best, upper) if best >= goal else (lower, best)
        store(c, hashed, lower, upper, c.nodes - nodes_before)
    return best
