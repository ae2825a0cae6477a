"""What chance is doing on the board, and Pig's scores, as plain data for the browser."""

from typing import Any

from minimax_lab._util import equal, same_move, shortened
from minimax_lab.display.figures.pig_figure import HEIGHT, WIDTH, draw_die, draw_scores
from minimax_lab.display.figures.svg import Svg
from minimax_lab.game import ROUNDING, Player
from minimax_lab.games.pig import FACES, Pig, PigState
from minimax_lab.match.match import Match
from minimax_lab.search.chance import Outcomes, has_chance


def tray(match: Match) -> dict[str, Any] | None:
    """Chance's latest move in words, and the die, if that is what chance throws."""
    if not has_chance(match.game):
        return None
    ahead = match.outcomes(match.ply)
    behind = match.outcomes(match.ply - 1) if match.ply else ()
    move = match.turns[match.ply].move
    faces: list[int | None] = [None] if _is_pig(match) else []
    if _is_die(behind):
        faces = [move]
    elif _is_die(ahead):
        faces = [None, 5, 2, 6, 3]  # The rest flash by as it rolls.
    note = _pig_note(match) if _is_pig(match) else _latest_outcome(match)
    motion = "landed" if behind else "rolling" if ahead and not match.paused else "idle"
    return {"note": note, "faces": [_die(face) for face in faces], "motion": motion}


def scoreboard(match: Match) -> dict[str, Any] | None:
    if not _is_pig(match):
        return None
    picture = Svg()
    draw_scores(picture, match.state, getattr(match.game, "goal", None))
    return {"viewBox": f"0 0 {WIDTH} {HEIGHT}", "shapes": picture.elements}


def _is_pig(match: Match) -> bool:
    return isinstance(match.game, Pig) and isinstance(match.state, PigState)


def _is_die(outcomes: Outcomes) -> bool:
    is_fair = all(abs(probability - 1 / 6) < ROUNDING for _, probability in outcomes)
    return is_fair and equal(tuple(move for move, _ in outcomes), FACES)


def _die(face: int | None) -> list[dict[str, Any]]:
    picture = Svg()
    draw_die(picture, face)
    return picture.elements


def _latest_outcome(match: Match) -> str:
    for ply in range(match.ply, 0, -1):
        move = match.turns[ply].move
        for outcome, probability in match.outcomes(ply - 1):
            if same_move(outcome, move):
                written = shortened(match.label(ply), 60)
                return f"Chance last gave {written} (probability {float(probability):.3g})."
    return "Chance has not moved yet."


def _pig_note(match: Match) -> str:
    if match.ply == 0:
        return "A 1 loses the turn total."
    before, move = match.turns[match.ply - 1].state, match.turns[match.ply].move
    side = "Max" if before.player is Player.MAXIMIZER else "Min"
    if move == "roll":
        return f"{side} rolls…"
    if move == "hold":
        return f"{side} held, and scored {before.turn_total}."
    if before.turn_total and not match.state.turn_total:
        return f"{side} rolled a {move}, and lost {before.turn_total}."
    return f"{side} rolled a {move}."
