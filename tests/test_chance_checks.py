import random

import pytest
from answers.chance import AVERAGES, MONTE_CARLO
from answers.slips import made_from

from minimax_lab import expectiminimax, mcts
from minimax_lab.classroom import check_expectiminimax, check_mcts

pytestmark = pytest.mark.slow
CASES = [(check_expectiminimax, *case) for case in AVERAGES]
CASES += [(check_mcts, *case) for case in MONTE_CARLO]


@pytest.mark.parametrize(("check", "mistake", "source", "edit"), CASES, ids=range(len(CASES)))
def test_each_mistake_is_named_and_right_answers_pass(check, mistake, source, edit):
    report = check(made_from(source, edit) if edit else made_from(source))
    assert report.diagnosis == mistake, report


def test_the_packages_own_pass_and_the_notebooks_random_numbers_are_left_alone():
    before = random.getstate()
    assert check_expectiminimax(expectiminimax).passed and check_mcts(mcts).passed
    assert check_mcts(made_from(MONTE_CARLO[0][1])).passed
    assert random.getstate() == before


@pytest.mark.parametrize("check", [check_expectiminimax, check_mcts])
def test_a_stub_is_unfinished(check):
    def stub(game, state, amount):
        raise NotImplementedError

    assert check(stub).diagnosis == check(lambda game, state, _: None).diagnosis == "unfinished"
