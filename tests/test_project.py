"""The promises about the package as a whole, and the examples in the manual."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ROWS = ["game", "_util browser", "games search", "players", "timeouts", "tracing solver", "match"]
ROWS += ["display", "handout", "classroom website", "cli"]
LAYERS = {name: layer for layer, row in enumerate(ROWS) for name in row.split()}


def test_importing_the_engine_loads_nothing_heavy():
    code = "import sys, minimax_lab, minimax_lab.games; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "minimax_lab.search.ai" in loaded
    assert not {"matplotlib", "ipywidgets", "anywidget", "networkx", "numba"} & set(loaded)


def test_only_tracing_touches_the_private_members_of_a_trace():
    paths = (ROOT / "minimax_lab").rglob("*.py")
    touching = {p.parent.name for p in paths if re.search(r"\._record\b", p.read_text("utf-8"))}
    assert touching == {"tracing"}


def test_imports_run_one_way():
    upward = set()
    for path in (ROOT / "minimax_lab").rglob("*.py"):
        own = path.relative_to(ROOT / "minimax_lab").with_suffix("").parts[0]
        for other in re.findall(r"from minimax_lab(?:\.| import )(\w+)", path.read_text("utf-8")):
            if own != "__init__" and other != own and LAYERS[other] >= LAYERS[own]:
                upward.add((path.name, other))
    drawing = ("trace.py", "simulations.py", "boards.py", "tree_game.py")
    assert upward == {(name, "display") for name in drawing}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_and_the_links_lead_somewhere(page, tmp_path, monkeypatch):
    """A line `expression  # => text` must have that text as its repr."""
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {"__name__": "example"}
    for block in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        for statement in ast.parse(block).body:
            _, _, claim = block.splitlines()[statement.end_lineno - 1].partition("# => ")
            if claim:
                assert repr(eval(ast.unparse(statement), names)) == claim
            else:
                exec(ast.unparse(statement), names)
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target
