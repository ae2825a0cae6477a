"""One page: a student's sheet, or the same sheet with its answers."""

from itertools import product
from math import dist, prod
from string import ascii_uppercase

from minimax_lab._util import number
from minimax_lab.classroom.roster import Student
from minimax_lab.classroom.worksheets.pen import BOLD, Pen
from minimax_lab.classroom.worksheets.problems import Assignment, Path, Visit, solve
from minimax_lab.display.figures.canvas import Point

MARGIN, TREE_TOP, FOOT = 40, 186, 150
TRIANGLE, ROW, LEAF, FADED = 24, 16, 20, 0.55
STEPS = (
    "Search from left to right, starting at A with α = −∞ and β = +∞. ▲ is Max and ▼ is Min.",
    "After each child, update v, the node's best value so far, and α at Max or β at Min.",
    "At each node that you visit, write v, α and β as they stand when you leave it.",
    "Write ≤ or ≥ before a v that is only a bound. Cross every branch that is cut off.",
)


class Page:
    def __init__(self, assignment: Assignment, student: Student) -> None:
        self.assignment, self.student = assignment, student
        self.game = assignment.problem(student.key)
        shape = assignment.shape
        self.levels = [list(product(*map(range, shape[:ply]))) for ply in range(len(shape) + 1)]
        inner = [path for level in self.levels[:-1] for path in level]
        self.letters = dict(zip(inner, ascii_uppercase, strict=False))
        leaves = [self.game.evaluate(path) for path in self.levels[-1]]
        self.solution = solve(leaves, shape, assignment.prune_on_tie)
        self.value = self.solution[()].value
        self.move = next(p for p in self.levels[1] if self.solution[p].value == self.value)
        self.leaves_read = sum(path in self.solution for path in self.levels[-1])
        self.cuts = [path for path, visit in self.solution.items() if visit.cut]

    def draw(self, pen: Pen, key: bool) -> None:
        self._heading(pen, key)
        for level in self.levels:
            for path in level:
                self._node(pen, path, key)
        self._questions(pen, key)
        pen.pdf.showPage()

    def _heading(self, pen: Pen, key: bool) -> None:
        right, split = pen.width - MARGIN, pen.width - 220
        pen.text(MARGIN, 48, "Alpha-beta pruning by hand", 16, BOLD)
        if key:
            pen.box(right - 104, 37, 104, 22, 0, fill=0)
            pen.text(right - 52, 48, "ANSWER KEY", 11, BOLD, shade=1, align=0.5)
        fields = (
            ("Name", self.student.name, MARGIN, split - 14),
            ("ID", self.student.id, split, right),
        )
        for label, text, left, end in fields:
            start = left + 8 + 6.5 * len(label)
            pen.text(left, 78, label, 9, shade=0.3)
            pen.name(start + 2, 77, text, 12, end - start - 4)
            pen.line((start, 87), (end, 87), shade=FADED, width=0.5)
        for i, step in enumerate(STEPS):
            pen.text(MARGIN, 107 + 14 * i, step, 9.5)
        rule = "Cut when α ≥ β: a tie cuts."
        if not self.assignment.prune_on_tie:
            rule = "Cut only when α > β: a tie does not cut."
        pen.text(MARGIN, 166, rule, 10, BOLD)

    def _top(self, pen: Pen, path: Path) -> Point:
        level = self.levels[len(path)]
        x = MARGIN + (level.index(path) + 0.5) * (pen.width - 2 * MARGIN) / len(level)
        pitch = min(150, (pen.height - TREE_TOP - FOOT - LEAF) / len(self.assignment.shape))
        return x, TREE_TOP + pitch * len(path)

    def _node(self, pen: Pen, path: Path, key: bool) -> None:
        x, y = self._top(pen, path)
        visit = self.solution.get(path) if key else None
        shade = FADED if key and not visit else 0
        pitch = (pen.width - 2 * MARGIN) / len(self.levels[len(path)])
        if path:
            above, parent_top = self._top(pen, path[:-1])
            start = above, parent_top + TRIANGLE + 3 * ROW
            pen.pdf.setDash([1.5, 2.5] if shade else [])
            pen.line(start, (x, y), shade=shade)
            pen.pdf.setDash([])
            if shade and path[:-1] in self.solution:
                _cut_mark(pen, start, (x, y))
        if path not in self.letters:
            width, score = min(26, pitch - 3), number(self.game.evaluate(path))
            pen.box(x - width / 2, y, width, LEAF, shade, fill=1 if shade else 0.9)
            pen.text(x, y + LEAF / 2, score, 10.5, shade=shade, align=0.5)
            return
        up, width = len(path) % 2 == 0, min(62, pitch - 4)
        for i, label in enumerate("vαβ"):
            top, left = y + TRIANGLE + i * ROW, x - width / 2
            pen.box(left, top, width, ROW, 0.75 if shade else 0.4)
            pen.text(left + 2.5, top + ROW / 2 - 0.5, label, 8.5, shade=shade or 0.25)
            if visit:
                answer = (_value(visit), number(visit.alpha), number(visit.beta))[i]
                pen.text(x + 4, top + ROW / 2, answer, 9.5, BOLD, align=0.5, room=width - 13)
        pen.triangle(x, y + TRIANGLE / 2, TRIANGLE, up, shade)
        pen.text(x, y + (16 if up else 8), self.letters[path], 9, shade=shade, align=0.5)

    def _questions(self, pen: Pen, key: bool) -> None:
        top = self._top(pen, self.levels[-1][0])[1] + LEAF + 26
        answers = {
            "Value of A": number(self.value),
            "Max moves to": self.letters[self.move],
            "Leaves read": f"{self.leaves_read} of {prod(self.assignment.shape)}",
        }
        for i, (question, answer) in enumerate(answers.items()):
            y = top + 24 * i
            pen.text(MARGIN, y, question, 9.5)
            pen.line((MARGIN + 76, y + 7), (MARGIN + 146, y + 7), shade=FADED, width=0.5)
            pen.text(MARGIN + 111, y, answer if key else "", 10, BOLD, align=0.5)
        pen.text(220, top, "Cutoffs that skip a branch, in order, with node, α and β:", 9.5)
        if key:
            events = [path for path, visit in self.solution.items() if visit.cut or visit.tie]
            for i, path in enumerate(events):
                pen.text(220, top + 15 + 12 * i, self._reason(path), 9, room=pen.width - 260)
            pen.text(MARGIN, top + 76, f"Seed {self.assignment.seed}", 8, shade=0.3, room=146)

    def _reason(self, path: Path) -> str:
        visit = self.solution[path]
        text = f"{self.letters[path]}:  α = {visit.alpha}, β = {visit.beta}"
        if not visit.cut:
            return f"(At {self.letters[path]}, α = β does not cut.)"
        notes = ["a tie"] * (visit.alpha == visit.beta) + [
            "a deep cutoff: α comes from A"
        ] * visit.deep
        return f"{text}  ({'; '.join(notes)})" if notes else text


def _value(visit: Visit) -> str:
    bound = "" if visit.low == visit.high else "≤ " if visit.value == visit.high else "≥ "
    return bound + number(visit.value)


def _cut_mark(pen: Pen, start: Point, end: Point) -> None:
    dx, dy = ((b - a) / dist(start, end) for a, b in zip(start, end, strict=True))
    for along in (0.68 * dist(start, end) - 1.6, 0.68 * dist(start, end) + 1.6):
        x, y = start[0] + along * dx, start[1] + along * dy
        pen.line((x - 4 * dy, y + 4 * dx), (x + 4 * dy, y - 4 * dx), width=1.4)
