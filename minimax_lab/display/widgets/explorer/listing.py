"""The code beside the tree: pseudocode for our searches, and the source of anybody else's."""

import linecache
import textwrap
from typing import NamedTuple

from minimax_lab._util import is_users
from minimax_lab.display.widgets.explorer.tie_rule import tie_rule
from minimax_lab.tracing.trace import Trace, family, record_of, steps_of


class Listing(NamedTuple):
    rows: list[tuple[int | None, str]]  # line number and text
    lit: list[int]  # the row of each step, or -1


def listing(t: Trace) -> Listing:
    if family(t.search):
        lines = _pseudocode(t)
        row_of_kind = {kind: row for row, (kind, _) in enumerate(lines)}
        lit = [row_of_kind[step.kind] for step in steps_of(t)]
        return Listing([(None, text) for _, text in lines], lit)
    rows: list[tuple[int | None, str]] = []
    row_of_line = {}
    for file, first, last in _spans(t):
        source = "".join(linecache.getlines(file)[first - 1 : last])
        if rows:
            rows.append((None, ""))
        for number, text in enumerate(textwrap.dedent(source).rstrip().split("\n"), first):
            row_of_line[file, number] = len(rows)
            rows.append((number, text))
    lines_run = [step.line for step in steps_of(t)]
    lit = [row_of_line.get((at.code.co_filename, at.number), -1) if at else -1 for at in lines_run]
    return Listing(rows, lit)


def _spans(t: Trace) -> list[tuple[str, int, int]]:
    """The file, first line and last line of each function that ran, with those inside it."""
    by_file: dict[str, list[tuple[int, int]]] = {}
    for code in record_of(t).functions:
        first = code.co_firstlineno
        has_source = is_users(code) and linecache.getline(code.co_filename, first)
        if has_source and code.co_name != "<module>":
            last = max(end or first for _, end, _, _ in code.co_positions())
            by_file.setdefault(code.co_filename, []).append((first, last))
    spans = []
    for file, functions in by_file.items():
        shown = 0
        for first, last in sorted(functions, key=lambda span: (span[0], -span[1])):
            if last > shown:
                spans.append((file, max(first, shown + 1), last))
                shown = last
    return spans


def _pseudocode(t: Trace) -> list[tuple[str, str]]:
    """(kind of step, line) pairs."""
    kind = family(t.search)
    window, alpha, beta = "", "", ""
    if kind != "minimax":
        window, alpha, beta = ", α, β", "; α = max(α, best)", "; β = min(β, best)"
    lines = [
        ("enter", f"search(state{window}):"),
        ("leaf", "  at a leaf: return evaluate(state)"),
        ("table", "  if the table settles it: return that"),
        ("", "  for each move:"),
        ("", f"    v = search(next state{window})"),
        ("max", f"    Max: best = max(best, v){alpha}"),
        ("min", f"    Min: best = min(best, v){beta}"),
        ("cut", f"    if α {'>' if tie_rule(t) is False else '≥'} β: skip the other moves"),
        ("return", "  return best"),
    ]
    absent = {"minimax": ("table", "cut"), "alphabeta": ("table",)}.get(kind or "", ())
    return [(step, line) for step, line in lines if step not in absent]
