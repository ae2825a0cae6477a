"""Checks as graded tests, and the tally of a class's mistakes from its graded notebooks."""

import json
import re
from collections import Counter
from pathlib import Path

from minimax_lab.classroom.checks.report import MISTAKES, Report


class CheckFailed(AssertionError):
    def _render_traceback_(self) -> list[str]:
        """The report above says it all, so Jupyter shows this line in place of a traceback."""
        return [f"CheckFailed: {self}"]


def require(report: Report) -> None:
    """Show `report`, and raise unless it passed: nbgrader then withholds the cell's points."""
    from IPython.display import display

    display(report)  # type: ignore[no-untyped-call]
    if not report.passed:
        raise CheckFailed(f"{report.check}: {report.diagnosis}")


def count_mistakes(folder: str | Path) -> Counter[str]:
    """For each mistake, how many of the graded notebooks below `folder` show it."""
    notebooks = sorted(Path(folder).rglob("*.ipynb"))
    paths = [path for path in notebooks if ".ipynb_checkpoints" not in path.parts]
    if not paths:
        raise ValueError(f"There are no notebooks in {folder}. Give nbgrader's autograded folder.")
    tally: Counter[str] = Counter()
    for path in paths:
        try:
            cells = json.loads(path.read_bytes())["cells"]
            outputs = [output for cell in cells for output in cell.get("outputs", ())]
            errors = [o["evalue"] for o in outputs if o.get("ename") == CheckFailed.__name__]
        except (ValueError, KeyError, TypeError, AttributeError):
            tally["(unreadable notebook)"] += 1
        else:
            diagnoses = {re.sub(r".*: ", "", error) for error in errors}
            tally.update(sorted(diagnoses.intersection(MISTAKES)))
    return tally
