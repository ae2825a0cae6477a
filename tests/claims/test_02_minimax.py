from math import inf

from lessons import lesson
from toy_games import Counted, oracle, random_game

from minimax_lab import minimax
from minimax_lab.games import TicTacToe

from .common import check_lesson

GAME = TicTacToe()


def test_its_exercises_questions_and_figures():
    check_lesson(2)


def test_its_minimax_is_the_packages():
    for seed in range(200):
        one, other = Counted(random_game(seed)), Counted(random_game(seed))
        depth = 1 + seed % 6
        assert lesson(2).minimax(one, 0, depth) == minimax(other, 0, depth)
        assert one.leaves == other.leaves


def test_the_values_of_moves():
    two, solve = lesson(2), oracle(GAME)

    def values(state):
        return [solve(GAME.apply_move(state, move), 9)[0] for move in GAME.legal_moves(state)]

    assert values(GAME.initial) == [0] * 9
    assert values(GAME.parse("XOXXOO...")) == [inf, 0, -inf]
    assert values(two.winnable) == [-inf, inf, -inf, inf]
    assert two.minimax(GAME, two.winnable) == (-inf, 4)
    assert two.replies == [3, 2, 2]
    assert two.as_x[-inf] == two.as_o[inf] == 0
