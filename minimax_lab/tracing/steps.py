"""Tells a record as a sequence of steps, each with one sentence."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf
from typing import Any

from minimax_lab._util import counted, equal, number
from minimax_lab.tracing.analysis import cutoff, max_side, supplier
from minimax_lab.tracing.record import Node, Record, Window


@dataclass(slots=True)
class Step:
    """`label` and `window` are what `node` shows from this step on; `lit` supplied a cut's bound.

    `kind` is enter, leaf, table, glance, max, min (a value arrives), cut, return or error.
    """

    kind: str
    node: Node
    text: str
    label: str = ""
    window: Window | None = None
    lit: Node | None = None
    leaves_read: int = 0


def final_label(node: Node) -> str:
    return "" if node.value is None else f"{node.bound} {number(node.value)}".strip()


def first_difference(one: list[Step], other: list[Step]) -> tuple[int, int] | None:
    """The step of each search at which they part, or None if they do the same throughout."""

    def landmarks(steps: list[Step]) -> Iterator[tuple[int, Step]]:
        return ((i, s) for i, s in enumerate(steps) if s.kind not in ("max", "min", "glance"))

    for (i, a), (j, b) in zip(landmarks(one), landmarks(other), strict=False):
        values = [s.node.value if s.kind == "leaf" else max_side(s.node) for s in (a, b)]
        differ = a.kind not in ("enter", "cut") and None not in values and values[0] != values[1]
        if differ or a.kind != b.kind or not equal(a.node.move, b.node.move):
            return i, j
    return None


class Narrator:
    def __init__(self, record: Record, name: Callable[[Any], str], ours: bool) -> None:
        self.record, self.name, self.ours = record, name, ours

    def steps(self, fault: str) -> list[Step]:
        timed = [pair for root in self.record.roots for n in root.walk() for pair in self._tell(n)]
        # Frameless visits end on their last child's tick, so at a tie the deeper one comes first.
        timed.sort(key=lambda pair: (pair[0], -pair[1].node.ply))
        ticks = [tick for tick, _ in self.record.reads]
        for tick, step in timed:
            step.leaves_read = bisect_right(ticks, tick)
        steps = [step for _, step in timed]
        if fault:
            failed = [n for n in self.record.roots[-1].walk() if n.status == "unfinished"]
            node = max(failed or [steps[-1].node], key=lambda node: node.entered or 0)
            text = f"The search stops here. {fault}"
            steps.append(Step("error", node, text, "!", node.window, None, len(ticks)))
        return steps

    def who(self, node: Node) -> str:
        player, name = "Max" if node.maximizing else "Min", self.name(node.state)
        return f"{player} at {name}" if name else player

    def _tell(self, node: Node) -> Iterator[tuple[int, Step]]:
        entered, left = node.entered, node.left
        for tick, value in node.reads[: -1 if node.is_leaf and entered is not None else None]:
            text = f"Before searching this node, the function reads evaluate: {number(value)}."
            yield tick, Step("glance", node, text, f"({number(value)})")
        if entered is None or left is None:
            return
        finished = node.status != "unfinished"
        if finished and not node.children:
            yield left, self._childless(node)
            return
        yield entered, Step("enter", node, self._entering(node), "", node.window)
        label, window = "", node.window
        best = -inf if node.maximizing else inf
        visits = sorted(node.visits, key=lambda child: child.entered or 0)
        for child in visits:
            if child.status == "unfinished" or child.value is None:
                continue
            before, window = window, child.parent_window_after or window
            if self.ours:
                better = child.value > best if node.maximizing else child.value < best
                best = child.value if better else best
                text = self._comparing(node, child, better or child is visits[0], best)
                trusted = [v for v in visits if v.value == best and not v.bound]
                sure = trusted and (trusted[0].entered or 0) <= (child.entered or 0)
                label = f"{'≥' if node.maximizing else '≤'} {number(best)}" if sure else ""
                label = "" if abs(best) == inf else label
            elif child.returned is None:
                continue
            else:
                text = f"{self.who(node)} receives {number(child.returned)}"
            text += _window_change(before, window, ", so" if self.ours else ", and") + "."
            kind = "max" if node.maximizing else "min"
            yield child.left or 0, Step(kind, node, text, label, window)
        if finished:
            if skipped := len(node.children) - len(visits):
                text, lit = self._cutting(node, counted(skipped, "move"))
                yield left, Step("cut", node, text, label, window, lit)
            yield left, Step("return", node, self._returning(node), final_label(node), window)

    def _entering(self, node: Node) -> str:
        roots, start = self.record.roots, ""
        if node.parent is None and len(roots) > 1:
            start = f"{'Depth' if self.ours else 'Pass'} {roots.index(node) + 1} begins: "
        if node.window is None:
            return f"{start}{self.who(node)} is to move, and tries the moves in turn."
        alpha, beta = map(number, node.window)
        return f"{start}{self.who(node)} is to move, with α = {alpha} and β = {beta}."

    def _childless(self, node: Node) -> Step:
        value, label = number(node.value), final_label(node)
        if node.is_leaf and node.reads:
            text = f"A leaf: evaluate gives {value}"
            if node.returned is not None and node.returned != node.value:
                text += f", and the function returns {number(node.returned)}"
            return Step("leaf", node, text + ".", label)
        if node.is_leaf:
            return Step("leaf", node, f"A leaf: the function's own score for it is {value}.", label)
        if node.unrecorded:
            below = counted(node.unrecorded, "node")
            text = f"{self.who(node)} searches {below} that are not shown, and returns {label}."
            return Step("return", node, text, label, node.window)
        if self.ours:
            text = f"This state has been searched before, and the table answers: {label}."
        else:
            answer = "returns" if node.value is None else f"returns {value}"
            text = f"Not searched: the function {answer} at once, perhaps from a table."
        return Step("table", node, text, label, node.window)

    def _comparing(self, node: Node, child: Node, better: bool, best: float) -> str:
        amount = {"": "", "≤": "at most ", "≥": "at least "}[child.bound] + number(child.value)
        offer = f"For {self.who(node)} this move is worth {amount}"
        if not better:
            return f"{offer}, no better than the {number(best)} already found"
        return offer if child.bound else f"{offer}, the best so far"

    def _cutting(self, node: Node, moves: str) -> tuple[str, Node | None]:
        who, reason = self.who(node), cutoff(node)
        if reason is None:
            return f"{who} leaves {moves} not searched.", None
        value, limit = reason
        pruned = all(child.status != "not searched" or child.entered for child in node.children)
        verdict = f"{moves} {'is' if moves.startswith('1 ') else 'are'} "
        verdict += "pruned" if pruned else "not searched"
        if abs(limit) == inf:
            return f"Cutoff: {who} has a win, and nothing beats a win, so {verdict}.", None
        source = supplier(node, limit)
        if source is None or node.sign < 0 or source.sign < 0:
            name, beyond = ("β", "≥") if node.maximizing == (node.sign > 0) else ("α", "≤")
            fact = f"{number(node.sign * value)} {beyond} {name} = {number(node.sign * limit)}"
            return f"Cutoff: for {who}, {fact}, so {verdict}.", source
        gap = node.ply - source.ply
        kind, where = ("Cutoff", "") if gap == 1 else ("Deep cutoff", f", {gap} levels up,")
        force = "get at least" if node.maximizing else "hold this to at most"
        gain = "gain nothing by coming here" if value == limit else "never come here"
        return (
            f"{kind}: {who} can {force} {number(value)}, but {self.who(source)}{where} is already "
            f"sure of {number(limit)} and would {gain}, so {verdict}."
        ), source

    def _returning(self, node: Node) -> str:
        who, value = self.who(node), number(node.value)
        if node.value is None:
            return f"{who} is done; the value that it returns cannot be observed."
        if node.bound:
            side = "lower" if node.bound == "≤" else "higher"
            return f"{who} returns {value}, which is only a bound: the true value may be {side}."
        if node.parent is None:
            return f"The search is complete: {who} returns {value}."
        return f"{who} returns {value}."


def _window_change(before: Window | None, after: Window | None, joint: str) -> str:
    for name, old, new in zip("αβ", before or (), after or (), strict=False):
        if old != new:
            return f"{joint} {name} {'rises' if new > old else 'falls'} to {number(new)}"
    return ""
