"""What can be told about a position without searching it."""

from minimax_lab.solver.bitboards import has_four, line_starts, playable, upwards, win_after
from minimax_lab.solver.context import UNKNOWN, Context
from minimax_lab.solver.native import compiled, count


@compiled
def follow_up_bound(c: Context, mine: int, both: int, threats: int) -> int:
    """The most that the mover can score if the opponent, who has `threats`, just follows up.

    This is Allis's claimeven. By answering on top of each move, the follower gets every even cell
    that is not playable yet. A playable even cell is answered with another, so they must pair off.
    When they do not, an odd threat mends the count: in its column the follower takes the odd cells.
    """
    empty = c.full ^ both
    later = empty ^ playable(c, both)
    claimed = c.even & later
    if count(empty) % 2 == 1:
        odd_threats = threats & later & ~c.even & ~upwards(c, threats & claimed)
        lowest = odd_threats & -odd_threats
        spare_bit = upwards(c, lowest) + lowest
        column = spare_bit - (spare_bit >> (c.height - 1))
        claimed = (claimed ^ (column & later)) if odd_threats else 0
    fatal = upwards(c, threats & claimed)
    if has_four(c, mine | (empty & ~claimed & ~fatal)):
        return UNKNOWN
    if fatal:  # The mover holds out until only these cells, and those just below, are left.
        return -win_after(c, c.cells - count(fatal | (fatal >> 1)) + 1)
    return -1 if has_four(c, (both ^ mine) | claimed) else 0


@compiled
def priority(c: Context, mine: int, theirs: int, made: int, threats: int) -> int:
    """A guess at the worth of the discs `mine`, whose threats are `made`, for ordering moves."""
    open_pairs = 0
    for step in (c.height - 1, c.height, c.height + 1):
        either, adjacent = mine | (mine >> step), mine & (mine >> step)
        two = adjacent | (adjacent >> (2 * step)) | (either & (either >> (2 * step)))
        open_pairs += count(two & line_starts(c.full ^ theirs, step))
    # A threat just above one of the opponent's seldom comes into play.
    return 16 * count(made & ~(threats << 1)) + 2 * open_pairs
