"""One game in progress: its history, who plays each side, and the search that is running.

Nothing here happens by itself. Searches start, and their results are taken, only in `advance`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from threading import Event
from time import monotonic
from typing import Any

from minimax_lab._util import describe
from minimax_lab.game import Game, Player
from minimax_lab.match.exact import exact_hints, review, solver_applies
from minimax_lab.match.hints import Hint, hints
from minimax_lab.players import BadMove, Opponent
from minimax_lab.search.result import SearchResult
from minimax_lab.search.guards import is_maximizing, moves_of
from minimax_lab.solver import Mistake
from minimax_lab.timeouts import Job
from minimax_lab.tracing.trace import Trace

PACE = 0.45  # seconds between moves, so that a disc has landed before the next one falls
HINT_SECONDS = 1.0
REVIEW_SECONDS = 10.0  # without the solver


@dataclass(frozen=True)
class Turn:
    """A state, and how it came about."""

    state: Any
    move: Any = None
    chooser: Opponent | None = None
    result: SearchResult[Any] | None = None


class Match:
    def __init__(
        self, game: Game[Any, Any], state: Any, players: dict[Player, Opponent | None]
    ) -> None:
        self.game, self.players = game, players
        self.turns, self.ply = [Turn(state)], 0
        self.version = 0  # It changes with the position, so that a late click can be told apart.
        self.paused = self.wants_hints = self.wants_reason = self.wants_review = False
        self.review: tuple[int, list[Mistake]] | None = None
        self.hints: tuple[int, list[Hint]] | None = None
        self.reason: Trace | None = None
        self.error = self.notice = self.task = ""
        self.job: Job[Any] | None = None
        self._moved_at = -inf

    @property
    def state(self) -> Any:
        return self.turns[self.ply].state

    def mover(self, ply: int) -> Player | None:
        state = self.turns[ply].state
        if self.game.is_terminal(state):
            return None
        return Player.MAXIMIZER if is_maximizing(self.game, state) else Player.MINIMIZER

    def is_persons_turn(self, ply: int) -> bool:
        mover = self.mover(ply)
        return mover is not None and self.players[mover] is None

    def last_search(self) -> int | None:
        """The latest ply that a search chose."""
        return next((ply for ply in range(self.ply, 0, -1) if self.turns[ply].result), None)

    def undo_target(self) -> int | None:
        return next(iter(self._stops(range(self.ply - 1, -1, -1))), None)

    def due(self) -> str:
        """The task that should be running: 'explain', 'review', 'move', 'hints' or none."""
        if self.wants_reason:
            return "explain"
        if self.wants_review and (self.task == "review" or not self.review):
            return "review"
        if self.error or self.mover(self.ply) is None:
            return ""
        if self.is_persons_turn(self.ply):
            return "hints" if self.wants_hints and (self.job or not self.hints) else ""
        return "" if self.paused else "move"

    def can_review(self) -> bool:
        return self.ply > 0 and self.mover(self.ply) is None

    def choose(self, index: int) -> None:
        """A person plays legal move number `index`."""
        if self.is_persons_turn(self.ply):
            move = moves_of(self.game, self.state)[index]
            self._append(Turn(self.game.apply_move(self.state, move), move))

    def undo(self) -> None:
        if (ply := self.undo_target()) is not None:
            self._go_to(ply, pause=None not in self.players.values())

    def redo(self) -> None:
        ply = next(iter(self._stops(range(self.ply + 1, len(self.turns)))), len(self.turns) - 1)
        if ply != self.ply:
            self._go_to(ply, pause=None not in self.players.values())

    def restart(self) -> None:
        del self.turns[1:]
        self._go_to(0)

    def seat(self, players: dict[Player, Opponent | None]) -> None:
        self.players = players
        self._go_to(self.ply)

    def pause(self, paused: bool) -> None:
        self._go_to(self.ply, paused)

    def hurry(self) -> None:
        if self.job and self.task == "move":
            self.job.hurry()

    def stop(self) -> None:
        if self.job:
            self.job.abandon()
        self.job, self.task = None, ""

    def advance(self) -> None:
        """Take what the running search has found, and start the one that is due."""
        if self.job and (self.job.abandoned or self.task != self.due()):
            self.stop()
        if self.job:
            self.job.touch()
            self._collect(self.job)
        if not self.job and (task := self.due()):
            self.job, self.task = Job(*self._work_for(task)), task

    def _work_for(self, task: str) -> tuple[Callable[[Event], Iterable[Any]], float]:
        game, state = self.game, self.state
        if task == "review":
            start, moves = self.turns[0].state, [turn.move for turn in self.turns[1 : self.ply + 1]]
            seconds = inf if solver_applies(game) else REVIEW_SECONDS
            return lambda cancel: review(game, start, moves, cancel), seconds
        if task == "hints" and solver_applies(game):
            return lambda cancel: exact_hints(game, state, cancel), inf
        if task == "hints":
            return lambda cancel: hints(game, state, cancel), HINT_SECONDS
        if task == "explain":
            ply = self.last_search() or 0
            before, chooser, result = self.turns[ply - 1], *self._search_at(ply)
            return lambda _: [chooser.explain(game, before.state, result)], inf
        player = self.players[self.mover(self.ply) or Player.MAXIMIZER]
        assert player is not None
        return lambda cancel: player.think(game, state, cancel), player.seconds

    def _search_at(self, ply: int) -> tuple[Opponent, SearchResult[Any]]:
        turn = self.turns[ply]
        assert turn.chooser and turn.result
        return turn.chooser, turn.result

    def _collect(self, job: Job[Any]) -> None:
        task, finished = self.task, job.finished.is_set()
        if task == "hints":
            self.hints = job.latest
        elif task == "review":
            self.review = job.latest
        if not finished or (task == "move" and monotonic() < self._moved_at + PACE):
            return
        self.stop()
        if task == "explain":
            self.wants_reason, self.reason = False, job.latest
            self.notice = str(job.error or "")
        elif task == "review":
            self.wants_review, self.notice = self.review is not None, str(job.error or "")
        elif job.error:
            self.error = str(job.error) if isinstance(job.error, BadMove) else describe(job.error)
        elif task == "move" and job.latest and (mover := self.mover(self.ply)):
            state = self.game.apply_move(self.state, job.latest.move)
            self._append(Turn(state, job.latest.move, self.players[mover], job.latest))

    def _stops(self, plies: range) -> list[int]:
        """Undo and redo stop where a person is to move, or at every ply if no person plays."""
        watching = None not in self.players.values()
        return [ply for ply in plies if watching or self.is_persons_turn(ply)]

    def _append(self, turn: Turn) -> None:
        self.turns[self.ply + 1 :] = [turn]
        self._go_to(self.ply + 1)
        self._moved_at = monotonic()

    def _go_to(self, ply: int, pause: bool = False) -> None:
        self.stop()
        self.ply, self.paused = ply, pause
        self.version += 1
        self.hints = self.reason = self.review = None
        self.error = self.notice = ""
        self.wants_reason = self.wants_review = False
