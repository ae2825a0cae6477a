"""A trace as plain data for the browser, which then steps through it alone.

Nodes and steps go as columns of numbers, and each distinct text or board goes once.
"""

from collections import defaultdict
from functools import partial
from itertools import count
from typing import Any

from minimax_lab._util import equal, number
from minimax_lab.display.figures import scene
from minimax_lab.display.figures.boards import caption, cells_of, look_of
from minimax_lab.games import TreeGame
from minimax_lab.search.guards import limit
from minimax_lab.tracing.analysis import minimax_leaves
from minimax_lab.tracing.record import Node
from minimax_lab.tracing.trace import Trace, family, roots_of, steps_of, title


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
    return [line for line in lines if line[0] not in absent]


def payload(t: Trace) -> dict[str, Any]:
    game, roots, steps = t.game, roots_of(t), steps_of(t)
    nodes = [node for root in roots for node in root.walk()]
    ids: dict[Node | None, int] = {None: -1} | {node: i for i, node in enumerate(nodes)}
    texts: dict[str, int] = defaultdict(count().__next__)
    faces: list[Any] = []
    face_ids: dict[Any, int] = {}

    def face(state: Any) -> int:
        try:
            known = face_ids.setdefault(state, len(faces))
        except (TypeError, ValueError):
            known = len(faces)
        if known == len(faces):
            cells = cells_of(game, state)
            faces.append(caption(game, state) if cells is None else cells)
        return known

    editable = isinstance(game, TreeGame)
    chosen = [child for child in roots[-1].visits if equal(child.move, t.move)]
    return {
        "title": title(t.search),
        "result": "" if t.error else f"value {number(t.value)}, move {t.move}",
        "chosen": ids[chosen[-1] if chosen else None],
        "convention": scene.convention(nodes),
        "code": pseudocode(t),
        "minimaxLeaves": minimax_leaves(game, t.state, limit("depth", t.depth)),
        "passName": "Depth" if family(t.search) else "Pass",
        "style": look_of(game)["style"],
        "nodes": {
            "parent": [ids[node.parent] for node in nodes],
            "maximizing": [int(node.maximizing) for node in nodes],
            "leaf": [int(node.is_leaf) for node in nodes],
            "ended": [int(editable and game.is_terminal(node.state)) for node in nodes],
            "skipped": [texts[node.status if node.entered is None else ""] for node in nodes],
            "move": [texts[scene.move_text(game, node)] for node in nodes],
            "given": [texts[scene.given_value(game, node)] for node in nodes],
            "face": [face(node.state) for node in nodes],
            "unrecorded": [node.unrecorded for node in nodes],
        },
        "steps": {
            "kind": [texts[step.kind] for step in steps],
            "node": [ids[step.node] for step in steps],
            "text": [texts[step.text] for step in steps],
            "label": [texts[step.label] for step in steps],
            "note": [texts[scene.note(step)] for step in steps],
            "lit": [ids[step.lit] for step in steps],
            "read": [step.leaves_read for step in steps],
        },
        "faces": faces,
        "texts": list(texts),
    }
