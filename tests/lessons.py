"""Runs a notebook's cells in this process, so that tests can look at what they define.

An exercise is a code cell that ends in a check, above a link to its hint and solution. The file of
the lesson's name in tests/exercises has plausible wrong answers to each: `code` of their own, or an
`edit` of the solution (old, new, old, new…), and something that the report `says`.
"""

import ast
import linecache
import re
import tomllib
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import nbformat

from minimax_lab.display.widgets.question.widget import Question
from tools.answer_pages import page_of

FOLDER = Path(__file__).parent.parent / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
HINT_LINK = re.compile(r"\[Hint and solution\]\(answers/\w+\.md#([\w-]+)\)")


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


def run_cell(source, names):
    """The value of the cell's last line, as Jupyter would show it."""
    name = f"<cell {hash(source)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    *body, last = ast.parse(source).body
    exec(compile(ast.Module(body, []), name, "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), name, "eval"), names)
    return exec(compile(ast.Module([last], []), name, "exec"), names)


def solution_of(path, anchor):
    page = page_of(path).read_text(encoding="utf-8")
    section = page.split(f"\n## {anchor.replace('-', ' ')}\n")[1].split("\n## ")[0]
    assert "<summary>Hint" in section
    return re.search(r"<summary>Solution.*?```python\n(.*?)```", section, re.DOTALL)[1]


def wrong_answers(path, anchor):
    """The code of each, and what its report should say."""
    file = Path(__file__).parent / "exercises" / f"{path.stem}.toml"
    for answer in tomllib.loads(file.read_text(encoding="utf-8"))[anchor]:
        code, edit = answer.get("code") or solution_of(path, anchor), answer.get("edit", [])
        for old, new in zip(edit[::2], edit[1::2], strict=True):
            assert old in code, (anchor, old)
            code = code.replace(old, new)
        yield code, answer["says"]


@cache
def lesson(number):
    """The lesson's names, with its `exercises` and its `questions` by name."""
    [path] = FOLDER.glob(f"{number:02}_*.ipynb")
    names, exercises, questions = {"__name__": __name__}, {}, {}
    for cell in cells_of(path):
        if cell.cell_type == "code":
            source, result = cell.source, run_cell(cell.source, names)
            if isinstance(result, Question):
                questions[re.search(r'predict\(\s*"(.+?)"', source)[1]] = result
        elif link := HINT_LINK.match(cell.source):
            exercises[link[1]] = SimpleNamespace(path=path, source=source, stub=result)
    before = dict(names)
    for anchor, exercise in exercises.items():
        check = ast.unparse(ast.parse(exercise.source).body[-1])
        exercise.wrong = []
        for code, says in wrong_answers(path, anchor):
            exercise.wrong.append((run_cell(f"{code}\n{check}", names), says))
            names.update(before)
        exercise.solved = run_cell(f"{solution_of(path, anchor)}\n{check}", names)
        before = dict(names)
    return SimpleNamespace(**names | {"exercises": exercises, "questions": questions})
