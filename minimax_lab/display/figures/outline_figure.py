"""Search trees as bare lines, to compare their shapes."""

from collections.abc import Mapping

from minimax_lab.display import palette
from minimax_lab.display.figures.canvas import Canvas
from minimax_lab.display.figures.picture import Picture
from minimax_lab.tracing.trace import Trace

WIDTH, GAP, PLY_HEIGHT = 270, 24, 26
Place = tuple[float, int]  # the share of the tree's width, and the ply


def tree_outlines(traces: Mapping[str, Trace]) -> Picture:
    """The edges that each search followed, side by side, under its key and its count of nodes."""
    canvas, deepest = Canvas(), 0
    for i, (title, t) in enumerate(traces.items()):
        left, edges = GAP + i * (WIDTH + GAP), _edges(t)
        canvas.text(left + WIDTH / 2, -14, f"{title}: a tree of {len(edges) + 1:,} nodes", 10)
        for edge in edges:
            points = [(left + x * WIDTH, ply * PLY_HEIGHT) for x, ply in edge]
            canvas.line(points, palette.INK, 0.4)
            deepest = max(deepest, edge[1][1])
    right = len(traces) * (WIDTH + GAP)
    canvas.text(8, -14, "ply", 8.5, palette.MUTED)
    for ply in range(deepest + 1):
        canvas.text(8, ply * PLY_HEIGHT, str(ply), 8.5, palette.MUTED)
    return canvas.figure(-4, -26, right + 6, deepest * PLY_HEIGHT + 10)


def _edges(t: Trace) -> list[tuple[Place, Place]]:
    """Each edge's two ends. A subtree is as wide as it has leaves."""
    graph = t.to_networkx()
    skipped = ("pruned", "not searched")
    graph.remove_nodes_from([n for n in graph if graph.nodes[n].get("status") in skipped])
    leaves: dict[int, int] = {}
    for node in sorted(graph, reverse=True):  # A child is numbered after its parent.
        leaves[node] = sum(leaves[child] for child in graph[node]) or 1
    places: dict[int, Place] = {0: (0.5, 0)}
    edges = []
    for node in sorted(graph):
        if node not in places:  # It belongs to a later pass of a deepening search.
            continue
        x, ply = places[node]
        left = x - leaves[node] / leaves[0] / 2
        for child in sorted(graph[node], key=lambda child: str(graph[node][child]["move"])):
            width = leaves[child] / leaves[0]
            places[child] = left + width / 2, ply + 1
            edges.append((places[node], places[child]))
            left += width
    return edges
