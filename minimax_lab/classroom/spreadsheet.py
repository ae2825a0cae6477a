"""Spreadsheets: a user's file as text, and users' text kept from running as a formula."""

import csv
import io
import re


def sheet_text(content: bytes, encoding: str | None) -> tuple[str, str | None]:
    """The text of a CSV file and its encoding, or a workbook's first sheet as CSV and None."""
    from bs4.dammit import UnicodeDammit  # The site has no use for it, and leaves it out.

    if content.startswith(b"PK\x03\x04"):
        return _workbook_text(content), None
    if content.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise ValueError("this is an old Excel workbook or a document. Save it as .xlsx or CSV.")
    if encoding:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
    return decoded.unicode_markup or "", decoded.original_encoding or "utf-8"


def _workbook_text(content: bytes) -> str:
    import openpyxl

    try:
        book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    except Exception:  # openpyxl raises whatever it first trips over.
        raise ValueError(
            "this is not a workbook that can be read. Save it as .xlsx or CSV."
        ) from None
    text = io.StringIO()
    for row in book.worksheets[0].iter_rows():
        cells = [_shown(cell.value, cell.number_format) for cell in row]
        csv.writer(text, delimiter="\t").writerow(cells)
    return text.getvalue()


def _shown(value: object, number_format: str) -> str:
    """A cell on one line. An id may be a number whose leading zeros are only in its format."""
    if isinstance(value, int) and re.fullmatch("0+", number_format):
        return str(value).zfill(len(number_format))
    return "" if value is None else " ".join(str(value).split())


def escape_formula(cell: object) -> str:
    """An apostrophe goes wherever a formula could start, whichever separator splits the cells."""
    return re.sub(r'(^|[;,])(?=[\s"]*[-=+@])', r"\1'", str(cell))
