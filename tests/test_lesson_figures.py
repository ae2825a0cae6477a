"""The pictures that lessons 9 to 12 draw: bitboards, networks and a frontier."""

from minimax_lab.display.charts import bitboard_row, frontier_tree, network_diagram


class Ladder:
    """A move climbs one rung or two, so most rungs can be reached in more than one way."""

    def legal_moves(self, rung):
        return [1, 2]

    def apply_move(self, rung, move):
        return rung + move

    def board_cells(self, rung):
        return [[str(rung)]]


def texts(picture):
    return {text.get_text(): text for text in picture.axes[0].texts}


def test_a_bit_is_drawn_in_its_cell():
    labels = texts(bitboard_row({"two discs": (1 << 0) + (1 << 8)}))
    lit = labels["0"].get_color()
    assert [name for name, text in labels.items() if text.get_color() == lit] == ["0", "8"]
    (x0, y0), (x1, y1), (x7, y7) = (labels[bit].get_position() for bit in "017")
    assert x0 == x1 < x7 and y1 < y0 == y7


def test_a_network_shows_its_weights_and_the_ends_of_a_long_layer():
    small = network_diagram({"in": [1, 0], "out": [-0.256]}, [[[3], [-4]]])
    assert set(texts(small)) == {"in", "out", "1", "0", "−0.26", "×3", "×−4"}
    long = network_diagram({"in": range(20)})
    assert set(texts(long)) == {"in", "0", "1", "2", "⋮", "17", "18", "19"}


def test_the_frontier_grows_and_its_states_keep_their_places():
    pictures = [frontier_tree(Ladder(), [0, 1, 2], lambda rung: 9 - rung, n) for n in range(4)]
    labels = [[text.get_text() for text in picture.axes[0].texts] for picture in pictures]
    assert [each.count("expanded") for each in labels] == [0, 1, 2, 3]
    assert [each.count("frontier") for each in labels] == [1, 2, 2, 2]
    assert len({texts(picture)["1 + 7 = 8"].get_position() for picture in pictures[1:]}) == 1
