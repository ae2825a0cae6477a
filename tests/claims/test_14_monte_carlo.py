import random
from math import inf

import pytest
from lessons import lesson
from networkx import dag_longest_path_length

from minimax_lab import alphabeta, mcts
from minimax_lab.classroom import check_mcts
from minimax_lab.display.charts import tree_outlines
from minimax_lab.games import ConnectFour, Counted, TreeGame

from .common import check_lesson

GAME = ConnectFour()


def wins_of(tournament):
    return {standing.name: standing.wins for standing in tournament.standings}


def test_its_exercises_questions_and_figures():
    check_lesson(14)


def test_its_uct_passes_the_check():
    assert check_mcts(lesson(14).uct).passed


def test_flat_monte_carlo():
    fourteen = lesson(14)
    assert fourteen.means["edge"] < fourteen.means["corner"] < fourteen.means["centre"]
    asked = fourteen.questions["flat-choice"]
    assert asked.result == (pytest.approx(0.5, abs=0.06), 1)
    assert alphabeta(TreeGame(asked.question["tree"]), ()) == (0, 0)


def test_the_bandit():
    fourteen = lesson(14)
    assert fourteen.questions["next-pull"].result == "A: 0.94\nB: 1.26\nC: 0.52"
    random.seed(1)
    assert {fourteen.run_bandit(fourteen.greedy)[2] < 5 for _ in range(6)} == {True, False}
    random.seed(1)
    for _ in range(6):
        visits = fourteen.run_bandit(fourteen.ucb1)
        assert visits[2] > 150 and min(visits) > 1


def test_uct_is_tempted_only_at_first():
    fourteen, moves = lesson(14), []
    for simulations in (10, 1000):
        random.seed(0)
        moves.append(fourteen.uct(fourteen.tempting, (), simulations)[1])
    assert moves == [1, 0]


def test_the_tree_is_lopsided():
    grown = lesson(14).grown
    graph = grown.to_networkx()
    visits = [graph.nodes[child]["visits"] for child in graph[0]]
    assert grown.move == 7 and max(visits) > 150
    assert dag_longest_path_length(graph) > 3
    title = f"MCTS: a tree of {len(graph)} nodes"
    assert tree_outlines({"MCTS": grown}).axes[0].texts[0].get_text() == title


def test_a_simulation_from_the_opening_costs_about_20_nodes():
    counted = Counted(GAME)
    mcts(counted, GAME.initial, 250)
    assert 17 < counted.nodes / 250 < 23


def test_the_matches():
    fourteen = lesson(14)
    assert wins_of(fourteen.informed)["alpha-beta"] >= 9
    assert wins_of(fourteen.uninformed)["alpha-beta"] >= 9
    assert min(wins_of(fourteen.longer).values()) >= 3
    assert not fourteen.longer.forfeits


def test_the_trap():
    fourteen = lesson(14)
    trap, counted = fourteen.trap, Counted(GAME)
    safe = [m for m in range(1, 8) if alphabeta(GAME, GAME.apply_move(trap, m), 5)[0] > -inf]
    assert safe == [alphabeta(counted, trap, 6)[1]] == [2]
    assert 2 not in fourteen.choices and counted.nodes < fourteen.counted.nodes / 10
    _, middle, end = fourteen.boards.values()
    assert alphabeta(GAME, middle, 2)[0] == GAME.evaluate(end) == -inf
