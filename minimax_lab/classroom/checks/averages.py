"""The check of a search with chance nodes.

A mistake is named if a reference with that one fault gives the learner's value on every tree.
"""

import random
from collections.abc import Callable, Iterator
from functools import partial
from math import inf, isclose
from typing import Any, NamedTuple

from minimax_lab._util import among, is_number
from minimax_lab.classroom.checks.findings import line_to_paste, safe_trace
from minimax_lab.classroom.checks.report import Report
from minimax_lab.classroom.checks.searches import check_results, passed
from minimax_lab.classroom.checks.subject import Answer, printed_text
from minimax_lab.classroom.checks.trees import plain_number
from minimax_lab.classroom.checks.trials import Search, SearchSubject
from minimax_lab.game import Player
from minimax_lab.games import Chance, TreeGame
from minimax_lab.games.tree_game import Path

Rule = Callable[[list[float], list[float]], float]  # from values and probabilities to a value
SMALLEST = [
    "[Chance([2, 4])]",
    "[Chance([0, 10], [0.9, 0.1])]",
    "[Chance([10, 0], [0.25, 0.75]), 3]",
    "[Chance([[2], [4]])]",
    "[Chance([[0], [10]], [0.9, 0.1])]",
    "[Chance([[[2]], [[4]]])]",
    "[3, Chance([[2, -20], [10]])]",
    "Chance([1, 7, 4], [0.5, 0.25, 0.25])",
]
ODDS = [[0.5, 0.5], [0.25, 0.75], [0.9, 0.1], [0.5, 0.25, 0.25], [0.2, 0.3, 0.5]]


def weighted(values: list[float], odds: list[float]) -> float:
    return sum(value * probability for value, probability in zip(values, odds, strict=True))


class Reference(NamedTuple):
    """Expectiminimax, right or with a fault."""

    rule: Rule | None = weighted  # With None, chance is taken for the player to move.
    chance_plies: int = 0  # the depth that a move by chance uses up
    rolls_at_the_limit: bool = False  # Both are right: to estimate a chance node, or its outcomes.
    window: str = ""  # "soft" or "hard", to pass alpha-beta's window through chance nodes

    def value(
        self, game: TreeGame, state: Path, depth: float, alpha: float = -inf, beta: float = inf
    ) -> float:
        odds = [probability for _, probability in game.chance_outcomes(state)]
        if game.is_terminal(state) or (depth <= 0 and not (odds and self.rolls_at_the_limit)):
            return game.evaluate(state)
        children = [game.apply_move(state, move) for move in game.legal_moves(state)]
        if odds and self.rule:
            left = depth - self.chance_plies
            return self.rule([self.value(game, c, left, alpha, beta) for c in children], odds)
        maximizing = game.current_player(state) is Player.MAXIMIZER
        best, low, high = (-inf if maximizing else inf), alpha, beta
        for child in children:
            value = self.value(game, child, depth - 1, low, high)
            best = max(best, value) if maximizing else min(best, value)
            if self.window:
                low, high = (max(low, best), high) if maximizing else (low, min(high, best))
            if low >= high:
                break
        return min(max(best, alpha), beta) if self.window == "hard" else best


RIGHT = [Reference(), Reference(rolls_at_the_limit=True)]
FAULTS = [
    ("ignores-probabilities", Reference(lambda values, _: sum(values) / len(values))),
    ("ignores-probabilities", Reference(lambda values, _: sum(values))),
    ("averaged-twice", Reference(lambda values, odds: weighted(values, odds) / len(values))),
    ("chance-as-player", Reference(lambda values, _: min(values))),
    ("chance-as-player", Reference(lambda values, _: max(values))),
    ("chance-as-player", Reference(None)),
    ("one-outcome", Reference(lambda values, odds: values[-1] * odds[-1])),
    ("one-outcome", Reference(lambda values, odds: values[0] * odds[0])),
    ("window-through-chance", Reference(window="soft")),
    ("window-through-chance", Reference(window="hard")),
]


class Attempt(NamedTuple):
    game: TreeGame
    depth: int | None
    answer: Answer

    @property
    def plies(self) -> float:
        return inf if self.depth is None else self.depth

    def has_value_of(self, reference: Reference) -> bool:
        return _close(self.answer.value, reference.value(self.game, (), self.plies))

    def best_moves(self, reference: Reference) -> list[Any]:
        game, best = self.game, reference.value(self.game, (), self.plies)
        if game.chance_outcomes(()):
            return [None]
        moves = game.legal_moves(())
        return [m for m in moves if _close(reference.value(game, (m,), self.plies - 1), best)]

    def is_right(self) -> bool:
        return not self.answer.fault and any(
            self.has_value_of(right) and among(self.answer.move, self.best_moves(right))
            for right in RIGHT
        )


def check_expectiminimax(search: Search, *, seed: int = 0) -> Report:
    """As `check_minimax`; and is each chance node worth the weighted mean of its outcomes?"""
    return check_results(SearchSubject("check_expectiminimax", search, seed), 15, then=_with_chance)


def _with_chance(subject: SearchSubject) -> Report:
    rng = random.Random(subject.seed)
    games = [*map(TreeGame, SMALLEST), *(_random_game(rng, 2 + i // 20) for i in range(60))]
    whole = [_attempt(subject, game, None) for game in games]
    if wrong := [attempt for attempt in whole if not attempt.is_right()]:
        return _report(subject, _name_of(wrong, whole), wrong[0])
    limited = [_attempt(subject, game, depth) for game in games for depth in (2, 3)]
    if wrong := [attempt for attempt in limited if not attempt.is_right()]:
        uses_depth = all(attempt.has_value_of(Reference(chance_plies=1)) for attempt in limited)
        name = wrong[0].answer.fault or ("chance-uses-depth" if uses_depth else "wrong-result")
        return _report(subject, name, wrong[0])
    return passed(subject)


def _attempt(subject: SearchSubject, game: TreeGame, depth: int | None) -> Attempt:
    subject.describe_input = partial(_input, game, depth)
    return Attempt(game, depth, subject.ask(game, depth))


def _name_of(wrong: list[Attempt], everything: list[Attempt]) -> str:
    if all(attempt.has_value_of(RIGHT[0]) for attempt in wrong):
        return "wrong-move"
    for name, reference in FAULTS:
        if all(attempt.has_value_of(reference) for attempt in everything):
            return name
    if all(_can_end_by_chance(a.game) for a in wrong) and not any(
        _can_end_by_chance(a.game) and a.is_right() for a in everything[:3]
    ):
        return "ignores-terminal"
    if all(any(_close(a.answer.value, leaf) for leaf in _leaves(a.game)) for a in everything):
        return "one-outcome"
    return wrong[0].answer.fault or "wrong-result"


def _report(subject: SearchSubject, name: str, attempt: Attempt) -> Report:
    if name == "unfinished":
        return subject.report(name)
    game, depth, answer = attempt
    value = plain_number(RIGHT[0].value(game, (), attempt.plies))
    moves = " or ".join(map(str, attempt.best_moves(RIGHT[0])))
    return subject.report(
        name,
        _input(game, depth),
        answer.says or f"Yours gives value {plain_number(answer.value)}, move {answer.move!r}.",
        f"The right answer is value {value}, move {moves}.",
        printed_text(answer.printed),
        example=(game, game.initial, depth),
        _rule="chance",
        _trace=partial(safe_trace, subject, lambda: game, depth),
        _line_to_paste=line_to_paste(subject, game, depth),
    )


def _input(game: TreeGame, depth: int | None) -> str:
    first = "Max" if game.first is Player.MAXIMIZER else "Min"
    if depth is None:
        return f"Input: {game}, {first} first, depth None (no limit)."
    return f"Input: {game}, {first} first, depth {depth}. evaluate gives 0 for an unfinished state."


def _random_game(rng: random.Random, height: int) -> TreeGame:
    def grow(levels: int) -> Any:
        if levels == 0:
            return rng.randint(-9, 9)
        if levels < height and rng.random() < 0.5:
            odds = rng.choice(ODDS)
            return Chance([grow(levels - 1) for _ in odds], odds)
        return [grow(levels - 1) for _ in range(2)]

    return TreeGame(grow(height), first=rng.choice(list(Player)))


def _paths(game: TreeGame, state: Path = ()) -> Iterator[Path]:
    yield state
    for move in game.legal_moves(state):
        yield from _paths(game, (*state, move))


def _leaves(game: TreeGame) -> list[float]:
    return [game.evaluate(path) for path in _paths(game) if game.is_terminal(path)]


def _can_end_by_chance(game: TreeGame) -> bool:
    return any(game.is_terminal(path) and game.chance_outcomes(path[:-1]) for path in _paths(game))


def _close(value: Any, other: float) -> bool:
    return is_number(value) and isclose(value, other, abs_tol=1e-9)
