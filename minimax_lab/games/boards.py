"""What the board games share: reading typed positions, and wording errors."""

import re
import unicodedata
from collections.abc import Iterable
from operator import index
from typing import Any

MAX_TEXT = 100_000
DASHES = dict.fromkeys(map(ord, "−‐‑‒–—"), "-")
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
QUOTES = {ord("“"): '"', ord("”"): '"', ord("‘"): "'", ord("’"): "'"}
BETWEEN_LISTS = re.compile(r"[\])]\s*,?\s*[\[(]")  # such as "], ["
PUNCTUATION = re.compile(r"[\s,;\[\]()'\"]")
RULED_LINE = re.compile(r"[-+|=]*[+=][-+|=]*|[|/]*")  # such as "+---+---+"


def plain_text(text: object) -> str:
    """`text` without what word processors and web pages add to it."""
    if not isinstance(text, str):
        raise TypeError(f"Give the position as text, in quotes, not as {type(text).__name__}.")
    if len(text) > MAX_TEXT:
        raise ValueError(f"This text has {len(text):,} characters; the limit is {MAX_TEXT:,}.")
    return unicodedata.normalize("NFKC", text).translate(DASHES | INVISIBLE | QUOTES).strip()


def read_grid(text: str, columns: int, rows: int) -> list[str]:
    """The rows of a typed board, top first, as strings of X, O and '.'."""
    labels = "".join(map(str, range(1, columns + 1)))
    grid = [row for row in _typed_rows(text) if row not in ("", labels)]
    cells = "".join(grid)
    if strange := re.search(r"[^XO.]", cells):
        raise ValueError(
            f"A board cannot hold {strange[0]!r}. Use the letters X and O, and '.' for empty."
        )
    has_no_rows = len(grid) in (1, len(cells))  # It is all on one line, or a cell to a line.
    if has_no_rows and len(cells) == columns * rows:
        return [cells[start : start + columns] for start in range(0, len(cells), columns)]
    if [len(row) for row in grid] != [columns] * rows:
        found = f"rows of {listed(map(len, grid))}" if len(grid) > 1 else len(cells)
        raise ValueError(
            f"The board needs {rows} rows of {columns} squares, but this has {found}. "
            "Write '.' for each empty square."
        )
    return grid


def _typed_rows(text: str) -> list[str]:
    """The rows in capitals, without punctuation or ruled lines, and with '.' for empty."""
    text = BETWEEN_LISTS.sub("\n", text.upper())
    lines = [PUNCTUATION.sub("", line) for line in text.splitlines()]
    lines = [line for line in lines if not RULED_LINE.fullmatch(line)]
    if len(lines) == 1:
        separator = "/" if "/" in lines[0] else "|"
        lines = lines[0].split(separator)
    lines = [re.sub(r"[|/]", "", line) for line in lines]
    return [re.sub(r"[-_·]", ".", line) for line in lines]


def require_turns_taken(xs: int, os: int, x_won: bool, o_won: bool) -> None:
    if xs - os not in (0, 1):
        raise impossible(f"X starts and the players take turns, but X has {xs} and O has {os}")
    if x_won and o_won:
        raise impossible("both players have won")
    if (x_won and xs == os) or (o_won and xs > os):
        raise impossible(f"play went on after {'X' if x_won else 'O'} had won")


def impossible(reason: str) -> ValueError:
    return ValueError(f"This position is impossible: {reason}.")


def illegal(move: object, reason: str, legal: Iterable[object]) -> ValueError:
    moves = listed(legal)
    if not moves:
        return ValueError(f"Move {move!r} is illegal: the game is over.")
    return ValueError(f"Move {move!r} is illegal: {reason}. The legal moves are {moves}.")


def whole(number: Any) -> int:
    """`number` if it is an integer (NumPy's too), else -1, which no board has a use for."""
    if type(number) is int:
        return number
    if isinstance(number, bool) or not hasattr(number, "__index__"):
        return -1
    return index(number)


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def board_png(game: Any, state: object) -> tuple[bytes, dict[str, int]]:
    # Imported here so that matplotlib loads only when a notebook asks for a picture.
    from minimax_lab.display.figures.board_figure import board_figure

    return board_figure(game, state)._repr_png_()
