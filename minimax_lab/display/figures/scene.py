"""The words that both the figure and the explorer put on a trace."""

from functools import lru_cache
from typing import Any

from minimax_lab._util import number, shortened
from minimax_lab.games import TreeGame
from minimax_lab.tracing.record import Node
from minimax_lab.tracing.steps import Step


def move_text(game: Any, node: Node) -> str:
    hidden = node.parent is None or isinstance(game, TreeGame)
    return "" if hidden else shortened(" ".join(str(node.move).split()), 16)


def given_value(game: Any, node: Node) -> str:
    """A textbook tree shows its leaves whether or not the search reads them."""
    shown = node.is_leaf and getattr(game, "_open_leaves", False)
    return number(game.evaluate(node.state)) if shown else ""


def note(step: Step) -> str:
    if step.kind == "table":
        return step.node.status
    return _window_text(*step.window) if step.window else ""


@lru_cache(maxsize=1000)
def _window_text(alpha: float, beta: float) -> str:
    return f"α={number(alpha)} β={number(beta)}"


def convention(nodes: list[Node]) -> str:
    if any(node.sign < 0 for node in nodes):
        return "Values are the function's own, negated for one side as in negamax."
    return ""
