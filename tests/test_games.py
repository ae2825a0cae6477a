import copy
import pickle
import random
from functools import cache
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_games import MAX, MIN, children, reachable

from minimax_lab import Player, minimax
from minimax_lab.games import ConnectFour, Counted, Kalah, Nim, TicTacToe, TreeGame


def test_tic_tac_toe_published_counts():
    game = TicTacToe()
    states = reachable(game)
    final = [game.evaluate(state) for state in states if game.is_terminal(state)]
    assert (len(states), len(final), final.count(inf)) == (5478, 958, 626)
    assert len({game.hash(state) for state in states}) == 5478

    @cache
    def games(state):
        return 1 if game.is_terminal(state) else sum(map(games, children(game, state)))

    assert games(game.initial) == 255_168


def test_tic_tac_toe_parses_exactly_the_reachable_positions():
    game, accepted = TicTacToe(), set()
    for number in range(3**9):
        text = np.base_repr(number, 3).zfill(9).translate(str.maketrans("012", ".XO"))
        try:
            accepted.add(game.parse(text))
        except ValueError as error:
            assert "impossible" in str(error)
    assert accepted == set(reachable(game))


@pytest.mark.parametrize(
    "text",
    [
        "xox.o.x..",
        "XOX-O-X--",
        "XOX_O_X__",
        "XOX/.O./X..",
        "XOX|.O.|X..",
        "X O X | . O . | X . .",
        "X|O|X/.|O|./X|.|.",
        "X|O|X|.|O|.|X|.|.",
        "\ufeff X O X\r\n. O .\r\nX . .\r\n\r\n",
        "X,O,X\n-,O,-\nX,-,-",
        "X\tO\tX\r−\tO\t−\rX\t–\t–",
        "| X | O | X |\n+---+---+---+\n| . | O | . |\n+---+---+---+\n| X | . | . |",
        "[['X','O','X'], ['.','O','.'], ['X','.','.']]",
        "(X O X) (. O .) (X . .)",
        "“XOX.O.X..”",
    ],
)
def test_tic_tac_toe_as_people_type_it(text):
    assert str(TicTacToe().parse(text)) == "X O X\n. O .\nX . ."


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        (TicTacToe(), "XO", "3 rows of 3 squares, but this has 2"),
        (TicTacToe(), "", "but this has 0"),
        (TicTacToe(), "XO/XO../...", "rows of 2, 4, 3"),
        (TicTacToe(), "X0X......", "cannot hold '0'"),
        (TicTacToe(), "XX.......", "X has 2 and O has 0"),
        (TicTacToe(), "XXXOOO...", "both players have won"),
        (TicTacToe(), "." * 200_000, "the limit is 100,000"),
        (ConnectFour(), "4444444", "disc 7.*column is full.*1, 2, 3, 5, 6, 7"),
        (ConnectFour(), "48", "numbered 1 to 7"),
        (ConnectFour(), "40", "numbered 1 to 7"),
        (ConnectFour(), "4, -4", "'-' is not a column"),
        (ConnectFour(), "4.5", "'.' is not a column"),
        (ConnectFour(), "12121212", "disc 8.*game is over"),
        (ConnectFour(4, 4), "..../..../X.../.O..", "floats above a gap in column 1"),
        (ConnectFour(4, 4), "..../..../X.../O...", "no order of moves"),
        (ConnectFour(4, 4), "..../O.../OOO./XXXX", "went on after X had won"),
        (ConnectFour(), "..../..../..../XO..", "6 rows of 7"),
    ],
)
def test_bad_positions(game, text, message):
    with pytest.raises(ValueError, match=message):
        game.parse(text)


@pytest.mark.parametrize("move", [0, -1, 10, 5, "1", 1.5, None, True, [1]])
def test_an_illegal_square_is_named_with_the_legal_ones(move):
    game = TicTacToe()
    with pytest.raises(ValueError, match="legal moves are 1, 2, 3, 4, 6, 7, 8, 9") as caught:
        game.apply_move(game.parse("....X...."), move)
    assert repr(move) in str(caught.value)


@pytest.mark.parametrize("game", [TicTacToe(), ConnectFour(), ConnectFour(10, 4)])
def test_states_are_values(game):
    one, other = game.initial, game.initial
    for a, b in zip((1, 2, 3), np.array([3, 2, 1]), strict=True):
        one, other = game.apply_move(one, a), game.apply_move(other, b)
    assert one == other == pickle.loads(pickle.dumps(one)) == eval(repr(one)) != game.initial
    assert (hash(one), game.hash(one)) == (hash(other), game.hash(other))
    with pytest.raises(AttributeError):
        setattr(one, one._fields[0], 0)


@pytest.mark.parametrize("game", [TicTacToe(), ConnectFour(), Nim(), Kalah(), TreeGame("[1, 2]")])
def test_a_counted_game_can_be_pickled_and_copied(game):
    counted = Counted(game)
    expected = minimax(counted, game.initial, 2)
    for twin in (pickle.loads(pickle.dumps(counted)), copy.copy(counted)):
        assert minimax(twin, game.initial, 2) == expected
        assert (twin.nodes, twin.leaves) == (2 * counted.nodes - 1, 2 * counted.leaves)


def test_moves_are_ordered_best_guess_first():
    def ordered(game, state):
        return list(game.order_moves(state, tuple(game.legal_moves(state))))

    game = TicTacToe()
    assert ordered(game, game.parse("OO.XX....")) == [6, 3, 7, 9, 8]  # a win, a block, corners
    game = ConnectFour()
    assert ordered(game, game.parse("121212"))[0] == 1  # a win, not the block
    assert ordered(game, game.parse("12121"))[0] == 1  # a block
    assert ordered(game, game.parse("1177"))[0] == 4  # the centre
    assert ordered(game, game.parse("1717"))[0] == 1  # the only move that makes a threat
    assert (
        ordered(game, game.parse("......./......./......./......./OOO..../XOX..XX"))[-1] == 4
    )  # O would win on top.
    game = Kalah(4)
    state = game.initial._replace(holes=(1, 0, 2, 3, 0, 1, 1, 5, 1, 0))
    assert ordered(game, state) == [3, 1, 4]  # another turn, a capture, the rest


def test_connect_four_positions_by_ply():
    game = ConnectFour()
    level, counts = {game.initial}, [1]
    for _ in range(8):
        level = {child for state in level for child in children(game, state)}
        counts.append(len(level))
    assert counts == [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275]  # OEIS A212693


def test_connect_four_4x4_positions():
    game = ConnectFour(4, 4)
    assert len({game.hash(state) for state in reachable(game)}) == 161_029  # John Tromp


def test_the_heuristic_knows_the_centre_and_threats():
    game = ConnectFour()

    def worth(text):
        return game.evaluate(game.parse(text))

    assert worth("") == 0 < worth("1") < worth("2") < worth("3") < worth("4")
    assert worth("121212") > 300  # X wins next move.
    assert worth("37475") > 200  # O cannot block both ends.
    odd = worth("......./......./......./XXX..../OOX..../OXO...O")
    even = worth("......./......./......./......./XXX..../OXO..OO")
    assert odd > even


def test_the_heuristic_gives_the_values_that_the_lessons_were_run_with():
    game, rng, values = ConnectFour(), random.Random(0), []
    for _ in range(200):
        state = game.initial
        while open_children := [child for child in children(game, state) if not child.won]:
            state = open_children[int(rng.random() * len(open_children))]
            values.append(game.evaluate(state))
    assert (len(values), sum(values), sum(map(abs, values))) == (7547, 70563, 1623001)


@given(st.integers(4, 10), st.integers(4, 10), st.integers(0, 10**9))
def test_bitboards_agree_with_a_plain_grid(columns, rows, seed):
    game, rng = ConnectFour(columns, rows), random.Random(seed)
    cells = {(r, c) for r in range(rows) for c in range(columns)}
    lines = [
        [(r + i * dr, c + i * dc) for i in range(4)]
        for r, c in cells
        for dr, dc in ((0, 1), (1, 0), (1, 1), (1, -1))
        if (r + 3 * dr, c + 3 * dc) in cells
    ]
    state, grid, played = game.initial, {}, []
    while not game.is_terminal(state):
        sign = -1 if len(grid) % 2 else 1
        assert game.current_player(state) is Player(sign)
        assert set(game.legal_moves(state)) == {c + 1 for r, c in cells - grid.keys()}
        played.append(rng.choice(game.legal_moves(state)))
        grid[max(cell for cell in cells - grid.keys() if cell[1] == played[-1] - 1)] = sign
        before, state = state, game.apply_move(state, played[-1])
        sums = [(sum(grid.get(cell, 0) for cell in line), line) for line in lines]
        fours = {cell for total, line in sums if abs(total) == 4 for cell in line}
        if fours or len(grid) == len(cells):
            assert game.evaluate(state) == (sign * inf if fours else 0)
        else:
            mirrored = game.parse(" ".join(str(columns + 1 - column) for column in played))
            assert game.evaluate(state) == game.evaluate(mirrored) < inf
        assert game.is_terminal(state) == (bool(fours) or len(grid) == len(cells))
    assert set(game.winning_cells(state)) == fours
    assert game.parse(str(state)) == game.parse("".join(map(str, played))) == state
    assert game.parse(str(before)) == before


@pytest.mark.parametrize(
    "text",
    [
        "4 4 5 3",
        "4,4,5,3\r\n",
        "[4, 4, 5, 3]",
        "(4, 4, 5, 3)",
        "4-4-5-3",
        "４４５３",
        "......./......./......./......./...o.../..oxx..",
        "_______|_______|_______|_______|___O___|__OXX__",
        "- - - - - - -\r\n" * 4 + "- - - O - - -\r\n- - O X X - -\r\n1 2 3 4 5 6 7\r\n",
    ],
)
def test_connect_four_as_people_type_it(text):
    game = ConnectFour()
    assert game.parse(text) == game.parse("4453")


def test_connect_four_sizes_and_empty_boards():
    game = ConnectFour()
    assert game.parse("") == game.parse(str(game.initial)) == game.initial
    assert game.legal_moves(game.initial) == (4, 3, 5, 2, 6, 1, 7)
    for size in [(3, 6), (7, 11), ("7", 6), (7.5, 6)]:
        with pytest.raises(ValueError, match="4 to 10 columns"):
            ConnectFour(*size)
    with pytest.raises(ValueError, match="has 4 columns and 4 rows"):
        game.apply_move(ConnectFour(4, 4).initial, 1)
    with pytest.raises(TypeError, match="in quotes"):
        game.parse(4453)


@pytest.mark.parametrize(
    "text",
    [
        "[[3, -12], [2.5, [inf, -inf]]]",
        "((3 −12) (2.5 (∞ −∞)))",
        "\ufeff[\r\n [3, –12,],\r\n [2.5, [+Inf, -Infinity]],\r\n]\r\n",
        "[3; - 12], [25e-1; {math.inf; -math.inf}]",
    ],
)
def test_trees_as_people_type_them(text):
    assert TreeGame(text).subtree() == [[3, -12], [2.5, [inf, -inf]]]


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ("[[1, 2], [3", "closing ']' is missing"),
        ("[1, 2))", "matches no opening bracket"),
        ("[1,, 2]", "value is missing"),
        ("[1, nan]", "Cannot read 'nan' at character 5"),
        ("[1.2.3]", "Cannot read"),
        ("[1-2]", "Cannot read"),
        ("[A:, 2]", "name 'A' needs"),
        ("__import__('os')", "Cannot read"),
        ("", "nested lists"),
        ("[1] A:", "nested lists"),
        ("(1, [A:", "closing ']' is missing"),
        ("[A: B: 1]", "name 'A' needs a number or a list after it, at character 5"),
        ("A: [" * 5000, "at most 100 levels"),
        ("[" * 5000, "at most 100 levels"),
        ([[1], []], r"path \(1,\) is empty"),
        ([1, float("nan")], "must be a number"),
        ([1, "2"], "must be a number"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_trees(tree, message):
    with pytest.raises(ValueError, match=message):
        TreeGame(tree)


def test_names_estimates_and_first_player():
    lists = {"A": [{"left, <b>": [3, {"x": 12}]}, {"B": [2]}, 7]}
    game = TreeGame(lists, first=MIN, estimates={"B": -4, (0,): 1})
    assert TreeGame(str(game)).subtree() == TreeGame(repr(lists)).subtree() == lists
    assert [game.name(path) for path in [(), (0, 1), (2,)]] == ["A", "x", ""]
    assert [game.current_player(path) for path in [(), (0,)]] == [MIN, MAX]
    assert (minimax(game, (), 1), minimax(game, ())) == ((-4, 1), (2, 1))
    assert TreeGame({"A": {"B": [1], "C": [2]}}).subtree() == {"A": [{"B": [1]}, {"C": [2]}]}
    with pytest.raises(ValueError, match="no such inner node"):
        TreeGame(lists, estimates={"Z": 1})
    with pytest.raises(ValueError, match="legal moves are 0, 1, 2"):
        game.apply_move((), -1)


def test_the_deepest_tree_can_be_typed_as_python_prints_it():
    game = TreeGame("{'A': [" * 100 + "7" + "]}" * 100)
    assert game.evaluate((0,) * 100) == 7


def test_a_tree_does_not_follow_the_lists_it_was_made_from():
    lists = [[1], [2]]
    game = TreeGame(lists)
    lists[1][0] = 0
    assert minimax(game, ()) == (2, 1)


def test_random_trees():
    trees = {o: TreeGame.random(3, 3, seed=5, order=o) for o in ("best", "random", "worst")}
    assert len({minimax(tree, ())[0] for tree in trees.values()}) == 1
    assert (minimax(trees["best"], ())[1], minimax(trees["worst"], ())[1]) == (0, 2)
    assert str(trees["random"]) == str(TreeGame.random(3, 3, seed=5)) != str(TreeGame.random(3, 3))
    assert str(TreeGame.random(2, 2, seed=5, order="worst", first=MIN)) == "[[3, 4], [1, 2]]"
    with pytest.raises(ValueError, match="Reduce branching or depth"):
        TreeGame.random(35, 80)
