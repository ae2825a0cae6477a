"""Keeps users' text from running as a formula when a CSV file is opened."""

import re


def escape_formula(cell: object) -> str:
    """An apostrophe goes wherever a formula could start, whichever separator splits the cells."""
    return re.sub(r'(^|[;,])(?=[\s"]*[-=+@])', r"\1'", str(cell))
