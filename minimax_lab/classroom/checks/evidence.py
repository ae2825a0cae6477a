"""A breach in words, and the line of the learner's code at which it happens."""

import linecache
import re
import textwrap

from minimax_lab._util import counted, number
from minimax_lab.classroom.checks.audit import Breach, Visit
from minimax_lab.classroom.checks.report import verbatim
from minimax_lab.tracing.frames import SHORT_WINDOW_NAMES, WINDOW_NAMES
from minimax_lab.tracing.record import Line, Window
from minimax_lab.tracing.steps import window_text

LINES_ABOVE = 2
BOUND = "|".join(name for names in WINDOW_NAMES + SHORT_WINDOW_NAMES for name in names)


def sentence(breach: Breach) -> str:
    """What happened at the node, and what should have. Numbers have the function's own signs."""
    visit, rule, count = breach.visit, breach.rule, breach.count
    node, place = visit.node, _place(visit)
    result = number(node.returned if node.returned is not None else node.value)
    if rule == "leaf":
        value = visit.game.evaluate(node.state)
        side = f", which is {number(-value)} for the Minimizer" if node.sign < 0 else ""
        return f"At {place}, evaluate gives {number(value)}{side}, but yours returns {result}."
    if rule == "depth":
        child = visit.children[count]
        return (
            f"At {place} the depth is {visit.depth:g}. So {_name(child)} should get depth "
            f"{visit.depth - 1:g}, but yours gives it {child.node.depth}."
        )
    if rule == "turn":
        child = visit.children[count]
        return f"From {place}, a move leads to {_name(child)}, where the same player moves again."
    if rule == "too-deep":
        return f"No depth is left at {place}, but yours searches below it."
    if rule in ("too-shallow", "unsearched"):
        left = "no depth limit" if visit.depth == float("inf") else f"depth {visit.depth:g} left"
        return f"At {place}, with {left}, yours returns {result} without searching any move."
    if rule == "child":
        return f"At {place}, yours calls apply_move, but never searches a state that it gives."
    if rule == "root":
        return f"The root starts with {_own(visit.window, visit)}, though nothing is known yet."
    if rule == "table":
        return _reuse(visit, place)

    before = (
        f"At {place}, {_values(visit, count)}" if count else f"At {place}, no move is tried yet"
    )
    right = visit.right_window(count)
    if rule == "window":
        child = visit.children[count]
        return (
            f"{before}. So {_name(child)} should start with {_own(right, child)}, "
            f"but yours starts it with {_own(child.window, child)}."
        )
    if rule == "update":
        held = _own(visit.held_window(count) or right, visit)
        return f"{before}. That should make {_own(right, visit)}, but yours has {held}."
    if rule == "late-cut":
        closed = _own(right, visit)
        return f"{before}. With {closed} the window is closed, but yours tries another move."
    if rule == "early-cut":
        skipped = ", ".join(str(move) for move in visit.moves if move not in visit.tried)
        reason = f", though with {_own(right, visit)} the window is open" if node.window else ""
        return f"{before}. Yours never tries move {skipped}{reason}."
    sign = node.sign if node.parent else 1
    best = number(sign * visit.best_of(visit.values))
    return f"{before}. So it should return {best}, but yours returns {result}."


def false_tie(root: Visit, move: object) -> str:
    """How a move that was cut off came to look as good as the best."""
    for child in root.children:
        if child.node.move == move and child.result is not None:
            return (
                f"The search of {_name(child)} was cut off, so its {number(child.result)} is only "
                f"a bound. It is really worth {number(child.true_value)}."
            )
    return ""


def line_of(breach: Breach) -> Line | None:
    """The line to look at: where the wrong number was set, or the wrong turn was taken."""
    visit, rule, count = breach.visit, breach.rule, breach.count
    record, node = visit.record, visit.node
    if rule == "result":
        lines = record.lines_run(node)
        if node.parent is None and node.sign < 0 and visit.returns(-visit.best_of(visit.values)):
            return lines[-1] if lines else None  # A negamax whose sign is not put right at the end.
        return origin(own_lines(visit), 0)
    if rule in ("early-cut", "leaf", "too-shallow", "unsearched", "table"):
        return record.exit_line(node)
    if rule == "child":
        return next((x for x in record.lines_run(node) if "apply_move" in x.text), None)
    if rule == "root":
        lines = [line for line in record.lines[: node.visits[0].entered] if line]
        starts = [line for line in lines if len(re.findall(r"inf|maxsize|\d+", line.text)) > 1]
        return next((line for line in starts if re.search(r"inf|maxsize|\d\d", line.text)), None)
    if count == len(visit.children):
        return _last(record.lines_run(node, after=node.visits[-1]), _assigning(BOUND))
    child = visit.children[count].node
    start = visit.children[count - 1].node.left if count else node.entered
    between = record.lines[start : child.entered]
    if rule == "depth":
        return _last(between, _assigning(r"d|\w*[dD]epth\w*")) or child.called_from
    if rule == "late-cut":
        return _last(between, rf"^(el)?if\b.*\b({BOUND})\b") or child.called_from
    held = visit.held_window(count)
    if (
        rule in ("window", "update")
        and count
        and held is not None
        and held != visit.right_window(count)
    ):
        mentions = [x for x in between if x and x != child.called_from and _bounds_in(x.text) == 1]
        return _last(between, _assigning(BOUND)) or _last(mentions, "") or child.called_from
    return child.called_from


def own_lines(visit: Visit) -> list[Line]:
    """The lines that ran at the node, in the function that loops over its moves."""
    lines = visit.record.lines_run(visit.node)
    call = visit.children[-1].node.called_from if visit.children else None
    return [line for line in lines if call and line.code is call.code] or lines


def origin(lines: list[Line], place: int) -> Line | None:
    """The last of `lines` to set what is returned at `place` of the pair, or else the return."""
    returns = [line for line in lines if re.match(r"return\b", line.text)]
    names = re.findall(r"(\w+)\b(?!\.)", returns[-1].text)[1:] if returns else []
    if not names or re.search(r"\w[(\[]", returns[-1].text):
        return returns[-1] if returns else None
    return _last(lines, _assigning(names[min(place, len(names) - 1)])) or returns[-1]


def bounds_tested(exit_line: Line | None) -> int:
    """How many of α and β are named in the `if` that leads straight to `exit_line`."""
    if exit_line is None or not exit_line.text:
        return 0
    *above, own = linecache.getlines(exit_line.code.co_filename)[: exit_line.number]
    indent = len(own) - len(own.lstrip())
    outer = (text for text in reversed(above) if text[:indent].strip())
    guard = own if re.match(r"\s*(el)?if\b", own) else next(outer, "")
    if not re.match(r"\s*(el)?if\b", guard):
        return 0
    compares_them = re.search(rf"\b({BOUND}) *[<>=!]+ *({BOUND})\b", guard)
    return 2 if compares_them else min(1, _bounds_in(guard))


def _bounds_in(text: str) -> int:
    words = set(re.findall(r"\w+", text.partition("#")[0]))
    return max(len(words & set(names)) for names in WINDOW_NAMES + SHORT_WINDOW_NAMES)


def excerpt(line: Line | None, heading: str = "Look at") -> str:
    """`line`, marked, with the few above it. It is '' if there is no source to show."""
    if line is None or not line.text:
        return ""
    first = max(line.code.co_firstlineno, line.number - LINES_ABOVE)
    source = linecache.getlines(line.code.co_filename)[first - 1 : line.number]
    rows = [
        f"{'→' if n == line.number else ' '} {n:3}  {text}"
        for n, text in enumerate(textwrap.dedent("".join(source)).splitlines(), first)
    ]
    return f"{heading} line {line.number}, in {line.code.co_name}:\n" + verbatim("\n".join(rows))


def _assigning(names: str) -> str:
    return rf"(^|: )[\w\s,().]*?(?<!\w)({names})\b[\w\s,().]*[-+*/]?=(?!=)"


def _last(lines: "list[Line] | list[Line | None]", pattern: str) -> Line | None:
    found = (line for line in reversed(lines) if line and not line.text.startswith("def "))
    return next((line for line in found if re.search(pattern, line.text)), None)


def _name(visit: Visit) -> str:
    name: str = visit.game.written(visit.node.state)
    return name


def _place(visit: Visit) -> str:
    player = "Max" if visit.node.maximizing else "Min"
    if visit.game.is_terminal(visit.node.state):
        return f"the leaf {_name(visit)}"
    return (
        f"the root ({player})" if visit.node.parent is None else f"the {player} node {_name(visit)}"
    )


def _values(visit: Visit, count: int) -> str:
    values = ", ".join(map(number, visit.values[:count]))
    is_negated = visit.node.sign < 0 or any(child.node.sign < 0 for child in visit.children)
    side = " from the Maximizer's side" if is_negated else ""
    if count == len(visit.moves):
        return f"the moves gave {values}{side}" if count > 1 else f"the move gave {values}{side}"
    return f"{counted(count, 'move')} of {len(visit.moves)} gave {values}{side}"


def _own(window: Window, visit: Visit) -> str:
    """`window` in words, negated where the function negates it."""
    return window_text(window if visit.node.sign > 0 else Window(-window.beta, -window.alpha))


def _reuse(visit: Visit, place: str) -> str:
    node = visit.node
    earlier = [n for n in node.path()[0].walk() if n.state == node.state and n.left is not None]
    first = max((n for n in earlier if (n.left or 0) < (node.left or 0)), key=lambda n: n.left or 0)

    def question(ply: int, window: Window | None) -> str:
        terms = [window_text(window)] if window else []
        if first.ply != node.ply and visit.depth < float("inf"):
            terms.append(f"depth {visit.depth + node.ply - ply:g} left")
        return f" with {' and '.join(terms)}" if terms else ""

    return (
        f"Yours first meets {place}{question(first.ply, first.window)}, and gets "
        f"{first.bound} {number(first.value)}. It meets it again{question(node.ply, node.window)}, "
        f"and returns {number(node.value)}, but there it is worth "
        f"{number(node.sign * visit.true_value)}."
    ).replace("  ", " ")
