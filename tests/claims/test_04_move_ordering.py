import pytest
from lessons import lesson

from minimax_lab import alphabeta, trace
from minimax_lab.display.charts import proof_trees, window_tree
from minimax_lab.display.figures.pruning import proof_of
from minimax_lab.display.scene import game_scene
from minimax_lab.games import TreeGame

from .common import check_lesson
from .leaves import leaves_of, skipped_leaves


def test_its_exercises_questions_and_figures():
    check_lesson(4)


def test_the_leaves_to_click():
    question = lesson(4).questions["warm-up"].question
    assert question["right"] == skipped_leaves(question["tree"])
    assert list(question["nodes"]) == list(leaves_of(question["tree"]))


def test_the_two_orders():
    four = lesson(4)
    assert [len(trace(alphabeta, tree).leaves) for tree in (four.worst, four.best)] == [9, 5]
    assert 0.9 * 3**4 < four.leaves_read(3, 4, "worst") < 3**4


def test_the_best_order_reads_just_the_two_proofs():
    four = lesson(4)
    sizes = {four.best: [3, 3], four.large: [9, 9], TreeGame.random(5, 3, order="best"): [5, 25]}
    for game, expected in sizes.items():
        root, search = game_scene(game, ()).roots[0], trace(alphabeta, game)
        for_max, for_min = (
            {game.evaluate(node.state) for node in proof_of(game, root, side) if node.is_leaf}
            for side in (True, False)
        )
        assert [len(for_max), len(for_min)] == expected
        assert min(for_max) == max(for_min) == search.value
        assert for_max | for_min == set(search.leaves)


def test_the_figures_refuse_a_tree_that_would_be_illegible():
    game = TreeGame.random(3, 6)
    with pytest.raises(ValueError, match="smaller tree"):
        proof_trees(game)
    with pytest.raises(ValueError, match="smaller tree"):
        window_tree(trace(alphabeta, game))


def test_the_formula():
    four = lesson(4)
    for b in (2, 3, 4):
        for d in range(1, 7):
            assert four.leaves_read(b, d, "best") == four.knuth_moore(b, d)
    assert [four.knuth_moore(5, d) for d in (2, 4)] == [9, 49]
    assert four.knuth_moore(10, 6) == 1999
    assert four.deepest(four.all_leaves, 10, 500_000 * 2_000_000) == 12


def test_better_guesses_save_more():
    work = list(lesson(4).work.values())
    assert work == sorted(work, reverse=True) and work[0] > 5 * work[-1]
