"""The sheet on which a student traces a search. The answers stay in the kernel."""

from collections.abc import Callable
from typing import Any

import traitlets

from minimax_lab.display.figures.fonts import text_width
from minimax_lab.display.figures.layout import Extent, tidy
from minimax_lab.display.figures.picture import Picture
from minimax_lab.display.figures.svg import TREE_SHAPES
from minimax_lab.display.figures.tree_figure import whole_tree
from minimax_lab.display.scene import game_scene, kind_of
from minimax_lab.display.shapes import label_room
from minimax_lab.display.widgets.widget import Widget, script
from minimax_lab.games import TreeGame
from minimax_lab.games.tree_game import Path
from minimax_lab.search.chance import has_chance
from minimax_lab.tracing.record import Node


class HandTrace(Widget):
    """`marks` is what `mark`, called like `mark_by_hand`, gave at the latest Check, or None."""

    _esm = script("hand/hand.js")
    _sheet = traitlets.Dict().tag(sync=True)

    def __init__(
        self, game: TreeGame, mark: Callable[..., Any], prune_on_tie: bool, windows: bool
    ) -> None:
        super().__init__()
        self.game, self._mark = game, mark
        self.marks: Any = None
        scene = game_scene(game, game.initial)
        self._paths = [node.state for node in scene.nodes]
        labels = {n: scene.value_label(n, None) or str(scene.face(n)) for n in scene.nodes}

        def half_width(node: Node) -> float:
            return max(14, text_width(labels[node], 14) / 2 + 4)

        def extent(node: Node) -> Extent:
            half = max(half_width(node), label_room(text_width(node.probability_text, 12)) / 2)
            return Extent(-half, half) if node.is_leaf else Extent(-half - 26, max(40, half))

        xs = tidy(scene.roots[0], lambda node: node.children, extent, 5)
        left = min(x + extent(node).left for node, x in xs.items())
        nodes = [
            {
                "x": xs[node] - left + 4,
                "half": half_width(node) if node.is_leaf else extent(node).right,
                "ply": node.ply,
                "parent": scene.nodes.index(node.parent) if node.parent else -1,
                "label": labels[node],
                "kind": kind_of(node),
                "probability": node.probability_text,
            }
            for node in scene.nodes
        ]
        rules = {"tie": prune_on_tie, "windows": windows, "valuesOnly": has_chance(game)}
        self._sheet = {"nodes": nodes} | rules | TREE_SHAPES
        self._subject = f"by_hand {game!r} {prune_on_tie} {windows}"
        self.on_msg(self._on_check)

    def __repr__(self) -> str:
        return "<Sheet to trace by hand>"

    def _still(self) -> Picture:
        return whole_tree(self.game, self.game.initial)

    def _on_check(self, _widget: object, answer: dict[str, Any], _buffers: object) -> None:
        def by_path(kind: str) -> dict[Path, Any]:
            return {self._paths[int(index)]: entry for index, entry in answer[kind].items()}

        windows = by_path("window") if answer["windows"] else None
        self.marks = marks = self._mark(
            self.game, by_path("value"), by_path("cut"), windows, prune_on_tie=answer["tie"]
        )
        reply = {"score": f"{marks.right} of {marks.out_of} right.", "reason": marks.reason}
        if marks.place:
            kind, path = marks.place
            reply["wrong"] = {"kind": kind, "node": self._paths.index(path)}
        self.send(reply)
