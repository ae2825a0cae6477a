"""Make the students' labs in notebooks/exercises from their sources in notebooks/solutions."""

from pathlib import Path

import nbformat
from nbgrader import preprocessors

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
STEPS = ("LockCells", "ClearSolutions", "ClearOutput", "ComputeChecksums", "ClearHiddenTests")


def student_copy(source):
    book = nbformat.read(source, as_version=4)
    for step in STEPS:
        book, _ = getattr(preprocessors, step)().preprocess(book, {})
    for cell in book.cells:
        if cell.metadata.get("nbgrader", {}).get("grade_id") == "student_id":
            cell.source = 'STUDENT_ID = ""'
    return nbformat.writes(book) + "\n"


if __name__ == "__main__":
    (NOTEBOOKS / "exercises").mkdir(exist_ok=True)
    for source in sorted((NOTEBOOKS / "solutions").glob("*.ipynb")):
        target = NOTEBOOKS / "exercises" / source.name
        target.write_text(student_copy(source), encoding="utf-8", newline="\n")
        print(target.relative_to(NOTEBOOKS.parent))
