"""The lessons' pictures: charts, rows of boards, and sliders that redraw a picture."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from minimax_lab.display import palette
from minimax_lab.display.figures.bitboard_figure import bitboard_row
from minimax_lab.display.figures.board_figure import board_figure
from minimax_lab.display.figures.canvas import SCREEN_DPI, Picture, side_by_side
from minimax_lab.display.figures.frontier_figure import frontier_tree
from minimax_lab.display.figures.marked_boards import marked_boards
from minimax_lab.display.figures.network_figure import network_diagram
from minimax_lab.display.figures.outline_figure import tree_outlines
from minimax_lab.display.figures.pruning import proof_trees, window_tree
from minimax_lab.display.figures.tree_figure import whole_tree
from minimax_lab.display.widgets.sliders.widget import sliders

__all__ = [
    "bar_chart",
    "bitboard_row",
    "board_row",
    "frontier_tree",
    "line_chart",
    "marked_boards",
    "network_diagram",
    "proof_trees",
    "sliders",
    "tree_outlines",
    "whole_tree",
    "window_tree",
]

# Each series differs in marker as well as colour, for a grey print.
SERIES = [(palette.MIN, "o"), (palette.MAX, "s"), (palette.ACCENT, "^"), (palette.INK, "D")]


def line_chart(
    xs: Iterable[float],
    series: Mapping[str, Sequence[float]],
    x_label: str,
    y_label: str,
    *,
    guides: Mapping[str, Sequence[float]] | None = None,
    log: bool = False,
) -> Picture:
    """A marked line for each of `series`, and a broken grey one for each of `guides`."""
    figure, axes = _chart(3.5)
    xs = list(xs)
    for i, (name, ys) in enumerate(series.items()):
        colour, marker = SERIES[i % len(SERIES)]
        axes.plot(xs[: len(ys)], ys, color=colour, marker=marker, markersize=4.5, label=name)
    for i, (name, ys) in enumerate((guides or {}).items()):
        dashes = ("--", ":", "-.")[i % 3]
        axes.plot(xs[: len(ys)], ys, dashes, color=palette.MUTED, lw=1.2, label=name, zorder=3)
    axes.set(xlabel=x_label, ylabel=y_label, yscale="log" if log else "linear")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda y, _: _figure_text(y)))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(axis="y", color=palette.TILE)
    legend = axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    for text in legend.get_texts():
        text.set_parse_math(False)
    return figure


def bar_chart(values: Mapping[str, float], label: str, *, log: bool = False) -> Picture:
    """A bar for each value, top to bottom, with its figure beside it."""
    figure, axes = _chart(0.8 + 0.36 * len(values))
    bars = axes.barh(range(len(values)), list(values.values()), 0.62, color=palette.MIN, log=log)
    axes.bar_label(bars, [_figure_text(value) for value in values.values()], padding=4)
    axes.set_yticks(range(len(values)), list(map(str, values)), parse_math=False)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: _figure_text(x)))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.set(xlabel=label, ylim=(len(values) - 0.5, -0.5), xmargin=0.14)
    if log:
        axes.set_xlim(left=10 ** math.floor(math.log10(min(values.values()) / 2)))
    else:
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    return figure


def board_row(game: Any, states: Mapping[Any, Any]) -> Picture:
    """The boards side by side, each under its key."""
    return side_by_side([board_figure(game, s) for s in states.values()], list(map(str, states)))


def _chart(height: float) -> tuple[Picture, Axes]:
    figure = Picture(figsize=(7.2, height), dpi=2 * SCREEN_DPI, layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(palette.FADED)
    for axis in (axes.xaxis, axes.yaxis):
        axis.label.set_parse_math(False)
    axes.tick_params(which="both", color=palette.FADED)
    return figure, axes


def _figure_text(value: float) -> str:
    return (f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}").replace("-", "−")
