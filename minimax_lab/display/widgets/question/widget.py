"""A question that the browser marks, so that a saved notebook can still be answered."""

from typing import Any

import traitlets
from IPython.lib.pretty import pretty

from minimax_lab.display.figures.fonts import text_width
from minimax_lab.display.figures.layout import Extent, tidy
from minimax_lab.display.figures.picture import Picture
from minimax_lab.display.figures.svg import TREE_SHAPES
from minimax_lab.display.figures.tree_figure import whole_tree
from minimax_lab.display.scene import game_scene, kind_of
from minimax_lab.display.shapes import label_room
from minimax_lab.display.widgets.widget import Widget, image_of, script
from minimax_lab.games import TreeGame
from minimax_lab.tracing.record import Node


class Question(Widget):
    """`question` is an entry of classroom/questions. `result` is shown once it is answered."""

    _esm = script("question/question.js")
    _question = traitlets.Dict().tag(sync=True)

    def __init__(self, name: str, question: dict[str, Any], result: object) -> None:
        super().__init__()
        self.question, self.result, self._subject = question, result, name
        drawing = _drawing(TreeGame(question["tree"])) if "tree" in question else {}
        self._question = question | drawing | {"result": _shown(result)}

    def __repr__(self) -> str:
        return "<Question>"

    def _still(self) -> Picture:
        game = TreeGame(self.question["tree"])
        return whole_tree(game, game.initial)

    def _fallback(self) -> tuple[dict[str, Any], dict[str, Any]]:
        if "tree" in self.question:
            return super()._fallback()
        choices = [f"- {choice['text']}" for choice in self.question.get("choices", [])]
        lines = [*choices, "", "*Run this cell to give your answer.*"]
        return {"text/markdown": "\n".join(lines).strip()}, {}


def _shown(result: object) -> dict[str, Any]:
    """`result` as a notebook would show it: a picture if it has one, or else text."""
    if result is None or isinstance(result, str):
        return {"text": result or ""}
    return image_of(result) or {"text": pretty(result)}  # type: ignore[no-untyped-call]


def _drawing(game: TreeGame) -> dict[str, Any]:
    """Where each node goes. Its `path` is the moves that lead to it, such as '1.0'."""
    scene = game_scene(game, game.initial)
    labels = {node: scene.value_label(node, None) or str(scene.face(node)) for node in scene.nodes}

    def half_width(node: Node) -> float:
        return max(18, text_width(labels[node], 14) / 2 + 6)

    def extent(node: Node) -> Extent:
        half = max(half_width(node), label_room(text_width(node.probability_text, 12)) / 2)
        return Extent(-half, half)

    xs = tidy(scene.roots[0], lambda node: node.children, extent, 8)
    nodes = [
        {
            "x": xs[node],
            "half": half_width(node),
            "ply": node.ply,
            "parent": scene.nodes.index(node.parent) if node.parent else -1,
            "label": labels[node],
            "kind": kind_of(node),
            "probability": node.probability_text,
            "path": ".".join(map(str, node.state)),
        }
        for node in scene.nodes
    ]
    return {"places": nodes} | TREE_SHAPES
