"""Frees a widget that nothing shows or refers to.

ipywidgets holds every widget until it is closed, and IPython holds every cell's result.
"""

import gc
import weakref
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython

_displayed: set[Any] = set()


def hold_weakly(widget: Any) -> None:
    """Make ipywidgets' own references weak. It closes a widget that is collected."""
    registry = getattr(ipywidgets.widgets.widget, "_instances", None)
    if registry is None:  # ipywidgets 7
        registry = ipywidgets.Widget.widgets
    proxy = registry[widget.model_id] = weakref.proxy(widget)
    widget.comm.on_msg(lambda message: proxy._handle_msg(message))


def hold_while_shown(widget: Any) -> None:
    _displayed.add(widget)


def free_unshown() -> None:
    """Let go of each widget whose output is gone. One that a variable names lives on."""
    count = len(_displayed)
    _release({widget for widget in _displayed if not widget._shown})
    if len(_displayed) < count:
        gc.collect()


def _release(widgets: set[Any]) -> None:
    _displayed.difference_update(widgets)
    shell = get_ipython()
    if shell is None:
        return
    results = shell.user_ns.get("_oh", {})  # also known as Out
    for number, result in list(results.items()):
        if any(result is widget for widget in widgets):
            del results[number]
            shell.user_ns.pop(f"_{number}", None)
            shell.user_ns_hidden.pop(f"_{number}", None)
