"""What a check finds, as text and as a picture."""

import html
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from minimax_lab.display import palette

if TYPE_CHECKING:
    from minimax_lab.display.figures.canvas import Picture

# Each mistake: what it is, and a hint that leaves the cure to the learner.
MISTAKES = {
    "wrong-side": (
        "a player's choice is made from the wrong side",
        "evaluate is always from the Maximizer's side. What does each player want of it?",
    ),
    "bound-as-score": (
        "a bound is taken for a score",
        "A move that was cut off returns only a bound. Is it as good as a move of equal value?",
    ),
    "root-window": (
        "the root does not pass its bound on",
        "After its first move the root is sure of something. Do its later moves hear of that?",
    ),
    "no-deep-cutoff": (
        "only the parent's bound reaches a node",
        "A bound from any ancestor can cut. What does each call receive from further up?",
    ),
    "never-prunes": (
        "it never skips a move",
        "Noticing that α has reached β saves nothing by itself. What happens to the other moves?",
    ),
    "over-prunes": (
        "it skips a move that matters",
        "A player may stop only when the opponent has a better option above. Whose bound is that?",
    ),
    "move-overwritten": (
        "a deeper call's move replaces the root's",
        "Every call has a best move of its own. Where is yours kept?",
    ),
    "finite-infinity": (
        "a finite number stands in for infinity",
        "Scores can be of any size. What does each running best, or bound, start at?",
    ),
    "no-move-when-lost": (
        "it has no move when every move loses",
        "A lost game must still be played. When is a move first kept?",
    ),
    "depth-off-by-one": (
        "it searches one ply too many or too few",
        "Depth 1 means: play each move, then evaluate. Follow depth through your calls.",
    ),
    "ignores-terminal": (
        "it plays on after the game is over",
        "A finished game may still offer moves. Which member says that it is over?",
    ),
    "assumes-alternation": (
        "it assumes whose turn it is",
        "Either player may start, or move twice running. Who knows whose turn it is?",
    ),
    "bound-as-exact": (
        "a stored bound is reused as an exact value",
        "What does a result outside the window really say about the state?",
    ),
    "swapped-bounds": (
        "a stored bound has the wrong direction",
        "Which side of the window means 'at most'? And is that the window the call began with?",
    ),
    "table-ignores-depth": (
        "a shallow result answers a deeper question",
        "One state can be met with different depths left. Which results may answer which?",
    ),
    "table-never-hits": (
        "the table never answers",
        "Is anything stored? And would the same state, under another window, find it?",
    ),
    "unfinished-iteration": (
        "the answer comes from a depth that ran out of time",
        "A depth that was cut short has seen only some of the moves. What should become of it?",
    ),
    "ignores-clock": (
        "the clock cannot stop a depth that has begun",
        "One depth takes longer than all before it. Where else could the clock be read?",
    ),
    "mutates-state": (
        "the game changes a state, or keeps the position itself",
        "A search goes back to old states. Is any part of them shared with the new one?",
    ),
    "missing-member": ("a member is missing", "Check the spelling of all seven members."),
    "unstable-hash": (
        "equal states hash differently",
        "The hash may depend only on what == compares: not on identity, order or history.",
    ),
    "stuck-state": (
        "an unfinished state has no moves",
        "Either the game ends here, or the player needs a move such as 'pass'.",
    ),
    "bad-score": (
        "evaluate does not give the Maximizer's score",
        "Every state needs a number, and higher is better for the Maximizer, whoever is to move.",
    ),
    "unfinished": ("it is not written yet", "Replace the stub with your own answer."),
    "wrong-shape": (
        "the answer is not a pair (value, move)",
        "Look at every return, a leaf's too. There the move is None.",
    ),
    "raises": ("it raises an exception", "Run it on this input yourself, and read the traceback."),
    "never-returns": (
        "it does not return",
        "What ends each loop and each recursion? Does every step come nearer to that?",
    ),
    "wrong-result": (
        "the result is wrong",
        "Try the smallest case you can, and compare with working it by hand.",
    ),
}


@dataclass(frozen=True, repr=False)
class Report:
    """`diagnosis` names the mistake, if any. `example` is a (game, state, depth) that shows it."""

    check: str
    diagnosis: str | None
    details: tuple[str, ...]
    example: tuple[Any, Any, int | None] | None = None
    _draw: "Callable[[], Picture | None] | None" = None

    @property
    def passed(self) -> bool:
        return self.diagnosis is None

    def __bool__(self) -> bool:
        return self.passed

    def draw(self) -> "Picture | None":
        """The learner's search beside a right one, where there is something to see."""
        return self._draw() if self._draw else None

    def __repr__(self) -> str:
        lines = [line for part in self._body() for line in part.splitlines()]
        wrapped = [textwrap.fill(line, 96, subsequent_indent="  ") for line in lines]
        return "\n".join([self._headline(), *(textwrap.indent(line, "  ") for line in wrapped)])

    def _headline(self) -> str:
        if self.diagnosis is None:
            return f"{self.check}: passed."
        return f"{self.check}: {self.diagnosis} ({MISTAKES[self.diagnosis][0]})."

    def _body(self) -> list[str]:
        return [
            *self.details,
            *([f"Hint: {MISTAKES[self.diagnosis][1]}"] if self.diagnosis else []),
        ]

    def _ipython_display_(self) -> None:
        from IPython.display import display

        colour = {None: palette.MIN, "unfinished": palette.FADED}.get(self.diagnosis, palette.MAX)
        body = html.escape("\n".join(self._body()))
        page = (
            f'<div class="tex2jax_ignore mathjax_ignore" style="white-space: pre-wrap; '
            f'padding: 2px 10px; border-left: 4px solid {colour}">'
            f"<b>{html.escape(self._headline())}</b>\n{body}</div>"
        )
        show: Any = display
        show({"text/plain": repr(self), "text/html": page.replace("$", "<span>$</span>")}, raw=True)
        if picture := self.draw():
            show(picture)
