"""Writes a class's sheets, keys and index into a folder."""

import csv
import os
import sys
import unicodedata
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from minimax_lab.classroom.roster import Notify, Student
from minimax_lab.classroom.spreadsheet import escape_formula
from minimax_lab.classroom.worksheets.page import Page
from minimax_lab.classroom.worksheets.pen import Pen, font_for
from minimax_lab.classroom.worksheets.problems import Assignment

KINDS = ("sheet", "key")
INDEX = ["name", "id", "sheet", "key", "seed", "rule", "value", "cutoffs", "leaves read", "tree"]


def write_worksheets(
    students: Sequence[Student],
    assignment: Assignment,
    out: Path,
    *,
    paper: str = "a4",
    overwrite: bool = False,
    notify: Notify = print,
) -> None:
    files = [[f"{kind}s/{kind}-{stem}.pdf" for kind in KINDS] for stem in _stems(students)]
    targets = ["index.csv", *(f"all-{kind}s.pdf" for kind in KINDS), *chain(*files)]
    for target in targets:
        if not overwrite and os.path.lexists(out / target):
            raise ValueError(f"{out / target} exists. Give another --out, or --overwrite.")
    for text in (text for student in students for text in (student.name, student.id)):
        if not font_for(text):
            notify(
                f"No font here can print {text}, so the page has the id and the place on the "
                "roster. Install a font for that script, with matplotlib 3.11 or later."
            )
    for kind in KINDS:
        (out / f"{kind}s").mkdir(parents=True, exist_ok=True)
    # Drawn aside first, so that an interrupted run leaves no mixture of old and new.
    with TemporaryDirectory(dir=out, prefix=".draft-") as draft:
        _draw(students, files, assignment, Path(draft), paper)
        for target in targets:
            Path(draft, Path(target).name).replace(out / target)
    ours = {out / target for target in targets}
    if others := sorted(path for path in (out / "sheets").glob("*.pdf") if path not in ours):
        notify(f"{len(others)} older file(s) remain among the sheets, such as {others[0]}.")


def _draw(
    students: Sequence[Student],
    files: list[list[str]],
    assignment: Assignment,
    folder: Path,
    paper: str,
) -> None:
    books = [Pen(folder / f"all-{kind}s.pdf", paper, f"Alpha-beta {kind}s") for kind in KINDS]
    rule = "α ≥ β" if assignment.prune_on_tie else "α > β"
    rows: list[list[object]] = []
    for student, paths in zip(tqdm(students, unit="student"), files, strict=True):
        place = len(rows)
        label = f"{student.name} {student.id}".strip()
        printable = font_for(student.name) and font_for(student.id)
        stand_in = student._replace(name=f"No. {place + 1} on the roster")
        page = Page(assignment, student if printable else stand_in)
        for kind, path, book in zip(KINDS, paths, books, strict=True):
            single = Pen(folder / Path(path).name, paper, f"Alpha-beta {kind}: {label}")
            book.pdf.bookmarkPage(str(place))
            book.pdf.addOutlineEntry(label, str(place))
            for pen in (single, book):
                page.draw(pen, key=kind == "key")
            single.pdf.save()
        answers = page.value, len(page.cuts), page.leaves_read, page.game
        rows.append([student.name, student.id, *paths, assignment.seed, rule, *answers])
    for book in books:
        book.pdf.save()
    # Excel takes a file for UTF-8 only if it has a BOM.
    with open(folder / "index.csv", "w", encoding="utf-8-sig", newline="") as index:
        csv.writer(index).writerows([INDEX, *(map(escape_formula, row) for row in rows)])


def _stems(students: Sequence[Student]) -> list[str]:
    """File names of letters, digits and hyphens, that differ even where case is ignored."""
    stems: dict[str, str] = {}
    for student in students:
        stem = first_choice = "-".join(_words(student.name) + _words(student.id)) or "student"
        numbers = count(2)
        while stem.casefold() in stems:
            stem = f"{first_choice}-{next(numbers)}"
        stems[stem.casefold()] = stem
    return list(stems.values())


def _words(text: str) -> list[str]:
    """The runs of letters and digits in the first 70 bytes, which is what file systems count."""
    codec = sys.getfilesystemencoding()
    start = text.encode(codec, "ignore")[:70].decode(codec, "ignore")
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in start).split()
