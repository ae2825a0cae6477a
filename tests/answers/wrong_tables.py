"""Tables and deepening loops with one mistake each; a factory given None makes a right answer."""

from itertools import count
from math import inf

from minimax_lab import Player

from .wrong_searches import entry, in_any_answer


def two_branch_table(mistake):
    def search(game, state, depth):
        table = {}

        def visit(s, d, alpha, beta):
            if d == 0 or game.is_terminal(s):
                return game.evaluate(s), None
            key = {"table-ignores-depth": s, "table-never-hits/window": (s, d, alpha, beta)}.get(
                mistake, (s, d)
            )
            if key in table:
                flag, value, move = table[key]
                if mistake == "bound-as-exact" or flag == "exact":
                    return value, move
                if (flag == "lower" and value >= beta) or (flag == "upper" and value <= alpha):
                    return value, move
            window = alpha, beta
            moves = game.legal_moves(s)
            choice = moves[0]
            if game.current_player(s) == Player.MAXIMIZER:
                best = -inf
                for move in moves:
                    value, _ = visit(game.apply_move(s, move), d and d - 1, alpha, beta)
                    if value > best:
                        best, choice = value, move
                    alpha = max(alpha, best)
                    if alpha >= beta:
                        break
            else:
                best = inf
                for move in moves:
                    value, _ = visit(game.apply_move(s, move), d and d - 1, alpha, beta)
                    if value < best:
                        best, choice = value, move
                    beta = min(beta, best)
                    if alpha >= beta:
                        break
            if mistake != "swapped-bounds/moved":
                alpha, beta = window
            low, high = (
                ("lower", "upper") if mistake == "swapped-bounds/exchanged" else ("upper", "lower")
            )
            flag = low if best <= alpha else high if best >= beta else "exact"
            if mistake != "table-never-hits/empty":
                table[key] = flag, best, choice
            return best, choice

        return visit(state, depth, -inf, inf)

    return search


def negamax_table(mistake):
    def search(game, state, depth):
        tt = {}

        def nega(s, d, alpha, beta, colour):
            if d == 0 or game.is_terminal(s):
                return colour * game.evaluate(s), None
            if (game.current_player(s) is Player.MAXIMIZER) != (colour == 1):
                v, m = nega(s, d, -beta, -alpha, -colour)
                return -v, m
            key = (s, alpha, beta) if mistake == "table-never-hits/window" else s
            alpha_orig = alpha
            if key in tt:
                stored_depth, side, v, m = tt[key]
                if stored_depth == d or mistake == "table-ignores-depth":
                    if side >= 0:
                        alpha = max(alpha, v)
                    if side <= 0:
                        beta = min(beta, v)
                    if alpha >= beta:
                        return v, m
            top, arg = -inf, None
            for m in game.legal_moves(s):
                v = nega(game.apply_move(s, m), d - 1, alpha, beta, colour)[0]
                if arg is None or v > top:
                    top, arg = v, m
                alpha = max(alpha, v)
                if alpha >= beta:
                    break
            if mistake == "swapped-bounds/moved":
                alpha_orig = alpha
            side = -1 if top <= alpha_orig else 1 if top >= beta else 0  # Upper, lower, exact.
            side = {"swapped-bounds/exchanged": -side, "bound-as-exact": 0}.get(mistake, side)
            if mistake != "table-never-hits/empty":
                tt[key] = d, side, top, arg
            return top, arg

        return nega(state, inf if depth is None else depth, -inf, inf, 1)

    return search


def deepen_with_horizon(mistake):
    """Treats every node as a leaf once the time is up."""

    def deepen(game, state, out_of_time):
        def visit(s, d, alpha, beta, timed):
            if d == 0 or game.is_terminal(s) or (timed and d < depth and out_of_time()):
                return game.evaluate(s), None
            up = game.current_player(s) is Player.MAXIMIZER
            best, choice = None, None
            for move in game.legal_moves(s):
                v = visit(game.apply_move(s, move), d - 1, alpha, beta, timed)[0]
                if choice is None or (v > best if up else v < best):
                    best, choice = v, move
                alpha, beta = (max(alpha, v), beta) if up else (alpha, min(beta, v))
                if alpha >= beta:
                    break
            return best, choice

        answer = None
        for depth in count(1):
            result = visit(state, depth, -inf, inf, mistake != "ignores-clock")
            late = out_of_time()
            if depth == 1 or not late or mistake in ("unfinished-iteration", "ignores-clock"):
                answer = result
            if late:
                return answer

    return deepen


def deepen_with_exception(mistake):
    """Negamax that notes the root's best move as it goes."""

    def deepen(game, state, out_of_time):
        so_far = None

        def nega(s, d, alpha, beta, colour):
            nonlocal so_far
            if mistake != "ignores-clock" and depth > 1 and out_of_time():
                raise TimeoutError
            if d == 0 or game.is_terminal(s):
                return colour * game.evaluate(s)
            if (game.current_player(s) is Player.MAXIMIZER) != (colour == 1):
                return -nega(s, d, -beta, -alpha, -colour)
            top = None
            for m in game.legal_moves(s):
                v = nega(game.apply_move(s, m), d - 1, alpha, beta, colour)
                if top is None or v > top:
                    top = v
                    if d == depth:
                        so_far = colour * v, m
                alpha = max(alpha, v)
                if alpha >= beta:
                    break
            return top

        if game.is_terminal(state):
            return game.evaluate(state), None
        depth, answer = 0, None
        while depth == 0 or not out_of_time():
            depth += 1
            try:
                nega(state, depth, -inf, inf, 1)
            except TimeoutError:
                return so_far if mistake == "unfinished-iteration" else answer
            answer = so_far
        return answer

    return deepen


RESULTS = {}


def global_table(game, state, depth):
    if (state, depth) not in RESULTS:
        RESULTS[state, depth] = two_branch_table(None)(game, state, depth)
    return RESULTS[state, depth]


IN_A_TABLE = [
    "bound-as-exact",
    "swapped-bounds/exchanged",
    "swapped-bounds/moved",
    "table-ignores-depth",
    "table-never-hits/window",
    "table-never-hits/empty",
]
IN_A_LOOP = ["unfinished-iteration", "ignores-clock"]
TABLES = two_branch_table, negamax_table
LOOPS = deepen_with_horizon, deepen_with_exception

WRONG = [
    ("check_table", "table-outlives-call", global_table),
    *(entry("check_table", style, m) for m in IN_A_TABLE for style in TABLES),
    *(entry("check_deepening", style, m) for m in IN_A_LOOP for style in LOOPS),
    *in_any_answer("check_table", *(style(None) for style in TABLES)),
    *in_any_answer("check_deepening", *(style(None) for style in LOOPS)),
]
