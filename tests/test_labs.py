"""The labs, through the real nbgrader."""

import csv
import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from lessons import FOLDER

from minimax_lab.classroom import count_mistakes
from tools.make_exercises import student_copy

SOURCES = sorted((FOLDER / "solutions").glob("*.ipynb"))
pytestmark = pytest.mark.slow


def test_the_students_copies_are_in_step_and_hold_no_answers():
    assert len(SOURCES) == len(list((FOLDER / "exercises").glob("*.ipynb"))) == 5
    for source in SOURCES:
        text = (FOLDER / "exercises" / source.name).read_text(encoding="utf-8")
        assert text == student_copy(source), "Run tools/make_exercises.py."
        assert "BEGIN" not in text and "YOUR CODE HERE" in text


def hand_in(course, student, source, **answers):
    book = nbformat.read(source, as_version=4)
    for cell in book.cells:
        cell.source = answers.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
    folder = course / "submitted" / student / "labs"
    folder.mkdir(parents=True, exist_ok=True)
    nbformat.write(book, folder / source.name)


def test_grading(tmp_path):
    def nbgrader(*arguments):
        path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
        command = [sys.executable, "-m", "nbgrader", *arguments, "--CourseDirectory.course_id=ai"]
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()

    shutil.copytree(FOLDER / "solutions", tmp_path / "source/labs")
    nbgrader("generate_assignment", "labs")
    for source in SOURCES:
        hand_in(tmp_path, "full", source)
        hand_in(tmp_path, "blank", FOLDER / "exercises" / source.name)
    loop = "def right_to_left(game, state, depth):\n    while True:\n        pass"
    hand_in(tmp_path, "loops", SOURCES[1], right_to_left=loop)
    nbgrader("autograde", "labs")
    nbgrader("export")
    with (tmp_path / "grades.csv").open() as file:
        grades = {
            row["student_id"]: (row["score"], row["max_score"]) for row in csv.DictReader(file)
        }
    assert grades == {"full": ("50.0", "50.0"), "blank": ("0.0", "50.0"), "loops": ("7.0", "50.0")}
    (tmp_path / "autograded/broken.ipynb").write_text("{")
    tally = {"unfinished": 5, "never-returns": 1, "(unreadable notebook)": 1}
    assert count_mistakes(tmp_path / "autograded") == tally
