"""The check of an exercise that has one right value."""

from collections.abc import Callable
from math import inf
from typing import Any

from minimax_lab._util import equal, is_number
from minimax_lab.classroom.checks.report import Report
from minimax_lab.classroom.checks.trials import Subject

PATIENCE = 8  # seconds: here one call may be a whole experiment


def check_value(
    compute: Callable[[], Any],
    expected: Any = True,
    *,
    at_least: float | None = None,
    at_most: float | None = None,
) -> Report:
    """Does `compute()` give `expected`, or a number within the limits if there are any?

    Lists and tuples count as alike. A stub, an exception or a hang becomes a report.
    """
    subject = Subject("check_value", compute, PATIENCE)
    limits = {"at least": at_least, "at most": at_most}
    target = " and ".join(
        f"{name} {limit:,}" for name, limit in limits.items() if limit is not None
    )

    def examination() -> Report:
        answer = subject.call(compute)
        value = answer.value
        if answer.fault or value is ...:
            return subject.report(answer.fault or "unfinished", answer.says)
        if target:
            low, high = -inf if at_least is None else at_least, inf if at_most is None else at_most
            right = is_number(value) and low <= value <= high
        else:
            right = equal(_as_lists(value), _as_lists(expected))
        facts = f"Yours gives {value!r:.300}" + (
            f", and the target is {target}." if target else "."
        )
        return subject.report(
            None if right else "wrong-result", facts if target or not right else ""
        )

    return subject.examine(examination)


def _as_lists(value: Any) -> Any:
    return list(map(_as_lists, value)) if isinstance(value, list | tuple) else value
