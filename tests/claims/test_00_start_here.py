import re
from math import inf

from lessons import FOLDER, NOTEBOOKS, cells_of, lesson

from minimax_lab import Player, alphabeta, make_ai, trace
from minimax_lab.classroom import check_game
from minimax_lab.games import TreeGame

from .common import check_lesson


def test_its_figures():
    check_lesson(0)


def test_the_tree_is_pruned_until_its_leaf_is_changed():
    assert lesson(0).search.leaves == [3, 12, 8, 2, 14, 5, 2]
    assert len(trace(alphabeta, TreeGame([[3, 12, 8], [7, 4, 6], [14, 5, 2]])).leaves) == 9


def test_sticks_is_won_by_leaving_a_multiple_of_four():
    zero = lesson(0)
    assert check_game(zero.Sticks()).passed
    assert (zero.result.move, zero.result.value) == (1, inf)
    for sticks in (5, 6, 7, 18):
        assert make_ai(zero.Sticks()).search((sticks, Player.MAXIMIZER)).move == sticks % 4


def test_no_elective_leans_on_a_lesson_that_may_come_after_it():
    table = cells_of(NOTEBOOKS[0])[-1].source
    rows = re.findall(r"\]\((1\d_\w+\.ipynb)\).*\| lessons? ([\d and]+) \|", table)
    assert len(rows) == 3
    for name, before in rows:
        text = " ".join(cell.source for cell in cells_of(FOLDER / name))
        cited = [int(number) for number in re.findall(r"[Ll]esson (\d+)", text)]
        assert max(cited) <= int(before.split()[-1]), name
