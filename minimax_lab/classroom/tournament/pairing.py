"""Who meets whom in the next round of a Swiss tournament."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, log2

from minimax_lab.classroom.tournament.standings import GameRecord, scores_and_tiebreaks

Pair = tuple[str, str]


def default_rounds(entrants: int) -> int:
    """log2 rounds only find a winner. Up to half the field, nobody has to meet twice."""
    return min(3 * ceil(log2(entrants)), ceil(entrants / 2))


def swiss_pairs(names: Sequence[str], games: Sequence[GameRecord]) -> list[Pair]:
    """Neighbours in the standings who have not met. The order of `names` settles ties."""
    met = Counter((game.maximizer, game.minimizer) for game in games)
    merit = scores_and_tiebreaks(names, games)
    # Pairing by the tiebreak too would keep the strong apart from the weak on equal scores.
    waiting = sorted(names, key=lambda name: -merit[name][0])
    if len(waiting) % 2:  # The bye goes to the lowest of those who have played most.
        played = Counter(game.maximizer for game in games)
        waiting.remove(max(reversed(waiting), key=played.__getitem__))
    pairs: list[Pair] = []
    while waiting:
        one = waiting.pop(0)
        other = min(waiting, key=lambda name: met[one, name])
        waiting.remove(other)
        pairs.append((one, other))
        if met[one, other]:
            _swap_partners(pairs, met)
    return pairs


def _swap_partners(pairs: list[Pair], met: Counter[Pair]) -> None:
    """The last pair is a rematch: trade partners with the nearest pair where that ends it."""
    one, other = pairs[-1]
    for i in reversed(range(len(pairs) - 1)):
        for first, second in (pairs[i], pairs[i][::-1]):
            if not met[first, one] and not met[second, other]:
                pairs[i], pairs[-1] = (first, one), (second, other)
                return
