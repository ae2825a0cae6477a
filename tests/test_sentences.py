"""Every claim in a trace's sentences, labels and verdicts holds, whatever the function does."""

import random
import re
from collections import Counter
from functools import partial
from math import inf

import learner_searches as learner
import pytest
from answers import right, wrong_searches, wrong_tables
from mutants import mutants
from pytest import approx
from toy_games import MAX, MIN, oracle, random_game

from minimax_lab import alphabeta, make_ai, minimax, trace
from minimax_lab.display.scene import Scene
from minimax_lab.display.widgets.explorer.widget import scene_of
from minimax_lab.games import TreeGame
from minimax_lab.tracing.trace import family, record_of, roots_of, steps_of

AIMA = TreeGame("A: [B: [3, 12, 8], C: [2, 4, 6], D: [14, 5, 2]]")
PARTS = {
    "WHO": r"(Max|Min)(?: at \w+)?",
    "NUM": r"(−?[\d.]+(?:e[+−]\d+)?|[+−]∞)",
    "FATE": r"so (\d+) moves? (?:is|are) (pruned|not searched)\.",
    "CHANGE": r"(?:, (?:so|and) ([αβ].*))?\.",
}
CLAIMS = {}


def claim(pattern):
    def register(check):
        CLAIMS[re.compile(re.sub("|".join(PARTS), lambda part: PARTS[part[0]], pattern))] = check

    return register


def parsed(text):
    is_number = text and re.fullmatch(PARTS["NUM"], text)
    return float(text.replace("−", "-").replace("∞", "inf")) if is_number else text


def received(child):
    return child.value if child.returned is None else child.sign * child.returned


class Facts:
    """What is so at one step, from the game and the recorded numbers."""

    def __init__(self, t, step, solve):
        self.t, self.game, self.step, self.node, self.solve = t, t.game, step, step.node, solve
        self.roots, self.root = roots_of(t), step.node.path()[0]
        self.arrived = [child for child in self.node.visits if child.left <= step.tick]

    def player(self, node=None):
        return "Max" if self.game.current_player((node or self.node).state) is MAX else "Min"

    def true(self, node):
        depth = inf if self.t.depth is None else self.t.depth
        if family(self.t.search) == "make_ai":
            depth = self.roots.index(self.root) + 1
        elif len(self.roots) > 1:
            depth = max(each.ply for each in self.root.walk())
        return self.solve(node.state, depth - node.ply)[0]

    def holds(self, relation, value):
        true = self.node.sign * self.true(self.node)
        return true <= value if relation in ("≤", "lower") else true >= value

    def skipped(self):
        followed = {child.move for child in self.node.visits}
        return len(set(self.game.legal_moves(self.node.state)) - followed)

    def check_change(self, change):
        earlier = [child.parent_window_after for child in self.arrived[:-1]]
        before = [self.node.window, *filter(None, earlier)][-1]
        for name, verb, value in re.findall(r"([αβ]) (\w+) to (\S+)", change or ""):
            new, old = (w["αβ".index(name)] for w in (self.arrived[-1].parent_window_after, before))
            assert new == approx(parsed(value), rel=1e-5)
            assert {"rises": new > old, "falls": new < old}[verb]


@claim(
    r"(?:\w+ (\d+) begins: )?WHO is to move"
    r"(, and tries the moves in turn|, with α = NUM and β (?:= NUM|just above))?\."
)
def _(f, number, who, rest, alpha, beta):
    assert who == f.player()
    assert not f.game.is_terminal(f.node.state)
    assert number is None or f.roots[int(number) - 1] is f.node
    window = tuple(f.node.window or ())
    assert alpha is None or (alpha, alpha if beta is None else beta) == approx(window, rel=1e-5)
    assert beta is None or (alpha < beta) == (f.node.window.alpha < f.node.window.beta)
    assert "tries" not in (rest or "") or f.skipped() == 0


@claim(r"The game is over at this node\.")
def _(f):
    assert f.game.is_terminal(f.node.state)


@claim(r"A leaf: evaluate gives NUM(?:, and the function returns NUM)?\.")
def _(f, value, returned):
    assert not f.node.visits
    assert value == f.game.evaluate(f.node.state) == f.node.reads[-1].value
    assert f.node.returned in ([None, value] if returned is None else [returned])


@claim(r"A leaf: the function(?:'s own score for it is NUM| does not read evaluate here)\.")
def _(f, value):
    assert (f.node.visits, f.node.reads, f.node.returned) == ([], (), value)


@claim(r"(Before searching this node, t|T)he function reads evaluate(?: at this node)?: NUM\.")
def _(f, opening, value):
    assert value == f.game.evaluate(f.node.state)
    assert opening == "T" or (f.node.visits and not f.arrived)


@claim(r"Not searched: the function returns NUM at once, perhaps from a table\.")
def _(f, value):
    earlier = [n for n in record_of(f.t).nodes() if n.left and n.left < f.node.entered]
    assert any(n.state == f.node.state and (n.visits or n.is_leaf) for n in earlier)
    assert value == f.node.returned


@claim(r"Not searched: the function makes no move here on .* given(?:, and returns NUM)?\.")
def _(f, value):
    assert (f.node.applied, f.node.returned) == (None, value)


@claim(r"The function never used the game that it was given\. Does it use a global one\?")
def _(f):
    assert record_of(f.t).game_calls == 0


@claim(r"This state has been searched before, and the table answers: ([≤≥] )?NUM\.")
def _(f, bound, value):
    assert any(s.node.state == f.node.state for s in steps_of(f.t) if s.tick < f.node.entered)
    assert f.holds(bound[0], value) if bound else value == f.true(f.node)


@claim(r"WHO receives NUMCHANGE")
def _(f, who, value, change):
    assert (who, value) == (f.player(), f.arrived[-1].returned)
    f.check_change(change)


@claim(
    r"For WHO this move is worth (at most |at least )?NUM"
    r"(, the best so far|, no better than the NUM already found)?CHANGE"
)
def _(f, who, bound, value, comparison, best, change):
    true, choose = f.true(f.arrived[-1]), max if who == "Max" else min
    assert who == f.player()
    assert {"at most ": true <= value, "at least ": true >= value, None: true == value}[bound]
    if comparison:
        assert choose(c.value for c in f.arrived) == (value if best is None else best)
    f.check_change(change)


@claim(r"WHO leaves (\d+) moves? not searched\.")
def _(f, who, count):
    assert (who, count) == (f.player(), f.skipped())


@claim(r"Cutoff: WHO has a win, and nothing beats a win, FATE")
def _(f, who, count, fate):
    assert (who, count) == (f.player(), f.skipped())
    assert f.true(f.node) == (inf if who == "Max" else -inf)


@claim(r"Cutoff: for WHO, NUM (≥ β|≤ α) = NUM, FATE")
def _(f, who, value, test, limit, count, fate):
    assert (who, count) == (f.player(), f.skipped())
    assert value == f.node.sign * received(f.arrived[-1])
    assert value >= limit if "β" in test else value <= limit
    assert limit == approx(f.step.window["β" in test], rel=1e-5)


@claim(
    r"(?:Deep c|C)utoff: WHO can (get at least|hold this to at most) NUM, but WHO"
    r"(?:, (\d+) levels up,)? is already sure of NUM and would (never come|gain nothing).*, FATE"
)
def _(f, who, force, value, opponent, levels, limit, choice, count, fate):
    source, sign = f.step.lit, 1 if who == "Max" else -1
    assert (who, count) == (f.player(), f.skipped())
    assert who != opponent == f.player(source)
    assert f.node.path()[-1 - int(levels or 1)] is source
    assert ("least" in force) == (who == "Max")
    assert sign * f.true(f.node) >= sign * value
    got = [c for c in source.visits if c.left < f.node.entered and received(c) == limit]
    assert any(sign * f.true(child) <= sign * limit for child in got)
    assert sign * value > sign * limit if choice == "never come" else value == limit


@claim(r"WHO returns NUM, which is only a bound: the true value may be (lower|higher)\.")
def _(f, who, value, side):
    assert (who, value) == (f.player(), f.node.returned)
    assert f.holds(side, value)


@claim(r"(?:(The search|Depth \d+|Pass \d+) is complete: )?WHO returns NUM\.")
def _(f, what, who, value):
    assert f.game.is_terminal(f.node.state) or who == f.player()
    assert value == f.node.returned
    if what == "The search":
        assert f.node is f.roots[-1]
        assert f.t.error or value == f.t.value
    elif what:
        assert f.node is f.roots[int(what.split()[1]) - 1]


@claim(r"WHO is done, and is not seen to return a number\.")
def _(f, who):
    assert f.node.returned is None


@claim(r"(?s)The search stops here\. (\w+): .*")
def _(f, name):
    assert name == type(f.t.error).__name__


def check_claims(t):
    solve = oracle(t.game)
    for step in steps_of(t):
        facts = Facts(t, step, solve)
        found = [(m, check) for p, check in CLAIMS.items() if (m := p.fullmatch(step.text))]
        try:
            assert len(found) == 1, "an unknown sentence"
            [(match, check)] = found
            check(facts, *map(parsed, match.groups()))
            if step.label[:1] in ("≤", "≥"):
                assert facts.holds(step.label[0], parsed(step.label[2:]))
        except AssertionError as error:
            error.add_note(f"{step.text!r} at {step.node.state} of {t.game}, depth {t.depth}")
            raise


def inputs(seed, count):
    rng = random.Random(seed)

    def tree(plies):
        if plies == 0 or (plies < 3 and rng.random() < 0.2):
            return rng.choice([*range(-3, 4)] * 3 + [inf, -inf])
        return [tree(plies - 1) for _ in range(rng.randint(1, 3))]

    for _ in range(count):
        yield TreeGame(tree(rng.randint(3, 4)), first=rng.choice([MAX, MIN])), 4
        yield random_game(rng.randrange(10**9)), rng.randint(1, 5)


def leaves(t):
    return [(step.node.state, step.label) for step in steps_of(t) if step.kind == "leaf"]


def convention(t):
    return Scene(t.game, roots_of(t)).sign_convention()


def verdict(one, other):
    return scene_of([one, other], ["", ""], None)["verdicts"][:2][-1]


def slipped(slip):
    """Alpha-beta with a beginner's slip."""

    def search(game, state, depth, alpha=-inf, beta=inf):
        if depth == 0 or game.is_terminal(state):
            return game.evaluate(state) * (-1 if slip == "negates leaves" else 1), None
        maximizing = (game.current_player(state) is MAX) != (
            slip in ("exchanged", "negates leaves")
        )
        best, choice = -inf if maximizing else inf, None
        for move in game.legal_moves(state):
            window = (beta, alpha) if slip == "swapped" else (alpha, beta)
            value, _ = search(game, game.apply_move(state, move), depth - 1, *window)
            if value > best if maximizing else value < best:
                best, choice = value, move
            if maximizing != (slip == "other bound"):
                alpha = max(alpha, best)
            else:
                beta = min(beta, best)
            if alpha >= beta or slip == "first only":
                break
        if slip == "reads late":
            game.evaluate(state)
        return None if slip == "no return" and depth == 2 else (best, choice)

    search.__name__ = slip
    return search


SLIPS = ["swapped", "exchanged", "other bound", "first only", "reads late", "no return"]
RIGHT = [*learner.ALL, *(s for c, s_ in right.RIGHT.items() if "deep" not in c for s in s_)]
WRONG = [
    search
    for check, name, search in wrong_searches.WRONG + wrong_tables.WRONG
    if check != "check_deepening" and name != "never-returns"
]
OURS = [minimax, alphabeta, partial(alphabeta, prune_on_tie=False), make_ai]


@pytest.mark.parametrize("search", OURS + RIGHT)
def test_what_is_said_of_a_right_search(search):
    for game, depth in inputs(1, 12):
        t = trace(search, game, depth=depth)
        check_claims(t)
        assert not convention(t) or "negamax" in search.__name__ or "variation" in search.__name__


@pytest.mark.parametrize("search", WRONG + [slipped(slip) for slip in SLIPS])
def test_what_is_said_of_a_wrong_search(search):
    for game, depth in inputs(search.__name__, 5):
        t = trace(search, game, depth=depth)
        check_claims(t)
        assert not convention(t) or not search.__name__.startswith(("two_branch", *SLIPS))


@pytest.mark.parametrize(
    "search",
    [
        right.alphabeta_fail_soft,
        right.alphabeta_fail_hard,
        right.alphabeta_negamax,
        right.alphabeta_mutual,
        right.table_flags,
    ],
)
def test_what_is_said_of_a_mutant(search):
    for source, mutant in mutants(search):
        for game, depth in inputs(source, 3):
            check_claims(trace(mutant, game, depth=depth))


def test_what_is_said_of_two_searches():
    said = Counter()
    searches = right.RIGHT["check_alphabeta"] + WRONG[20:50] + [slipped(slip) for slip in SLIPS]
    for search in searches:
        for game, depth in inputs(2, 5):
            theirs, ours = (trace(each, game, depth=depth) for each in (search, alphabeta))
            text, solve = verdict(theirs, ours), oracle(game)
            if "right" in text:
                after = game.apply_move(game.initial, theirs.move)
                assert theirs.value == solve(game.initial, depth)[0] == solve(after, depth - 1)[0]
            if search in (right.alphabeta_negamax, right.alphabeta_mutual):
                assert "Throughout" in text
            if "Throughout" in text:
                assert leaves(theirs) == leaves(ours)
            if search in RIGHT:
                for habit in re.findall("fail-hard|α = β|order", text):
                    said[habit, search.__name__.removeprefix("alphabeta_")] += 1
                    assert "Either way is right" in text or "ordered" in search.__name__
    assert {("fail-hard", "fail_hard"), ("α = β", "fail_soft_strict")} <= set(said)
    assert ("order", "reversed") in said
    assert not {name for _, name in said} & {"fail_soft", "mutual", "negamax", "explicit_stack"}


def test_different_windows_are_a_difference():
    t = trace(wrong_searches.two_branch("root-window", True), AIMA)
    ours = trace(alphabeta, AIMA)
    mine, theirs = scene_of([t, ours], ["", ""], None)["difference"]
    assert (steps_of(t)[mine].window, steps_of(ours)[theirs].window) == ((-inf, inf), (3, inf))
    assert "right" not in verdict(t, ours)


def test_fail_hard_is_not_negamax_and_is_right():
    game = TreeGame([[1, 1], [-1, 0], [-1, 1]])
    t = trace(right.alphabeta_fail_hard, game)
    assert convention(t) == ""
    assert re.search("fail-hard.*Either way is right", verdict(t, trace(alphabeta, game)))


def test_the_note_says_which_sides_are_negated():
    assert "one side" in convention(trace(learner.negamax, AIMA))
    assert "both sides" in convention(trace(slipped("negates leaves"), AIMA, depth=2))


def test_a_right_search_keeps_its_bounds_and_reasons():
    steps = trace(learner.mutual, AIMA).steps
    assert "Min at C returns 2, which is only a bound: the true value may be lower." in steps
    assert any("Max at A is already sure of 3" in step for step in steps)


def test_a_function_that_searches_a_global_game_is_told_so():
    t = trace(lambda game, state, depth: learner.mutual(AIMA, state, depth), AIMA)
    check_claims(t)
    assert "never used the game that it was given" in t.steps[-1]


def test_a_function_of_another_shape_is_told_the_shape():
    last = trace(lambda state, depth, alpha, beta, maximizing: 0, AIMA).steps[-1]
    assert "search(game, state, depth)" in last
    assert "docs/adapters.md" in last
