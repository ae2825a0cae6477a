"""Counts the seeds under which `check_mcts` or `check_expectiminimax` refuses a right answer."""

import sys
from functools import partial
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from answers.chance import AVERAGES, MONTE_CARLO
from answers.slips import made_from

from minimax_lab import mcts
from minimax_lab.classroom import check_expectiminimax, check_mcts

SEEDS = range(200)

for check, answers in [(check_mcts, MONTE_CARLO[:3]), (check_expectiminimax, AVERAGES[1:2])]:
    for mistake, source, edit in answers:
        if mistake is None:
            search = made_from(source, edit) if edit else made_from(source)
            refused = sum(not check(search, seed=seed).passed for seed in SEEDS)
            print(
                f"{check.__name__}: refused under {refused} of {len(SEEDS)} seeds {edit}",
                flush=True,
            )
refused = sum(not check_mcts(partial(mcts, seed=seed)).passed for seed in SEEDS)
print(f"check_mcts: the package's mcts is refused under {refused} of {len(SEEDS)} seeds")
