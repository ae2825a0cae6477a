"""Tells the visits of a search from the *glances* of its helpers.

A sort key or a table look-up is also called with a child. It gives itself away when the same move
is visited by something that does more: searches below it, or reads its value.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from types import CodeType
from typing import Any

from minimax_lab._util import move_index
from minimax_lab.tracing.record import Node

# The most that a function is seen to do with a node.
LOOKS, READS, SEARCHES = 0, 1, 2


def set_aside_glances(nodes: list[Node], opened_by: Mapping[Node, CodeType]) -> None:
    """Turn the glances back into stubs, or merge them into the real visit where there is one."""
    work: dict[CodeType, int] = defaultdict(int)
    for node, code in opened_by.items():
        if node.children:
            work[code] = SEARCHES
        elif node.reads:
            work[code] = max(work[code], READS)

    def work_of(node: Node) -> int:
        if node in opened_by:
            return work[opened_by[node]]
        return SEARCHES if node.children else READS

    for parent in [node for node in nodes if len(node.children) > 1]:
        groups = _by_move(parent.children)
        helpers: set[CodeType | None] = set()
        for visits in groups:
            if len(visits) > 1:
                real = max(visits, key=lambda visit: (work_of(visit), visit.entered or 0))
                lesser = [v for v in visits if v is not real and work_of(v) < SEARCHES]
                helpers |= {opened_by.get(visit) for visit in lesser} - {opened_by.get(real)}
        if not helpers:
            continue
        for child in parent.children:
            if opened_by.get(child) in helpers and not child.children:
                child.entered = child.left = child.returned = child.window = None
        for visits in groups:
            kept = next((visit for visit in visits if visit.entered is not None), visits[0])
            for glance in visits:
                if glance.entered is None and glance is not kept:
                    kept.reads = tuple(sorted(kept.reads + glance.reads))
                    parent.children = [child for child in parent.children if child is not glance]


def _by_move(visits: Sequence[Node]) -> list[list[Node]]:
    """`visits` grouped by their moves, which need not be hashable."""
    moves: list[Any] = []
    groups: list[list[Node]] = []
    for visit in visits:
        if (index := move_index(visit.move, moves)) is None:
            moves.append(visit.move)
            groups.append([visit])
        else:
            groups[index].append(visit)
    return groups
