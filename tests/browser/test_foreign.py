import re
from pathlib import Path

from playwright.sync_api import expect

from .helpers import button


def chess_recipe():
    page = (Path(__file__).parents[2] / "docs/your-own-game.md").read_text("utf-8")
    [block] = [b for b in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "Chess" in b]
    return "from minimax_lab import *\n" + block


def test_chess_is_played_from_and_to(notebook):
    start = 'state="7k/P7/8/8/8/8/8/K7 w - - 0 1"'
    board = notebook.run(f"{chess_recipe()}play(game, None, {start})")
    played = board.get_by_label("Moves so far")
    board.get_by_label("From row 2, column 1").click()
    board.get_by_label("To row 1, column 1").click()
    expect(board.locator(".loose button:visible")).to_have_count(4)
    button(board, "Move a8=R+").click()
    expect(played).to_have_value("a8=R+")
    board.get_by_label("From row 1, column 8").click()
    expect(board.locator(".step.to")).to_have_count(2)
    board.get_by_label("To row 2, column 7").click()
    expect(played).to_have_value("a8=R+ Kg7")
