"""The changes that the explorer can make to a `TreeGame`. Each gives a new game."""

from typing import Any

from minimax_lab.games import TreeGame
from minimax_lab.games.tree_game import Path
from minimax_lab.games.tree_text import read_tree


def with_leaf(game: TreeGame, path: Path, text: str) -> TreeGame:
    value = read_tree(text) if text.strip() else None
    if not isinstance(value, int | float):
        hint = " Write decimals with a point." if "," in text else ""
        raise ValueError(f"A leaf is one number, inf or -inf, not {text!r}.{hint}")
    top = [game.subtree()]
    name = game.name(path)
    _siblings(top, path)[path[-1] if path else 0] = {name: value} if name else value
    return TreeGame(top[0], first=game.first, estimates=game.estimates)


def with_swap(game: TreeGame, path: Path, other: int) -> TreeGame:
    """The branch at `path` changes places with its sibling number `other`."""
    top, level = [game.subtree()], len(path) - 1
    siblings, one = _siblings(top, path), path[-1]
    siblings[one], siblings[other] = siblings[other], siblings[one]

    def moved(old: Path) -> Path:
        if len(old) > level and old[:level] == path[:level] and old[level] in (one, other):
            return (*old[:level], one + other - old[level], *old[level + 1 :])
        return old

    estimates = {moved(old): value for old, value in game.estimates.items()}
    return TreeGame(top[0], first=game.first, estimates=estimates)


def _siblings(top: list[Any], path: Path) -> list[Any]:
    for index in (0, *path)[:-1]:
        node = top[index]
        top = next(iter(node.values())) if isinstance(node, dict) else node
    return top
