import pytest

from minimax_lab.display.charts import marked_boards
from minimax_lab.games import ConnectFour, TreeGame

GAME = ConnectFour()


def test_the_ring_is_on_its_cell():
    def picture(cells):
        return marked_boards(GAME, {"a title": (GAME.initial, cells)}).image()

    plain, marked = picture([]), picture([(0, 6)])
    left = (0, 0, int(0.8 * plain.width), plain.height)
    below = (0, plain.height // 3, plain.width, plain.height)
    assert plain.tobytes() != marked.tobytes()
    assert all(plain.crop(box).tobytes() == marked.crop(box).tobytes() for box in (left, below))


def test_only_a_cell_of_a_board_can_be_marked():
    with pytest.raises(ValueError, match=r"no cell \(6, 0\)"):
        marked_boards(GAME, {"": (GAME.initial, [(6, 0)])})
    with pytest.raises(TypeError, match="board_cells"):
        marked_boards(TreeGame([1, 2]), {"": ((), [])})
