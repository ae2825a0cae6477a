"""What the board games share: cleaning typed text, and wording errors."""

import re
import unicodedata
from collections.abc import Iterable
from operator import index
from typing import Any

MAX_TEXT = 100_000
DASHES = dict.fromkeys(map(ord, "−‐‑‒–—"), "-")
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
QUOTES = {ord("“"): '"', ord("”"): '"', ord("‘"): "'", ord("’"): "'"}


def plain_text(text: object) -> str:
    """`text` without what word processors and web pages add to it."""
    if not isinstance(text, str):
        raise TypeError(f"Give the position as text, in quotes, not as {type(text).__name__}.")
    if len(text) > MAX_TEXT:
        raise ValueError(f"This text has {len(text):,} characters; the limit is {MAX_TEXT:,}.")
    if power := re.search(r"(?<!\w)\d++[⁰¹²³⁴-⁹]", text):  # It would be normalized to more digits.
        raise ValueError(f"Cannot read {power[0]!r}: write the number out.")
    return normalized(text)


def normalized(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(DASHES | INVISIBLE | QUOTES)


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


def board_png(game: Any, state: object) -> tuple[bytes, dict[str, int]] | None:
    # Imported here so that the drawing code loads only when a notebook asks for a picture.
    from minimax_lab.display.figures.board_figure import board_figure

    return board_figure(game, state)._repr_png_()


def board_html(game: Any, state: object) -> str | None:
    """The picture where there is no PNG of it, as in a browser."""
    from minimax_lab.display.figures.board_figure import board_figure
    from minimax_lab.display.figures.picture import uses_matplotlib

    return None if uses_matplotlib() else board_figure(game, state)._repr_html_()
