"""The check of an exercise that has one right value."""

import ast
import linecache
from collections.abc import Callable
from math import inf
from typing import Any

from minimax_lab._util import counted, equal, is_number, name_of
from minimax_lab.classroom.checks.report import Report
from minimax_lab.classroom.checks.subject import Subject, printed_text
from minimax_lab.classroom.hand import Marks

PATIENCE = 8  # seconds: here one call may be a whole experiment


def check_value(
    compute: Callable[[], Any],
    expected: Any = True,
    *,
    at_least: float | None = None,
    at_most: float | None = None,
    hint: str = "",
) -> Report:
    """Does `compute()` give `expected`, or a number within the limits if there are any?

    Lists and tuples count as alike, and the `Marks` of a hand trace pass if they are full. A stub,
    an exception or a hang becomes a report. `hint` is shown with a wrong value.
    """
    subject = Subject("check_value", compute, PATIENCE)
    limits = {"at least": at_least, "at most": at_most}
    target = " and ".join(f"{name} {n:,}" for name, n in limits.items() if n is not None)

    def examination() -> Report:
        answer = subject.call(compute)
        value, printed = answer.value, printed_text(answer.printed)
        if answer.fault or value is ...:
            return subject.report(answer.fault or "unfinished", answer.says, printed)
        if isinstance(value, Marks) and expected is True:
            is_right, fact = value.passed, repr(value)
        elif target:
            low = -inf if at_least is None else at_least
            high = inf if at_most is None else at_most
            is_right = is_number(value) and low <= value <= high
            fact = f"Yours gives {value!r:.300}, and the target is {target}."
        elif equal(_as_lists(value), _as_lists(expected)):
            is_right, fact = True, ""
        elif isinstance(expected, bool):
            is_right = False
            fact = f"With your answer, {_source(compute)} is {value!r:.300}, not {expected}."
        else:
            is_right = False
            fact = (
                f"Yours gives {value!r:.300}. {_difference(_as_lists(value), _as_lists(expected))}"
            )
        if is_right:
            return subject.report(None, fact)
        return subject.report("wrong-result", fact.strip(), printed, _rule="value", _hint=hint)

    return subject.examine(examination)


def _as_lists(value: Any) -> Any:
    return list(map(_as_lists, value)) if isinstance(value, list | tuple) else value


def _difference(yours: Any, right: Any, place: str = "") -> str:
    """Where two unequal values first differ. A lone right value is not given away."""
    where = f"At {place} it" if place else "It"
    if not isinstance(right, list):
        if place:
            return f"The first difference is at {place}: {yours!r:.100} in place of {right!r:.100}."
        is_same_kind = type(yours) is type(right) or (is_number(yours) and is_number(right))
        return "" if is_same_kind else f"The answer is of type {type(right).__name__}."
    if not isinstance(yours, list):
        return f"{where} should be a list or tuple of {counted(len(right), 'item')}."
    for i, (one, other) in enumerate(zip(yours, right, strict=False)):
        if not equal(one, other):
            return _difference(one, other, f"{place}[{i}]")
    size = counted(len(yours), "item")
    if not yours or not right:
        return f"{where} has {size} in place of {len(right)}."
    return f"{where} starts rightly, but has {size} in place of {len(right)}."


def _source(compute: Callable[[], Any]) -> str:
    """The expression that a lambda computes, or else a call of the function."""
    code = getattr(compute, "__code__", None)
    if code is None or code.co_name != "<lambda>":
        return f"{name_of(compute)}()"
    try:
        nodes = ast.walk(ast.parse("".join(linecache.getlines(code.co_filename))))
    except SyntaxError:  # The cell has a magic command.
        nodes = iter(())
    lambdas = [n for n in nodes if isinstance(n, ast.Lambda) and n.lineno == code.co_firstlineno]
    lambdas = [node for node in lambdas if not node.args.args]
    return ast.unparse(lambdas[0].body) if len(lambdas) == 1 else "the exercise's test"
