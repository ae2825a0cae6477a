"""Completes a record with what the game knows: the players, the leaves and the moves skipped."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from minimax_lab._util import among, equal
from minimax_lab.game import Game
from minimax_lab.games import TreeGame
from minimax_lab.search.budget import Budget, OutOfBudget
from minimax_lab.search.guards import MAXIMIZER
from minimax_lab.tracing.record import MAX_STUBS, Node, Record, too_large
from minimax_lab.tracing.values import cutoff, find_bounds, find_signs, keep_values

MAX_FADED_NODES = 5_000
MAX_COUNTING_MOVES = 40_000


def analyse(game: Game[Any, Any], record: Record, depth: float, ours: bool) -> None:
    """Fill in the rest of each node. With `ours`, the search is known to be a right one."""
    nodes = record.nodes()
    for node in nodes:
        node.maximizing = _is_maximizing(game, node)
        if node.reads and node.entered is not None:
            node.is_leaf = all(child.entered is None for child in node.children)
    for node in reversed(nodes):
        if node.entered is not None and node.left is None:  # No call of its own was seen to end.
            ticks = [read.tick for read in node.reads] + [c.left or 0 for c in node.children]
            node.left = max([node.entered, *ticks])
    if not ours:
        keep_values(nodes, single_pass=len(record.roots) == 1)
        _find_unsearched(game, nodes, depth)
        find_signs(nodes)
    _add_stubs(game, [n for n in nodes if (n.children or n.applied) and not n.is_leaf], ours)
    for root in record.roots:
        plies = depth if len(record.roots) == 1 else max(node.ply for node in root.walk())
        find_bounds(root, plies, ours)
    if isinstance(game, TreeGame):
        complete_tree(game, record.roots, depth)


def complete_tree(game: TreeGame, roots: list[Node], depth: float) -> None:
    """A textbook tree keeps its own order, and its skipped branches are shown whole."""
    room = MAX_FADED_NODES
    for number, root in enumerate(roots, 1):
        plies = depth if len(roots) == 1 else number
        for node in root.walk():
            node.children = sorted(node.children, key=lambda child: child.move)
            if node.entered is not None:
                continue
            node.is_leaf = node.ply >= plies or game.is_terminal(node.state)
            if node.is_leaf or room <= 0:
                continue
            for move in game.legal_moves(node.state):
                child = Node((*node.state, move), node, move, node.ply + 1, status=node.status)
                child.maximizing = not node.maximizing
                node.adopt(child)
                room -= 1


def minimax_leaves(game: Game[Any, Any], state: Any, depth: float) -> int | None:
    """How many leaves minimax would read, or None if that is too much work to count."""
    known: dict[tuple[int, float], tuple[Any, int]] = {}
    budget = Budget(nodes=MAX_COUNTING_MOVES)

    def count(state: Any, depth: float) -> int:
        if depth == 0 or game.is_terminal(state):
            return 1
        if depth == 1:
            return len(list(game.legal_moves(state)))
        key = game.hash(state), depth
        if key in known:
            known_state, leaves = known[key]
            if equal(known_state, state):
                return leaves
        leaves = 0
        for move in game.legal_moves(state):
            budget.spend()
            leaves += count(game.apply_move(state, move), depth - 1)
        known[key] = state, leaves
        return leaves

    # A game's fault in a part that the search never saw is no reason to fail.
    with suppress(OutOfBudget, Exception):
        return count(state, depth)
    return None


def _is_maximizing(game: Game[Any, Any], node: Node) -> bool:
    try:
        return game.current_player(node.state) is MAXIMIZER
    except Exception:  # A finished state need not have a player.
        return not (node.parent and node.parent.maximizing)


def _find_unsearched(game: Game[Any, Any], nodes: list[Node], depth: float) -> None:
    """Mark the visits that returned without looking: table hits, or leaves scored another way."""

    def kind_of_leaf(node: Node) -> str | None:
        if node.is_over:
            return "finished"
        return "at the depth limit" if node.ply >= depth else None

    for node in nodes:
        with suppress(Exception):  # An illegal move may have made a state that is none.
            node.is_over = game.is_terminal(node.state)
    _find_twins(game, nodes)
    # Where `evaluate` is never read for a kind of leaf, the function has its own score for them.
    kinds_read = {kind_of_leaf(node) for node in nodes if node.is_leaf} | {None}
    for node in nodes:
        if node.status == "searched" and not (node.is_leaf or node.visits or node.unrecorded):
            is_new = not (node.twin and node.twin.children)
            node.is_leaf = (
                is_new and node.entered is not None and kind_of_leaf(node) not in kinds_read
            )
            if not node.is_leaf and not node.applied:
                node.status = "not searched"


def _find_twins(game: Game[Any, Any], nodes: list[Node]) -> None:
    """Give each visit that searched nothing the last search of an equal state, best at its ply."""
    idle = {node for node in nodes if not (node.children or node.reads or node.applied)}
    searched: dict[int, list[Node]] = defaultdict(list)
    for node in sorted(nodes if idle else [], key=lambda node: node.left or 0):
        with suppress(Exception):  # The search may have got by without `hash`.
            alike = searched[game.hash(node.state)]
            if node in idle:
                twins = [twin for twin in alike[::-1] if equal(twin.state, node.state)]
                node.twin = min(twins, key=lambda twin: twin.ply != node.ply, default=None)
            elif node.entered is not None:
                alike.append(node)


def _add_stubs(game: Game[Any, Any], parents: list[Node], ours: bool) -> None:
    """Give each of `parents` a stub for every move that it did not follow."""
    skipped: dict[Node, list[Any]] = {}
    total = 0
    for node in parents:
        followed, moves = [child.move for child in node.children], []
        with suppress(Exception):  # The search got by without these moves, and so can the picture.
            moves = [move for move in game.legal_moves(node.state) if not among(move, followed)]
        if moves or not ours:
            skipped[node] = moves
        total += len(moves)
        if total > MAX_STUBS:
            raise too_large(f"skips more than {MAX_STUBS:,} moves")
    for node, moves in skipped.items():
        with suppress(Exception):
            for move in moves:
                stub = Node(game.apply_move(node.state, move), node, move, node.ply + 1)
                stub.maximizing = _is_maximizing(game, stub)
                stub.is_leaf = game.is_terminal(stub.state)
                node.adopt(stub)
        stubs = [child for child in node.children if child.entered is None]
        if not stubs:
            continue
        was_cut = node.status != "unfinished" and (ours or cutoff(node) is not None)
        for stub in stubs:
            # A child that was made may have been looked up in a table that we cannot see.
            was_made = among(stub.move, node.applied or ())
            stub.status = "pruned" if was_cut and not was_made else "not searched"
        node.children = node.visits + stubs
