"""Fit the weights of Connect Four's heuristic to the solver's verdicts on random positions."""

import random

import numpy as np
from sklearn.linear_model import LogisticRegression

from minimax_lab.games import ConnectFour
from minimax_lab.games.bitboards import Layout
from minimax_lab.games.connect_four_heuristic import Heuristic, Weights
from minimax_lab.solver import Solver

POSITIONS = 20_000
GAME = ConnectFour()


def children(state):
    return [GAME.apply_move(state, move) for move in GAME.legal_moves(state)]


def safe_children(state):
    return [child for child in children(state) if not any(reply.won for reply in children(child))]


def quiet_position(rng):
    """16 to 27 discs, played at random but with no blunder, and with no move forced at the end."""
    while True:
        state, discs = GAME.initial, rng.randint(16, 27)
        while discs and (options := safe_children(state)):
            state = rng.choice(options)
            discs -= 1
        options = safe_children(state)
        if not discs and len(options) > 1 and not any(child.won for child in options):
            return state


if __name__ == "__main__":
    rng, solver = random.Random(0), Solver()
    states = [quiet_position(rng) for _ in range(POSITIONS)]
    turns = [GAME.current_player(state).value for state in states]
    scores = np.array([solver.value(state) for state in states])
    # The heuristic is linear in its weights, so a single weight of 1 gives that feature.
    units = np.eye(len(Weights()), dtype=int).tolist()
    heuristics = [Heuristic(Layout(7, 6), Weights(*unit)) for unit in units]
    features = np.c_[[[h.estimate(s.x, s.o) for h in heuristics] for s in states], turns]
    # Each position counts twice, and a draw once for each side.
    model = LogisticRegression(max_iter=1000).fit(
        np.r_[features, features], np.r_[scores > 0, scores >= 0]
    )
    print(Weights(*(round(12 * weight) for weight in model.coef_[0][:-1])))
