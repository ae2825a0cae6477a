"""Where the nodes of a tree or a graph go, from side to side."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import TypeVar

import networkx

Item = TypeVar("Item")
Extent = tuple[float, float]


def tidy(
    root: Item,
    children: Callable[[Item], Sequence[Item]],
    extent: Callable[[Item], Extent],
    gap: float,
) -> dict[Item, float]:
    """Each parent centred over its children, and subtrees as close as their outlines allow.

    This is the rule of Reingold and Tilford. `extent` is a node's reach left (negative) and right.
    """
    offsets = {root: 0.0}

    def outline(item: Item) -> list[Extent]:
        levels: list[Extent] = []
        kids = children(item)
        for kid in kids:
            own = outline(kid)
            shared = list(enumerate(zip(levels, own, strict=False)))
            shift = max((a[1] - b[0] + gap * (2 if i else 1) for i, (a, b) in shared), default=0)
            offsets[kid] = shift
            merged = [(a[0], b[1] + shift) for _, (a, b) in shared] + levels[len(own) :]
            levels = merged + [(low + shift, high + shift) for low, high in own[len(merged) :]]
        middle = offsets[kids[-1]] / 2 if kids else 0
        for kid in kids:
            offsets[kid] -= middle
        return [extent(item), *((low - middle, high - middle) for low, high in levels)]

    outline(root)
    places, stack = {root: 0.0}, [root]
    while stack:
        item = stack.pop()
        for kid in children(item):
            places[kid] = places[item] + offsets[kid]
            stack.append(kid)
    return places


def layered(
    graph: "networkx.DiGraph[int]", extents: Mapping[int, Extent], gap: float
) -> dict[int, tuple[float, int]]:
    """(x, level) for each node of a graph rooted at 0, ordered to keep it below its parents."""
    if networkx.is_directed_acyclic_graph(graph):
        levels = list(networkx.topological_generations(graph))
    else:
        levels = list(networkx.bfs_layers(graph, [0]))
    pitch = max(high - low for low, high in extents.values()) + gap
    widest = max(map(len, levels))
    places: dict[int, tuple[float, int]] = {}
    for number, level in enumerate(levels):
        pull = {n: [places[p][0] for p in graph.predecessors(n) if p in places] for n in level}
        spacing = pitch * (widest / len(level)) ** 0.5
        for i, node in enumerate(sorted(level, key=lambda n: (fmean(pull[n] or [0]), n))):
            places[node] = (i - (len(level) - 1) / 2) * spacing, number
    return places
