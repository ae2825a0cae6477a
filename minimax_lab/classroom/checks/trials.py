"""Runs the learner's function on one case at a time, and says what went wrong."""

import io
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from math import inf
from typing import Any

from minimax_lab._util import among, describe, is_number
from minimax_lab.classroom.checks.cases import Case
from minimax_lab.classroom.checks.report import Report
from minimax_lab.classroom.checks.trees import (
    InstrumentedGame,
    dual,
    renumbered,
    smaller,
    true_range,
)
from minimax_lab.search.budget import OutOfBudget
from minimax_lab.timeouts import Stopped, Supervisor

PATIENCE = 3  # seconds for one call, which takes a right answer a thousandth of that
SHRINKING_TRIALS = 400


class Sink(io.TextIOBase):
    """A check makes thousands of calls, so what they print is dropped."""

    def write(self, text: str) -> int:
        return len(text)


@dataclass
class Answer:
    """`fault` is '', or the name of a mistake that needs no diagnosis."""

    fault: str = ""
    says: str = ""
    value: Any = None
    move: Any = None


@dataclass
class Trial:
    """`symptom` is '' for a right answer, 'value', 'move', or the answer's fault."""

    case: Case
    game: InstrumentedGame
    answer: Answer
    symptom: str
    expected: float
    best_moves: list[Any]


class Subject:
    """The function under test. `doing` describes its input, for a report if it hangs there."""

    def __init__(self, check: str, function: Any, patience: float | None = None) -> None:
        self.check, self.function = check, function
        self.supervisor, self.trials = Supervisor(patience or PATIENCE), 0
        self.doing: Callable[[], str] = lambda: ""

    def examine(self, examination: Callable[[], Report]) -> Report:
        if self.function is None or self.function is ...:
            return self.report("unfinished")
        try:
            with redirect_stdout(Sink()):
                return self.supervisor.run(examination)
        except Stopped:
            stopped = f"It was stopped after running for {self.supervisor.patience} seconds."
            return self.report("never-returns", self.doing(), stopped)

    def report(self, diagnosis: str | None, *details: str, **more: Any) -> Report:
        return Report(self.check, diagnosis, tuple(filter(None, details)), **more)

    def call(self, function: Callable[..., Any], *arguments: Any) -> Answer:
        self.supervisor.renew_patience()
        try:
            return Answer(value=function(*arguments))
        except (Stopped, KeyboardInterrupt):
            raise
        except NotImplementedError:
            return Answer("unfinished")
        except RecursionError:
            return Answer("never-returns", "It calls itself until Python's stack is full.")
        except OutOfBudget:
            return Answer("never-returns", "It goes on making moves, far more than there are.")
        except BaseException as error:
            return Answer("raises", describe(error))

    def ask(self, game: Any, last: Any) -> Answer:
        """What `function(game, game.initial, last)` gives, as a value and a move."""
        if not callable(self.function):
            raise TypeError(f"Give {self.check} your function itself, not {self.function!r}.")
        self.trials += 1
        answer = self.call(self.function, game, game.initial, last)
        result = answer.value
        if answer.fault:
            return answer
        if (result is None or result is ...) and not (game.reads or game.moves):
            return Answer("unfinished")
        if not (isinstance(result, tuple | list) and len(result) == 2):
            return Answer("wrong-shape", f"It returns {result!r}.")
        return Answer(value=result[0], move=result[1])

    def last_argument(self, case: Case, game: InstrumentedGame) -> Any:
        return case.depth

    def describe(self, case: Case) -> str:
        raise NotImplementedError

    def trial(self, case: Case, game: InstrumentedGame | None = None) -> Trial:
        root, game = case.root, game or InstrumentedGame(case.root, case.labelled)
        self.doing = lambda: self.describe(case)
        answer = self.ask(game, self.last_argument(case, game))
        left = case.plies if case.plies < root.height else inf
        within = true_range(root, left)
        low, high = within(root, left)
        options = zip(game.legal_moves(game.initial), root.children if left else (), strict=False)
        best: list[Any] = [
            move
            for move, child in options
            if within(child, left - 1)[1] >= low and within(child, left - 1)[0] <= high
        ] or [None]
        symptom = answer.fault
        if not symptom and not (is_number(answer.value) and low <= answer.value <= high):
            symptom = "value"
        elif not symptom and not among(answer.move, best):
            symptom = "move"
        return Trial(case, game, answer, symptom, low, best)

    def failures(self, cases: Iterable[Case], enough: int = 12) -> list[Trial]:
        found = []
        for trial in map(self.trial, cases):
            found += [trial] if trial.symptom else []
            if len(found) == enough or trial.symptom in ("never-returns", "unfinished"):
                break
        return found

    def smallest(self, cases: list[Case], shows: Callable[[Case], bool]) -> Case:
        """Shrink the smallest few of `cases` for as long as they still show the fault."""

        def size(case: Case) -> tuple[int, bool]:
            return len(case.root.nodes()), not case.root.maximizing

        def shrink(case: Case) -> Case:
            limit = self.trials + SHRINKING_TRIALS
            with suppress(StopIteration):
                while True:
                    options = (case._replace(root=root) for root in smaller(case.root))
                    case = next(c for c in options if self.trials < limit and shows(c))
            return case

        case = min(map(shrink, sorted(cases, key=size)[:3]), key=size)
        roots = [case.root] if case.root.maximizing else [dual(case.root), case.root]
        tidier = (case._replace(root=root) for root in map(renumbered, roots))
        return next(filter(shows, tidier), case)
