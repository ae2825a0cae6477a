"""Pig's scores and a die, drawn on a figure or listed for the browser."""

from minimax_lab.display import palette
from minimax_lab.display.figures.canvas import Canvas
from minimax_lab.display.figures.svg import Svg
from minimax_lab.game import Player
from minimax_lab.games.pig import PigState

WIDTH, HEIGHT = 280, 120
BAR_LEFT, BAR_WIDTH, BAR_HEIGHT = 84, 184, 18
DIE = 40
PIPS = {1: [(0, 0)], 2: [(-1, 1), (1, -1)], 4: [(-1, -1), (-1, 1), (1, -1), (1, 1)]}
PIPS |= {3: PIPS[2] + PIPS[1], 5: PIPS[4] + PIPS[1], 6: [*PIPS[4], (-1, 0), (1, 0)]}


def draw_scores(canvas: Canvas | Svg, state: PigState, goal: int | None) -> None:
    """A bar for each score, which the turn total extends. A state alone knows no `goal`."""
    full = goal or max(20, max(state.scores) + state.turn_total)
    for side, score, y in zip(Player, state.scores, (40, 94), strict=True):
        is_max, at_stake = side is Player.MAXIMIZER, 0
        colour = palette.MAX if is_max else palette.MIN
        if side is state.player:
            at_stake = state.turn_total
            canvas.box(1, y - 24, WIDTH - 2, 49, 8, palette.TILE, colour)
            if goal and score + at_stake >= goal:
                score, at_stake, note = score + at_stake, 0, "reaches the goal"
            else:
                note = f"turn total {at_stake}" + (", rolling" if state.rolling else "")
            canvas.text(BAR_LEFT + BAR_WIDTH / 2, y + 14, note, 11, palette.INK)
        canvas.triangle(21, y - 7, 15, is_max, colour)
        canvas.text(21, y + 12, "Max" if is_max else "Min", 10, palette.INK)
        canvas.text(59, y, str(score), 22 if score < 100 else 16, colour)
        if goal:
            canvas.box(BAR_LEFT, y - 15, BAR_WIDTH, BAR_HEIGHT, 3, palette.PAPER, palette.FRAME)
        for points, fill in ((score + at_stake, palette.GLOW), (score, colour)):
            if width := BAR_WIDTH * min(1, points / full):
                canvas.box(BAR_LEFT, y - 15, width, BAR_HEIGHT, min(3, width / 2), fill, colour)
    if goal:
        canvas.text(BAR_LEFT + BAR_WIDTH - 18, 6, f"goal {goal}", 10, palette.MUTED)


def draw_die(canvas: Canvas | Svg, face: int | None) -> None:
    """A die about the origin. With no `face`, it is yet to land."""
    canvas.box(-DIE / 2, -DIE / 2, DIE, DIE, 8, palette.PAPER, palette.INK)
    if face is None:
        canvas.text(0, 0, "?", 20, palette.MUTED)
    for x, y in PIPS.get(face or 0, ()):
        canvas.circle(x * DIE / 4, y * DIE / 4, DIE / 11, palette.INK)
