import threading

import pytest
from toy_games import MAX, MIN, GraphGame, oracle, reachable

from minimax_lab import alphabeta, make_ai, play
from minimax_lab.display.widgets.explorer import tree_edits
from minimax_lab.games import ConnectFour, TicTacToe, TreeGame
from minimax_lab.match import match
from minimax_lab.match.hints import hints


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(match, "PACE", 0)


def send(board, action, value=None, version=None):
    """One message from the browser, then polls until the board is at rest."""
    version = board._view["version"] if version is None else version
    board._on_message(board, {"action": action, "value": value, "version": version}, [])
    while job := board._match.job:
        job.finished.wait(0.01)
        board._on_message(board, {"action": "poll"}, [])
    return board._view


def test_nothing_runs_until_a_browser_asks():
    board = play(TicTacToe(), side=MIN)
    assert board._match.job is None
    assert send(board, "poll")["status"] == "Your move, O."
    assert not board._view["undo"]


def test_a_click_on_an_old_position_is_ignored():
    board = play(ConnectFour(), None)
    send(board, "move", 0, version=0)
    send(board, "move", 0, version=0)
    assert board.moves == [4]


def test_undo_and_redo_go_from_one_turn_of_the_person_to_the_next():
    board = play(ConnectFour(), "easy")
    send(board, "move", 0)
    send(board, "move", 1)
    moves = board.moves
    send(board, "undo")
    assert board.moves == moves[:2]
    send(board, "redo")
    assert board.moves == moves
    send(board, "undo")
    assert not send(board, "move", 6)["redo"]


def test_extra_turns_and_finite_scores():
    game = GraphGame([[1], [2], [3], []], [0, 0, 0, -4], [MAX, MIN, MIN, MAX])
    assert send(play(game, "perfect"), "move", 0)["status"] == "Min wins by 4."


def test_hints_agree_with_an_independent_solver():
    game = TicTacToe()
    solve = oracle(game)
    for state in [s for s in reachable(game) if not game.is_terminal(s)][40::90]:
        *_, (_, found) = hints(game, state, threading.Event())
        maximizing = game.current_player(state) is MAX
        for move, hint in zip(game.legal_moves(state), found, strict=True):
            value, plies = solve(game.apply_move(state, move), 9)
            word = "win" if (value > 0) == maximizing else "loss"
            assert hint.text(maximizing) == (f"{word} in {plies // 2 + 1}" if value else "draw")


def test_a_fault_in_the_game_is_shown_and_loses_nothing():
    class Faulty(TicTacToe):
        def apply_move(self, state, move):
            return {}[move] if move == 1 else super().apply_move(state, move)

    board = play(Faulty(), None)
    send(board, "move", 4)
    assert "KeyError: 1\nLine" in send(board, "move", 0)["error"]
    assert send(board, "move", 1)["error"] == ""
    assert board.moves == [5, 2]


@pytest.mark.slow
def test_a_search_too_large_to_explain_says_so():
    board = play(ConnectFour(), alphabeta, side=MIN, depth=1)
    send(board, "poll")
    turn = board._match.turns[1]
    object.__setattr__(turn.result, "depth", 40)
    assert "too much to trace" in send(board, "why", True)["error"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponent": "expert"}, "levels are easy, medium, hard, perfect"),
        ({"opponent": 3}, "A player is a level"),
        ({"side": "X"}, "side must be Player"),
        ({"depth": 0}, "depth of 1 or more"),
        ({"state": "XXX......"}, "impossible"),
        ({"opponent": make_ai(ConnectFour())}, "made for ConnectFour, not TicTacToe"),
    ],
)
def test_bad_arguments_are_explained(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        play(TicTacToe(), **options)


def test_edits_keep_names_and_estimates():
    game = TreeGame("[B: [x: 1, 2], C: [3]]", estimates={"B": 7})
    edited = tree_edits.with_swap(tree_edits.with_leaf(game, (0, 0), "−∞"), (0,), 1)
    assert str(edited) == "[C: [3], B: [x: -inf, 2]]"
    assert edited.estimates == {(1,): 7}
    with pytest.raises(ValueError, match="decimals with a point"):
        tree_edits.with_leaf(game, (0, 0), "1,5")
