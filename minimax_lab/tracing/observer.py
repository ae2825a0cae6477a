"""Follows any search function through the calls that it makes on the game, and its call frames.

A visit begins when a function is called with a state that `apply_move` gave. A search that has no
such calls (an explicit stack, leaves read in the parent) is followed by the game's calls alone.
"""

import operator
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from minimax_lab._util import GameProxy, equal
from minimax_lab.game import Game
from minimax_lab.search.guards import METHODS
from minimax_lab.tracing.frames import is_unwinding, signature, window_of
from minimax_lab.tracing.record import MAX_NODES, Node, Record, TooLarge

MAX_BRANCHING = 1000  # edges remembered at a node, so that a loop there cannot slow us down


@dataclass(eq=False, slots=True)
class Edge:
    """One call of `apply_move`."""

    parent: Node
    move: Any
    state: Any
    visit: Node | None = None


@dataclass(slots=True)
class Call:
    frame: FrameType
    node: Node
    opens_visit: bool
    children_before: int


class Observer:
    def __init__(self, game: Game[Any, Any], state: Any) -> None:
        self.game = game
        self.record = Record()
        self.here = self.record.enter(state)
        self.edges: dict[Node, list[Edge]] = defaultdict(list)
        self.opened_by: dict[Node, CodeType] = {}
        self._calls: list[Call] = []
        self._edge_of: dict[int, Edge] = {}
        self._root_searches: set[CodeType] = set()
        self._game_calls = 0
        self._in_game = False

    def run(self, search: Callable[..., Any], depth: int | None) -> Any:
        proxy = GameProxy(self.game, **{name: self._watch(name) for name in METHODS})
        previous = sys.gettrace()
        sys.settrace(self._on_frame)
        try:
            return search(proxy, self.here.state, depth)
        finally:
            sys.settrace(previous)

    def _watch(self, name: str) -> Callable[..., Any]:
        method = getattr(self.game, name)
        shows_a_visit = name in ("apply_move", "legal_moves", "evaluate")

        def watched(*args: Any, **kwargs: Any) -> Any:
            self._in_game = True
            try:
                self._game_calls += 1
                if self._game_calls > 20 * MAX_NODES:
                    raise TooLarge(f"calls the game more than {20 * MAX_NODES:,} times")
                result = method(*args, **kwargs)
                if not shows_a_visit:
                    return result
                state, *rest = *args, *kwargs.values()
                node = self._touch(state, expanding=name == "apply_move")
                if name == "evaluate":
                    self.record.read(node, result)
                elif name == "apply_move" and node:
                    self.edges[node].append(edge := Edge(node, rest[0], result))
                    del self.edges[node][:-MAX_BRANCHING]
                    node.built.append(edge.move)
                    self._edge_of[id(result)] = edge
                return result
            finally:
                self._in_game = False

        return watched

    def _touch(self, state: Any, expanding: bool) -> Node | None:
        """The visit that a call on the game belongs to."""
        if self.here.state is state and (expanding or not self.here.built):
            return self.here
        found = self._find(state, operator.is_, expanding)
        if found is None and (edge := self._edge_of.get(id(state))):
            found = edge.visit or edge
        found = found or self._find(state, equal, expanding)
        if found is None:
            return None
        self.here = self._visit(found) if isinstance(found, Edge) else found
        return self.here

    def _find(
        self, state: Any, same: Callable[[Any, Any], bool], expanding: bool = False
    ) -> Node | Edge | None:
        """Look for `state` at and just below the nodes that the current call can be working on."""
        if not expanding:
            for edge in self.edges.get(self.here, ()):
                if not edge.visit and same(edge.state, state):
                    return edge
        path = [self.here]
        while path[-1].parent and not (self._calls and path[-1] is self._calls[-1].node):
            path.append(path[-1].parent)
        nodes = [node for node in path if same(node.state, state)]
        if nodes and expanding:
            return nodes[0]
        edges = [e for node in path for e in self.edges.get(node, ()) if same(e.state, state)]
        fresh = [edge for edge in edges if not edge.visit]
        return (fresh or nodes or edges[-1:] or [None])[0]

    def _visit(self, edge: Edge) -> Node:
        parent = edge.parent
        for call in reversed(self._calls if parent.children else ()):
            if call.node is not parent or self._note_window(call):
                break
        edge.visit = self.record.enter(edge.state, parent, edge.move)
        return edge.visit

    def _note_window(self, call: Call) -> bool:
        """Record what the last child's value did to the window."""
        last = call.node.children[-1]
        last.parent_window_after = last.parent_window_after or window_of(call.frame)
        return last.parent_window_after is not None

    def _on_frame(self, frame: FrameType, event: str, result: Any) -> Any:
        if event == "call":
            if self._in_game or not (names := signature(frame.f_code)[0]):
                return None
            frame.f_trace_lines = False
            self._on_call(frame, names)
        elif event == "return" and self._calls and self._calls[-1].frame is frame:
            self._on_return(self._calls.pop(), result)
        return self._on_frame

    def _on_call(self, frame: FrameType, names: tuple[str, ...]) -> None:
        variables = frame.f_locals
        found = None
        for name in names:
            found = found or self._find(variables.get(name), operator.is_)
        if found is None and len(names) == 1:
            found = self._find(variables.get(names[0]), equal)
        if found is None:
            return
        if isinstance(found, Edge):
            node = self._visit(found)
        elif found.parent and found.reads and found not in self.opened_by:
            node = self._visit(Edge(found.parent, found.move, found.state))
        elif found.parent is None and frame.f_code in self._root_searches:
            node = self.record.enter(found.state)
            self._root_searches.clear()
        else:
            node = found
        opens_visit = node not in self.opened_by
        self.opened_by.setdefault(node, frame.f_code)
        node.window = node.window or (None if node.children else window_of(frame))
        self._calls.append(Call(frame, node, opens_visit, len(node.children)))
        self.here = node

    def _on_return(self, call: Call, result: Any) -> None:
        node = call.node
        searched = len(node.children) > call.children_before
        if searched:
            self._note_window(call)
        if node.parent is None and node is not self.record.roots[-1]:
            return  # The call that ran several passes: each pass has its own result.
        if call.opens_visit or (searched and node.parent is None):
            node.returned, node.left = result, self.record.tick()
            raised = result is None and is_unwinding(call.frame)
            node.status = "unfinished" if raised else "searched"
        if node.parent is None and searched:
            self._root_searches.add(call.frame.f_code)
        self.here = node.parent if call.opens_visit and node.parent else node

    def set_aside_glances(self) -> None:
        """Turn back into stubs the visits that were only a helper's look at a child.

        A sort key or a table look-up is also called with a child. It gives itself away when the
        same move is visited by something that does more: searches below it, or reads its value.
        """
        nodes = [node for root in self.record.roots for node in root.walk()]
        ranks: dict[CodeType, int] = defaultdict(int)
        for node, code in self.opened_by.items():
            ranks[code] = max(ranks[code], 2 if node.children else bool(node.reads))

        def rank(node: Node) -> tuple[int, int]:
            code = self.opened_by.get(node)
            return ranks[code] if code else 2 if node.children else 1, node.entered or 0

        for parent in nodes:
            helpers = set()
            for visits in _by_move(parent.children):
                chief = self.opened_by.get(max(visits, key=rank))
                lesser = [v for v in visits if rank(v)[0] < 2 and v is not max(visits, key=rank)]
                helpers |= {self.opened_by.get(visit) for visit in lesser} - {chief}
            for child in parent.children:
                if self.opened_by.get(child) in helpers and not child.children:
                    child.entered = child.left = child.returned = child.window = None
            for visits in _by_move(parent.children) if helpers else ():
                keeper = next((v for v in visits if v.entered is not None), visits[0])
                for glance in visits:
                    if glance.entered is None and glance is not keeper:
                        keeper.reads = sorted(keeper.reads + glance.reads)
                        parent.children.remove(glance)


def _by_move(visits: list[Node]) -> list[list[Node]]:
    groups: list[list[Node]] = []
    for visit in visits:
        group = next((group for group in groups if equal(group[0].move, visit.move)), [])
        if not group:
            groups.append(group)
        group.append(visit)
    return groups
