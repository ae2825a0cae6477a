"""`minimax-lab grade` and `minimax-lab tournament`, on downloads as course systems make them."""

import csv
import io
import json
import zipfile

import nbformat
import openpyxl
import pytest

from minimax_lab.classroom.autograde import download, marks, running
from minimax_lab.classroom.autograde.copies import shape_of
from minimax_lab.classroom.autograde.download import Submission, read_submissions
from minimax_lab.classroom.autograde.gradebook import Gradebook
from minimax_lab.classroom.autograde.marks import Mark
from minimax_lab.classroom.autograde.matching import match
from minimax_lab.classroom.roster import load_roster
from minimax_lab.cli import main
from tools.make_exercises import student_copy

SOLUTION = """\
def largest(numbers):
    ### BEGIN SOLUTION
    best = numbers[0]
    for number in numbers[1:]:
        if number > best and number is not None:
            best = number
    return best
    ### END SOLUTION"""
RENAMED = SOLUTION.replace("### BEGIN SOLUTION", '"""Mine."""').replace("best", "top")
RIGHT = {"largest": "largest = max", "entry": "entry = lambda state: 0"}
CELLS = [
    ("setup", None, "from minimax_lab.classroom import check_value, require"),
    ("largest", None, SOLUTION),
    (
        "test_largest",
        6,
        "require(check_value(lambda: largest([1, 2]), 2))\n### BEGIN HIDDEN TESTS\n"
        "require(check_value(lambda: largest([765, 3]), 765))\n### END HIDDEN TESTS",
    ),
    (
        "entry",
        None,
        "def entry(state):\n    ### BEGIN SOLUTION\n    return 0\n    ### END SOLUTION",
    ),
    ("test_entry", 4, "require(check_value(lambda: entry(None) is not None))\n4 - entry(None)"),
]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    cells = [nbformat.v4.new_markdown_cell("# Lab 9. A <small> one")]
    for id, points, code in CELLS:
        is_solution = "SOLUTION" in code
        details = {"grade_id": id, "schema_version": 3, "task": False, "grade": bool(points)}
        details |= {"solution": is_solution, "locked": not is_solution}
        details |= {"points": points} if points else {}
        cells.append(nbformat.v4.new_code_cell(code, metadata={"nbgrader": details}))
    path = tmp_path_factory.mktemp("source") / "lab9.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def handed_in(source, change=lambda cells: cells, **answers):
    book = json.loads(student_copy(source))
    for cell in book["cells"][1:]:
        cell["source"] = (RIGHT | answers).get(
            cell["metadata"]["nbgrader"]["grade_id"], cell["source"]
        )
    book["cells"] = change(book["cells"])
    return json.dumps(book).encode()


def own_cell(code):
    return {"cell_type": "code", "source": code, "metadata": {}, "outputs": []}


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.slow
def test_a_class_from_zip_to_gradebook(source, tmp_path, monkeypatch, capsys):
    def untidy(cells):
        """A test deleted, cells doubled, a helper of their own, and no ids on the last answer."""
        title, setup, largest, _, entry, test = cells
        return [
            title,
            setup,
            own_cell("top = max"),
            largest,
            largest,
            own_cell(entry["source"]),
            test,
            test,
        ]

    warns = (
        "import warnings\ndef largest(numbers):\n    warnings.warn('<b>')\n    return max(numbers)"
    )
    files = {
        "ada_1_11_Lab (1).ipynb.txt": handed_in(
            source, largest=warns, entry="entry = lambda s: 1.5"
        ),
        "ben_LATE_2_12_x.ipynb": handed_in(source, untidy, largest="largest = top"),
        "cy_3_13_x.ipynb": handed_in(source, largest=RENAMED, entry="import os; os._exit(1)"),
        "di_4_14_x.ipynb": handed_in(source)[:200],
        "ed_5_15_x.pdf": b"%PDF",
        "../../flo_6_16_x.zip": zipped(
            {"a/x.ipynb": handed_in(source, largest="largest = lambda n: print('<i>') or n[-1]")}
        ),
        "=zed_99_17_x.ipynb": json.dumps(nbformat.v4.new_notebook()).encode(),
        "__MACOSX/._ada_1_11_x.ipynb": b"\0",
    }
    (tmp_path / "class.zip").write_bytes(zipped(files))
    roster = "Student,ID,Lab 9 (77),Lab 90\r\n    Points Possible,,10,1\r\n"
    people = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gus"]
    (tmp_path / "grades.csv").write_bytes(
        (roster + "".join(f'"X, {name}",{i},,1\r\n' for i, name in enumerate(people, 1))).encode()
    )
    out = tmp_path / "a/out"
    command = ["grade", str(source), str(tmp_path / "class.zip"), "--out", str(out)]
    command += ["--roster", str(tmp_path / "grades.csv")]
    assert main(command) == 0

    rows = {row["file"].partition("_")[0]: row for row in rows_of(out / "marks.csv")}
    scores = {"ada": "8.5", "ben": "10", "cy": "6", "di": "", "ed": "", "flo": "4", "'=zed": ""}
    assert {name: row["score"] for name, row in rows.items()} == scores
    assert rows["ada"]["flags"] == rows["ben"]["flags"] == rows["flo"]["flags"] == ""
    assert "kernel died" in rows["cy"]["flags"] and "public solution" in rows["cy"]["flags"]
    assert "damaged" in rows["di"]["flags"] and "not a notebook" in rows["ed"]["flags"]
    assert "not lab9" in rows["'=zed"]["flags"] and "unmatched" in rows["'=zed"]["flags"]
    tally = [tuple(row.values()) for row in rows_of(out / "mistakes.csv")]
    assert tally == [("raises", "1"), ("wrong-result", "1")]
    page = (out / rows["flo"]["feedback"]).read_text(encoding="utf-8")
    assert "X, Flo: <b>4 of 10" in page and "Yours gives 3" in page and "&lt;i&gt;" in page
    assert "<i>" not in page and "<small>" not in page and "765" not in page
    entered = zip(people, ["8.5", "10", "6", "", "", "4", ""], strict=True)
    expected = "".join(f'"X, {name}",{i},{mark},1\r\n' for i, (name, mark) in enumerate(entered, 1))
    assert (out / "gradebook.csv").read_bytes() == (roster + expected).encode()
    notes = (out / "to-check.txt").read_text(encoding="utf-8").splitlines()
    assert [note.partition(":")[0] for note in notes] == [
        "Missing",
        *["Not graded"] * 2,
        "Unmatched",
    ]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "class.zip", "grades.csv"]

    # Another run grades nothing anew, and keeps the instructor's edits unless told otherwise.
    monkeypatch.setattr(marks, "run", None)
    before = (out / "marks.csv").read_bytes()
    assert main(command) == 0
    (out / "marks.csv").write_text("edited")
    assert main(command) == 1 and "--overwrite" in capsys.readouterr().err
    assert (out / "marks.csv").read_text() == "edited"
    assert main([*command, "--overwrite"]) == 0 and (out / "marks.csv").read_bytes() == before


@pytest.mark.slow
def test_an_endless_cell_costs_only_itself(source, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "CELL_SECONDS", 12)
    loop = own_cell("while True:\n    pass")
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.ipynb").write_bytes(handed_in(source, lambda cells: [loop, *cells]))
    assert main(["grade", str(source), str(tmp_path / "in"), "--out", str(tmp_path / "out")]) == 0
    [row] = rows_of(tmp_path / "out/marks.csv")
    assert row["score"] == "10" and "`while True:` was stopped" in row["flags"]


@pytest.mark.slow
def test_a_tournament_uses_each_students_own_helpers(source, tmp_path):
    def entry(sign):
        helper = own_cell(
            f"def helper(row):\n    return {sign} * (row.count('X') - row.count('O'))"
        )
        code = "def entry(state):\n    return sum(helper(row[2:5]) for row in state.grid)"
        return handed_in(source, lambda cells: [*cells, helper], entry=code)

    files = {"centre.ipynb": entry(1), "edges.ipynb": entry(-1)}
    files["broken.ipynb"] = handed_in(source, entry="def entry(state):\n    return 1 / 0")
    (tmp_path / "class.zip").write_bytes(zipped(files))
    command = ["tournament", str(tmp_path / "class.zip"), "--out", str(tmp_path), "--workers=1"]
    assert main([*command, "--lab", str(source)]) == 0
    standings = rows_of(tmp_path / "standings.csv")
    assert [(row["name"], row["forfeits"]) for row in standings] == [
        ("centre", "0"),
        ("edges", "0"),
    ]
    assert "broken.ipynb: ZeroDivisionError" in (tmp_path / "left-out.txt").read_text()
    assert main([*command, "--lab", str(source)]) == 1


def roster_of(tmp_path, content, name="roster.csv"):
    (tmp_path / name).write_bytes(content)
    return load_roster(tmp_path / name, notify=str)


ROSTER = """\
First name,Last name,ID number,Username,Email address
Ada,Example,0071,ae,ada@x.test
Wei,Zhang,0072,wz1,wei1@x.test
Wei,Zhang,0073,wz2,wei2@x.test
Ada,Other,0074,ao,ao@x.test
Student,0075,0075,s75,s75@x.test
"""


@pytest.mark.parametrize(
    ("file", "typed", "line", "flag"),
    [
        ("Ada Example_0072_assignsubmission_file_/lab.ipynb", "", 2, ""),
        ("Lab/Example, Ada_5_assignsubmission_file_lab.ipynb", "0071", 2, ""),
        ("Wei Zhang_5_assignsubmission_file_/lab.ipynb", "", None, "any of 2"),
        ("Wei Zhang_5_assignsubmission_file_/lab.ipynb", "0073", 4, ""),
        ("Lab 2_wz1_attempt_2026-09-01-10-00-00_0071.ipynb", "", 3, ""),
        ("Lab 2_wz1_attempt_2026-09-01-10-00-00_lab.ipynb", "0071", 3, "not this student's"),
        ("Lab 2_nobody_attempt_2026-09-01-10-00-00_lab.ipynb", "0071", None, "no one"),
        ("12-34 - Ada Example - Sep 1, 2026 1000 AM/lab.ipynb", "", 2, ""),
        ("wei2/lab2.ipynb", "", 4, ""),
        ("lab2-0071.ipynb", "", 2, ""),
        ("lab2-71.ipynb", "", None, "no one"),
        ("ae_and_wz1.ipynb", "", None, "any of 2"),
        ("lab2.ipynb", "wz1", 3, ""),
        ("Ada Example - lab2_alpha_beta (1).ipynb", "", 2, ""),
        ("Lab 2_example_ada.ipynb", "", 2, ""),
        ("Mary Ada Example lab2.ipynb", "", None, "no one"),
        ("Ada Other lab2.ipynb", "", 5, ""),
        ("ada_lab2.ipynb", "", 2, ""),
        ("0075 final.ipynb", "", 6, ""),
        ("class/ada/my work.ipynb", "", 2, ""),
    ],
)
def test_a_file_is_matched_or_flagged_but_never_guessed(tmp_path, file, typed, line, flag):
    mark = Mark(file, [], answers={"student_id": f'STUDENT_ID = "{typed}"'})
    roster = roster_of(tmp_path, ROSTER.encode())
    lines = match(roster, [Submission(file, b"")], [mark], "lab2_alpha_beta")
    assert lines.get(file) == line
    assert flag in "".join(mark.flags) and bool(flag) == bool(mark.flags)


def test_a_student_who_is_in_twice(tmp_path):
    files = ["ae.ipynb", "0071.ipynb"]
    both = [Mark(file, []) for file in files]
    roster = roster_of(tmp_path, ROSTER.encode())
    match(roster, [Submission(file, b"") for file in files], both, "lab2")
    assert both[0].flags == ["in twice: the same student handed in 0071.ipynb"]


@pytest.mark.parametrize(
    ("before", "after", "encoding"),
    [
        ('"Name"\t"ID"\t"Lab 2 [10] |5"\r\n"Zoë"\t"07"\t""\r\n', ('""', '"7.5"'), "utf-16"),
        ("Name;ID;lab2\nZoë;07;-", ("-", "7.5"), "cp1252"),
        ("Name,ID,Lab 2\rZoë,07\r", ("07", "07,7.5"), "utf-8-sig"),
        ("Name,ID,Lab 20\nZoë,07,1\n", ("20\nZoë,07,1", "20,Lab 2\nZoë,07,1,7.5"), "utf-8"),
        (
            "Name,ID,End-of-Line Indicator\nZoë,#07,#\n",
            ("End-of-Line Indicator\nZoë,#07", "Lab 2,End-of-Line Indicator\nZoë,#07,7.5"),
            "utf-8",
        ),
    ],
)
def test_the_gradebook_changes_in_one_column_only(tmp_path, before, after, encoding):
    gradebook = Gradebook(roster_of(tmp_path, before.encode(encoding)), "Lab 2", may_add=True)
    assert gradebook.mark_on(2) == ""
    assert gradebook.filled({2: 7.5}) == before.replace(*after).encode(encoding)


def test_a_workbook_stays_a_workbook(tmp_path):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [
        ["Name", "ID", "Assignment: Lab 2 (Real)"],
        ["A Test", "07", "-"],
        ["B Test", "8", 3],
    ]:
        book.active.append(row)
    book.save(file)
    gradebook = Gradebook(roster_of(tmp_path, file.getvalue(), "r.xlsx"), "Lab 2", may_add=True)
    assert [gradebook.mark_on(line) for line in (2, 3)] == ["", "3"]
    filled = openpyxl.load_workbook(io.BytesIO(gradebook.filled({2: 7.5})))
    assert list(filled.active.values)[1:] == [("A Test", "07", 7.5), ("B Test", "8", 3)]


def test_a_column_is_never_guessed(tmp_path):
    roster = roster_of(tmp_path, b"Name,Lab 2 (1),Lab 2 resit\nA Test,,")
    for heading, may_add in [("Lab 2", True), ("Lab 3", False)]:
        with pytest.raises(ValueError, match="Give --column one of"):
            Gradebook(roster, heading, may_add)
    assert Gradebook(roster, "Lab 2 resit", may_add=False).column == 2


def test_copies_differ_only_in_names_and_comments():
    assert shape_of(SOLUTION) == shape_of(f"%load_ext x\n{RENAMED}\nlargest([1])") != ""
    assert shape_of(SOLUTION) != shape_of(SOLUTION.replace(">", ">="))
    assert shape_of("def f():\n    return 3") == shape_of("def f(:") == ""


def test_limits_and_bad_downloads(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "MAX_FILE_SIZE", 1000)
    monkeypatch.setattr(download, "MAX_TOTAL_SIZE", 1500)
    path = tmp_path / "class.zip"
    path.write_bytes(zipped({"a.ipynb": b" " * 1001, "b.ipynb": b"{}"}))
    assert ["larger" in each.problem for each in read_submissions(path)] == [True, False]
    for content, message in [
        (zipped({"a.ipynb": b" " * 900, "b.ipynb": b" " * 900}), "Grade them in parts"),
        (zipped({"a.pdf": b""}), "no notebooks"),
        (zipped({"a.ipynb": b"{}"})[:-30], "neither a zip nor a folder"),
    ]:
        path.write_bytes(content)
        with pytest.raises(ValueError, match=message):
            read_submissions(path)


def test_a_wrong_lab_is_explained(source, tmp_path, capsys):
    (tmp_path / "copy.ipynb").write_text(student_copy(source))
    for lab, message in [("lab77", "lab1, lab2"), (tmp_path / "copy.ipynb", "students' copy")]:
        assert main(["grade", str(lab), str(tmp_path), "--out", str(tmp_path / "out")]) == 1
        assert message in capsys.readouterr().err
