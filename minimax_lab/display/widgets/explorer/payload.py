"""A trace as plain data for the browser, which then steps through it alone.

Nodes and steps go as columns of numbers, and each distinct text or board goes once.
"""

from collections import defaultdict
from functools import partial
from itertools import count, pairwise
from typing import Any

from minimax_lab._util import number
from minimax_lab.display.boards import Grid
from minimax_lab.display.figures.board_figure import board_shapes, thumbnail_cell_size
from minimax_lab.display.figures.svg import TREE_SHAPES
from minimax_lab.display.scene import Scene, kind_of, note_label
from minimax_lab.games import TreeGame
from minimax_lab.search.guards import limit
from minimax_lab.tracing.analysis import minimax_leaves
from minimax_lab.tracing.record import Node
from minimax_lab.tracing.trace import Trace, family, roots_of, steps_of


def prunes_on_tie(t: Trace) -> bool:
    keywords = t.search.keywords if isinstance(t.search, partial) else {}
    return bool(keywords.get("prune_on_tie", True))


def pseudocode(t: Trace) -> list[tuple[str, str]]:
    """(kind of step, line) pairs. A learner's function has none: we do not know its lines."""
    kind = family(t.search)
    if kind is None:
        return []
    window, alpha, beta = "", "", ""
    if kind != "minimax":
        window, alpha, beta = ", α, β", "; α = max(α, best)", "; β = min(β, best)"
    lines = [
        ("enter", f"search(state{window}):"),
        ("leaf", "  at a leaf: return evaluate(state)"),
        ("table", "  if the table settles it: return that"),
        ("", "  for each move:"),
        ("", f"    v = search(next state{window})"),
        ("max", f"    Max: best = max(best, v){alpha}"),
        ("min", f"    Min: best = min(best, v){beta}"),
        ("cut", f"    if α {'≥' if prunes_on_tie(t) else '>'} β: skip the other moves"),
        ("return", "  return best"),
    ]
    absent = {"minimax": ("table", "cut"), "alphabeta": ("table",)}.get(kind, ())
    return [(step, line) for step, line in lines if step not in absent]


def payload(t: Trace) -> dict[str, Any]:
    scene = Scene(t.game, roots_of(t), steps_of(t))
    nodes, steps = scene.nodes, scene.steps
    ids: dict[Node | None, int] = {node: i for i, node in enumerate(nodes)}
    ids[None] = -1
    texts: dict[str, int] = defaultdict(count().__next__)
    faces, face_ids = _distinct_faces(scene)
    grids = [face for face in faces if isinstance(face, Grid)]
    leaves_read = [0, *(step.leaves_read for step in steps)]
    editable = nodes if isinstance(t.game, TreeGame) else []
    return TREE_SHAPES | {
        "result": "" if t.error else f"value {number(t.value)}, move {t.move}",
        "chosen": ids[scene.chosen(t.move)],
        "convention": scene.sign_convention(),
        "code": pseudocode(t),
        "minimaxLeaves": minimax_leaves(t.game, t.state, limit("depth", t.depth)),
        "passName": "Depth" if family(t.search) else "Pass",
        "nodes": {
            "parent": [ids[node.parent] for node in nodes],
            "kind": [texts[kind_of(node)] for node in nodes],
            "status": [texts[scene.status(node)] for node in nodes],
            "decidedAt": [scene.decided_at.get(node, 0) for node in nodes],
            "move": [texts[scene.move_label(node)] for node in nodes],
            "given": [texts[scene.value_label(node, None)] for node in nodes],
            "folded": [texts[scene.folded_label(node)] for node in nodes],
            "face": face_ids,
        },
        "steps": {
            "kind": [texts[step.kind] for step in steps],
            "node": [ids[step.node] for step in steps],
            "text": [texts[step.text] for step in steps],
            "value": [texts[scene.value_label(step.node, step)] for step in steps],
            "note": [texts[note_label(step)] for step in steps],
            "reads": [now - before for before, now in pairwise(leaves_read)],
        },
        "lit": {i: ids[step.lit] for i, step in enumerate(steps) if step.lit},
        "cuts": [ids[node] for node in nodes if node.status == "pruned" and scene.is_cut(node)],
        "terminal": [ids[node] for node in editable if t.game.is_terminal(node.state)],
        "faces": [face.cells if isinstance(face, Grid) else face for face in faces],
        "boardShapes": board_shapes(grids, thumbnail_cell_size(grids)) if grids else None,
        "texts": list(texts),
    }


def _distinct_faces(scene: Scene) -> tuple[list[Grid | str], list[int]]:
    """A face for each distinct state, and for each node the index of its own."""
    faces: list[Grid | str] = []
    seen: dict[Any, int] = {}
    indices = []
    for node in scene.nodes:
        try:
            index = seen.setdefault(node.state, len(faces))
        except (TypeError, ValueError):  # The state cannot be hashed or compared.
            index = len(faces)
        if index == len(faces):
            faces.append(scene.face(node))
        indices.append(index)
    return faces, indices
