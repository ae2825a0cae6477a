"""A dry run for a class: 200 worksheets, a tournament of 30, and 20 submissions of lab 2."""

import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import chdir, contextmanager
from pathlib import Path

import nbformat

from minimax_lab.classroom import round_robin
from minimax_lab.cli import main
from minimax_lab.games import ConnectFour

NOTEBOOKS, LAB = Path(__file__).resolve().parent.parent / "notebooks", "lab2_alpha_beta.ipynb"
SLIPS = [
    ("", ""),
    ("if best > beta:", "if False:"),
    ("value > best", "value >= best"),
    ("best, best_move = -inf, None", "best, best_move = -1000, None"),
    ("depth - 1, alpha", "depth, alpha"),
    ("if best < alpha:", "if best < beta:"),
    ("    def value_of", "    while True:\n        pass\n\n    def value_of"),
    ("next(tree for", "next([*tree, 0, 0] for"),
    ("state) >= target", "state) > target"),
]


@contextmanager
def timed(title):
    start = time.perf_counter()
    yield
    print(f"{title}: {time.perf_counter() - start:.0f} s", flush=True)


def heuristic(seed):
    rng = random.Random(seed)
    columns = [(rng.uniform(-1, 3), 63 << 7 * c) for c in range(7)]
    return lambda s: sum(w * ((s.x & m).bit_count() - (s.o & m).bit_count()) for w, m in columns)


def nbgrader(*arguments):
    command = [sys.executable, "-m", "nbgrader", *arguments, "--CourseDirectory.course_id=search"]
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    subprocess.run(command, env=os.environ | {"PATH": path}, check=True, capture_output=True)


def grade():
    Path("source/lab2").mkdir(parents=True)
    shutil.copy(NOTEBOOKS / "solutions" / LAB, "source/lab2")
    nbgrader("generate_assignment", "lab2")
    for student in range(20):
        book = nbformat.read(NOTEBOOKS / ("solutions" if student < 18 else "exercises") / LAB, 4)
        for cell in book.cells:
            if cell.metadata.get("nbgrader", {}).get("solution"):
                cell.source = cell.source.replace(*SLIPS[student % len(SLIPS)])
        (folder := Path(f"submitted/{student:03}/lab2")).mkdir(parents=True)
        nbformat.write(book, folder / LAB)
    nbgrader("autograde", "lab2")
    nbgrader("export")
    with open("grades.csv") as file:
        print("students by score:", dict(Counter(row["score"] for row in csv.DictReader(file))))
    main(["mistakes", "autograded"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        Path("roster.csv").write_text(
            "Name,ID\n" + "".join(f"Student {i},{i:04}\n" for i in range(200))
        )
        with timed("200 worksheets"):
            assert main(["worksheets", "roster.csv"]) == 0
        with timed("20 submissions"):
            grade()
    field = {f"heuristic {i}": heuristic(i) for i in range(30)}
    with timed("30 entrants"):
        result = round_robin(ConnectFour(), field, nodes=100, openings=3, progress=False)
    print(f"{len(result.games):,} games, {len(result.forfeits)} forfeits")
