"""The sheet on which a student traces alpha-beta. The answers stay in the kernel."""

from typing import Any

import traitlets

from minimax_lab._util import number
from minimax_lab.classroom.hand import Marks, mark_by_hand
from minimax_lab.display.figures.canvas import Picture, text_width
from minimax_lab.display.figures.layout import tidy
from minimax_lab.display.figures.tree_figure import game_figure
from minimax_lab.display.widgets.widget import Widget, script, styles
from minimax_lab.game import Player
from minimax_lab.games import TreeGame
from minimax_lab.games.tree_game import Path


class HandTrace(Widget):
    """`marks` is the result of the latest press of Check, or None."""

    _esm = script("renderHand", "hand/hand.js")
    _css = styles()
    _sheet = traitlets.Dict().tag(sync=True)

    def __init__(self, game: TreeGame, prune_on_tie: bool, windows: bool) -> None:
        super().__init__()
        self.game = game
        self.marks: Marks | None = None

        def children(path: Path) -> list[Path]:
            return [(*path, move) for move in game.legal_moves(path)]

        def label(path: Path) -> str:
            return number(game.evaluate(path)) if game.is_terminal(path) else game.name(path)

        def extent(path: Path) -> tuple[float, float]:
            half = max(14, text_width(label(path), 14) / 2 + 4)
            return (-half, half) if game.is_terminal(path) else (-half - 26, max(40, half))

        places = tidy(game.initial, children, extent, 5)
        left = min(x + extent(path)[0] for path, x in places.items())
        self._paths = sorted(places)
        nodes = [
            {
                "x": places[path] - left + 4,
                "half": extent(path)[1],
                "ply": len(path),
                "parent": self._paths.index(path[:-1]) if path else -1,
                "label": label(path),
                "leaf": game.is_terminal(path),
                "maximizing": game.current_player(path) is Player.MAXIMIZER,
            }
            for path in self._paths
        ]
        self._sheet = {"nodes": nodes, "tie": prune_on_tie, "windows": windows}
        self.on_msg(self._on_check)

    def __repr__(self) -> str:
        return "<Sheet to trace by hand>"

    def _still(self) -> Picture:
        return game_figure(self.game)

    def _on_check(self, _widget: object, answer: dict[str, Any], _buffers: object) -> None:
        def by_path(kind: str) -> dict[Path, Any]:
            return {self._paths[int(index)]: entry for index, entry in answer[kind].items()}

        windows = by_path("window") if answer["windows"] else None
        self.marks = marks = mark_by_hand(
            self.game, by_path("value"), by_path("cut"), windows, prune_on_tie=answer["tie"]
        )
        place = marks.place and [marks.place[0], self._paths.index(marks.place[1])]
        self.send(
            {
                "score": f"{marks.right} of {marks.out_of} right.",
                "reason": marks.reason,
                "place": place,
            }
        )
