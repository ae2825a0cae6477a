"""Tells a record as a sequence of steps, each with one sentence."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Any, Literal

from minimax_lab._util import counted, equal, number
from minimax_lab.tracing.record import Line, Node, Record, Window
from minimax_lab.tracing.values import cutoff, max_side, supplier

# "max" and "min" are a child's value arriving at a node of that player.
Kind = Literal["enter", "leaf", "table", "glance", "max", "min", "cut", "return", "error"]


@dataclass(slots=True)
class Step:
    """`label` and `window` are what `node` shows from now on; `lit` supplied a cut's bound."""

    tick: int
    kind: Kind
    node: Node
    text: str
    label: str = ""
    window: Window | None = None
    lit: Node | None = None
    leaves_read: int = 0
    line: Line | None = None  # the one that is running, in a user's function


def final_label(node: Node) -> str:
    """Such as '3' or '≤ 2', or '' if the node's value was not observed."""
    value = node.value
    if value is None:
        return ""
    return f"{node.bound} {number(value)}" if node.bound else number(value)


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
    """`name(state)` is a node's name, or ''. With `ours`, the search is known to be a right one."""

    def __init__(self, record: Record, name: Callable[[Any], str], ours: bool) -> None:
        self.record = record
        self.name = name
        self.ours = ours

    def steps(self, fault: str) -> list[Step]:
        """Every step in the order of time. `fault` describes the error that ended the search."""
        # A visit with no call of its own ends on its last child's tick, so children go in first.
        steps = [step for node in reversed(self.record.nodes()) for step in self._tell(node)]
        steps.sort(key=lambda step: step.tick)
        ticks = [read.tick for read in self.record.reads]
        for step in steps:
            step.leaves_read = bisect_right(ticks, step.tick)
            step.line = step.line or self.record.lines[step.tick]
        if fault:
            failed = [n for n in self.record.roots[-1].walk() if n.status == "unfinished"]
            node = max(failed or [steps[-1].node], key=lambda node: node.entered or 0)
            text = f"The search stops here. {fault}"
            steps.append(Step(steps[-1].tick, "error", node, text, "!", node.window))
            steps[-1].leaves_read = len(ticks)
        return steps

    def who(self, node: Node) -> str:
        player, name = "Max" if node.maximizing else "Min", self.name(node.state)
        return f"{player} at {name}" if name else player

    def _tell(self, node: Node) -> Iterator[Step]:
        """The steps that happen at `node`."""
        is_read_as_leaf = node.is_leaf and node.entered is not None
        for tick, value in node.reads[:-1] if is_read_as_leaf else node.reads:
            text = f"Before searching this node, the function reads evaluate: {number(value)}."
            yield Step(tick, "glance", node, text, f"({number(value)})")
        if node.entered is None or node.left is None:
            return
        finished = node.status != "unfinished"
        if finished and not node.children:
            yield self._childless(node, node.left)
            return
        who, visits = self.who(node), node.visits
        last = Step(node.entered, "enter", node, self._entering(node, who), "", node.window)
        yield last
        if self.ours:
            arrivals = self._comparisons(node, who, visits)
        else:
            arrivals = self._receipts(node, who, visits)
        yield from arrivals
        if not finished:
            return
        last = arrivals[-1] if arrivals else last
        if len(visits) < len(node.children):
            text, lit = self._cutting(node, who, len(node.children) - len(visits))
            line = None if self.ours else self.record.exit_line(node)
            yield Step(node.left, "cut", node, text, last.label, last.window, lit, line=line)
        text = self._returning(node, who)
        yield Step(node.left, "return", node, text, final_label(node), last.window)

    def _entering(self, node: Node, who: str) -> str:
        roots = self.record.roots
        if node.parent is None and len(roots) > 1:
            who = f"{'Depth' if self.ours else 'Pass'} {roots.index(node) + 1} begins: {who}"
        if node.window is None:
            return f"{who} is to move, and tries the moves in turn."
        return f"{who} is to move, with {window_text(node.window)}."

    def _childless(self, node: Node, tick: int) -> Step:
        value, label = number(node.value), final_label(node)
        if node.is_leaf:
            if not node.reads:
                text = f"A leaf: the function's own score for it is {value}."
            elif node.returned is None or node.returned == node.value:
                text = f"A leaf: evaluate gives {value}."
            else:
                returned = number(node.returned)
                text = f"A leaf: evaluate gives {value}, and the function returns {returned}."
            return Step(tick, "leaf", node, text, label)
        if node.unrecorded:
            below = counted(node.unrecorded, "node")
            text = f"{self.who(node)} searches {below} that are not shown, and returns {label}."
            return Step(tick, "return", node, text, label, node.window)
        if self.ours:
            text = f"This state has been searched before, and the table answers: {label}."
        else:
            answer = "returns" if node.value is None else f"returns {value}"
            text = f"Not searched: the function {answer} at once, perhaps from a table."
        return Step(tick, "table", node, text, label, node.window)

    def _comparisons(self, node: Node, who: str, visits: list[Node]) -> list[Step]:
        """A step for each value that arrives, in a search that we know to keep the best."""
        kind: Kind = "max" if node.maximizing else "min"
        steps, window, label = list[Step](), node.window, ""
        best = -inf if node.maximizing else inf
        for child in visits:
            value = child.value
            assert value is not None
            amount = {"": "", "≤": "at most ", "≥": "at least "}[child.bound] + number(value)
            text = f"For {who} this move is worth {amount}"
            is_better = value > best if node.maximizing else value < best
            if steps and not is_better:
                text += f", no better than the {number(best)} already found"
            else:
                best, label = value, ""
                text += "" if child.bound else ", the best so far"
            if value == best and not child.bound and abs(best) < inf:
                label = f"{'≥' if node.maximizing else '≤'} {number(best)}"
            before, window = window, child.parent_window_after or window
            text += _window_change(before, window, "so")
            steps.append(Step(child.left or 0, kind, node, text + ".", label, window))
        return steps

    def _receipts(self, node: Node, who: str, visits: list[Node]) -> list[Step]:
        """A step for each value that arrives, which says only what was observed."""
        kind: Kind = "max" if node.maximizing else "min"
        steps, window = [], node.window
        for child in visits:
            if child.status == "unfinished" or child.returned is None:
                continue
            before, window = window, child.parent_window_after or window
            text = (
                f"{who} receives {number(child.returned)}{_window_change(before, window, 'and')}."
            )
            steps.append(
                Step(child.left or 0, kind, node, text, "", window, line=child.called_from)
            )
        return steps

    def _cutting(self, node: Node, who: str, skipped: int) -> tuple[str, Node | None]:
        """The sentence for the moves that `node` skips, and the ancestor that is the cause."""
        moves, reason = counted(skipped, "move"), cutoff(node)
        if reason is None:
            return f"{who} leaves {moves} not searched.", None
        value, limit = reason
        stubs = [child for child in node.children if child.entered is None]
        fate = "not searched" if any(s.status == "not searched" for s in stubs) else "pruned"
        verdict = f"{moves} {'is' if skipped == 1 else 'are'} {fate}"
        if abs(limit) == inf:
            return f"Cutoff: {who} has a win, and nothing beats a win, so {verdict}.", None
        source = supplier(node, limit)
        if source is None or node.sign < 0 or source.sign < 0:
            test = "≥ β" if node.maximizing == (node.sign > 0) else "≤ α"
            fact = f"{number(node.sign * value)} {test} = {number(node.sign * limit)}"
            return f"Cutoff: for {who}, {fact}, so {verdict}.", source
        kind, opponent = "Cutoff", self.who(source)
        if node.ply - source.ply > 1:
            kind, opponent = "Deep cutoff", f"{opponent}, {node.ply - source.ply} levels up,"
        force = "get at least" if node.maximizing else "hold this to at most"
        choice = "gain nothing by coming here" if value == limit else "never come here"
        return (
            f"{kind}: {who} can {force} {number(value)}, but {opponent} is already "
            f"sure of {number(limit)} and would {choice}, so {verdict}."
        ), source

    def _returning(self, node: Node, who: str) -> str:
        value = number(node.value)
        if node.value is None:
            return f"{who} is done; the value that it returns cannot be observed."
        if node.bound:
            side = "lower" if node.bound == "≤" else "higher"
            return f"{who} returns {value}, which is only a bound: the true value may be {side}."
        if node.parent is None:
            return f"The search is complete: {who} returns {value}."
        return f"{who} returns {value}."


@lru_cache(maxsize=1000)
def window_text(window: Window) -> str:
    return f"α = {number(window.alpha)} and β = {number(window.beta)}"


def _window_change(before: Window | None, after: Window | None, joint: str) -> str:
    """Such as ', so α rises to 3', or '' if nothing is seen to change."""
    if before is None or after is None or before == after:
        return ""
    changes = [
        f"{name} {'rises' if new > old else 'falls'} to {number(new)}"
        for name, old, new in zip("αβ", before, after, strict=True)
        if new != old
    ]
    return f", {joint} {' and '.join(changes)}"
