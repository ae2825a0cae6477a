"""A worksheet's tree: bare, with boxes for v, α and β, or with the answers in them."""

from itertools import pairwise
from math import inf
from typing import Literal

from minimax_lab._util import number
from minimax_lab.classroom.worksheets.key import Key
from minimax_lab.classroom.worksheets.pen import BOLD, Pen
from minimax_lab.classroom.worksheets.problems import Path
from minimax_lab.display import shapes
from minimax_lab.tracing.record import Node

TRIANGLE, ROW, LEAF, FADED = 24, 16, 20, 0.55
NARROWEST = 36  # from one inner node to the next


class Diagram:
    """The root's tip is at `top`, and the levels are `pitch` apart."""

    def __init__(
        self,
        pen: Pen,
        key: Key,
        kind: Literal["figure", "sheet", "key"],
        margin: float,
        top: float,
        pitch: float,
    ) -> None:
        self.pen, self.key, self.scene, self.top, self.pitch = pen, key, key.scene, top, pitch
        self.solved, self.rows = kind == "key", "" if kind == "figure" else "vαβ"
        self.slot = (pen.width - 2 * margin) / len(key.leaves)
        self.xs = {
            path: margin + (i + 0.5) * self.slot for i, path in enumerate(sorted(key.leaves))
        }
        for path in sorted(key.widths, key=len, reverse=True):
            self.xs[path] = (self.xs[*path, 0] + self.xs[*path, key.widths[path] - 1]) / 2

    def draw(self) -> None:
        for node in sorted(self.scene.nodes, key=lambda node: node.ply):
            faded = self.solved and self.scene.status(node) != "searched"
            if node.parent:
                self._edge(node, faded)
            if node.is_leaf:
                self._leaf(node, faded)
            else:
                self._inner_node(node, faded)

    def _tip(self, path: Path) -> shapes.Point:
        return self.xs[path], self.top + self.pitch * len(path)

    def _edge(self, node: Node, faded: bool) -> None:
        x, y = self._tip(node.state[:-1])
        start, end = (x, y + TRIANGLE + len(self.rows) * ROW), self._tip(node.state)
        self.pen.pdf.setDash([1.5, 2.5] if faded else [])
        self.pen.line(start, end, shade=FADED if faded else 0)
        self.pen.pdf.setDash([])
        if self.solved and self.scene.is_cut(node):
            for stroke in shapes.cut_mark(start, end):
                self.pen.line(*stroke, width=1.4)

    def _leaf(self, node: Node, faded: bool) -> None:
        (x, y), width = self._tip(node.state), min(26, self.slot - 3)
        shade, fill = (FADED, 1.0) if faded else (0, 0.9)
        score = self.scene.value_label(node, None)
        self.pen.box(x - width / 2, y, width, LEAF, shade, fill)
        self.pen.text(x, y + LEAF / 2, score, 10.5, shade=shade, align=0.5, room=width - 2)
        if name := self.key.letters.get(node.state):
            self.pen.text(x, y + LEAF + 7, name, 8, shade=shade, align=0.5, room=width)

    def _inner_node(self, node: Node, faded: bool) -> None:
        pen, (x, y) = self.pen, self._tip(node.state)
        shade, fill = (FADED, 1.0) if faded else (0, 0.9)
        width = min(62, self._room(node.ply) - 4)
        answers = self._answers(node) if self.solved else {}
        for i, label in enumerate(self.rows):
            top, left = y + TRIANGLE + i * ROW, x - width / 2
            pen.box(left, top, width, ROW, 0.75 if faded else 0.4)
            pen.text(left + 2.5, top + ROW / 2 - 0.5, label, 8.5, shade=shade or 0.25)
            if answer := answers.get(label):
                pen.text(x + 4, top + ROW / 2, answer, 9.5, BOLD, align=0.5, room=width - 13)
        corners = shapes.triangle(x, y + TRIANGLE / 2, TRIANGLE, node.maximizing)
        pen.line(*corners, shade=shade, width=1, fill=fill)
        letter_y = y + (16 if node.maximizing else 8)
        pen.text(x, letter_y, self.key.letters[node.state], 9, shade=shade, align=0.5, room=14)

    def _room(self, ply: int) -> float:
        """The widest that the level's inner nodes can be without touching a neighbour."""
        gaps = [inf]
        for left, right in pairwise(sorted(path for path in self.xs if len(path) == ply)):
            gap, inner = self.xs[right] - self.xs[left], self.key.widths
            if left in inner and right in inner:
                gaps.append(gap)
            elif left in inner or right in inner:
                gaps.append(2 * gap - min(26, self.slot))
        if min(gaps) < NARROWEST:
            raise ValueError(
                f"Level {ply} of this tree is too crowded for a page. Drop some leaves."
            )
        return min(gaps)

    def _answers(self, node: Node) -> dict[str, str]:
        """v, α and β as the search leaves `node`, or nothing if it never comes there."""
        step = self.scene.latest.get(node)
        if not (step and step.window):
            return {}
        alpha, beta = map(number, step.window)
        return {"v": self.scene.value_label(node, step), "α": alpha, "β": beta}
