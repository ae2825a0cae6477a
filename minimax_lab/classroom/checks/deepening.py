"""The check of a `deepen(game, state, out_of_time)`. Its clock counts work, never real time."""

import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from math import inf
from typing import TYPE_CHECKING, Any

from minimax_lab._util import among, is_number
from minimax_lab.classroom.checks.cases import Case, search_stages, to_the_end
from minimax_lab.classroom.checks.report import Report
from minimax_lab.classroom.checks.searches import SearchSubject
from minimax_lab.classroom.checks.trees import InstrumentedGame, build
from minimax_lab.classroom.checks.trials import Answer
from minimax_lab.game import Player
from minimax_lab.search.alphabeta import alphabeta
from minimax_lab.search.budget import OutOfBudget

if TYPE_CHECKING:
    from minimax_lab.display.figures.canvas import Picture

BUDGETS = (*range(4, 130, 5), 200, 300, 450, 700, 2500, 4000, 0, 1, 2)
SLACK = 2100  # moves after the clock says stop: enough for one who reads it every 2,048 nodes
MOVES = (0, 1, 2)


class Endless:
    """Three moves in every state, for ever. A state is its place in level order, from 0."""

    initial = 0

    def __init__(self, seed: int, budget: float = inf) -> None:
        self.seed, self.budget, self.moves, self.polls = seed, budget, 0, 0
        self.reads: dict[int, int] = {}  # for each state read, the moves made by then
        self.told: int | None = None

    def out_of_time(self) -> bool:
        # Looking takes a little time too, or a search that its table answers would never end.
        self.polls += 1
        if self.told is None and self.moves + self.polls // 8 >= self.budget:
            self.told = self.moves
        return self.told is not None

    def current_player(self, state: int) -> Player:
        return Player.MINIMIZER if ply_of(state) % 2 else Player.MAXIMIZER

    def legal_moves(self, state: int) -> list[int]:
        return list(MOVES)

    def apply_move(self, state: int, move: int) -> int:
        self.moves += 1
        if self.moves > 4 * self.budget + 2 * SLACK:
            raise OutOfBudget
        if not among(move, list(MOVES)):
            raise ValueError(f"Move {move!r} is illegal here. The legal moves are 0, 1, 2.")
        return 3 * state + 1 + move

    def is_terminal(self, state: int) -> bool:
        return False

    def evaluate(self, state: int) -> float:
        self.reads.setdefault(state, self.moves)
        return self.estimate(state)

    def hash(self, state: int) -> int:
        return state

    def estimate(self, state: int) -> int:
        """Scattered values, whose last digit is the ply: an answer then shows its depth."""
        return (hash((state * 7919 + 1, self.seed, state % 89)) % 1999 - 999) * 10 + ply_of(
            state
        ) % 10

    def completed(self) -> list[int]:
        """The depths whose value follows from the states that were read."""
        above = set(self.reads)
        for state in self.reads:
            while state and (state := (state - 1) // 3) not in above:
                above.add(state)

        def proven(state: int, left: int) -> tuple[float, float]:
            if left == 0 and state in self.reads:
                return self.estimate(state), self.estimate(state)
            if left == 0 or state not in above:
                return -inf, inf
            lows, highs = zip(*[proven(3 * state + 1 + m, left - 1) for m in MOVES], strict=True)
            choose = min if ply_of(state) % 2 else max
            return choose(lows), choose(highs)

        depths = sorted({ply for ply in map(ply_of, self.reads) if 0 < ply < 14})
        return [depth for depth in depths if len(set(proven(0, depth))) == 1]


@cache
def ply_of(state: int) -> int:
    return 0 if state <= 0 else 1 + ply_of((state - 1) // 3)


@cache
def truth(seed: int, depth: int) -> tuple[float, list[int]]:
    values = [alphabeta(Endless(seed), 1 + move, depth - 1)[0] for move in MOVES]
    return max(values), [move for move in MOVES if values[move] == max(values)]


@dataclass
class Run:
    game: Endless
    answer: Answer

    def __post_init__(self) -> None:
        self.deepest = max(map(ply_of, self.game.reads), default=0)
        done = self.game.completed()
        self.abandoned = self.deepest > 0 and self.deepest not in done
        # A depth that ended just as time did may be kept or dropped.
        self.allowed = [depth for depth in done if depth == self.deepest]
        self.allowed += [depth for depth in done if depth < self.deepest][-1:]

    def is_right(self) -> bool:
        value, move = self.answer.value, self.answer.move
        if self.deepest <= 1 and among(move, list(MOVES)) and self.game.budget < 5:
            return True
        answers = (truth(self.game.seed, depth) for depth in self.allowed)
        return is_number(value) and any(value == v and among(move, best) for v, best in answers)


def check_deepening(deepen: Callable[..., Any], *, seed: int = 0) -> Report:
    """Does it stop in mid-depth once `out_of_time()`, with the last completed depth's answer?"""
    subject = DeepeningSubject("check_deepening", deepen)
    return subject.examine(lambda: subject.against_the_clock(seed))


class DeepeningSubject(SearchSubject):
    def last_argument(self, case: Case, game: InstrumentedGame) -> Callable[[], bool]:
        """A clock with time to search the whole tree, at every depth, several times over."""
        budget, polls = 3 * len(case.root.nodes()) * (case.root.height + 1), 0

        def out_of_time() -> bool:
            nonlocal polls
            polls += 1
            return game.moves + polls // 8 > budget

        return out_of_time

    def against_the_clock(self, seed: int) -> Report:
        runs = []
        for budget in BUDGETS:
            game = Endless(seed, budget)
            self.doing = partial(_input, game)
            runs.append(run := Run(game, self.ask(game, game.out_of_time)))
            fault, late = run.answer.fault, game.moves - (game.told or 0)
            if (fault == "never-returns" and len(game.reads) > 100) or (
                game.told is not None and late > SLACK
            ):
                return self._report(
                    "ignores-clock", run, f"Yours made {game.moves:,} moves or more."
                )
            if fault and (budget > 100 or fault != "raises"):
                run = next(run for run in runs if run.answer.fault)
                return self.report(
                    fault, *(() if fault == "unfinished" else (_input(run.game), run.answer.says))
                )
        wrong = [run for run in runs if not run.is_right()]
        if faulty := [run for run in wrong if run.answer.fault]:
            return self.report("raises", _input(faulty[0].game), faulty[0].answer.says)
        if not any(run.game.polls for run in runs):
            return self._report("ignores-clock", runs[0], "Yours never calls out_of_time().")
        if early := [
            run for run in runs if run.game.told is None and run.game.budget > run.game.moves
        ]:
            return self._report("wrong-result", early[0], "Yours stops with time left.")
        if not any(run.abandoned for run in runs):
            run = max(runs[:20], key=lambda run: run.game.moves / run.game.budget)
            return self._report("ignores-clock", run, f"Yours made {run.game.moves:,} moves.")
        if unfinished := _from_unfinished_depths(runs, wrong):
            return self._report("unfinished-iteration", unfinished, *_verdict(unfinished))
        if (report := self.first_fault(search_stages(random.Random(seed), 16))) is not None:
            return report
        if (forced := self.trial(to_the_end(build([[1, 2]])))).answer.fault:
            return self.report(forced.answer.fault, self.describe(forced.case), forced.answer.says)
        return (
            self._report("wrong-result", wrong[0], *_verdict(wrong[0])) if wrong else self.passed()
        )

    def _report(self, name: str, run: Run, *facts: str) -> Report:
        return self.report(name, _input(run.game), *facts, _draw=partial(_timeline, run))


def _from_unfinished_depths(runs: list[Run], wrong: list[Run]) -> Run | None:
    """An answer from completed depths cannot depend on where the next depth was cut short."""
    answers = defaultdict(set)
    for run in runs:
        if run.abandoned and run.deepest > 1:
            answers[run.deepest].add(repr((run.answer.value, run.answer.move)))
    for run in wrong:
        value = run.answer.value
        empty = (run.answer.move is None and not is_number(value)) or value in (inf, -inf, 0)
        deep = is_number(value) and abs(value) < inf and value % 10 == run.deepest
        if run.abandoned and run.deepest > 1 and (len(answers[run.deepest]) > 1 or empty or deep):
            return run
    return None


def _input(game: Endless) -> str:
    return f"Input: an endless game with moves 0, 1 and 2, and time to make {game.budget:,} moves."


def _verdict(run: Run) -> list[str]:
    facts = [f"Yours gives value {run.answer.value!r}, move {run.answer.move!r}."]
    if not run.allowed:
        return [*facts, "Even when no depth is completed, it needs a legal move."]
    value, moves = truth(run.game.seed, run.allowed[0])
    return [
        *facts,
        f"The last depth it completed, {run.allowed[0]}, gives {value}, move {moves[0]}.",
    ]


def _timeline(run: Run) -> "Picture":
    """The depths against the clock: the learner's, and below them the same ones cut off rightly."""
    from minimax_lab.display import palette
    from minimax_lab.display.figures.canvas import Canvas

    game, canvas = run.game, Canvas()
    ends = {0: 0} | {ply_of(state): moves for state, moves in game.reads.items()}
    scale = 420 / max(game.moves, game.budget, 1)
    for y, name, stop in ((0, "Yours", inf), (34, "A right one", game.budget)):
        canvas.text(-10, y + 11, name, 10, ha="right", weight="bold")
        for depth in filter(None, ends):
            start, end = ends.get(depth - 1, 0), min(ends[depth], stop)
            whole = end == ends[depth] and not (depth == run.deepest and run.abandoned)
            if (width := (end - start) * scale) > 0:
                fill, ink = (palette.MIN, palette.PAPER) if whole else (palette.TILE, palette.INK)
                canvas.box(start * scale, y, width, 22, 0.5, fill, palette.FADED)
                words = f"depth {depth}" + (
                    "" if whole else ", unfinished" if y == 0 else ", dropped"
                )
                label = words if width > 5.5 * len(words) else str(depth) if width > 9 else ""
                canvas.text(start * scale + width / 2, y + 11, label, 9, ink)
    canvas.line([(game.budget * scale, -6), (game.budget * scale, 62)], palette.MAX, 1.6)
    canvas.text(game.budget * scale, 72, "out of time", 9)
    return canvas.figure(-85, -12, 455, 84)
