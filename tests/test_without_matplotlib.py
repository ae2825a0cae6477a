"""The pictures as a browser's Python makes them, and the text widths that they are laid out by."""

import base64
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from minimax_lab import alphabeta, trace
from minimax_lab.display.figures import picture
from minimax_lab.display.figures.fonts import FONT, MONO, text_width
from minimax_lab.games import Nim

WITHOUT_DESKTOP_PACKAGES = """
import sys
for name in "bs4 joblib matplotlib networkx numpy openpyxl PIL reportlab".split():
    sys.modules[name] = None
from IPython.core.formatters import DisplayFormatter
from minimax_lab import *
from minimax_lab.classroom import *
from minimax_lab.display.charts import bar_chart
from minimax_lab.games import *

t = trace(alphabeta, TicTacToe(), depth=2)
shown = [ConnectFour().initial, t.draw(), check_alphabeta(minimax).draw()]
shown += [bar_chart({"a": 1}, "nodes"), play(TicTacToe()), explore(t)]
pages = [DisplayFormatter().format(thing, ["text/html"])[0]["text/html"] for thing in shown]
print(*["image/svg+xml" in page for page in pages])
"""


def test_states_traces_reports_and_widgets_need_no_desktop_package():
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_DESKTOP_PACKAGES], text=True)
    assert printed.split() == ["True"] * 6


def test_a_label_stays_text_in_svg(monkeypatch):
    monkeypatch.setattr(picture, "IN_BROWSER", True)
    game = Nim((2,))
    game.move_label = lambda state, move: "<b>&"
    page = trace(alphabeta, game).draw()._repr_html_()
    svg = ElementTree.fromstring(base64.b64decode(re.search('base64,([^"]+)', page)[1]))
    assert "<b>&" in list(svg.itertext())


@pytest.mark.parametrize(("weight", "family"), [("normal", FONT), ("bold", FONT), ("normal", MONO)])
@pytest.mark.parametrize("text", ["α=−∞ β=+∞", "≥ 1,024", "thick: the move chosen"])
def test_the_table_of_widths_agrees_with_matplotlib(text, weight, family):
    font = FontProperties(family=family, weight=weight, size=10)
    measured, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
    assert text_width(text, 10, weight, family) == pytest.approx(measured, abs=2)
