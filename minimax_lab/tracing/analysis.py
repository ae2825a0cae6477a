"""Works out what a record means: which values are bounds, what was skipped, and why."""

from collections import Counter
from math import inf
from typing import Any, Literal

from minimax_lab._util import among, equal, is_number
from minimax_lab.game import Game, Player
from minimax_lab.games import TreeGame
from minimax_lab.tracing.record import Node, Window

MAX_FADED_NODES = 5_000
MAX_COUNTING_MOVES = 40_000


def analyse(game: Game[Any, Any], roots: list[Node], depth: float, ours: bool) -> None:
    nodes = [node for root in roots for node in root.walk()]
    for node in nodes:
        node.maximizing = _maximizing(game, node)
        node.is_leaf = bool(node.reads) and node.entered is not None and not node.visits
    for node in reversed(nodes):
        if node.entered is not None and node.left is None:
            ticks = [node.entered, *(tick for tick, _ in node.reads)]
            node.left = max(ticks + [child.left or 0 for child in node.children])
    _keep_values(nodes, single_pass=len(roots) == 1)
    if not ours:
        _find_unsearched(game, nodes, depth)
        _find_signs(nodes)
    _find_bounds(game, nodes, ours)
    if isinstance(game, TreeGame):
        complete_tree(game, roots, depth)


def max_side(node: Node) -> float | None:
    """What `node` returned, from the Maximizer's side."""
    if node.returned is None or node.parent is None:
        return node.value
    value: float = node.sign * node.returned
    return value


def max_side_window(node: Node) -> Window | None:
    if node.window is None or node.sign > 0:
        return node.window
    return -node.window[1], -node.window[0]


def cutoff(node: Node) -> tuple[float, float] | None:
    """The last child's value and the bound that it reached, if it closed the window."""
    window, visits = max_side_window(node), node.visits
    value = max_side(max(visits, key=lambda visit: visit.entered or 0)) if visits else None
    if window is None or value is None:
        return None
    limit = window[node.maximizing]
    return (value, limit) if (value >= limit if node.maximizing else value <= limit) else None


def supplier(node: Node, limit: float) -> Node | None:
    """The ancestor whose earlier choice is the bound that cut `node` off."""
    below = node
    while ancestor := below.parent:
        window = max_side_window(ancestor)
        if window is None or window[node.maximizing] != limit:
            earlier = [v for v in ancestor.visits if (v.entered or 0) < (below.entered or 0)]
            return ancestor if limit in map(max_side, earlier) else None
        below = ancestor
    return None


def minimax_leaves(game: Game[Any, Any], state: Any, depth: float) -> int | None:
    """How many leaves minimax would read, or None if that is too much work to count."""
    known: dict[tuple[int, float], tuple[Any, int]] = {}
    moves_left = MAX_COUNTING_MOVES

    def count(state: Any, depth: float) -> int:
        nonlocal moves_left
        if depth == 0 or game.is_terminal(state):
            return 1
        key = game.hash(state), depth
        if key not in known or not equal(known[key][0], state):
            moves = list(game.legal_moves(state))
            if depth == 1:
                return len(moves)
            moves_left -= len(moves)
            if moves_left < 0:
                raise OverflowError
            known[key] = state, sum(count(game.apply_move(state, m), depth - 1) for m in moves)
        return known[key][1]

    try:
        return count(state, depth)
    except Exception:  # A game's fault in a part that the search never saw is no reason to fail.
        return None


def _maximizing(game: Game[Any, Any], node: Node) -> bool:
    try:
        return game.current_player(node.state) is Player.MAXIMIZER
    except Exception:  # A finished state need not have a player.
        return not (node.parent and node.parent.maximizing)


def _keep_values(nodes: list[Node], single_pass: bool) -> None:
    """Reduce each result to its value, which a helper may put in any place of a tuple."""
    read = {abs(value) for node in nodes for _, value in node.reads if is_number(value)}
    inner = [node.returned for node in nodes if node.parent and _is_tuple(node.returned)]
    votes = Counter({0: 0})
    for result in inner:
        for place, item in enumerate(result):
            votes[place] += (abs(item) in read) if is_number(item) else -1
    [(place, _)] = votes.most_common(1)
    for node in nodes:
        result = node.returned
        if _is_tuple(result):
            index = 0 if node.parent is None and single_pass else place
            result = result[index] if index < len(result) else None
        node.returned = result if is_number(result) else None


def _is_tuple(result: object) -> bool:
    return isinstance(result, tuple | list)


def _find_unsearched(game: Game[Any, Any], nodes: list[Node], depth: float) -> None:
    """Mark the visits that returned without looking: table hits, or leaves scored another way."""

    def kind(node: Node) -> str | None:
        return "end" if game.is_terminal(node.state) else "horizon" if node.ply >= depth else None

    kinds_read = {kind(node) for node in nodes if node.is_leaf} | {None}
    for node in nodes:
        if node.status == "searched" and not (node.visits or node.is_leaf):
            node.is_leaf = node.entered is not None and kind(node) not in kinds_read
            node.status = "searched" if node.is_leaf or node.built else "not searched"


def _find_signs(nodes: list[Node]) -> None:
    """Tell negamax from minimax, by comparing what was returned with the leaves that were read."""
    backed_up: dict[Node, float] = {}
    votes = {True: 0, False: 0}
    for node in reversed(nodes):
        values = [backed_up[child] for child in node.children if child in backed_up]
        if node.is_leaf and node.reads and is_number(node.value):
            values = [node.reads[-1][1]]
        if values:
            value = backed_up[node] = max(values) if node.maximizing else min(values)
            if node.parent and node.returned is not None:
                votes[node.maximizing] += int(node.returned == value) - int(node.returned == -value)
    for node in nodes:
        node.sign = -1 if votes[node.maximizing] < 0 else 1


def _find_bounds(game: Game[Any, Any], nodes: list[Node], ours: bool) -> None:
    """Add the stubs, and find the range that each node's true value is known to lie in."""
    ranges: dict[Node, Window] = {}
    for node in reversed(nodes):
        value, window = max_side(node), max_side_window(node)
        if node.entered is None or (node.is_leaf and not is_number(value)):
            continue
        side = "" if value is None or window is None else _side_of(value, window)
        if node.built and not node.is_leaf:
            _add_stubs(game, node, ours)
        if node.children:
            below = [ranges.get(child, (-inf, inf)) for child in node.children]
            choose = max if node.maximizing else min
            low, high = choose(low for low, _ in below), choose(high for _, high in below)
            if low == high == value or (node.parent is None and not ours):
                side = ""
            elif window is None:
                side = "≤" if high == value else "≥" if low == value else ""
        elif node.is_leaf or value is None:
            low, high = (-inf, inf) if value is None else (value, value)
            side = ""
        else:
            low, high = -inf if side == "≤" else value, inf if side == "≥" else value
        ranges[node] = low, high
        if side:
            node.bound = "≤" if (side == "≤") == (node.sign > 0) else "≥"


def _side_of(value: float, window: Window) -> Literal["", "≤", "≥"]:
    if abs(value) == inf:
        return ""
    return "≤" if value <= window[0] else "≥" if value >= window[1] else ""


def _add_stubs(game: Game[Any, Any], node: Node, ours: bool) -> None:
    followed = [child.move for child in node.children]
    try:
        for move in game.legal_moves(node.state):
            if not among(move, followed):
                stub = Node(game.apply_move(node.state, move), node, move, node.ply + 1)
                stub.maximizing, stub.is_leaf = (
                    _maximizing(game, stub),
                    game.is_terminal(stub.state),
                )
                node.children.append(stub)
    except Exception:  # The search got by without these moves, and so can the picture.
        pass
    stubs = [child for child in node.children if child.entered is None]
    closed = stubs and node.status != "unfinished" and (ours or cutoff(node))
    for stub in stubs:
        # A child that was built may have been looked up in a table that we cannot see.
        stub.status = "pruned" if closed and not among(stub.move, node.built) else "not searched"
    node.children.sort(key=lambda child: inf if child.entered is None else child.entered)


def complete_tree(game: TreeGame, roots: list[Node], depth: float) -> None:
    """A textbook tree keeps its own order, and its skipped branches are shown whole."""
    room = MAX_FADED_NODES
    for number, root in enumerate(roots, 1):
        plies = depth if len(roots) == 1 else number
        for node in root.walk():
            node.children.sort(key=lambda child: child.move)
            if node.entered is None:
                node.is_leaf = node.ply >= plies or game.is_terminal(node.state)
                for move in game.legal_moves(node.state) if room > 0 and not node.is_leaf else ():
                    child = Node((*node.state, move), node, move, node.ply + 1, status=node.status)
                    child.maximizing = not node.maximizing
                    node.children.append(child)
                    room -= 1
