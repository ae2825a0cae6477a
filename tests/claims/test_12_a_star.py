from math import factorial

import pytest
from lessons import lesson

from minimax_lab import alphabeta
from minimax_lab.games import TreeGame

from .common import check_lesson

pytestmark = pytest.mark.slow


def test_its_exercises_questions_and_figures():
    check_lesson(12)


def test_the_heuristics_are_admissible_and_only_save_work():
    twelve = lesson(12)
    assert len(twelve.graph) == factorial(9) // 2
    for state, moves in twelve.distance.items():
        assert twelve.misplaced(state) <= twelve.manhattan(state) <= twelve.sharper(state) <= moves
    heuristics = twelve.heuristics.values()
    assert {len(twelve.a_star(twelve.puzzle, twelve.start, h)) for h in heuristics} == {20}
    assert list(twelve.on_ours.values()) == [130_219, 6_559, 326]
    assert twelve.work["IDA*"] > twelve.work["A*"]


def test_the_search_of_the_easy_puzzle():
    twelve = lesson(12)
    puzzle, easy, order = twelve.puzzle, twelve.easy, twelve.watched.order
    assert order[:3] == [easy, puzzle.apply_move(easy, "8"), puzzle.apply_move(easy, "5")]
    moves = [0, 1, 1, 2, 3, 4, 5, 6]
    totals = [g + twelve.manhattan(state) for g, state in zip(moves, order, strict=True)]
    assert totals == [5, 5, 7, 7, 7, 7, 7, 7]


def test_the_solutions_lead_to_the_goal():
    twelve = lesson(12)
    puzzle, manhattan = twelve.puzzle, twelve.manhattan
    for search in (twelve.a_star, twelve.ida_star):
        for state in twelve.samples.values():
            for move in search(puzzle, state, manhattan):
                child = puzzle.apply_move(state, move)
                assert twelve.graph.has_edge(state, child)
                assert abs(manhattan(child) - manhattan(state)) == 1
                state = child
            assert state == twelve.GOAL


def test_the_games():
    twelve = lesson(12)
    assert alphabeta(twelve.tree, ()) == (4, 1)
    question = twelve.questions["strategy-leaves"].question
    tree = TreeGame(question["tree"])
    assert alphabeta(tree, ()) == (6, 1) and alphabeta(tree, (0,))[0] == 4
    assert question["right"] == [f"1.{reply}.{alphabeta(tree, (1, reply))[1]}" for reply in (0, 1)]


@pytest.mark.parametrize("weight", [2, 3])
def test_weighted_a_star_saves_no_nodes_here(weight):
    twelve = lesson(12)
    bold = twelve.weighted(weight)
    total = sum(twelve.nodes(twelve.a_star, state, bold) for state in twelve.samples.values())
    assert total > twelve.work["A*"]
