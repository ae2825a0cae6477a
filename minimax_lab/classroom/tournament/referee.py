"""Plays one game, in a worker. Moves travel as their places among the legal moves."""

import os
import pickle
import random
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple

from minimax_lab._util import describe
from minimax_lab.classroom.tournament import pickling
from minimax_lab.classroom.tournament.entrants import choose
from minimax_lab.game import Game
from minimax_lab.players import BadMove
from minimax_lab.search.guards import is_maximizing, moves_of, score
from minimax_lab.timeouts import GRACE, Job

# Threads of one worker share `random` and `sys.stdout`, so they take turns.
ONE_AT_A_TIME = Lock()


@dataclass(frozen=True)
class Fixture:
    game: bytes
    players: tuple[bytes | str, bytes | str]  # the Maximizer, then the Minimizer
    opening: tuple[int, ...]
    seed: str
    nodes: int
    max_plies: int
    patience: float


class Outcome(NamedTuple):
    path: tuple[int, ...]
    points: float  # the Maximizer's
    forfeit: bool = False
    reason: str = ""


def follow(game: Game[Any, Any], path: tuple[int, ...]) -> tuple[Any, tuple[Any, ...]]:
    """The state at the end of `path`, and the moves on the way."""
    state, moves = game.initial, []
    for index in path:
        moves.append(moves_of(game, state)[index])
        state = game.apply_move(state, moves[-1])
    return state, tuple(moves)


def referee(number: int, fixture: Fixture, note: Path | None) -> tuple[int, Outcome]:
    """`note` is a file that says, should this process die, how the game stood."""
    game = pickle.loads(fixture.game)
    with (
        ONE_AT_A_TIME,
        open(os.devnull, "w", encoding="utf-8", errors="ignore") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        random.seed(fixture.seed)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(random.Random(fixture.seed).getrandbits(32))
        return number, _watch(Job(lambda _: _play(game, fixture, note)), fixture.patience)


def _watch(job: Job[tuple[float, Outcome]], patience: float) -> Outcome:
    while not job.finished.wait(0.02):
        job.touch()
        if (latest := job.latest) and monotonic() > latest[0] + patience:
            job.abandon()
            job.finished.wait(2 * GRACE)  # A loop ends by now; a sleeper ends when it wakes.
            return latest[1]
    if job.error:
        raise job.error
    assert job.latest
    return job.latest[1]


def _play(game: Any, fixture: Fixture, note: Path | None) -> Iterator[tuple[float, Outcome]]:
    """Yields the time and the result so far: until it has moved, the mover has lost on time."""
    path, players = fixture.opening, {}
    state, _ = follow(game, path)
    while not game.is_terminal(state) and len(path) < fixture.max_plies:
        side = 0 if is_maximizing(game, state) else 1
        lost = Outcome(path, float(side), True, f"It made no move in {fixture.patience:g} s.")
        if note:
            note.write_bytes(pickle.dumps(lost._replace(reason="It ended its worker process.")))
        yield monotonic(), lost
        try:
            if isinstance(packed := fixture.players[side], str):
                raise BadMove(packed)
            if side not in players:
                players[side] = pickling.loads(packed, f"{fixture.seed} {side}")
            index = choose(players[side], game, state, fixture.nodes)
        except BaseException as error:  # sys.exit() is a fault like any other.
            reason = str(error) if isinstance(error, BadMove) else describe(error)
            yield monotonic(), lost._replace(reason=reason[:500])
            return
        state, path = game.apply_move(state, moves_of(game, state)[index]), (*path, index)
    if game.is_terminal(state):
        value = score(game.evaluate, state)
        yield monotonic(), Outcome(path, 1.0 if value > 0 else 0.0 if value < 0 else 0.5)
    else:
        yield monotonic(), Outcome(path, 0.5, reason=f"No result after {len(path)} plies.")
