"""What the numbers in a record mean: whose side they are from, and which are only bounds."""

from collections import Counter
from math import inf
from typing import NamedTuple

from minimax_lab._util import is_number
from minimax_lab.tracing.record import Bound, Node, Window


class Range(NamedTuple):
    """Where a node's true value is known to lie, from the Maximizer's side."""

    low: float
    high: float


class Cutoff(NamedTuple):
    """A child's value, and the α or β that it reached; both from the Maximizer's side."""

    value: float
    limit: float


UNKNOWN = Range(-inf, inf)


def max_side(node: Node) -> float | None:
    """What `node` returned, from the Maximizer's side."""
    if node.returned is None or node.parent is None:
        return node.value
    value: float = node.sign * node.returned
    return value


def max_side_window(node: Node) -> Window | None:
    if node.window is None or node.sign > 0:
        return node.window
    return Window(-node.window.beta, -node.window.alpha)


def cutoff(node: Node) -> Cutoff | None:
    """Why `node` may stop, if its last child closed the window."""
    window, visits = max_side_window(node), node.visits
    value = max_side(visits[-1]) if visits else None
    if window is None or value is None:
        return None
    if node.maximizing and value >= window.beta:
        return Cutoff(value, window.beta)
    if not node.maximizing and value <= window.alpha:
        return Cutoff(value, window.alpha)
    return None


def supplier(node: Node, limit: float) -> Node | None:
    """The ancestor whose earlier choice is the bound that cut `node` off."""
    below = node
    while (ancestor := below.parent) is not None:
        window = max_side_window(ancestor)
        inherited = window and (window.beta if node.maximizing else window.alpha)
        if inherited != limit:
            earlier = ancestor.visits[: ancestor.visits.index(below)]
            return ancestor if limit in map(max_side, earlier) else None
        below = ancestor
    return None


def keep_values(nodes: list[Node], single_pass: bool) -> None:
    """Reduce each result to its value, which a helper may put in any place of a tuple."""
    sizes_read = {abs(read.value) for node in nodes for read in node.reads if is_number(read.value)}
    votes = Counter({0: 0})
    for node in nodes:
        if node.parent and isinstance(node.returned, tuple | list):
            for place, item in enumerate(node.returned):
                if not is_number(item):
                    votes[place] -= 1
                elif abs(item) in sizes_read:
                    votes[place] += 1
    [(usual_place, _)] = votes.most_common(1)
    for node in nodes:
        result = node.returned
        if isinstance(result, tuple | list):
            place = 0 if node.parent is None and single_pass else usual_place
            result = result[place] if place < len(result) else None
        node.returned = result if is_number(result) else None


def clamped(value: float, window: Window | None) -> float:
    """What a fail-hard search returns for `value`."""
    return value if window is None else min(max(value, window.alpha), window.beta)


def find_signs(nodes: list[Node]) -> None:
    """Tell negamax from minimax: set each player's sign to the one that explains most nodes.

    Negated leaves alone may be a mistake, so a sign is negative only if inner nodes agree.
    """

    def explained_with(max_sign: int, min_sign: int) -> tuple[int, int]:
        _set_signs(nodes, max_sign, min_sign)
        inner = sum(_signs_of_agreement(node) for node in nodes if node.children)
        leaves = [node for node in nodes if node.is_leaf and node.reads]
        return inner, sum(max_side(leaf) == leaf.value for leaf in leaves)

    signs = max([(1, 1), (1, -1), (-1, 1), (-1, -1)], key=lambda signs: explained_with(*signs))
    _set_signs(nodes, *signs)


def _set_signs(nodes: list[Node], max_sign: int, min_sign: int) -> None:
    for node in nodes:
        node.sign = max_sign if node.maximizing else min_sign


def _signs_of_agreement(node: Node) -> int:
    """One point if `node` returns the best of its children, and one if they get its window."""
    window, visits = max_side_window(node), node.visits
    values = [value for value in map(max_side, visits) if is_number(value)]
    points = 0
    if values:
        best = max(values) if node.maximizing else min(values)
        points += max_side(node) in (best, clamped(best, window))
    if visits and window is not None:
        points += max_side_window(visits[0]) == window
    return points


def find_bounds(nodes: list[Node], ours: bool) -> None:
    """Mark the values that are only bounds, working up from the leaves that were read."""
    ranges: dict[Node, Range] = {}
    for node in reversed(nodes):
        value = max_side(node)
        if node.is_leaf:
            if is_number(value):
                ranges[node] = Range(value, value)
            continue
        bound = _bound_by_window(value, max_side_window(node))
        if node.children:
            lows, highs = zip(*[ranges.get(child, UNKNOWN) for child in node.children], strict=True)
            choose = max if node.maximizing else min
            known = ranges[node] = Range(choose(lows), choose(highs))
            if known.low == known.high == value or (node.parent is None and not ours):
                bound = ""
            elif node.window is None and known.high == value:
                bound = "≤"
            elif node.window is None and known.low == value:
                bound = "≥"
        elif value is not None:  # A table's answer.
            ranges[node] = Range(-inf if bound == "≤" else value, inf if bound == "≥" else value)
        if bound and node.sign < 0:
            bound = "≥" if bound == "≤" else "≤"
        node.bound = bound


def _bound_by_window(value: float | None, window: Window | None) -> Bound:
    if value is None or window is None or abs(value) == inf:
        return ""
    if value <= window.alpha:
        return "≤"
    return "≥" if value >= window.beta else ""
