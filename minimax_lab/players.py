"""Whoever can choose a move: a level, an AI, a heuristic or a search function."""

import inspect
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf
from threading import Event
from types import FrameType
from typing import Any

from minimax_lab._util import GameProxy, among, equal, name_of, source_line
from minimax_lab.game import Game
from minimax_lab.search.ai import AI, make_ai
from minimax_lab.search.result import SearchResult
from minimax_lab.search.guards import MAX_DEPTH, moves_of
from minimax_lab.tracing.record import TooLarge
from minimax_lab.tracing.trace import Trace, as_pair, trace, trace_ai

LEVELS = {"easy": 1, "medium": 4, "hard": None, "perfect": None}  # each level's depth
TRACED_WHOLE = 20_000  # nodes; of a larger search, only the top levels are recorded


class BadMove(Exception):
    """A search function's answer cannot be played. The message has the line at fault."""


@dataclass(frozen=True)
class Engine:
    """`make_ai` with a heuristic and limits.

    Each move gets a fresh AI. Boards then share no table, and `explain` repeats a search exactly.
    """

    name: str
    evaluate: Callable[[Any], float] | None
    depth: int | None
    seconds: float

    def think(self, game: Game[Any, Any], state: Any, cancel: Event) -> Iterator[SearchResult[Any]]:
        ai = make_ai(game, evaluate=self.evaluate)
        depth = MAX_DEPTH if self.depth is None and self.seconds < inf else self.depth
        return ai.deepen(state, depth=depth, cancel=cancel)

    def explain(self, game: Game[Any, Any], state: Any, result: SearchResult[Any]) -> Trace:
        ai = make_ai(game, evaluate=self.evaluate)
        for plies in (inf, 3, 2)[result.nodes > TRACED_WHOLE :]:
            try:
                return trace_ai(ai, state, result.depth, plies)
            except TooLarge:
                continue
        return trace_ai(ai, state, result.depth, 1)


@dataclass(frozen=True)
class Function:
    """A `search(game, state, depth)`, called at growing depths so that there is always a move."""

    name: str
    search: Callable[..., Any]
    depth: int | None
    seconds: float

    def think(self, game: Game[Any, Any], state: Any, cancel: Event) -> Iterator[SearchResult[Any]]:
        depths = sorted({1, self.depth // 2 or 1, self.depth}) if self.depth else None
        previous = 0
        for depth in depths or range(1, MAX_DEPTH + 1):
            result = self.ask(game, state, depth)
            yield result
            if result.nodes == previous and not depths:
                return  # A greater depth showed it nothing new.
            previous = result.nodes

    def ask(self, game: Game[Any, Any], state: Any, depth: int) -> SearchResult[Any]:
        nodes, outermost = 1, None

        def apply_move(state: Any, move: Any) -> Any:
            nonlocal nodes
            nodes += 1
            return game.apply_move(state, move)

        def note_frame(frame: FrameType, _event: str, _argument: object) -> None:
            nonlocal outermost
            outermost = frame
            sys.setprofile(None)

        proxy = GameProxy(game, apply_move=apply_move)
        sys.setprofile(note_frame)
        try:
            answer = self.search(proxy, state, depth)
        finally:
            sys.setprofile(None)
        legal = list(moves_of(game, state))
        try:
            value, move = as_pair(self.search, answer)
            if not among(move, legal):
                moves = ", ".join(map(repr, legal))
                raise ValueError(f"{self.name} chose {move!r}, but the legal moves are {moves}.")
        except (TypeError, ValueError) as error:
            line = f"\n{source_line(outermost.f_code, outermost.f_lineno)}" if outermost else ""
            raise BadMove(f"{error}{line}") from None
        move = next(each for each in legal if equal(each, move))
        return SearchResult(move, value, depth, False, None, (move,), nodes, 0.0)

    def explain(self, game: Game[Any, Any], state: Any, result: SearchResult[Any]) -> Trace:
        return trace(self.search, game, state, result.depth)


Opponent = Engine | Function


def opponent_from(
    given: object, game: Game[Any, Any], depth: int | None, seconds: float
) -> Opponent | None:
    """`depth` is for the user's own players, and frees them from the clock. None is a person."""
    if given is None:
        return None
    if isinstance(given, str):
        level = given.strip().lower()
        if level not in LEVELS:
            raise ValueError(f"There is no level {given!r}. The levels are {', '.join(LEVELS)}.")
        engine = Engine(level.capitalize(), None, LEVELS[level], seconds)
        return replace(engine, seconds=inf) if level == "perfect" else engine
    seconds = seconds if depth is None else inf
    if isinstance(given, AI):
        if not isinstance(game, type(given.game)) and not isinstance(given.game, type(game)):
            theirs, ours = type(given.game).__name__, type(game).__name__
            if theirs != ours:  # Running a class's cell again makes a new class of the same name.
                raise ValueError(f"This AI was made for {theirs}, not {ours}.")
        own = given.evaluate != given.game.evaluate
        name = f"AI with {name_of(given.evaluate)}" if own else "Your AI"
        return Engine(name, given.evaluate if own else None, depth, seconds)
    if given is make_ai:
        return Engine("Your AI", None, depth, seconds)
    if callable(given) and _takes(given, 3):
        return Function(name_of(given), given, depth, seconds)
    if callable(given) and _takes(given, 1):
        return Engine(f"AI with {name_of(given)}", given, depth, seconds)
    raise TypeError(
        "A player is a level such as 'medium', an AI, a search(game, state, depth), a "
        f"heuristic(state), or None for a person. It cannot be {given!r}."
    )


def _takes(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * count)
    except (TypeError, ValueError):
        return False
    return True
