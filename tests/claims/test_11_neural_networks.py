"""The claims that rest on training are given room to vary."""

import numpy as np
import pytest
from lessons import lesson

from .common import check_lesson

pytestmark = pytest.mark.slow


def test_its_exercises_questions_and_figures():
    check_lesson(11)


def test_the_tiny_network():
    unit = lesson(11).unit
    rows = [[1, 0, 0], [1, 1, 0], [1, 1, 1]]
    outputs = [4 * unit(row, [1, 1, 1], -1) + 5 * unit(row, [1, 1, 1], -2) for row in rows]
    assert outputs == [0, 4, lesson(11).questions["tiny-network"].question["right"]]


def test_the_network_is_tested_on_unseen_positions():
    eleven = lesson(11)
    shown = eleven.unseen + [c for s in eleven.right_moves for c in eleven.children(s).values()]
    trained = {row.tobytes() for row in eleven.both_X > 0}
    assert not trained & {eleven.inputs(state).tobytes() for state in shown}
    assert set(eleven.X.sum(axis=1)) == {12}
    left, right = (eleven.inputs(eleven.game.parse(moves)) for moves in ("1123", "7765"))
    assert (eleven.mirrored(left) == right).all()


def test_its_arithmetic_is_the_networks():
    eleven = lesson(11)
    ours = [eleven.learned(state) for state in eleven.training[:100]]
    assert np.allclose(ours, eleven.network.predict(eleven.X[:100]), atol=1e-4)
    weights = (eleven.w1, eleven.w2, eleven.b1, eleven.b2)
    assert round(sum(each.size for each in weights), -3) == 11_000
    assert [eleven.label(state) for state in eleven.examples.values()] == [-1, 1, 1, 1]
    assert eleven.learned(eleven.board) > 0.5
    assert not eleven.inputs(eleven.board)[[0, 1, 2, -3, -2, -1]].any()


def test_the_network_ranks_well_but_does_not_play_better():
    eleven = lesson(11)
    assert eleven.rankings["learned"] > eleven.rankings["written"] - 1 > 90
    assert eleven.ranking(eleven.balanced) > eleven.rankings["learned"]
    assert eleven.ranking(eleven.linear_heuristic()) < eleven.rankings["learned"] - 5
    learned, written, no_idea = eleven.by_depth.values()
    assert min(learned + written) > max(no_idea)
    assert abs(learned[0] - written[0]) < 3 and learned[-1] < written[-1]
    assert learned[-1] - learned[0] < min(3, written[-1] - written[0])


@pytest.mark.parametrize("cost", [1, 2])
def test_the_network_does_not_play_better_in_equal_time(cost):
    """The lesson measures its cost with a clock, which a test must not depend on."""
    eleven = lesson(11)
    learned = [eleven.accuracy(eleven.learned, nodes=budget // cost) for budget in eleven.budgets]
    assert sum(learned) < sum(eleven.by_time["written"]) + 3
