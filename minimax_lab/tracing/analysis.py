"""Completes a record with what the game knows: the players, the leaves and the moves skipped."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from minimax_lab._util import equal, move_index
from minimax_lab.game import Game
from minimax_lab.games import TreeGame
from minimax_lab.search.budget import Budget, OutOfBudget
from minimax_lab.search.chance import has_chance
from minimax_lab.search.guards import MAXIMIZER
from minimax_lab.tracing.chance import outcomes_at, weigh
from minimax_lab.tracing.record import MAX_STUBS, Node, Record, too_large
from minimax_lab.tracing.values import (
    averages_for_min,
    cutoff,
    find_bounds,
    find_signs,
    keep_values,
)

MAX_FADED_NODES = 5_000
MAX_COUNTING_MOVES = 40_000


def analyse(
    game: Game[Any, Any], record: Record, depth: float, ours: bool, min_is_random: bool = False
) -> None:
    """Fill in the rest of each node. With `ours`, the search is known to be a right one."""
    nodes = record.nodes()
    for node in nodes:
        find_mover(game, node)
        if node.reads and node.entered is not None:
            node.is_leaf = all(child.entered is None for child in node.children)
    for node in reversed(nodes):
        if node.entered is not None and node.left is None:  # No call of its own was seen to end.
            ticks = [read.tick for read in node.reads] + [c.left or 0 for c in node.children]
            node.left = max([node.entered, *ticks])
    if not ours:
        keep_values(nodes, single_pass=len(record.roots) == 1)
        _find_unsearched(game, nodes, depth)
        min_is_random = averages_for_min(nodes)
        if not min_is_random:
            find_probabilities(game, nodes)
            find_signs(nodes)
    _add_stubs(game, [n for n in nodes if (n.children or n.applied) and not n.is_leaf], ours)
    depths = [depth]
    if len(record.roots) > 1:
        depths = [max(node.depth_used for node in root.walk()) for root in record.roots]
    if isinstance(game, TreeGame):
        complete_tree(game, record.roots, depth)
    if min_is_random or has_chance(game):
        find_probabilities(game, record.nodes(), min_is_random)
    for root, plies in zip(record.roots, depths, strict=True):
        find_bounds(root, plies, ours)


def find_mover(game: Game[Any, Any], node: Node) -> None:
    """Note who moves at `node`: Max, Min or chance. Its parent's is known."""
    parent = node.parent
    node.rolls = parent.rolls + parent.is_chance if parent else 0
    node.is_chance = bool(outcomes_at(game, node.state))
    node.maximizing = not (parent and parent.maximizing)
    if not node.is_chance:
        with suppress(Exception):  # A finished state need not have a player.
            node.maximizing = game.current_player(node.state) is MAXIMIZER


def find_probabilities(
    game: Game[Any, Any], nodes: list[Node], min_is_random: bool = False
) -> None:
    """Give a probability to each move by chance, and by a Minimizer who moves at random."""
    for node in nodes:
        node.is_random = min_is_random and not (node.maximizing or node.is_chance)
        if node.is_chance and node.children:
            weigh(node, outcomes_at(game, node.state))
        elif node.is_random and node.children:
            with suppress(Exception):  # The search may have got by without `legal_moves`.
                moves = moves_at(game, node.state)
                weigh(node, [(move, 1 / len(moves)) for move in moves])


def moves_at(game: Game[Any, Any], state: Any) -> list[Any]:
    """Chance's moves, or else the player's."""
    return [move for move, _ in outcomes_at(game, state)] or list(game.legal_moves(state))


def complete_tree(game: TreeGame, roots: list[Node], depth: float) -> None:
    """A textbook tree keeps its own order, and its skipped branches are shown whole."""
    room = MAX_FADED_NODES
    for number, root in enumerate(roots, 1):
        plies = depth if len(roots) == 1 else number
        for node in root.walk():
            node.children = sorted(node.children, key=lambda child: child.move)
            if node.entered is not None:
                continue
            node.is_leaf = node.depth_used >= plies or game.is_terminal(node.state)
            if node.is_leaf or room <= 0:
                continue
            for move in moves_at(game, node.state):
                child = Node((*node.state, move), node, move, node.ply + 1, status=node.status)
                find_mover(game, child)
                node.adopt(child)
                room -= 1


def minimax_leaves(game: Game[Any, Any], state: Any, depth: float) -> int | None:
    """How many leaves a search with no pruning reads, or None if that is too many to count."""
    known: dict[tuple[int, float], tuple[Any, int]] = {}
    budget = Budget(nodes=MAX_COUNTING_MOVES)

    def count(state: Any, depth: float) -> int:
        if depth == 0 or game.is_terminal(state):
            return 1
        below = depth if outcomes_at(game, state) else depth - 1
        if below == 0:
            return len(moves_at(game, state))
        key = game.hash(state), depth
        if key in known:
            known_state, leaves = known[key]
            if equal(known_state, state):
                return leaves
        leaves = 0
        for move in moves_at(game, state):
            budget.spend()
            leaves += count(game.apply_move(state, move), below)
        known[key] = state, leaves
        return leaves

    # A game's fault in a part that the search never saw is no reason to fail.
    with suppress(OutOfBudget, Exception):
        return count(state, depth)
    return None


def _find_unsearched(game: Game[Any, Any], nodes: list[Node], depth: float) -> None:
    """Mark the visits that returned without looking: table hits, or leaves scored another way."""

    def kind_of_leaf(node: Node) -> str | None:
        if node.is_over:
            return "finished"
        return "at the depth limit" if node.depth_used >= depth else None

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
                node.twin = min(
                    twins, key=lambda twin: twin.depth_used != node.depth_used, default=None
                )
            elif node.entered is not None:
                alike.append(node)


def _add_stubs(game: Game[Any, Any], parents: list[Node], ours: bool) -> None:
    """Give each of `parents` a stub for every move that it did not follow."""
    skipped: dict[Node, list[Any]] = {}
    total = 0
    for node in parents:
        followed, moves = [child.move for child in node.children], []
        with suppress(Exception):  # The search got by without these moves, and so can the picture.
            moves = [
                move for move in moves_at(game, node.state) if move_index(move, followed) is None
            ]
        if moves or not ours:
            skipped[node] = moves
        total += len(moves)
        if total > MAX_STUBS:
            raise too_large(f"skips more than {MAX_STUBS:,} moves")
    for node, moves in skipped.items():
        with suppress(Exception):
            for move in moves:
                stub = Node(game.apply_move(node.state, move), node, move, node.ply + 1)
                find_mover(game, stub)
                stub.is_leaf = game.is_terminal(stub.state)
                node.adopt(stub)
        stubs = [child for child in node.children if child.entered is None]
        if not stubs:
            continue
        was_cut = node.status != "unfinished" and (ours or cutoff(node) is not None)
        for stub in stubs:
            # A child that was made may have been looked up in a table that we cannot see.
            was_made = move_index(stub.move, node.applied or ()) is not None
            stub.status = "pruned" if was_cut and not was_made else "not searched"
        node.children = node.visits + stubs
