"""Runs one student's cells in a kernel of their own, and has nbgrader score the tests."""

import re
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbgrader import utils
from nbgrader.preprocessors import Execute

from minimax_lab.classroom.autograde.lab import Cell, id_of

CELL_SECONDS = 60
MAX_OUTPUTS, MAX_TEXT = 200, 4_000  # of one cell
ATTEMPTS = 4
COLOURS = r"\x1b\[[\d;]*m"


class TestResult(NamedTuple):
    points: float
    text: str
    pictures: list[str]  # PNG, in base 64
    mistakes: list[str]


class OwnKernel(AsyncKernelManager):
    """This very Python, whatever kernels are installed, with its own messages kept quiet."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        await super().start_kernel(**options, stdout=DEVNULL, stderr=DEVNULL)


class Runner(Execute):  # type: ignore[misc]
    def output(self, outputs: list[Any], message: dict[str, Any], *rest: Any) -> Any:
        if message["msg_type"] in ("stream", "display_data") and len(outputs) >= MAX_OUTPUTS:
            return None
        return super().output(outputs, message, *rest)


def run(cells: list[Cell]) -> list[str]:
    """Fill in the cells' outputs, and give the flags for the instructor.

    A cell that takes the kernel down is left out of the next attempt, so that the rest still count.
    """
    flags: list[str] = []
    alive = list(cells)
    for _ in range(ATTEMPTS):
        culprit = _attempt(alive)
        if culprit is None:
            break
        culprit.outputs = [_error("The kernel died or hung in this cell.")]
        flags.append(f"the kernel died or hung in {_name(culprit)}")
        alive = [cell for cell in alive if cell is not culprit]
    else:
        raise RuntimeError(flags[0] + ", again and again")
    for cell in alive:
        errors = [output.ename for output in cell.outputs if output.output_type == "error"]
        if "CellTimeoutError" in errors:
            flags.append(f"{_name(cell)} was stopped after {CELL_SECONDS} s")
        elif errors and errors[0] not in ("CheckFailed", "NotImplementedError"):
            flags.append(f"{_name(cell)} raises {errors[0]}")
    return flags


def result_of(cell: Cell) -> TestResult:
    """The points of a test cell that has been run, and what it showed."""
    texts, pictures, mistakes = [], [], []
    for output in cell.outputs:
        data = output.get("data", {})
        if output.output_type == "error" and output.ename == "CheckFailed":
            mistakes.append(output.evalue.rpartition(": ")[2])
        elif output.output_type == "error":
            texts.append(f"{output.ename}: {re.sub(COLOURS, '', output.evalue)}")
        elif "image/png" in data:
            pictures.append(data["image/png"])
        elif output.output_type != "execute_result":
            texts.append((output.get("text") or data.get("text/plain", ""))[:MAX_TEXT])
    # nbgrader gives nothing to a cell that writes to stderr, though a warning is no failure.
    cell.outputs = [output for output in cell.outputs if output.output_type != "stream"]
    points, _ = utils.determine_grade(cell)
    return TestResult(points, "\n".join(texts[-20:]), pictures[-2:], mistakes)


def _attempt(cells: list[Cell]) -> Cell | None:
    """Run the cells, and give the one in which the kernel was lost, if it was."""
    started: list[Cell] = []
    book = nbformat.v4.new_notebook()  # type: ignore[no-untyped-call]
    book.cells = cells
    runner = Runner(
        kernel_name="python3",
        kernel_manager_class=OwnKernel,
        timeout=CELL_SECONDS,
        iopub_timeout=20,
        shutdown_kernel="immediate",
        store_widget_state=False,
        on_cell_start=lambda cell, **_: started.append(cell),
    )
    runner.log.disabled = True
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            runner.preprocess(book, {"metadata": {"path": folder}})
        except (DeadKernelError, CellTimeoutError):
            return started[-1]
    return None


def _name(cell: Cell) -> str:
    first_line = cell.source.strip().partition("\n")[0][:40]
    return id_of(cell) or f"the cell that starts `{first_line}`"


def _error(message: str) -> Any:
    fields = {"output_type": "error", "ename": "Stopped", "evalue": message, "traceback": []}
    return nbformat.from_dict(fields)  # type: ignore[no-untyped-call]
