"""Names a breach, by finding the one fault that would behave as the learner's search does.

Each fault below is a reference node with that one thing wrong. It is fed what the learner's nodes
were fed, and is confirmed only if it does what they did at every one of their `peers`: the nodes of
the same player, over many trees.
"""

from collections.abc import Callable
from math import inf

from minimax_lab.classroom.checks.audit import WIDEST, Breach, Visit
from minimax_lab.classroom.checks.evidence import bounds_tested
from minimax_lab.tracing.record import Window


def name_of(breach: Breach, everyone: list[Visit]) -> str | None:
    """The confirmed name, if any. `everyone` holds the visits of the same search on other trees."""
    culprit = breach.visit
    peers = [culprit] + [
        visit
        for visit in everyone
        if visit.node.maximizing == culprit.node.maximizing
        and (visit.node.parent is None) == (culprit.node.parent is None)
        and visit.node.status == "searched"
    ]
    inner = [visit for visit in peers if visit.is_plain]
    if breach.rule == "root":
        alpha, beta = culprit.window
        return "window-garbled" if (alpha, beta) == (inf, -inf) else "finite-infinity"
    if breach.rule == "leaf":
        return _leaf_fault([v for v in peers if v.node.is_leaf and v.result is not None])
    if breach.rule == "result":
        return _result_fault(culprit, [visit for visit in inner if visit.result is not None])
    if breach.rule == "early-cut":
        return _cut_fault(culprit, [visit for visit in inner if len(visit.moves) > 1])
    if breach.rule in ("window", "update"):
        return _window_fault(breach, inner, [v for v in everyone if v.is_plain and v.node.parent])
    return None


def _leaf_fault(leaves: list[Visit]) -> str | None:
    pairs = [(leaf.game.evaluate(leaf.node.state), leaf) for leaf in leaves]
    if all(leaf.returns(-value) for value, leaf in pairs):
        return "wrong-side"
    if all(_is_near(leaf, value) for value, leaf in pairs):
        return "adjusted-score"
    return None


def _result_fault(culprit: Visit, peers: list[Visit]) -> str | None:
    start = culprit.result
    assert start is not None

    def best(visit: Visit) -> float:
        return visit.best_of(visit.values)

    def worst(visit: Visit) -> float:
        return -visit.best_of([-value for value in visit.values])

    def loses_the_cutting_value(visit: Visit) -> bool:
        alpha, beta = visit.right_window(len(visit.values))
        if visit.returns(visit.best_of(visit.values[:-1])) and alpha >= beta:
            return True
        return alpha <= beta and visit.returns(best(visit))

    def starts_at_a_number(visit: Visit) -> bool:
        return visit.returns(visit.best_of([start, *visit.values]))

    def returns_a_move(visit: Visit) -> bool:
        return any(visit.result in each.moves for each in [visit, *visit.children])

    def always(fault: Callable[[Visit], bool]) -> bool:
        return all(map(fault, peers))

    if always(loses_the_cutting_value):
        return "cuts-before-recording"
    if always(lambda visit: visit.returns(visit.values[-1])):
        return "last-value"
    for choose, sign in [(worst, 1), (worst, -1), (best, -1)]:
        if all(visit.returns(sign * choose(visit)) for visit in peers):
            return "wrong-side"
    if always(starts_at_a_number):
        return "finite-infinity" if abs(start) < inf else None
    if always(returns_a_move):
        return "wrong-shape"
    if always(lambda visit: _is_near(visit, best(visit))):
        return "adjusted-score"
    return None


def _cut_fault(culprit: Visit, peers: list[Visit]) -> str | None:
    for end in (0, -1):
        is_left_out = all(visit.moves[end] not in visit.tried for visit in peers)
        if is_left_out and any(len(visit.tried) > 1 for visit in peers):
            return None  # That is a fault in the loop's range, and no attempt at pruning.
    # A test that is always true behaves just like a misplaced return. Only the line tells which.
    bounds = bounds_tested(culprit.record.exit_line(culprit.node))
    if bounds == 2 and culprit.held_window(len(culprit.children)):
        return "wrong-cut-test"
    if bounds == 0 and all(len(visit.tried) == 1 for visit in peers):
        return "stops-after-first"
    return "over-prunes"


def _window_fault(breach: Breach, peers: list[Visit], inner: list[Visit]) -> str | None:
    def always(fault: Callable[[Visit, int, Window], bool], visits: list[Visit] = peers) -> bool:
        """Whether `fault(parent, count, window)` holds for the window of every child."""
        for visit in visits:
            for count in range(len(visit.children)):
                window = visit.given_window(count)
                if breach.rule == "update" and count > 0:
                    window = visit.held_window(count)
                if window and not fault(visit, count, window):
                    return False
        return True

    def is_right(visit: Visit, count: int, window: Window) -> bool:
        return window == visit.right_window(count)

    def drops_a_bound(visit: Visit, count: int, window: Window) -> bool:
        right = visit.right_window(count)
        return window.alpha in (right.alpha, -inf) and window.beta in (right.beta, inf)

    def forgets_the_ancestors(visit: Visit, count: int, window: Window) -> bool:
        own = visit.narrowed(WIDEST, count)
        is_own = window.alpha == own.alpha if visit.node.maximizing else window.beta == own.beta
        right = visit.right_window(count)
        others = (right.beta, inf) if visit.node.maximizing else (right.alpha, -inf)
        return is_own and (window.beta if visit.node.maximizing else window.alpha) in others

    def passes_its_variables(visit: Visit, count: int, window: Window) -> bool:
        return window == (visit.held_window(count) if count else visit.window)

    def mixes_them_up(visit: Visit, count: int, window: Window) -> bool:
        return set(map(abs, window)) <= set(map(abs, visit.right_window(count)))

    culprit = breach.visit
    first = culprit.given_window(0)
    if culprit.window == WIDEST and first and max(map(abs, first)) < inf:
        return "finite-infinity"
    if breach.rule == "update" and breach.count == len(culprit.children):
        return "wrong-bound-updated"  # Its own α and β met, though they should not have.
    is_root = culprit.node.parent is None
    if is_root and always(lambda v, _, window: window == v.window) and always(is_right, inner):
        return "root-window"
    if always(forgets_the_ancestors, peers + inner):
        ever_cuts = any(len(visit.tried) < len(visit.moves) for visit in inner)
        return "no-deep-cutoff" if ever_cuts else "window-not-passed"
    if always(passes_its_variables):
        return "wrong-bound-updated"
    if always(drops_a_bound):
        return "window-not-passed"
    return "window-garbled" if always(mixes_them_up) else None


def _is_near(visit: Visit, value: float) -> bool:
    """Whether the result is `value` shifted by a few plies, or discounted a little."""
    if value == 0 or abs(value) == inf or visit.result is None:
        return True
    return abs(visit.result - value) <= max(9, abs(value) / 5) and (
        visit.result != value or visit.node.is_leaf
    )
