"""What the widgets share: their browser files, and a still picture."""

from importlib.resources import files
from typing import Any

from anywidget import AnyWidget

from minimax_lab.display import palette
from minimax_lab.display.figures.canvas import Picture

EXPLORER_SCRIPTS = ["board.js"]
EXPLORER_SCRIPTS += [f"explorer/{name}.js" for name in ("model", "tree", "editor", "explorer")]
COLOURS = {"max": palette.MAX, "min": palette.MIN, "accent": palette.ACCENT}


def static(*names: str) -> str:
    """Files joined into one text. anywidget loads a single module, so the scripts share a scope."""
    folder = files("minimax_lab.display.widgets")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def script(view: str, *names: str) -> str:
    return f"{static('dom.js', *names)}\nexport default {{ render: {view} }};"


def styles() -> str:
    variables = "".join(f"--{name}-base: {colour};" for name, colour in COLOURS.items())
    return f".mml {{{variables}}}\n{static('widgets.css')}"


class Widget(AnyWidget):
    """Shows live under a kernel, and as `_still()` wherever there is none."""

    def _still(self) -> Picture:
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # Under ipywidgets 7 there is none to inherit: it shows the live widget by another route.
        inherited = getattr(super(), "_repr_mimebundle_", lambda **_: None)
        data, metadata = inherited(**kwargs) or ({}, {})
        png, size = self._still()._repr_png_()
        return data | {"text/plain": repr(self), "image/png": png}, metadata | {"image/png": size}
