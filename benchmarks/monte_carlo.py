"""Simulations a second of `mcts` and of OpenSpiel's two, from the empty Connect Four board."""

import time
from math import sqrt

import numpy
import pyspiel
from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator

from minimax_lab import mcts
from minimax_lab.games import ConnectFour

SIMULATIONS, ROUNDS = 2000, 7
THEIRS = pyspiel.load_game("connect_four")


def ours(seed):
    mcts(ConnectFour(), ConnectFour().initial, SIMULATIONS, seed=seed)


def in_python(seed):
    rng = numpy.random.RandomState(seed)
    evaluator = RandomRolloutEvaluator(1, rng)
    bot = MCTSBot(THEIRS, sqrt(2), SIMULATIONS, evaluator, solve=False, random_state=rng)
    assert bot.mcts_search(THEIRS.new_initial_state()).explore_count == SIMULATIONS


def compiled(seed):
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(THEIRS, evaluator, sqrt(2), SIMULATIONS, 1000, False, seed, False)
    assert bot.mcts_search(THEIRS.new_initial_state()).explore_count == SIMULATIONS


searches = {"mcts": ours, "OpenSpiel, Python": in_python, "OpenSpiel, C++": compiled}
seconds = dict.fromkeys(searches, 0.0)
for seed in range(ROUNDS):
    for name, search in searches.items():
        start = time.process_time()
        search(seed)
        seconds[name] += time.process_time() - start
for name, spent in seconds.items():
    rate, ratio = SIMULATIONS * ROUNDS / spent, spent / seconds["mcts"]
    print(f"{name:20}{rate:9,.0f} simulations a second; mcts is {ratio:.2f}× as fast")
