"""How an entrant travels to a worker, and how it chooses a move within the node budget."""

import inspect
from collections.abc import Callable
from math import inf
from typing import Any

from minimax_lab._util import GameProxy, equal
from minimax_lab.classroom.tournament import pickling
from minimax_lab.game import Game
from minimax_lab.players import BadMove, Engine, Function, opponent_from
from minimax_lab.search.ai import AI, make_ai
from minimax_lab.search.guards import MAX_DEPTH, moves_of
from minimax_lab.tracing.trace import as_pair


class Spent(BaseException):
    """Not an Exception, so that a search's own `except` cannot swallow it."""


def pack(name: str, given: Any, game: Game[Any, Any]) -> bytes | str:
    """The entrant as a pickle, so that each game gets a fresh copy, or why there is none."""
    if not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise ValueError(f"A name is one line of text, not {name!r}.")
    if not isinstance(given, str | AI) and not callable(given):
        kinds = "a level, an AI, a heuristic(state) or a search(game, state, depth)"
        raise TypeError(f"{name}: an entrant is {kinds}, not {given!r}.")
    try:
        player = opponent_from(given, game, None, inf)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name}: {error}") from None
    if isinstance(given, AI):  # Its heuristic may be a method of its own game.
        player = Engine(name, given.evaluate, None, inf)
    elif isinstance(player, Function) and _needs_one_argument(given):
        player = Engine(name, given, None, inf)
    try:
        return pickling.dumps(player)
    except Exception as error:
        return f"It cannot be pickled: {error}"


def choose(player: Engine | Function, game: Game[Any, Any], state: Any, nodes: int) -> int:
    """The place of the player's move among the legal ones."""
    legal = moves_of(game, state)
    if isinstance(player, Engine):
        ai = make_ai(game, evaluate=player.evaluate)
        move = ai.search(state, depth=player.depth, nodes=nodes).move
    else:
        move = _deepen(player.search, game, state, nodes)
    for index, each in enumerate(legal):
        if equal(each, move):
            return index
    raise BadMove(f"It chose {move!r}, but the legal moves are {', '.join(map(repr, legal))}.")


def _deepen(search: Callable[..., Any], game: Game[Any, Any], state: Any, nodes: int) -> Any:
    spent, move = 1, moves_of(game, state)[0]

    def apply_move(state: Any, move: Any) -> Any:
        nonlocal spent
        spent += 1
        if spent > nodes:
            raise Spent
        return game.apply_move(state, move)

    for depth in range(1, MAX_DEPTH + 1):
        before = spent
        try:
            answer = search(GameProxy(game, apply_move=apply_move), state, depth)
        except Spent:
            break
        if spent > nodes:  # A bare `except:` caught Spent, and the answer is half made.
            break
        value, move = as_pair(search, answer)
        if spent == before or equal(value, inf) or equal(value, -inf):
            break
    return move


def _needs_one_argument(function: Callable[..., Any]) -> bool:
    """A heuristic with two optional weights accepts three arguments, as a search does."""
    parameters = inspect.signature(function).parameters.values()
    return sum(p.default is p.empty and p.kind < p.VAR_POSITIONAL for p in parameters) == 1
