from itertools import count, pairwise
from math import inf

from lessons import lesson
from toy_games import oracle, random_game, reachable

from minimax_lab import Player, alphabeta, make_ai
from minimax_lab.classroom import check_game

from .common import check_lesson


def test_its_exercises_questions_and_figures():
    check_lesson(8)


def test_its_engine_finds_the_packages_values():
    for seed in range(200):
        game, depth = random_game(seed), 1 + seed % 6
        value = make_ai(game).search(0, depth=depth).value
        assert lesson(8).make_ai(game).think(0, depth)[0] == value


def test_its_engine_stops_when_the_time_is_up():
    eight, looks = lesson(8), count()
    _, move = eight.make_ai(eight.four).think(eight.four.initial, inf, lambda: next(looks) > 500)
    assert move in range(1, 8) and next(looks) == 502


def test_the_drafts_fail_as_it_says():
    eight = lesson(8)
    assert check_game(eight.draft).diagnosis == "missing-member"
    assert check_game(eight.SecondDraft()).diagnosis == "bad-score"
    assert check_game(eight.domineering).passed


def test_domineering():
    eight = lesson(8)
    game, solve = eight.domineering, oracle(eight.domineering)
    assert {eight.max_is_stuck, eight.min_is_stuck} <= set(reachable(game))
    values = {m: solve(game.apply_move(game.initial, m), 8)[0] for m in range(12)}
    value, move = eight.questions["domineering-winner"].result
    assert value == values[move] == inf and -inf in values.values()


def test_nim_and_kalah():
    eight = lesson(8)
    assert len(eight.all_heaps(3, 5)) == 215
    assert all(max(heaps) == 1 for heaps in eight.changed_games(3))
    kalah = eight.kalah
    players = {move: kalah.apply_move(kalah.initial, move).player for move in range(1, 7)}
    assert [move for move in players if players[move] is Player.MAXIMIZER] == [eight.opening]


def test_what_each_technique_buys():
    eight = lesson(8)
    work = list(eight.work.values())
    assert work == sorted(work, reverse=True) and work[0] / work[-2] > 100
    steps = [before / after for before, after in pairwise(work[:5])]
    assert sorted(steps, reverse=True)[:2] == [steps[0], steps[3]] and steps[0] < work[1] / work[4]
    searches = (alphabeta, eight.one_depth, eight.our_engine, eight.package_engine)
    for state in eight.positions:
        assert len({search(eight.four, state, 7)[0] for search in searches}) == 1
