"""A still picture: a matplotlib figure on a desktop, and SVG in a browser."""

from collections.abc import Callable
from importlib.util import find_spec

from minimax_lab.browser import IN_BROWSER
from minimax_lab.display.figures.drawing import Drawing

SCREEN_DPI = 96
Png = tuple[bytes, dict[str, int]]


def has_matplotlib() -> bool:
    return find_spec("matplotlib") is not None


def uses_matplotlib() -> bool:
    """In a browser it is a long download and slow to start, so only charts wait for it."""
    return not IN_BROWSER and has_matplotlib()


class Picture:
    """It shows itself in a notebook, as PNG or else as HTML. A chart has no `drawing`."""

    drawing: Drawing
    savefig: Callable[..., None]

    def _repr_png_(self) -> Png | None:
        return None

    def _repr_html_(self) -> str | None:
        return None

    def __repr__(self) -> str:
        return "<Figure>"
