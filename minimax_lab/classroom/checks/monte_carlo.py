"""The check of an `mcts(game, state, simulations)`."""

from collections import Counter
from functools import partial
from itertools import chain
from math import inf

from minimax_lab._util import equal, is_number
from minimax_lab.classroom.checks.bandit import FAULTS, GREEDY, TABLES, UCB1, Bandit, Rule
from minimax_lab.classroom.checks.cases import Case, both_ways
from minimax_lab.classroom.checks.instrumented import InstrumentedGame
from minimax_lab.classroom.checks.report import Report
from minimax_lab.classroom.checks.searches import passed
from minimax_lab.classroom.checks.subject import Answer, printed_text
from minimax_lab.classroom.checks.trees import build, plain_number
from minimax_lab.classroom.checks.trials import Search, SearchSubject
from minimax_lab.classroom.seeding import seeded
from minimax_lab.game import Player
from minimax_lab.search.minimax import minimax

BANDIT_SIMULATIONS, TREE_SIMULATIONS = 100, 600
TOLERANCE = 0.4  # It lets the root's own mean pass, and not a value on the scale from 0 to 1.
# A search soon holds the whole of each tree. No playout can make the best move look worse than
# another's value, so however little the search explores, it cannot be put off by bad luck.
TREES = [[-1, 1], [-1, 0], [0, 1], [-inf, inf], [-40, 3], [[1, 1, -1], [0, 0]], [[-1], [[1, 1]]]]
EXTRA_TURNS = [[build([0, 1]), -1], [build([1, 1]), 0]]


class MonteCarloSubject(SearchSubject):
    shape = "mcts(game, state, simulations)"


def check_mcts(search: Search, *, seed: int = 0) -> Report:
    """Does `search(game, state, simulations)` select as UCT does, and find small trees' moves?"""
    subject = MonteCarloSubject("check_mcts", search, seed)
    with seeded(str(seed)):
        return subject.examine(partial(_examine, subject))


def _examine(subject: SearchSubject) -> Report:
    if (report := subject.wrong_signature()) is not None:
        return report
    seats = [
        [Bandit(chooser, forced, results) for results in TABLES]
        for forced in (0, 1)
        for chooser in Player
    ]
    for bandit in chain(*seats):
        subject.describe_input = partial(_bandit_input, bandit)
        answer = subject.ask(bandit, BANDIT_SIMULATIONS)
        if answer.fault:
            return _report(subject, answer.fault, answer, [answer.says])
    if len({state[-3:] for state in bandit.reads}) == 1:
        fact = "Every playout ends with the same three moves."
        return _report(subject, "wrong-result", Answer(), [fact], rule="playout")
    names = list(map(_rule_of, seats))
    if (report := _selection(subject, seats, names)) is not None:
        return report
    if (report := _small_trees(subject, is_ucb1=set(names) == {"UCB1"})) is not None:
        return report
    return passed(subject)


def _rule_of(seat: list[Bandit]) -> str:
    """'UCB1', or the fault that explains all of one player's choices where UCB1 does not, or ''."""

    def explains(rule: Rule) -> bool:
        return all(map(rule.explains, seat))

    rules = [("no-exploration", GREEDY), ("UCB1", UCB1), *FAULTS]
    return next((name for name, rule in rules if explains(rule)), "")


def _selection(
    subject: SearchSubject, seats: list[list[Bandit]], names: list[str]
) -> Report | None:
    faults = [name for name in names if name not in ("UCB1", "")]
    if not faults:
        return None
    name = max(faults, key=faults.count)
    seat = seats[names.index(name)]
    bandit = next((each for each in seat if not UCB1.explains(each)), seat[0])
    subject.describe_input = partial(_bandit_input, bandit)
    if name == "wrong-side" and "UCB1" in names:
        name = "one-sided-selection"
    elif name == "only-leaf-updated" and "UCB1" in names:
        name = "wrong-result"  # A fault in backing up would show for both players.
    tallies = [_tally(bandit, move) for move in (0, 1, 2)]
    return _report(subject, name, Answer(), tallies, rule="selection")


def _small_trees(subject: SearchSubject, is_ucb1: bool) -> Report | None:
    cases = [*both_ways(*TREES, *EXTRA_TURNS)]
    for case in [*cases, cases[0]._replace(labelled=True)]:
        game = InstrumentedGame(case.root, case.labelled)
        subject.describe_input = partial(_tree_input, case)
        answer = subject.ask(game, TREE_SIMULATIONS)
        if game.played_on:
            fact = "It makes a move in a state that is finished."
            return _report(subject, "ignores-terminal", answer, [fact])
        if answer.fault:
            return _report(subject, answer.fault, answer, [answer.says])
        value, move = minimax(game, game.initial)
        result = int(value > 0) - int(value < 0)
        is_near = is_number(answer.value) and abs(answer.value - result) < TOLERANCE
        if not (is_near and equal(answer.move, move)):
            facts = [
                f"Yours gives value {plain_number(answer.value)}, move {answer.move!r}.",
                f"The right answer is value {result}, move {move}.",
            ]
            has_extra_turn = case in cases[4 * len(TREES) :]
            name = "assumes-alternation" if has_extra_turn and is_ucb1 else "wrong-result"
            return _report(subject, name, answer, facts)
    return None


def _report(
    subject: SearchSubject, name: str, answer: Answer, facts: list[str], rule: str = "monte-carlo"
) -> Report:
    if name == "unfinished":
        return subject.report(name)
    details = subject.describe_input(), *facts, printed_text(answer.printed)
    return subject.report(name, *details, _rule=rule)


def _bandit_input(bandit: Bandit) -> str:
    where = "one ply below the root" if bandit.forced else "at the root"
    return (
        f"Input: a game in which the {bandit.chooser} has three moves {where}, with "
        f"{BANDIT_SIMULATIONS} simulations."
    )


def _tree_input(case: Case) -> str:
    return f"{case.describe(with_depth=False)} There are {TREE_SIMULATIONS} simulations."


def _tally(bandit: Bandit, move: int) -> str:
    results = Counter(result for pulled, result in bandit.pulls if pulled == move)
    return (
        f"Yours tried move {move} in {results.total()} of them. The {bandit.chooser} won "
        f"{results[1]}, drew {results[0]} and lost {results[-1]}."
    )
