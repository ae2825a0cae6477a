"""`minimax-lab grade`: what it writes, and what it tells the instructor."""

import csv
import hashlib
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from minimax_lab._util import counted
from minimax_lab.classroom.autograde.copies import flag_copies
from minimax_lab.classroom.autograde.download import read_submissions
from minimax_lab.classroom.autograde.feedback import feedback_page
from minimax_lab.classroom.autograde.gradebook import Gradebook
from minimax_lab.classroom.autograde.lab import Lab
from minimax_lab.classroom.autograde.marks import Mark, mark_all
from minimax_lab.classroom.autograde.matching import match
from minimax_lab.classroom.roster import Notify, Roster, Student
from minimax_lab.classroom.spreadsheet import escape_formula

NO_SANDBOX = "This runs the students' code with your rights. It is no sandbox."


def grade(
    lab_name: str,
    download: Path,
    out: Path,
    *,
    roster: Roster | None = None,
    column: str | None = None,
    workers: int | None = None,
    overwrite: bool = False,
    notify: Notify = print,
) -> None:
    lab = Lab(lab_name)
    heading = column or lab.title.partition(".")[0]
    gradebook = Gradebook(roster, heading, may_add=not column) if roster else None
    if out.resolve().is_relative_to(download.resolve()):
        raise ValueError(f"{out} is among the submissions. Give --out a folder outside them.")
    submissions = read_submissions(download)
    notify(f"Grading {counted(len(submissions), 'submission')} of {lab.path.name}. {NO_SANDBOX}")
    marks = mark_all(lab, submissions, out / ".graded", workers)
    flag_copies(lab, marks)

    files: dict[str, bytes] = {}
    students: dict[str, Student] = {}
    if gradebook:
        lines = match(gradebook.roster, submissions, marks, lab.path.stem)
        students = {file: gradebook.roster.students[line] for file, line in lines.items()}
        scores, notes = _entries(gradebook, marks, lines, overwrite)
        name = f"gradebook{gradebook.roster.path.suffix}"
        files[name] = gradebook.filled(scores)
        files["to-check.txt"] = _encoded("".join(f"{note}\n" for note in notes))
        notes.insert(0, f"{name} has {counted(len(scores), 'mark')} in {gradebook.heading!r}.")
    rows: list[list[object]] = []
    for mark in marks:
        page, student = _page_name(mark.file), students.get(mark.file, Student("", "", ""))
        files[page] = _encoded(feedback_page(lab, mark, student.name or mark.file))
        points = [mark.tests[id].points if mark.tests else None for id in lab.points]
        details = "; ".join(mark.flags), " ".join(mark.mistakes), page
        rows.append([mark.file, student.name, student.id, mark.score, *details, *points])
    headings = ["file", "name", "id", "score", "flags", "mistakes", "feedback", *lab.points]
    files["marks.csv"] = _csv([headings, *rows])
    tally = Counter(name for mark in marks for name in mark.mistakes).most_common()
    files["mistakes.csv"] = _csv([("mistake", "submissions"), *tally])
    _write(out, files, overwrite)

    flagged, ungraded = sum(bool(m.flags) for m in marks), sum(not m.tests for m in marks)
    notify(f"Wrote {out / 'marks.csv'}: {flagged} flagged, of which {ungraded} have no score.")
    if tally:
        notify("Commonest mistakes: " + ", ".join(f"{name} {n}" for name, n in tally[:5]) + ".")
    for note in notes if gradebook else ():
        notify(note)


def _entries(
    gradebook: Gradebook, marks: list[Mark], lines: dict[str, int], overwrite: bool
) -> tuple[dict[int, float], list[str]]:
    """The scores to enter, by line, and a note on everyone who gets none."""
    scores = {}
    notes = [f"Unmatched: {mark.file}" for mark in marks if mark.file not in lines]
    for line, student in gradebook.roster.students.items():
        who = f"{student.name} ({student.id})" if student.id else student.name
        own = [mark for mark in marks if lines.get(mark.file) == line]
        if not own:
            notes.append(f"Missing: {who}")
        elif len(own) > 1:
            notes.append(f"In twice: {who}: {', '.join(mark.file for mark in own)}")
        elif own[0].score is None:
            notes.append(f"Not graded: {who}: {own[0].flags[0]}")
        elif gradebook.mark_on(line) and not overwrite:
            notes.append(f"Kept: {who} has {gradebook.mark_on(line)}, and scored {own[0].score:g}")
        else:
            scores[line] = own[0].score
    return scores, sorted(notes)


def _page_name(file: str) -> str:
    """A name that is safe on every system, and is this file's alone."""
    stem = re.sub(r"\W+", "_", file.removesuffix(".ipynb"))[:60].strip("_")
    return f"feedback/{stem}-{hashlib.sha256(_encoded(file)).hexdigest()[:6]}.html"


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    def cell(value: object) -> str:
        if value is None:
            return ""
        return f"{value:g}" if isinstance(value, float) else escape_formula(value)

    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in rows)
    return _encoded("\ufeff" + text.getvalue())  # Without the mark, Excel misreads accents.


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")


def _write(out: Path, files: dict[str, bytes], overwrite: bool) -> None:
    """Write them all, or none if one would replace a file that is different."""
    changed = {
        name: content
        for name, content in files.items()
        if not (out / name).exists() or (out / name).read_bytes() != content
    }
    in_the_way = [name for name in changed if (out / name).exists()]
    if in_the_way and not overwrite:
        raise ValueError(
            f"{out / min(in_the_way, key=len)} exists and would change, so nothing was written. "
            "Give --overwrite; the grading is kept, and will not be repeated."
        )
    for name, content in changed.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        unfinished = out / ".graded/partial"
        unfinished.write_bytes(content)
        unfinished.replace(out / name)
