"""One page: a student's sheet, the same sheet with its answers, or its tree alone."""

from dataclasses import dataclass

from minimax_lab._util import number
from minimax_lab.classroom.worksheets.diagram import FADED, LEAF, Diagram
from minimax_lab.classroom.worksheets.key import Key
from minimax_lab.classroom.worksheets.pen import BOLD, Pen

MARGIN, TREE_TOP, FOOT = 40, 186, 150
STEPS = (
    "Search from left to right, starting at {root} with α = −∞ and β = +∞. ▲ is Max and ▼ is Min.",
    "After each child, update v, the node's best value so far, and α at Max or β at Min.",
    "At each node that you visit, write v, α and β as they stand when you leave it.",
    "Write ≤ or ≥ before a v that is only a bound. Cross every branch that is cut off.",
)


@dataclass(frozen=True)
class Page:
    key: Key
    title: str
    name: str
    id: str
    version: str  # such as "Version 3", on a sheet that is for no one in particular
    source: str  # the seed and the edition, which only the key shows

    def draw(self, pen: Pen, solved: bool) -> None:
        self._heading(pen, solved)
        pitch = min(150, (pen.height - TREE_TOP - FOOT - LEAF) / self.key.depth)
        Diagram(pen, self.key, "key" if solved else "sheet", MARGIN, TREE_TOP, pitch).draw()
        self._questions(pen, TREE_TOP + pitch * self.key.depth + LEAF + 26, solved)
        pen.pdf.showPage()

    def draw_figure(self, pen: Pen) -> None:
        """The bare tree, on a page cut to its size, for an exam's own text to go around."""
        edge, pitch = 14, 64
        pen.resize(min(520, 2 * edge + 44 * len(self.key.leaves)), pitch * self.key.depth + 42)
        Diagram(pen, self.key, "figure", edge, 6, pitch).draw()
        pen.pdf.showPage()

    def _heading(self, pen: Pen, solved: bool) -> None:
        right, split = pen.width - MARGIN, pen.width - 220
        pen.name(MARGIN, 48, self.title, 16, right - MARGIN - 112, BOLD)
        if solved:
            pen.box(right - 104, 37, 104, 22, 0, fill=0)
            pen.text(right - 52, 48, "ANSWER KEY", 11, BOLD, shade=1, align=0.5)
        fields = ("Name", self.name, MARGIN, split - 14), ("ID", self.id, split, right)
        for label, text, left, end in fields:
            start = left + 8 + 6.5 * len(label)
            pen.text(left, 78, label, 9, shade=0.3)
            pen.name(start + 2, 77, text, 12, end - start - 4)
            pen.line((start, 87), (end, 87), shade=FADED, width=0.5)
        for i, step in enumerate(STEPS):
            pen.text(MARGIN, 107 + 14 * i, step.format(root=self.key.letters[()]), 9.5)
        rule = "Cut when α ≥ β: a tie cuts."
        if not self.key.prune_on_tie:
            rule = "Cut only when α > β: a tie does not cut."
        pen.text(MARGIN, 166, rule, 10, BOLD)
        pen.text(right, 166, self.version, 12, BOLD, align=1)

    def _questions(self, pen: Pen, top: float, solved: bool) -> None:
        key = self.key
        answers = {
            f"Value of {key.letters[()]}": number(key.value),
            "Max moves to": key.move,
            "Leaves read": f"{key.leaves_read} of {len(key.leaves)}",
        }
        for i, (question, answer) in enumerate(answers.items()):
            y = top + 24 * i
            pen.text(MARGIN, y, question, 9.5)
            pen.line((MARGIN + 76, y + 7), (MARGIN + 146, y + 7), shade=FADED, width=0.5)
            pen.text(MARGIN + 111, y, answer if solved else "", 10, BOLD, align=0.5, room=70)
        pen.text(220, top, "Cutoffs that skip a branch, in order, with node, α and β:", 9.5)
        if solved:
            reasons = key.reasons()
            step = min(12, (pen.height - top - 28) / len(reasons))
            for i, reason in enumerate(reasons):
                pen.text(220, top + 15 + step * i, reason, 0.75 * step, room=pen.width - 260)
            pen.name(MARGIN, top + 76, self.source, 8, 170)
