"""`round_robin`: who meets whom, from which openings."""

import random
import sys
from collections.abc import Mapping
from contextlib import closing
from itertools import combinations
from math import inf
from typing import Any

from minimax_lab._util import among, describe
from minimax_lab.classroom.tournament.results import Tournament
from minimax_lab.classroom.tournament.standings import GameRecord
from minimax_lab.game import Game
from minimax_lab.players import player_from
from minimax_lab.search.chance import has_chance, options_of, outcomes_of, sample
from minimax_lab.search.guards import limit, require_game


def round_robin(
    game: Game[Any, Any],
    entrants: Mapping[str, object],
    *,
    nodes: int = 1000,
    openings: int = 5,
    opening_plies: int = 2,
    seed: int = 0,
    max_plies: int = 300,
    patience: float = 5,
    workers: int | None = None,
    progress: bool = True,
) -> Tournament:
    """Every two entrants play each of the same random `openings` twice, once from each side.

    An entrant is a level, an AI, a `heuristic(state)` or a `search(game, state, depth)`, and has
    `nodes` nodes for each move. It forfeits a game by raising, by an illegal move, or by taking
    more than `patience` seconds over one move. A game is drawn after `max_plies`. An interrupt
    returns the games that were finished. The entrants' code runs with your rights.
    """
    # These take longer to load than the rest of `classroom` does.
    import cloudpickle
    from tqdm import tqdm

    from minimax_lab.classroom.tournament.referee import Fixture, follow
    from minimax_lab.classroom.tournament.workers import outcomes

    require_game(game)
    if not isinstance(entrants, Mapping) or len(entrants) < 2:
        raise ValueError("Give two or more entrants as a dictionary, {name: entrant}.")
    if limit("patience", patience, whole=False) in (0, inf):
        raise ValueError(f"patience must be a number of seconds above 0, not {patience!r}.")
    opening_plies = _count("opening_plies", opening_plies, 0)
    max_plies = _count("max_plies", max_plies, opening_plies + 1)
    nodes = _count("nodes", nodes)
    workers = None if workers is None else _count("workers", workers)
    paths = draw_openings(game, _count("openings", openings), opening_plies, seed)
    packed = {name: _pack(name, given, game) for name, given in entrants.items()}
    names, pickled_game = sorted(packed), cloudpickle.dumps(game)
    meetings = [
        (maximizer, minimizer, opening)
        for opening in range(1, len(paths) + 1)
        for one, other in combinations(names, 2)
        for maximizer, minimizer in [(one, other), (other, one)]
    ]
    fixtures = [
        Fixture(
            pickled_game,
            packed[maximizer],
            packed[minimizer],
            opening=paths[opening - 1],
            seed=repr((seed, maximizer, minimizer, opening)),
            dice=repr((seed, opening)),
            nodes=nodes,
            max_plies=max_plies,
            patience=float(patience),
        )
        for maximizer, minimizer, opening in meetings
    ]

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # Its monitor is a thread that would outlive the tournament.

    games, stopped = {}, ""
    bar = Bar(total=len(fixtures), unit="game", file=sys.stdout, ncols=80, disable=not progress)
    try:
        with bar, closing(outcomes(fixtures, workers)) as finished:
            for i, end in finished:
                _, moves = follow(game, end.path)
                games[i] = GameRecord(
                    i + 1, *meetings[i], moves, end.points, end.forfeit, end.reason
                )
                bar.update()
    except KeyboardInterrupt:
        stopped = "Interrupted"
    except Exception as error:
        if not games:
            raise
        stopped = describe(error)
    return Tournament(game, names, [games[i] for i in sorted(games)], len(fixtures), stopped)


def _pack(name: str, given: object, game: Game[Any, Any]) -> bytes | str:
    """The entrant as a pickle, so that each game gets a fresh copy, or why there is none."""
    from minimax_lab.classroom.tournament import pickling

    if not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise ValueError(f"A name is one line of text, not {name!r}.")
    try:
        player = player_from(given, game)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name}: {error}") from None
    try:
        return pickling.dumps(player)
    except Exception as error:
        return f"It cannot be pickled: {error}"


def draw_openings(game: Game[Any, Any], count: int, plies: int, seed: int) -> list[tuple[int, ...]]:
    """Up to `count` ways to different unfinished states. A repeat would only fake precision.

    With chance they may repeat, since each opening goes on with dice of its own.
    """
    rng, paths = random.Random(seed), []
    states: list[Any] = []
    for _ in range(100 * count):
        state, path = game.initial, list[int]()
        while len(path) < plies and not game.is_terminal(state):
            moves, outcomes = options_of(game, state), outcomes_of(game, state)
            path.append(sample(outcomes, rng) if outcomes else rng.randrange(len(moves)))
            state = game.apply_move(state, moves[path[-1]])
        if not game.is_terminal(state) and (has_chance(game) or not among(state, states)):
            states.append(state)
            paths.append(tuple(path))
            if len(paths) == count:
                break
    if not paths:
        raise ValueError(f"The game was always over within {plies} plies. Lower opening_plies.")
    return paths


def _count(name: str, amount: int, least: int = 1) -> int:
    if not least <= limit(name, amount) < inf:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {amount!r}.")
    return int(amount)
