"""A copy of the course system's gradebook, with one column filled in."""

import codecs
import csv
import io
import re

from minimax_lab.classroom.roster import Roster

EMPTY = ("", "-")  # Moodle writes a dash for no mark.
LAST_COLUMN = "End-of-Line Indicator"  # Brightspace's, which must stay last


class Gradebook:
    """The column is the one whose heading has `heading` in it. If none has, it may be added."""

    def __init__(self, roster: Roster, heading: str, may_add: bool) -> None:
        if roster.header is None:
            raise ValueError(f"{roster.path} has no headings, so it has no column for the marks.")
        self.roster, self.header = roster, roster.header
        headings = self.header.cells
        words = map(re.escape, re.findall(r"\d+|[^\W\d_]+", heading))
        pattern = re.compile(r"(?<!\w)" + r"[\W_]*".join(words) + r"(?!\d)", re.IGNORECASE)
        found = [i for i, text in enumerate(headings) if text == heading]
        found = found or [i for i, text in enumerate(headings) if pattern.search(text)]
        if len(found) > 1 or not (found or may_add):
            choices = ", ".join(repr(headings[i]) for i in found or range(len(headings)))
            raise ValueError(f"Which column is for {heading}? Give --column one of: {choices}.")
        self.is_new = not found
        self.column = found[0] if found else len(headings) - (headings[-1] == LAST_COLUMN)
        self.heading = heading if self.is_new else headings[self.column]

    def mark_on(self, line: int) -> str:
        """The mark that the student has already, or ''."""
        cells = self.roster.rows[line][self.column : self.column + 1]
        return "" if self.is_new or not cells or cells[0] in EMPTY else cells[0]

    def filled(self, scores: dict[int, float]) -> bytes:
        """The file, with the scores of the students on these lines."""
        return self._workbook(scores) if self.roster.encoding is None else self._text(scores)

    def _workbook(self, scores: dict[int, float]) -> bytes:
        import openpyxl

        book, file = openpyxl.load_workbook(io.BytesIO(self.roster.content)), io.BytesIO()
        sheet = book.worksheets[0]
        if self.is_new:
            sheet.insert_cols(self.column + 1)
            sheet.cell(self.header.line, self.column + 1, self.heading)
        for line, score in scores.items():
            sheet.cell(line, self.column + 1, score)
        book.save(file)
        return file.getvalue()

    def _text(self, scores: dict[int, float]) -> bytes:
        """Only the rows that change are written anew. The rest stay as they were."""
        lines = io.StringIO(self.roster.text, newline="").readlines()
        reader = csv.reader(lines, delimiter=self.header.delimiter)
        marks = {line: f"{score:g}" for line, score in scores.items()}
        if self.is_new:
            marks[self.header.line] = self.heading
        rows, line = [], 1
        for cells in reader:
            row = "".join(lines[line - 1 : reader.line_num])
            if line in marks or (self.is_new and line > self.header.line and cells):
                cells += [""] * (self.column + 1 - self.is_new - len(cells))
                cells[self.column : self.column + 1 - self.is_new] = [marks.get(line, "")]
                row = self._row(cells, like=row)
            rows.append(row)
            line = reader.line_num + 1
        boms = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        bom = "\ufeff" if self.roster.content.startswith(boms) else ""
        encoding = self.roster.encoding or ""
        adds_its_own = "".encode(encoding) != b""
        return (("" if adds_its_own else bom) + "".join(rows)).encode(encoding)

    def _row(self, cells: list[str], like: str) -> str:
        file, quotes_all = io.StringIO(), like.startswith('"') and like.rstrip().endswith('"')
        csv.writer(
            file,
            delimiter=self.header.delimiter,
            quoting=csv.QUOTE_ALL if quotes_all else csv.QUOTE_MINIMAL,
        ).writerow(cells)
        return file.getvalue().removesuffix("\r\n") + like[len(like.rstrip("\r\n")) :]
