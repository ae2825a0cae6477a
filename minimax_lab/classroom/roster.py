"""Reads the students from a CSV file, as spreadsheets and course systems save it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

Notify = Callable[[str], object]
Entry = tuple[int, str, str]  # line, name, id

# The first heading found wins. Reordering IDS would give students different worksheets.
FULL = "fullname|studentname|name|names|student|students|nom|nombre|nome|naam|姓名|氏名|фио"
FIRST = "firstname|givenname|givennames|forename|first|vorname|prenom|voornaam|nombre|nome|имя"
LAST = (
    "lastname|surname|familyname|last|nachname|nomdefamille|achternaam|apellidos|apellido|cognome"
    "|sobrenome|фамилия|nom|name"
)
IDS = (
    "studentid|studentnumber|studentno|sisuserid|idnumber|orgdefinedid|matrikelnummer|学号|sid|id"
    "|userid|netid|username|sisloginid|emailaddress|email"
)
INVISIBLE = r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff]"
ID_BESIDE_A_NAME = r"[\t;,|] *\S*[\d@]|\d[\t;,|]"
NOT_STUDENTS = {"pointspossible", "studenttest", "total", "average", "overallaverage"}


class Student(NamedTuple):
    """`key` decides the problem: the id, or failing that the name."""

    name: str
    id: str
    key: str


class Row(NamedTuple):
    line: int
    cells: list[str]


class Header(NamedTuple):
    delimiter: str
    line: int
    cells: list[str]
    names: list[int]  # the columns that are joined to make a name
    ids: list[int]  # the columns that may hold an id, best first


def read_roster(
    path: str | Path,
    *,
    name_columns: Sequence[str] = (),
    id_column: str | None = None,
    encoding: str | None = None,
    notify: Notify = print,
) -> list[Student]:
    """The students in file order. `notify` hears of each guess; a fault is a ValueError."""
    try:
        text = _decode(Path(path).read_bytes(), encoding, notify)
        students = _students(_entries(text, name_columns, id_column, notify), notify)
    except (ValueError, LookupError, csv.Error) as error:
        raise ValueError(f"{path}: {error}") from None
    if not students:
        raise ValueError(f"{path}: there are no students in it.")
    return students


def _decode(data: bytes, encoding: str | None, notify: Notify) -> str:
    advice = "Save it as CSV UTF-8, or give --encoding."
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise ValueError("this is a workbook or a document. Save it as CSV UTF-8.")
    if encoding or not data:
        return data.decode(encoding or "utf-8").lstrip("\ufeff")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text, found = decoded.unicode_markup or "", decoded.original_encoding or "utf"
    # No Western name has four accents running, but other scripts read as cp1252 do.
    western = found == "cp1252" and not re.search(r"[^\0-\x7f\s]{4}", text)
    if "\0" in text:
        raise ValueError(f"it has NUL bytes, so it is damaged or UTF-16 without a BOM. {advice}")
    if not (found.startswith("utf") or western):
        raise ValueError(f"its encoding is not UTF-8, cp1252 or UTF-16 with a BOM. {advice}")
    if western:
        notify(f"The roster was read as cp1252. Do the accents look wrong? {advice}")
    return text


def _rows(text: str, delimiter: str, strict: bool = False) -> list[Row]:
    source = io.StringIO(text, newline=None)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    rows, line = [], 1
    try:
        for cells in reader:
            row = Row(line, [_clean(cell) for cell in cells])
            if any(_heading(cell) or "?" in cell for cell in row.cells):  # not blank, nor a rule
                rows.append(row)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line} has a stray quotation mark ({error}).") from None
    return rows


def _clean(cell: str) -> str:
    cell = re.sub(INVISIBLE, "", cell)
    cell = unicodedata.normalize("NFC", " ".join(cell.split()))
    return re.sub(r"""^="(\w*)"$|^'(\d+)$""", r"\1\2", cell)  # How exports protect leading zeros.


def _heading(cell: str) -> str:
    plain = unicodedata.normalize("NFKD", cell.casefold().replace("#", "number"))
    return "".join(filter(str.isalnum, plain))


def _as_header(
    delimiter: str, row: Row, name_columns: Sequence[str], id_column: str | None
) -> Header:
    headings = [_heading(cell) for cell in row.cells]

    def find(wanted: Iterable[str]) -> list[int]:
        return [headings.index(heading) for heading in wanted if heading in headings]

    full, first, last, ids = (find(known.split("|")) for known in (FULL, FIRST, LAST, IDS))
    names = [first[0], last[0]] if first and last else (full or last or first)[:1]
    if name_columns:
        names = find(map(_heading, name_columns))
    if id_column:
        ids = find([_heading(id_column)])
    return Header(delimiter, row.line, row.cells, names, ids)


def _entries(
    text: str, name_columns: Sequence[str], id_column: str | None, notify: Notify
) -> Iterator[Entry]:
    """The entries below the row that has the most known headings, under any delimiter."""
    tables = {delimiter: _rows(text, delimiter) for delimiter in "\t;,|"}
    candidates = [
        _as_header(delimiter, row, name_columns, id_column)
        for delimiter, rows in tables.items()
        for row in rows[:50]
    ]
    if not candidates:
        return
    known = [header for header in candidates if header.names or header.ids]
    header = max(known, key=lambda h: (len(h.names + h.ids), len(h.cells)), default=candidates[0])
    for column in filter(None, [*name_columns, id_column]):
        if _heading(column) not in map(_heading, header.cells):
            raise ValueError(
                f"no column is called {column!r}. Line {header.line} has {header.cells}."
            )
    start = header.line if known else 0
    # A lone "Students" above rows of names and ids is a title, not a header.
    below = " ".join("\t".join(row.cells) for row in tables["\t"] if row.line > start)
    is_title = len(header.cells) == 1 and re.search(ID_BESIDE_A_NAME, below)
    if known and not is_title:
        yield from _below_header(text, header, notify)
    else:
        delimiter = max(tables, key=lambda d: sum(len(row.cells) > 1 for row in tables[d]))
        rows = _rows(text, delimiter, strict=True)
        yield from _without_header([row for row in rows if row.line > start], notify)


def _below_header(text: str, header: Header, notify: Notify) -> Iterator[Entry]:
    delimiter, start, headings, names, ids = header
    if not names and len(headings) > len(ids):
        raise ValueError(f"which of {headings} on line {start} is the name? Give --name-column.")
    names_used = " + ".join(headings[i] for i in names) or "none"
    ids_used = ", else ".join(headings[i] for i in ids) or "none (see --id-column)"
    notify(f"Names: {names_used}. Ids: {ids_used}.")
    for line, cells in _rows(text, delimiter, strict=True):
        if line <= start or cells == headings:
            continue
        if any(cells[len(headings) :]):
            raise ValueError(
                f"line {line} has more cells than the header. Quote any name with {delimiter!r}."
            )
        cells += [""] * len(headings)
        name = " ".join(cells[i] for i in names if cells[i])
        id = next((cells[i] for i in ids if cells[i]), "")
        if not (name or id) or _heading(name or id) in NOT_STUDENTS:
            notify(f"Line {line} is not a student, and is left out: {' '.join(cells).strip()[:40]}")
            continue
        if ids and names and not (id and name):
            notify(f"Line {line}, {name or id}, has no {'id' if name else 'name'}.")
        yield line, name, id


def _without_header(rows: list[Row], notify: Notify) -> Iterator[Entry]:
    def is_id(cell: str) -> bool:
        return bool(re.fullmatch(r"\S*[\d@]\S*", cell))

    ids_per_row = 1 if any(is_id(cell) for row in rows for cell in row.cells) else 0
    for line, cells in rows:
        ids = [cell for cell in cells if is_id(cell)]
        words = [cell for cell in cells if cell and not is_id(cell)]
        if len(ids) != ids_per_row or len(words) > 2:
            raise ValueError(
                f"there is no known header, and line {line}, {cells}, is not plainly a name and an "
                "id. Add the header Name,ID or give --name-column and --id-column."
            )
        yield line, ", ".join(words), "".join(ids)
    if rows:
        notify(f"There is no known header, so the first student is {' '.join(rows[0].cells)}.")


def _students(entries: Iterator[Entry], notify: Notify) -> list[Student]:
    students: dict[str, Student] = {}
    namesakes: Counter[str] = Counter()
    for line, name, id in entries:
        if re.fullmatch(r"\d[.,]\d+E\+\d+|\dE\+\d+", id, re.IGNORECASE):
            raise ValueError(f"a spreadsheet rounded the id on line {line} to {id}. Export again.")
        if re.search(r"\?\?|\w\?\w|\ufffd|Ã[\x80-\xbf]", name):
            notify(f"Line {line}, {name}, seems to have lost letters. Export it as CSV UTF-8.")
        key = id or name
        while not id and key in students:
            namesakes[name] += 1
            key = f"{name} ({namesakes[name] + 1})"
        if key not in students:
            students[key] = Student(name if id else key, id, key)
            if key not in (id, name):
                notify(f"Line {line} repeats a name and has no id, so that student is {key}.")
        elif students[key].name == name:
            notify(f"Line {line} repeats {name or id}, who is counted once.")
        else:
            raise ValueError(
                f"line {line} gives {name} the id {id}, which {students[key].name} has too. "
                "Correct it, or give --id-column."
            )
    return list(students.values())
