"""A lab's source notebook, and a student's work set back into it.

The tests always come from the source. So it does not matter what a student has done to them.
"""

import ast
import copy
import re
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbgrader import utils
from nbgrader.preprocessors import ClearHiddenTests, ClearSolutions

from minimax_lab.handout import COURSE

Cell = Any  # nbformat's


class Work(NamedTuple):
    """`cells` are the code to run, in order. `answers` is the student's code by answer cell."""

    cells: list[Cell]
    answers: dict[str, str]
    flags: list[str]


class Lab:
    def __init__(self, name: str) -> None:
        """`name` is such as 'lab2', or the path of a source notebook."""
        self.path = _find(name)
        try:
            book = read_notebook(self.path.read_bytes())
        except ValueError as error:
            raise ValueError(f"{self.path} is {error}.") from None
        heading = re.match(r"# +(.+)", book.cells[0].source) if book.cells else None
        self.title = heading[1] if heading else self.path.stem
        self.cells = {id_of(c): c for c in book.cells if c.cell_type == "code" and id_of(c)}
        self.points = {
            id: float(cell.metadata.nbgrader.points)
            for id, cell in self.cells.items()
            if utils.is_grade(cell) and not utils.is_solution(cell)
        }
        self.solutions = {id: c.source for id, c in self.cells.items() if utils.is_solution(c)}
        if not self.points:
            raise ValueError(f"{self.path} is not a lab: it has none of nbgrader's test cells.")
        if any("# YOUR CODE HERE" in source for source in self.solutions.values()):
            raise ValueError(
                f"{self.path} is the students' copy, without the hidden tests. Give its source, "
                "which `minimax-lab copy DIR --solutions` puts in DIR/solutions."
            )
        handout = copy.deepcopy(book)
        for step in (ClearSolutions, ClearHiddenTests):
            handout, _ = step().preprocess(handout, {})
        self._handed_out = {id_of(cell): cell.source for cell in handout.cells}

    def work_in(self, content: bytes) -> Work:
        """A student's answers and own cells, among our tests. A ValueError says why not."""
        written: dict[str, list[str]] = defaultdict(list)  # by the answer cell that it belongs in
        below: dict[str, list[str]] = defaultdict(list)  # their own cells, by the lab's cell above
        cells = [cell for cell in read_notebook(content).cells if cell.cell_type == "code"]
        flags, above = [], next(iter(self.cells))
        for cell in cells:
            id = self._place_of(cell)
            if id is None:
                below[above].append(cell.source)
                continue
            above = id
            if id in self.solutions and not self._is_untouched(id, cell.source):
                written[id].append(cell.source)
            elif not self._is_untouched(id, cell.source):
                flags.append(f"its cell {id} is edited, or from another version of the lab")
        if not any(self._place_of(cell) in self.solutions for cell in cells):
            raise ValueError(f"not {self.path.stem}: it has none of that lab's answer cells")

        rebuilt: list[Cell] = []
        for id, cell in self.cells.items():
            if id in self.solutions:
                rebuilt += map(code_cell, written[id] or [self._handed_out[id]])
            else:
                rebuilt.append(code_cell(cell.source, metadata=copy.deepcopy(cell.metadata)))
            rebuilt += map(code_cell, below[id])
        answers = {id: "\n\n".join(sources) for id, sources in written.items() if sources}
        return Work(rebuilt, answers, flags)

    def _is_untouched(self, id: str, source: str) -> bool:
        originals = [self._handed_out[id]]
        if id not in self.solutions:
            originals.append(self.cells[id].source)
        return source.split() in [original.split() for original in originals]

    def _place_of(self, cell: Cell) -> str | None:
        """Which of the lab's cells this is. A cell loses its id when it is typed or pasted anew."""
        if id_of(cell) in self.cells:
            return id_of(cell)
        defined = _names_defined(cell.source)
        for id in self.cells:
            is_answer = id in self.solutions and defined & _names_defined(self._handed_out[id])
            if is_answer or self._is_untouched(id, cell.source):
                return id
        return None


def id_of(cell: Cell) -> str:
    details = cell.get("metadata", {}).get("nbgrader")
    return str(details.get("grade_id", "")) if isinstance(details, dict) else ""


def read_notebook(content: bytes) -> Any:
    try:
        book = nbformat.convert(nbformat.reader.reads(content), 4)  # type: ignore[no-untyped-call]
        if all(isinstance(cell.source, str) and cell.cell_type for cell in book.cells):
            return book
    except Exception as error:  # nbformat raises whatever it first trips over.
        cause = "it is empty" if not content.strip() else type(error).__name__
        raise ValueError(f"damaged: it cannot be read as a notebook ({cause})") from None
    raise ValueError("damaged: a cell has no text")


def syntax_tree(source: str) -> ast.Module:
    """The cell's code, magics and all. It is empty if the code is not Python."""
    try:
        return ast.parse(TransformerManager().transform_cell(source))  # type: ignore[no-untyped-call]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _names_defined(source: str) -> set[str]:
    found = re.findall(r"^(?:def|class) +(\w+)|^(\w+) *=(?!=)", source, re.MULTILINE)
    return {function or variable for function, variable in found}


def code_cell(source: str, **more: Any) -> Cell:
    return nbformat.v4.new_code_cell(source, **more)  # type: ignore[no-untyped-call]


def _find(name: str) -> Path:
    if Path(name).is_file():
        return Path(name)
    ours = sorted((COURSE / "notebooks/solutions").glob("*.ipynb"))
    wanted = name.lower().replace(" ", "").removesuffix(".ipynb")
    for path in ours:
        if wanted in (path.stem, path.stem.partition("_")[0]):
            return path
    names = ", ".join(path.stem.partition("_")[0] for path in ours)
    raise ValueError(f"{name} is neither a file nor one of the labs, which are {names}.")
