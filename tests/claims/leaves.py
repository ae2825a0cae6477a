"""The right answers to questions that are answered by clicks on the leaves of a tree."""

from minimax_lab import alphabeta, trace
from minimax_lab.games import TreeGame


def skipped_leaves(tree):
    """The leaves that alpha-beta skips, as the paths of a question that is answered by clicks."""
    graph = trace(alphabeta, TreeGame(tree)).to_networkx()
    read = {node["state"] for _, node in graph.nodes(data=True) if node["status"] == "searched"}
    return [name for name, path in leaves_of(tree).items() if path not in read]


def leaves_of(tree):
    """The path of each leaf, under the name that a question gives it, such as '1.0'."""
    game = TreeGame(tree)
    paths = [game.initial]
    for path in paths:
        paths += [game.apply_move(path, move) for move in game.legal_moves(path)]
    return {".".join(map(str, path)): path for path in sorted(paths) if game.is_terminal(path)}
