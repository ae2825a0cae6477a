"""`make_ai` beside plain `alphabeta`, on games that we did not write. None has `order_moves`."""

import argparse
import random
import time
from functools import cached_property
from math import inf
from statistics import geometric_mean

import chess
import pyspiel

from minimax_lab import Player, alphabeta, make_ai
from minimax_lab.games import Counted


class Position:
    """A library's mutable board, which is never changed once it is in here."""

    def __init__(self, board, key_of):
        self.board, self.key_of = board, key_of

    @cached_property
    def key(self):
        return self.key_of(self.board)

    def __eq__(self, other):
        return self.key == other.key


class Chess:
    VALUES = (
        (chess.PAWN, 1),
        (chess.KNIGHT, 3),
        (chess.BISHOP, 3),
        (chess.ROOK, 5),
        (chess.QUEEN, 9),
    )
    initial = Position(chess.Board(), chess.Board.epd)

    def current_player(self, state):
        return Player.MAXIMIZER if state.board.turn else Player.MINIMIZER

    def legal_moves(self, state):
        return list(state.board.legal_moves)

    def apply_move(self, state, move):
        board = state.board.copy(stack=False)
        board.push(move)
        return Position(board, chess.Board.epd)

    def is_terminal(self, state):
        return not any(state.board.legal_moves)

    def evaluate(self, state):
        board = state.board
        if board.is_checkmate():
            return -inf if board.turn else inf
        return sum(
            value * (len(board.pieces(kind, True)) - len(board.pieces(kind, False)))
            for kind, value in self.VALUES
        )

    def hash(self, state):
        return hash(state.key)


def spiel_key(board):
    # The picture leaves out which piece is in mid-move, and the legal actions tell.
    return str(board), board.current_player(), tuple(board.legal_actions())


class Spiel:
    def __init__(self, name, estimate):
        self.estimate = estimate
        self.initial = Position(pyspiel.load_game(name).new_initial_state(), spiel_key)

    def current_player(self, state):
        return Player.MINIMIZER if state.board.current_player() else Player.MAXIMIZER

    def legal_moves(self, state):
        return state.board.legal_actions()

    def apply_move(self, state, move):
        return Position(state.board.child(move), spiel_key)

    def is_terminal(self, state):
        return state.board.is_terminal()

    def evaluate(self, state):
        if state.board.is_terminal():
            result = state.board.returns()[0]
            return inf * result if result else 0
        return self.estimate(state.board)

    def hash(self, state):
        return hash(state.key)


def material(ours, theirs):
    def estimate(board):
        picture = str(board)
        return sum(map(picture.count, ours)) - sum(map(picture.count, theirs))

    return estimate


def mobility(board):
    return len(board.legal_actions()) * (-1 if board.current_player() else 1)


def freedom(board):
    """The empty squares beside the first player's queens, less those beside the other's."""
    rows = str(board).split()
    total = 0
    for r, row in enumerate(rows):
        for c, piece in enumerate(row):
            if piece in "XO":
                near = "".join(
                    other[max(0, c - 1) : c + 2] for other in rows[max(0, r - 1) : r + 2]
                )
                total += near.count(".") * (1 if piece == "X" else -1)
    return total


# Each with its depth, and the number of random plies before a position.
GAMES = {
    "chess": (Chess(), 4, 16),
    "Othello": (Spiel("othello", material("x", "o")), 6, 16),
    "Breakthrough": (Spiel("breakthrough", material("b", "w")), 5, 24),
    "Clobber": (Spiel("clobber", mobility), 6, 6),
    "Amazons": (Spiel("amazons", freedom), 6, 12),
    "checkers": (Spiel("checkers", material("o8", "+*")), 8, 10),
}


# The queens that can move are nearly always four, so every order of moves is a best one.
ALL_TIES = (Spiel("amazons", mobility), 6, 12)


def position(game, plies, rng):
    state = game.initial
    for _ in range(plies):
        state = game.apply_move(state, rng.choice(game.legal_moves(state)))
        if game.is_terminal(state):
            return position(game, plies, rng)
    return state


def compare(name, game, depth, plies, count):
    rng, seconds, nodes = random.Random(0), [0, 0], [0, 0]
    for _ in range(count):
        state, counted = position(game, plies, rng), Counted(game)
        start = time.process_time()
        result = make_ai(Counted(game)).search(state, depth=depth)
        middle = time.process_time()
        value, _ = alphabeta(counted, state, depth)
        seconds = [seconds[0] + middle - start, seconds[1] + time.process_time() - middle]
        nodes = [nodes[0] + result.nodes, nodes[1] + counted.nodes]
        assert result.value == value, (name, state.board)
    ratio = seconds[1] / seconds[0]
    times = "".join(
        f"{1000 * s / count:8.0f} ms{n // count:9,} nodes"
        for s, n in zip(seconds, nodes, strict=True)
    )
    print(f"  {name:13} depth {depth}{times}{ratio:6.1f}×", flush=True)
    return ratio


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=6, help="positions for each game")
    count = parser.parse_args(argv).count
    print("make_ai, then alphabeta")
    ratios = [compare(name, *case, count) for name, case in GAMES.items()]
    print(f"  geometric mean {geometric_mean(ratios):.1f}×")
    compare("Amazons, ties", *ALL_TIES, count)


if __name__ == "__main__":
    main()
