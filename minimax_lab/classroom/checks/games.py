"""The check of a learner's own game, by a walk through its first moves and by random play."""

import copy
import random
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import Any

from minimax_lab._util import equal, is_number
from minimax_lab.classroom.checks.report import Report
from minimax_lab.classroom.checks.trials import Subject
from minimax_lab.game import Player
from minimax_lab.games import TreeGame
from minimax_lab.search.guards import MAX_DEPTH, require_game

OPENING_STATES, PLAYED_STATES, MAX_GAMES = 300, 1200, 300
MOVES_KEPT = 300  # of one state
MOVES_LISTED = 5_000_000  # in all, after which a very wide game has been seen enough of


class Fault(Exception):
    """Its arguments are the mistake's name and the facts."""


@dataclass
class Visit:
    state: Any
    path: tuple[Any, ...]
    value: float
    key: int
    player: Player | None
    moves: list[Any]  # all of them, or a sample of MOVES_KEPT
    width: int = 0


def check_game(game: Any, *, seed: int = 0) -> Report:
    """Do the seven members keep the promises that a search relies on?"""
    subject = GameSubject("check_game", game)
    return subject.examine(lambda: subject.walk(random.Random(seed)))


class GameSubject(Subject):
    def walk(self, rng: random.Random) -> Report:
        self.seen: dict[Any, list[Visit]] = defaultdict(list)
        self.notes: dict[str, None] = {}
        self.rng, self.listed = rng, 0
        try:
            if getattr(self.function, "initial", None) is ...:
                return self.report("unfinished")
            require_game(self.function)
        except TypeError as error:
            return self.report("missing-member", str(error))
        except NotImplementedError:
            return self.report("unfinished")
        try:
            opening = [self.visit(self.function.initial, ())]
            for visit in opening:
                room = max(0, OPENING_STATES - len(opening))
                for move in visit.moves[:room]:
                    if self.listed < MOVES_LISTED / 2:
                        opening.append(self.after(visit, move))
            games: list[list[Visit]] = []
            while sum(map(len, games)) < PLAYED_STATES and len(games) < MAX_GAMES:
                if games and self.listed > MOVES_LISTED:
                    break
                games.append(line := [opening[0]])
                while line[-1].moves and len(line) <= MAX_DEPTH and self.listed <= MOVES_LISTED:
                    line.append(self.after(line[-1], rng.choice(line[-1].moves)))
            if any(len(line) > MAX_DEPTH and line[-1].moves for line in games):
                self.notes[
                    f"Note: a game can outlast {MAX_DEPTH} plies, so searches need a limit."
                ] = None
            if not isinstance(self.function, TreeGame):
                self.judge_side(games)
        except Fault as fault:
            name, *facts = fault.args
            return self.report(name, *([] if name == "unfinished" else [self.doing(), *facts]))
        looked = f"No fault in {self.trials:,} moves: the opening, and {len(games)} random games."
        return self.report(None, looked, *self.notes)

    def use(self, member: str, state: Any, *more: Any) -> Any:
        answer = self.call(getattr(self.function, member), state, *more)
        if answer.fault:
            raise Fault(answer.fault, f"In {member}: {answer.says}")
        return answer.value

    def point_at(self, state: Any, path: tuple[Any, ...]) -> None:
        where = f"after the moves {', '.join(map(repr, path))}" if path else "at the start"
        self.doing = lambda: f"Input: the state {where}:\n{state}"

    def visit(self, state: Any, path: tuple[Any, ...]) -> Visit:
        self.trials += 1
        before = _copy(state)
        self.point_at(before, path)
        over, value, key = (self.use(m, state) for m in ("is_terminal", "evaluate", "hash"))
        if not path and over is value is key is None:
            raise Fault("unfinished")
        if not (is_number(value) and value >= -inf):
            raise Fault("bad-score", f"evaluate gives {value!r}.")
        if not hasattr(key, "__index__"):
            raise Fault("wrong-result", f"hash must give an int, but gives {key!r}.")
        visit = Visit(
            state, path, value, key, self.call(self.function.current_player, state).value, []
        )
        if not over:
            if not isinstance(self.use("current_player", state), Player):
                raise Fault("wrong-result", f"current_player gives {visit.player!r}, not a Player.")
            moves = self.moves_of(state)
            visit.width = len(moves)
            visit.moves = moves if len(moves) <= MOVES_KEPT else self.rng.sample(moves, MOVES_KEPT)
        self.require_unchanged(before, state, "Asking about this state changes it.")
        if not equal(before, state):
            self.notes["Note: a copy of a state is not == to it, so the table cannot help."] = None
        elif self.use("hash", before) != key:
            raise Fault("unstable-hash", "An equal copy of this state has another hash.")
        self.compare_with_equals(visit)
        return visit

    def moves_of(self, state: Any) -> list[Any]:
        offered = self.use("legal_moves", state)
        if offered is not None and not isinstance(offered, Iterable):
            raise Fault("wrong-result", f"legal_moves gives {offered!r}, not a sequence.")
        listed = self.call(list, () if offered is None else offered)
        if listed.fault:
            raise Fault(listed.fault, f"In legal_moves: {listed.says}")
        if not listed.value:
            raise Fault("stuck-state", "is_terminal says no, but legal_moves gives nothing.")
        if any(move is None for move in listed.value):
            raise Fault("wrong-result", "legal_moves offers None, which cannot be a move.")
        self.listed += len(listed.value)
        return list(listed.value)

    def after(self, visit: Visit, move: Any) -> Visit:
        before = _copy(visit.state)
        self.point_at(before, visit.path)
        child = self.use("apply_move", visit.state, move)
        self.require_unchanged(before, visit.state, f"apply_move with {move!r} changes it.")
        if child is None:
            raise Fault("wrong-result", f"apply_move with {move!r} gives None, not a state.")
        now = self.use("current_player", visit.state), self.use("evaluate", visit.state)
        if now != (visit.player, visit.value) or len(self.moves_of(visit.state)) != visit.width:
            raise Fault(
                "mutates-state",
                f"After apply_move with {move!r}, the same state gets other answers.",
            )
        return self.visit(child, (*visit.path, move))

    def require_unchanged(self, before: Any, state: Any, fact: str) -> None:
        if not _alike(before, state) and _alike(state, _copy(state)):
            raise Fault("mutates-state", f"{fact} It becomes:\n{state}")

    def compare_with_equals(self, visit: Visit) -> None:
        try:
            bucket = self.seen[visit.state]
        except (TypeError, ValueError):
            bucket = self.seen[len(visit.path), None]
        twin = next((other for other in bucket[:100] if equal(other.state, visit.state)), None)
        if twin is None:
            return bucket.append(visit)
        other = f"The moves {', '.join(map(repr, twin.path)) or '(none)'} lead to an equal state"
        if twin.key != visit.key:
            raise Fault("unstable-hash", f"{other}, with hash {twin.key} against {visit.key}.")
        if visit.moves and twin.player != visit.player:
            raise Fault("wrong-result", f"{other}, but with the other player to move.")
        return None

    def judge_side(self, games: list[list[Visit]]) -> None:
        """Scores from the mover's side show only over many games: it takes strong evidence."""
        ends = [line[-1] for line in games if not line[-1].moves and line[-1].value]
        movers = Counter(end.player for end in ends)
        both = min(movers[player] for player in Player) >= max(3, len(ends) / 10)
        if both and len(ends) > len(games) / 2 and len({end.value for end in ends}) == 1:
            wronged = Player.MINIMIZER if ends[0].value > 0 else Player.MAXIMIZER
            end = min(ends, key=lambda end: (end.player is wronged, len(end.path)))
            self.point_at(end.state, end.path)
            fact = f"All {len(ends)} decided games score {end.value:g}, whoever moved last."
            raise Fault("bad-score", fact, "That looks like the score of the player to move.")
        pairs = {
            (a.key, b.key): (a, b)
            for line in games
            for a, b in pairwise(line)
            if a.player != b.player and abs(a.value) + abs(b.value) < inf
        }
        sides = [[pair for pair in pairs.values() if pair[0].player is p] for p in Player]
        if all(map(_flips_sign, sides)):
            a, b = min(pairs.values(), key=lambda p: (p[0].value * p[1].value >= 0, len(p[0].path)))
            self.point_at(a.state, a.path)
            fact = f"It scores {a.value:g}, and one move later {b.value:g}."
            raise Fault(
                "bad-score", fact, "The sign follows the player to move, in game after game."
            )


def _flips_sign(pairs: list[tuple[Visit, Visit]]) -> bool:
    before, after = [a.value for a, _ in pairs], [b.value for _, b in pairs]
    if (
        len(pairs) < 30
        or min(sum(v > 0 for v in before), sum(v < 0 for v in before)) < len(pairs) / 20
    ):
        return False
    with suppress(statistics.StatisticsError):
        return statistics.correlation([*map(float, before)], [*map(float, after)]) < -0.6
    return False


def _copy(state: Any) -> Any:
    try:
        return copy.deepcopy(state)
    except Exception:  # A state that cannot be copied is still a state.
        return state


def _alike(a: Any, b: Any, levels: int = 8) -> bool:
    """`equal`, or for classes that do not define it, equal in their public attributes."""
    if equal(a, b) or levels == 0:
        return True
    if isinstance(a, dict) and isinstance(b, dict):
        a, b = list(a.items()), list(b.items())
    if isinstance(a, tuple | list) and isinstance(b, tuple | list):
        return len(a) == len(b) and all(_alike(x, y, levels - 1) for x, y in zip(a, b, strict=True))
    if type(a) is type(b) and hasattr(a, "__dict__"):
        public = [name for name in vars(a) if not name.startswith("_")]
        return all(_alike(vars(a)[name], getattr(b, name, None), levels - 1) for name in public)
    return False
