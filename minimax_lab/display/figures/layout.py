"""Where the nodes of a tree go, from side to side."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")


class Extent(NamedTuple):
    """How far something reaches to each side of its place. `left` is negative."""

    left: float
    right: float

    @property
    def width(self) -> float:
        return self.right - self.left

    def shifted(self, by: float) -> "Extent":
        return Extent(self.left + by, self.right + by)


def tidy(
    root: Item,
    children_of: Callable[[Item], Sequence[Item]],
    extent_of: Callable[[Item], Extent],
    gap: float,
) -> dict[Item, float]:
    """Each node's x, by Reingold and Tilford's rule. The explorer's layout.js has a twin.

    A parent is centred over its children, and subtrees are as close as their contours allow.
    """
    offsets = {root: 0.0}  # from the parent

    def contour(item: Item) -> list[Extent]:
        """The extent of each level of the subtree."""
        levels: list[Extent] = []
        children = children_of(item)
        for child in children:
            own = contour(child)
            shift = 0.0
            for depth, (placed, new) in enumerate(zip(levels, own, strict=False)):
                shift = max(shift, placed.right - new.left + (2 * gap if depth else gap))
            offsets[child] = shift
            for depth, new in enumerate(own):
                if depth < len(levels):
                    levels[depth] = Extent(levels[depth].left, new.right + shift)
                else:
                    levels.append(new.shifted(shift))
        middle = offsets[children[-1]] / 2 if children else 0
        for child in children:
            offsets[child] -= middle
        return [extent_of(item), *(level.shifted(-middle) for level in levels)]

    contour(root)
    xs, stack = {root: 0.0}, [root]
    while stack:
        item = stack.pop()
        for child in children_of(item):
            xs[child] = xs[item] + offsets[child]
            stack.append(child)
    return xs
