"""One page: a student's sheet, or the same sheet with its answers."""

from functools import partial
from math import prod
from string import ascii_uppercase

from minimax_lab._util import number
from minimax_lab.classroom.roster import Student
from minimax_lab.classroom.worksheets.pen import BOLD, Pen
from minimax_lab.classroom.worksheets.problems import Assignment, Path, solve
from minimax_lab.display import shapes
from minimax_lab.display.scene import Scene
from minimax_lab.search.alphabeta import alphabeta
from minimax_lab.tracing.record import Node
from minimax_lab.tracing.trace import roots_of, steps_of, trace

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
        t = trace(partial(alphabeta, prune_on_tie=assignment.prune_on_tie), self.game)
        self.scene = Scene(self.game, roots_of(t), steps_of(t))
        self.value, self.move, self.leaves_read = t.value, t.move, len(t.leaves)
        nodes = sorted(self.scene.nodes, key=lambda node: node.ply)
        self.levels = [[n for n in nodes if n.ply == ply] for ply in range(nodes[-1].ply + 1)]
        inner = [node.state for node in nodes if not node.is_leaf]
        self.letters = dict(zip(inner, ascii_uppercase, strict=False))
        leaves = [self.game.evaluate(node.state) for node in self.levels[-1]]
        self.solution = solve(leaves, assignment.shape, assignment.prune_on_tie)
        self.cuts = [path for path, visit in self.solution.items() if visit.cut]

    def draw(self, pen: Pen, key: bool) -> None:
        self._heading(pen, key)
        for level in self.levels:
            for node in level:
                self._node(pen, node, key)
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

    def _top(self, pen: Pen, node: Node) -> shapes.Point:
        level = self.levels[node.ply]
        x = MARGIN + (level.index(node) + 0.5) * (pen.width - 2 * MARGIN) / len(level)
        pitch = min(150, (pen.height - TREE_TOP - FOOT - LEAF) / len(self.assignment.shape))
        return x, TREE_TOP + pitch * node.ply

    def _node(self, pen: Pen, node: Node, key: bool) -> None:
        x, y = self._top(pen, node)
        faded = key and self.scene.status(node) != "searched"
        shade, fill = (FADED, 1.0) if faded else (0, 0.9)
        pitch = (pen.width - 2 * MARGIN) / len(self.levels[node.ply])
        if node.parent:
            parent_x, parent_top = self._top(pen, node.parent)
            start = parent_x, parent_top + TRIANGLE + 3 * ROW
            pen.pdf.setDash([1.5, 2.5] if faded else [])
            pen.line(start, (x, y), shade=shade)
            pen.pdf.setDash([])
            if key and self.scene.is_cut(node):
                for stroke in shapes.cut_mark(start, (x, y)):
                    pen.line(*stroke, width=1.4)
        if node.is_leaf:
            width, score = min(26, pitch - 3), self.scene.value_label(node, None)
            pen.box(x - width / 2, y, width, LEAF, shade, fill)
            pen.text(x, y + LEAF / 2, score, 10.5, shade=shade, align=0.5)
            return
        width = min(62, pitch - 4)
        answers = self._answers(node) if key else {}
        for i, label in enumerate("vαβ"):
            top, left = y + TRIANGLE + i * ROW, x - width / 2
            pen.box(left, top, width, ROW, 0.75 if faded else 0.4)
            pen.text(left + 2.5, top + ROW / 2 - 0.5, label, 8.5, shade=shade or 0.25)
            if answer := answers.get(label):
                pen.text(x + 4, top + ROW / 2, answer, 9.5, BOLD, align=0.5, room=width - 13)
        corners = shapes.triangle(x, y + TRIANGLE / 2, TRIANGLE, node.maximizing)
        pen.line(*corners, shade=shade, width=1, fill=fill)
        letter_y = y + (16 if node.maximizing else 8)
        pen.text(x, letter_y, self.letters[node.state], 9, shade=shade, align=0.5)

    def _answers(self, node: Node) -> dict[str, str]:
        """v, α and β as the search leaves `node`, or nothing if it never comes there."""
        step = self.scene.latest.get(node)
        if not (step and step.window):
            return {}
        alpha, beta = map(number, step.window)
        return {"v": self.scene.value_label(node, step), "α": alpha, "β": beta}

    def _questions(self, pen: Pen, key: bool) -> None:
        _, leaves_top = self._top(pen, self.levels[-1][0])
        top = leaves_top + LEAF + 26
        answers = {
            "Value of A": number(self.value),
            "Max moves to": self.letters[(self.move,)],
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
        notes = []
        if visit.alpha == visit.beta:
            notes.append("a tie")
        if visit.deep:
            notes.append("a deep cutoff: α comes from A")
        return f"{text}  ({'; '.join(notes)})" if notes else text
