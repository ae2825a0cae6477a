"""What the numbers in a record mean: whose side they are from, and which are only bounds."""

from collections import Counter
from math import inf
from operator import attrgetter
from typing import NamedTuple

from minimax_lab._util import is_number, plain
from minimax_lab.tracing.chance import close, weighted_sum
from minimax_lab.tracing.record import Bound, Node, Window

VALUE_NAMES = ("value", "score", "utility", "val", "eval", "v")
SIGN_SAMPLE = 1000  # nodes


class Cutoff(NamedTuple):
    """A child's value, and the α or β that it reached; both from the Maximizer's side."""

    value: float
    limit: float


def max_side(node: Node) -> float | None:
    """What `node` returned, from the Maximizer's side."""
    if node.returned is None or node.parent is None:
        return node.value
    value: float = node.sign * node.returned
    return value


def negated(window: Window) -> Window:
    return Window(-window.beta, -window.alpha)


def max_side_window(node: Node) -> Window | None:
    return negated(node.window) if node.window and node.sign < 0 else node.window


def cutoff(node: Node) -> Cutoff | None:
    """Why `node` may stop, if its last child closed the window."""
    visits = node.visits
    if not visits or node.averages:
        return None
    value, window = max_side(visits[-1]), visits[-1].parent_window_after or node.window
    if window is None or not is_number(value):
        return None
    alpha, beta = window if node.sign > 0 else negated(window)
    if node.maximizing and value >= beta:
        return Cutoff(value, beta)
    if not node.maximizing and value <= alpha:
        return Cutoff(value, alpha)
    return None


def secures(child: Node, value: float) -> bool:
    """Whether the leaves read prove that the move to `child` is worth `value` or better."""
    assert child.parent is not None
    return child.low >= value if child.parent.maximizing else child.high <= value


def supplier(node: Node, limit: float) -> Node | None:
    """The opponent's ancestor whose earlier choice is the bound that cut `node` off."""
    below = node
    # A bound from above an average says nothing about one of its outcomes.
    while (ancestor := below.parent) is not None and not ancestor.averages:
        window = max_side_window(ancestor)
        inherited = window and (window.beta if node.maximizing else window.alpha)
        if inherited != limit:
            visits = ancestor.visits
            earlier = visits[: visits.index(below)]
            is_sure = any(max_side(child) == limit and secures(child, limit) for child in earlier)
            return ancestor if is_sure and ancestor.maximizing != node.maximizing else None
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
        elif result is not None and not is_number(result):
            result = _value_field(result)
        node.returned = plain(result) if is_number(result) else None


def _value_field(result: object) -> object:
    """The value in a result that is a dictionary, or an object of the user's own class."""
    fields = result if isinstance(result, dict) else getattr(result, "__dict__", {})
    return next((fields[name] for name in VALUE_NAMES if name in fields), None)


def clamped(value: float, window: Window | None) -> float:
    """What a fail-hard search returns for `value`."""
    return value if window is None else min(max(value, window.alpha), window.beta)


def received(node: Node) -> list[float | None]:
    """What each child gave `node`, as the search had it."""
    return [child.value if child.returned is None else child.returned for child in node.children]


def averages_for_min(nodes: list[Node]) -> bool:
    """Whether every Min node returns the mean of its moves, and one cannot have meant the least."""
    is_seen = False
    for node in nodes:
        if node.maximizing or node.is_chance or node.returned is None:
            continue
        values = [value for value in received(node) if value is not None]
        if values:
            if not close(node.returned, sum(values) / len(values)):
                return False
            least = min(values)
            meanings = least, -least, clamped(least, node.window), inf
            is_seen |= not any(close(node.returned, each) for each in meanings)
    return is_seen


def find_signs(nodes: list[Node]) -> None:
    """Tell negamax from minimax: set each player's sign to the one that explains most nodes.

    Negated leaves alone may be a mistake, so a sign is negative only if inner nodes agree.
    """
    witnesses = [node for node in nodes if _negates(node)]
    if not witnesses:
        return
    # Parents come first, so the end of the list is made of whole subtrees.
    sample = nodes[max(0, nodes.index(witnesses[-1]) - SIGN_SAMPLE) :]

    def explained() -> tuple[int, int]:
        inner = sum(
            _signs_of_agreement(node) for node in sample if node.children and not node.is_chance
        )
        leaves = [node for node in sample if node.is_leaf and node.reads]
        return inner, sum(max_side(leaf) == leaf.value for leaf in leaves)

    def explained_with(signs: tuple[int, int]) -> tuple[int, int]:
        _set_signs(sample, *signs)
        return explained()

    choices = [(1, 1), (1, -1), (-1, 1)]
    if any(node.is_leaf for node in witnesses):  # Otherwise the players are merely exchanged.
        choices.append((-1, -1))
    signs = max(choices, key=explained_with)
    if any(node.reentered for node in nodes):  # One negamax changes sides by calling itself again.
        to_beat = explained_with(signs)
        for node in nodes:
            above = node.parent
            node.sign = 1 if above is None else -above.sign if above.reentered else above.sign
        if explained() >= to_beat:
            for node in nodes:
                if node.parent and node.parent.reentered and node.parent_window_after:
                    node.parent_window_after = negated(node.parent_window_after)
            return
    _set_signs(nodes, *signs)


def _negates(node: Node) -> bool:
    """Whether `node` returns the negation of a value that it got, or passes down its window's."""
    window, value = node.window, node.returned
    got: list[float | None] = [read.value for read in node.reads]
    for child in node.visits:
        if window and child.window != window and child.window == negated(window):
            return True
        window = child.parent_window_after or window
        got.append(child.value if child.returned is None else child.returned)
    if not is_number(value) or value in got or -value not in got:
        return False
    return value != clamped(-value, node.window)


def _set_signs(nodes: list[Node], max_sign: int, min_sign: int) -> None:
    for node in nodes:
        node.sign = max_sign if node.maximizing else min_sign
    for node in reversed(nodes):
        if node.is_chance:  # It has no side of its own, so negamax may take it from either.
            mean = weighted_sum(node.children, [max_side(child) for child in node.children])
            mean = node.value if node.is_leaf else mean
            is_negated = mean and min(max_sign, min_sign) < 0 and close(node.returned, -mean)
            node.sign = -1 if is_negated else 1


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


def find_bounds(root: Node, depth: float, ours: bool) -> None:
    """Mark the values that are only bounds, working up from the leaves that were read."""
    visits = [node for node in root.walk() if node.entered is not None]
    visits.reverse()  # A visit may end on its last child's tick, and must still come after it.
    for node in sorted(visits, key=attrgetter("left")):
        value = max_side(node)
        bound = "" if node.is_leaf else _bound_by_window(value, max_side_window(node))
        used = node.depth_used
        if not ours and (used > depth or node.is_leaf != (node.is_over or used == depth)):
            continue  # It stops too soon or goes too far, which proves nothing.
        if node.is_leaf:
            score = node.value if node.reads else value
            if is_number(score) and (node.reads or abs(score) < inf):
                node.low = node.high = score
        elif node.children and node.averages:
            _average_bounds(node, value)
        elif node.children:
            choose = max if node.maximizing else min
            node.low = choose([child.low for child in node.children])
            node.high = choose([child.high for child in node.children])
        elif ours and value is not None:  # A table's answer.
            node.low, node.high = -inf if bound == "≤" else value, inf if bound == "≥" else value
        elif (
            node.twin and depth - node.twin.depth_used == depth - used and root in node.twin.path()
        ):
            node.low, node.high = node.twin.low, node.twin.high
        if value is not None and not node.is_leaf and (ours or node.parent):
            node.bound = _proven_bound(node, value, bound)


def _average_bounds(node: Node, value: float | None) -> None:
    low = weighted_sum(node.children, [child.low for child in node.children])
    high = weighted_sum(node.children, [child.high for child in node.children])
    if low is not None:
        node.low = value if value is not None and close(low, value) else low
    if high is not None:
        node.high = value if value is not None and close(high, value) else high


def _proven_bound(node: Node, value: float, by_window: Bound) -> Bound:
    """The bound that the window suggests, if the leaves bear it out; in the node's own sign."""
    if abs(value) == inf or node.low == node.high == value:
        return ""
    no_window = node.averages or not node.window
    if node.high <= value and (by_window == "≤" or (no_window and node.high == value)):
        return "≤" if node.sign > 0 else "≥"
    if node.low >= value and (by_window == "≥" or (no_window and node.low == value)):
        return "≥" if node.sign > 0 else "≤"
    return ""


def _bound_by_window(value: float | None, window: Window | None) -> Bound:
    if value is None or window is None or abs(value) == inf:
        return ""
    if value <= window.alpha:
        return "≤"
    return "≥" if value >= window.beta else ""
