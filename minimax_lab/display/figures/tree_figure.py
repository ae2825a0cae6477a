"""Search trees as figures, for notebooks, slides and print."""

import math
import textwrap
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import networkx

from minimax_lab._util import equal
from minimax_lab.display import palette
from minimax_lab.display.figures import scene
from minimax_lab.display.figures.boards import caption, cells_of, look_of
from minimax_lab.display.figures.canvas import Canvas, Picture, Point, text_width
from minimax_lab.display.figures.glyphs import Glyph
from minimax_lab.display.figures.layout import layered, tidy
from minimax_lab.games import TreeGame
from minimax_lab.search.guards import limit
from minimax_lab.tracing.analysis import complete_tree
from minimax_lab.tracing.record import Node
from minimax_lab.tracing.steps import Step
from minimax_lab.tracing.trace import Trace, step_index, steps_of, to_graph

LEGIBLE_WIDTH = 900  # points: scaled to a notebook's width, the smallest label is still readable
LEGIBLE_NODES, LEGIBLE_PLIES, MAX_DRAWN = 260, 12, 1_000


def trace_figure(
    t: Trace, step: int | None, plies: int | None = None, merge: bool = False
) -> Picture:
    past = steps_of(t) if step is None else steps_of(t)[: step_index(t, step) + 1]
    current = past[-1] if step is not None or t.error else None
    drawing = Drawing(t.game, past[-1].node.path()[0], past, current)
    if current is None:
        drawing.path = [n for n in drawing.root.visits if equal(n.move, t.move)][-1:]
    return drawing.graph(plies) if merge else drawing.tree(plies)


def game_figure(game: TreeGame) -> Picture:
    root = Node((), maximizing=game.first.value > 0)
    complete_tree(game, [root], math.inf)
    return Drawing(game, root, [], None).tree(None)


def whole_tree(game: Any, state: Any) -> Picture:
    """The game tree below `state`, as far as it stays legible, with no search on it."""
    nodes = [Node(state)]
    for node in nodes:
        node.is_leaf = game.is_terminal(node.state)
        node.maximizing = node.is_leaf or game.current_player(node.state).value > 0
        for move in () if node.is_leaf or nodes[MAX_DRAWN:] else game.legal_moves(node.state):
            node.children.append(Node(game.apply_move(node.state, move), node, move, node.ply + 1))
        nodes += node.children
    return Drawing(game, nodes[0], [], None).tree(None)


class Drawing:
    """A tree as it stood after the steps `past`."""

    def __init__(self, game: Any, root: Node, past: list[Step], current: Step | None) -> None:
        self.game, self.root, self.current = game, root, current
        self.latest = {step.node: step for step in past}
        self.closed = {step.node for step in past if step.kind in ("cut", "return")}
        self.path = current.node.path() if current else []
        self.nodes = list(root.walk())
        self.below = {node: node.unrecorded for node in self.nodes}
        for node in reversed(self.nodes):
            if node.parent and node.entered is not None:
                self.below[node.parent] += 1 + self.below[node]
        self.canvas = Canvas()
        self.key: dict[str, None] = {}

    def tree(self, plies: int | None) -> Picture:
        """Try ever tighter styles, then ever fewer levels, until the tree is legible."""
        for levels in self._levels(plies):
            shown = [node for node in self.nodes if self._shows(node, levels)]
            children = {n: [c for c in n.children if self._shows(c, levels)] for n in shown}
            deepest = max(node.ply for node in shown)
            for roomy, hang in ((True, False), (False, False), (False, True)):
                glyphs = {node: self._glyph(node, roomy, not children[node]) for node in shown}
                last = [node for node in shown if node.ply == deepest]
                hang = hang and all(n.is_leaf and glyphs[n].cells is None for n in last)
                hanging = {n.parent: children[n.parent] for n in last if n.parent and hang}
                xs = self._places(glyphs, children, hanging)
                reach = [x + side for node, x in xs.items() for side in glyphs[node].extent()]
                if max(reach) - min(reach) <= LEGIBLE_WIDTH * (1.3 if hanging else 1):
                    return self._draw_tree(glyphs, xs, hanging)
        return self._draw_tree(glyphs, xs, hanging)

    def graph(self, plies: int | None) -> Picture:
        whole, chiefs = to_graph(self.game, [self.root], merge=True)
        tops = networkx.single_source_shortest_path_length(whole, 0)
        for levels in self._levels(plies, tops.values()):
            graph = whole.subgraph(i for i in whole if tops[i] <= levels)
            glyphs = {i: self._glyph(chiefs[i], False, False) for i in graph}
            for i, glyph in glyphs.items():
                glyph.move, visits = "", graph.nodes[i]["visits"]
                glyph.note = f"×{visits}" if visits > 1 else ""
            places = layered(graph, {i: glyph.extent() for i, glyph in glyphs.items()}, 8)
            if 2 * max(x for x, _ in places.values()) <= LEGIBLE_WIDTH:
                break
        pitch = max(glyph.height() for glyph in glyphs.values()) + 48
        at = {i: (x, level * pitch) for i, (x, level) in places.items()}
        for parent, child in graph.edges:
            followed = graph.edges[parent, child]["followed"]
            (x, y), (to_x, to_y) = at[parent], at[child]
            start, end = (x, y + glyphs[parent].height() + 1), (to_x, to_y - 2)
            span = places[child][1] - places[parent][1]
            points = [start, end] if span == 1 else _bow(start, end, 22 + 14 * abs(span))
            self.canvas.line(points, palette.MUTED if followed else palette.FADED, 1, not followed)
            _arrowhead(self.canvas, points[-2], end, palette.MUTED if followed else palette.FADED)
            self.key.update({} if followed else {"not followed": None})
        if any(glyph.note for glyph in glyphs.values()):
            self.key["×n: visited n times"] = None
        return self._finish([(glyphs[i], *at[i]) for i in graph], margin=30)

    def _levels(self, plies: int | None, depths: Iterable[int] | None = None) -> list[int]:
        sizes = Counter(depths or (node.ply for node in self.nodes))
        totals = list(accumulate(sizes[ply] for ply in range(len(sizes))))
        if plies is None:
            fitting = sum(total <= LEGIBLE_NODES for total in totals[1 : LEGIBLE_PLIES + 1])
            plies_to_try = list(range(max(1, fitting), 0, -1))
        else:
            plies_to_try = [int(min(limit("plies", plies), len(totals)))]
        if totals[: plies_to_try[0] + 1][-1] > MAX_DRAWN:
            raise ValueError(
                f"A figure holds {MAX_DRAWN:,} nodes. Give fewer plies, or explore it."
            )
        return plies_to_try

    def _shows(self, node: Node, levels: int) -> bool:
        return node.ply <= levels or (self.current is not None and node.parent in self.path)

    def _fate(self, node: Node) -> str:
        if node in self.latest and self.latest[node].kind != "glance":
            return "searched"
        decider = next((n for n in reversed(node.path()) if n.entered is not None), None)
        return node.status if node.entered is None and decider in self.closed else "ahead"

    def _glyph(self, node: Node, roomy: bool, folded: bool) -> Glyph:
        step, cells = self.latest.get(node), cells_of(self.game, node.state)
        focus = (self.current.node, self.current.lit) if self.current else ()
        noted = step and (roomy or step.kind == "table" or (node in focus))
        return Glyph(
            node.maximizing,
            node.is_leaf,
            move=scene.move_text(self.game, node),
            name=caption(self.game, node.state) if cells is None else "",
            cells=cells,
            style=look_of(self.game)["style"],
            value=step.label if step and step.label else scene.given_value(self.game, node),
            note=scene.note(step) if step and noted else "",
            folded=self.below[node] if folded and node in self.latest else 0,
            faded=bool(self.latest) and self._fate(node) != "searched",
            glow=node in focus,
            beside=roomy,
        )

    def _places(
        self,
        glyphs: dict[Node, Glyph],
        children: dict[Node, list[Node]],
        hanging: dict[Node, list[Node]],
    ) -> dict[Node, float]:
        def extent(node: Node) -> tuple[float, float]:
            left, right = glyphs[node].extent()
            half = max((glyphs[leaf].extent()[1] for leaf in hanging.get(node, ())), default=-99)
            return min(left, -half - 7), max(right, half)

        gap = 7 if glyphs[self.root].beside else 2 if hanging else 4
        return tidy(self.root, lambda n: [] if n in hanging else children[n], extent, gap)

    def _draw_tree(
        self, glyphs: dict[Node, Glyph], xs: dict[Node, float], hanging: dict[Node, list[Node]]
    ) -> Picture:
        tops = [0.0]
        for ply in range(max(node.ply for node in xs) + 1):
            level = [node for node in xs if node.ply == ply]
            run = max((abs(xs[c] - xs[n]) for n in level for c in n.children if c in xs), default=0)
            tops.append(tops[-1] + max(glyphs[n].height() for n in level) + min(60, 26 + run / 8))
        placed = [(glyphs[node], x, tops[node.ply]) for node, x in xs.items()]
        for node in sorted(xs, key=lambda node: (node in self.path, node in self.latest)):
            if parent := node.parent:
                start = xs[parent], tops[parent.ply] + glyphs[parent].height()
                self._edge(node, [start, (xs[node], tops[node.ply])])
        for parent, leaves in hanging.items():
            x, y = xs[parent], tops[-1] - 18
            rail = x - max(glyphs[leaf].extent()[1] for leaf in leaves) - 6
            points = [(x, tops[parent.ply] + glyphs[parent].height()), (rail, y)]
            for leaf in leaves:
                self._edge(leaf, [*points, (rail, y + 13), (x, y + 13)], hanging=True)
                placed.append((glyphs[leaf], x, y + 4))
                points, y = [(rail, y + 13)], y + glyphs[leaf].height() + 6
        return self._finish(placed)

    def _edge(self, node: Node, points: list[Point], hanging: bool = False) -> None:
        fate = self._fate(node) if self.latest else "searched"
        colour = palette.MUTED if fate == "searched" else palette.FADED
        colour, width = (palette.INK, 2.4) if node in self.path else (colour, 1)
        self.canvas.line(points, colour, width, dash=fate in ("pruned", "not searched"))
        if node in self.path:
            self.key["thick: the current path" if self.current else "thick: the move chosen"] = None
        if fate in ("pruned", "not searched"):
            self.key[fate] = None
        if fate == "pruned" and node.parent and node.parent.entered is not None:
            (x, y), (to_x, to_y) = points[-2:]
            if hanging:
                _cut_mark(self.canvas, (x, y - 7), arm=2.2)
            else:
                _cut_mark(self.canvas, (x + 0.6 * (to_x - x), y + 0.6 * (to_y - y)), to_x < x)

    def _finish(self, placed: list[tuple[Glyph, float, float]], margin: float = 10) -> Picture:
        for glyph, x, top in placed:
            glyph.draw(self.canvas, x, top)
        if any(glyph.folded for glyph, _, _ in placed):
            self.key["+n: nodes below, not drawn"] = None
        left = min(x + glyph.extent()[0] for glyph, x, _ in placed)
        right = max(x + glyph.extent()[1] for glyph, x, _ in placed)
        y = max(top + glyph.height() for glyph, _, top in placed) + 22
        middle = (left + right) / 2
        width = max(right - left, self._legend(middle, y))
        words = [self.current.text if self.current else "", scene.convention(self.nodes)]
        for paragraph in "\n".join(filter(None, words)).splitlines():
            for line in textwrap.wrap(paragraph, max(70, int(width / 6))):
                y += 16
                self.canvas.text(middle, y + 4, line, 10)
                width = max(width, text_width(line, 10))
        return self.canvas.figure(
            middle - width / 2 - margin, -10, middle + width / 2 + margin, y + 16
        )

    def _legend(self, middle: float, y: float) -> float:
        entries = ["Max", "Min", *self.key]
        widths = [text_width(entry, 9) + (18 if ":" in entry else 36) for entry in entries]
        x = middle - sum(widths) / 2 + 9
        for entry, width in zip(entries, widths, strict=True):
            if entry in ("Max", "Min"):
                colour = palette.MAX if entry == "Max" else palette.MIN
                self.canvas.triangle(x + 9, y, 8, entry == "Max", colour)
            elif ":" not in entry:
                self.canvas.line([(x - 3, y), (x + 15, y)], palette.FADED, dash=True)
            if entry == "pruned":
                _cut_mark(self.canvas, (x + 6, y))
            self.canvas.text(x + (0 if ":" in entry else 18), y, entry, 9, palette.MUTED, ha="left")
            x += width
        return sum(widths)


def _cut_mark(canvas: Canvas, at: Point, leftward: bool = False, arm: float = 3.4) -> None:
    """Two strokes across an edge. They always slant, or they would read as an equals sign."""
    side = -1 if leftward else 1
    for shift in (-1.15, 1.15):
        x, y = at[0] + shift * side, at[1] + shift
        canvas.line([(x - arm * side, y + arm), (x + arm * side, y - arm)], palette.INK, 1.3)


def _arrowhead(canvas: Canvas, start: Point, tip: Point, colour: str) -> None:
    angle = math.atan2(start[1] - tip[1], start[0] - tip[0])
    a, b = (
        (tip[0] + 5 * math.cos(angle + t), tip[1] + 5 * math.sin(angle + t)) for t in (-0.4, 0.4)
    )
    canvas.line([a, tip, b], colour)


def _bow(start: Point, end: Point, bulge: float) -> list[Point]:
    """An edge that skips levels bends outwards, clear of the nodes between."""
    bulge = math.copysign(bulge, start[0] + end[0])
    return [
        (
            start[0] + t * (end[0] - start[0]) + bulge * math.sin(math.pi * t),
            start[1] + t * (end[1] - start[1]),
        )
        for t in (i / 24 for i in range(25))
    ]
