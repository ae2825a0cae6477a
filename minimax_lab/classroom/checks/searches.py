"""The checks of a `search(game, state, depth)`."""

import random
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from minimax_lab._util import GameProxy, is_number
from minimax_lab.classroom.checks import cases, savings
from minimax_lab.classroom.checks.cases import Case, to_the_end
from minimax_lab.classroom.checks.diagnosis import diagnose
from minimax_lab.classroom.checks.report import Report
from minimax_lab.classroom.checks.trees import InstrumentedGame, Node, build, shared_names, written
from minimax_lab.classroom.checks.trials import PATIENCE, Sink, Subject, Trial
from minimax_lab.game import Player
from minimax_lab.games import TreeGame
from minimax_lab.search.alphabeta import alphabeta
from minimax_lab.search.minimax import minimax
from minimax_lab.timeouts import Stopped, Supervisor
from minimax_lab.tracing.record import TraceTooLarge
from minimax_lab.tracing.steps import first_difference
from minimax_lab.tracing.trace import roots_of, steps_of, trace

if TYPE_CHECKING:
    from minimax_lab.display.figures.canvas import Picture

Search = Callable[..., Any]
LAZY = (
    "Note: it is fail-hard and cuts only when α > β. Each is right, but together they read far "
    "more leaves than usual, because a clamped value can only tie with the bound."
)


def check_minimax(search: Search, *, seed: int = 0) -> Report:
    """Does `search(game, state, depth)` give minimax's value, and a best move?"""
    subject = SearchSubject("check_minimax", search)
    return subject.examine(lambda: subject.results(seed, 15, then=subject.passed))


def check_alphabeta(search: Search, *, seed: int = 0) -> Report:
    """As `check_minimax`; and does it skip every leaf that it can, in its own move order?"""
    subject = SearchSubject("check_alphabeta", search)
    return subject.examine(lambda: subject.results(seed, 15, then=lambda: subject.pruning(seed)))


def check_table(search: Search, *, seed: int = 0) -> Report:
    """As `check_minimax`, where many states are shared; and does its table save any work?"""
    subject = SearchSubject("check_table", search)
    return subject.examine(lambda: subject.results(seed, 100, then=subject.hits))


class SearchSubject(Subject):
    def describe(self, case: Case) -> str:
        limited = case.plies < case.root.height
        mover = "Max" if case.root.maximizing else "Min"
        text = f"Input: {written(case.root, limited)}, {mover} to move"
        if limited or case.depth is None:
            text += f", depth {case.depth}"
        text += (
            ". The number after ~ is evaluate's estimate of the list before it."
            if "~" in text
            else "."
        )
        if case.labelled:
            text += " Moves are labels from legal_moves, not indexes."
        return text + (" Depth None means: to the end." if case.depth is None else "")

    def results(self, seed: int, shared: int, then: Callable[[], Report]) -> Report:
        """The first wrong result, else `then()`. `shared` sets how many graphs are tried."""
        rng = random.Random(seed)
        stages = cases.search_stages(rng, 80) | cases.depth_stages(rng, 100)
        if (report := self.first_fault(stages | cases.table_stages(rng, shared))) is not None:
            return report
        same_states = InstrumentedGame(build(0)).first_number
        for leaves in ([1, 2], [4, 3]):
            case = to_the_end(build([[leaf] for leaf in leaves]))
            trial = self.trial(case, InstrumentedGame(case.root, first_number=same_states))
            if trial.symptom:
                reason = (
                    "It answers from an earlier call, on another game. A table lives for one call."
                )
                return self.report("wrong-result", self.describe(case), *verdict(trial), reason)
        return then()

    def first_fault(self, stages: dict[str, Any]) -> Report | None:
        for stage, its_cases in stages.items():
            if failed := self.failures(its_cases):
                return self._explain(*diagnose(self, stage, failed))
        return None

    def passed(self, *notes: str) -> Report:
        return self.report(None, f"Right on all {self.trials:,} inputs.", *notes)

    def pruning(self, seed: int) -> Report:
        trees = cases.pruning_cases(random.Random(seed))
        if failed := self.failures(trees):
            return self._explain(*diagnose(self, "", failed))
        name, lazy, wasteful = savings.judge_pruning(self, trees)
        if name is None:
            return self.passed("It reads no leaf that it could skip.", LAZY if lazy else "")

        def wastes(case: Case) -> bool:
            trial = self.trial(case)
            return not (trial.symptom or savings.prunes_fully(trial, lazy=lazy))

        case = wasteful[0].case
        if case.plies < case.root.height:  # Padding must stay, but these leaves can be final ones.
            finished = [to_the_end(_cut_at(t.case.root, t.case.plies)) for t in wasteful]
            case = self.smallest([each for each in finished if wastes(each)] or [case], wastes)
        trial = self.trial(case)
        read = savings.leaves_read(trial)
        yours, right = (
            ", ".join(f"{leaf.value:g}" for leaf in leaves)
            for leaves in (read, savings.needed(trial, read, lazy=lazy))
        )
        facts = f"Yours reads {yours}.", f"In the same move order, alpha-beta reads {right}."
        return self._illustrated(name, trial, facts)

    def hits(self) -> Report:
        name, case = savings.judge_table(self)
        if name is None:
            return self.passed("Its table saves work where a state comes again.")
        fact = "Yours finds the exact value of S, and then searches S again. Once is enough."
        return self._illustrated(name, self.trial(case), [fact])

    def _explain(self, name: str, failed: list[Trial]) -> Report:
        first = failed[0]
        if name == "unfinished":
            return self.report(name)

        def shows(case: Case) -> bool:
            trial = self.trial(case)
            return (trial.symptom, trial.game.played_on) == (first.symptom, first.game.played_on)

        if first.symptom != "never-returns":
            alike = [t.case for t in failed if t.symptom == first.symptom]
            smallest = self.trial(self.smallest(alike, shows))
            first = smallest if smallest.symptom else first
        return self._illustrated(name, first, verdict(first))

    def _illustrated(self, name: str, trial: Trial, facts: Iterable[str]) -> Report:
        game = _plain_tree(trial) or InstrumentedGame(trial.case.root, trial.case.labelled)
        example = game, game.initial, trial.case.depth
        drawable = trial.symptom != "never-returns" and self.check != "check_deepening"
        draw = partial(self._picture, *example) if drawable else None
        return self.report(name, self.describe(trial.case), *facts, example=example, _draw=draw)

    def _picture(self, game: Any, state: Any, depth: int | None) -> "Picture | None":
        from minimax_lab.display.figures.canvas import side_by_side
        from minimax_lab.display.figures.tree_figure import trace_figure

        with suppress(Stopped, TraceTooLarge), redirect_stdout(Sink()):
            mine = Supervisor(PATIENCE).run(lambda: trace(self.function, game, state, depth))
            tried = {
                node.state: [c.move for c in sorted(node.visits, key=lambda c: c.entered or 0)]
                for node in roots_of(mine)[-1].walk()
                if node.visits
            }

            def in_my_order(state: Any) -> list[Any]:
                return list(dict.fromkeys([*tried.get(state, ()), *game.legal_moves(state)]))

            right: Any = minimax if self.check == "check_minimax" else alphabeta
            ordered: Any = GameProxy(game, legal_moves=in_my_order)
            traces = mine, trace(right, ordered, state, depth)
            steps = first_difference(*(steps_of(t) for t in traces)) or (None, None)
            pictures = [trace_figure(t, step) for t, step in zip(traces, steps, strict=True)]
            return side_by_side(
                pictures,
                [
                    "Yours",
                    "A right one, without a table"
                    if self.check == "check_table"
                    else "A right one",
                ],
            )
        return None


def verdict(trial: Trial) -> list[str]:
    def shown(value: Any) -> str:
        return f"{value:g}" if is_number(value) and abs(value) < 1e300 else repr(value)

    answer, moves = trial.answer, " or ".join(map(str, trial.best_moves))
    facts = [answer.says or f"Yours gives value {shown(answer.value)}, move {answer.move!r}."]
    facts += ["It makes a move in a state that is finished."] if trial.game.played_on else []
    return [*facts, f"The right answer is value {shown(trial.expected)}, move {moves}."]


def _cut_at(node: Node, plies: float) -> Node:
    return replace(node, children=tuple(_cut_at(c, plies - 1) for c in node.children if plies))


def _plain_tree(trial: Trial) -> TreeGame | None:
    """The case as a textbook tree, where it can be one."""
    root, estimates = trial.case.root, {}
    turns = all(
        c.maximizing != s.maximizing for s in root.nodes() for c in s.children if c.children
    )
    if trial.case.labelled or trial.game.played_on or shared_names(root) or not turns:
        return None

    def lists(node: Node, path: tuple[int, ...]) -> Any:
        estimates.update({path: node.value} if node.children else {})
        return [lists(child, (*path, i)) for i, child in enumerate(node.children)] or node.value

    first = Player.MAXIMIZER if root.maximizing else Player.MINIMIZER
    return TreeGame(lists(root, ()), first=first, estimates=estimates)
