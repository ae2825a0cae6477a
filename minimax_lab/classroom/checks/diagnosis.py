"""Names the mistake behind a wrong result, by further experiments on the same function.

A name is given only when its own experiment confirms it: a wrong name is worse than none.
"""

import random
from dataclasses import replace
from math import inf

from minimax_lab._util import among, is_number
from minimax_lab.classroom.checks.cases import Case, both_ways, random_tree, to_the_end, trees
from minimax_lab.classroom.checks.trees import Node, build, proven_range
from minimax_lab.classroom.checks.trials import Subject, Trial

Finding = tuple[str, list[Trial]]


def diagnose(subject: Subject, stage: str, failed: list[Trial]) -> Finding:
    """The mistake, and the failures that show it. Every earlier stage has passed."""
    first = failed[0]
    if found := [t for t in failed if t.game.played_on]:
        return "ignores-terminal", found
    if stage == "lost" and first.symptom in ("move", "raises"):
        return "no-move-when-lost", failed
    if first.answer.fault:
        return first.answer.fault, [t for t in failed if t.symptom == first.symptom]
    if stage == "plain":
        return _in_plain_trees(subject, failed)
    if stage == "huge" or (stage == "wins" and all(map(_is_made_up, failed))):
        return "finite-infinity", failed
    if stage == "turns":
        return "assumes-alternation", failed
    if stage == "depth" and _is_one_ply_out(subject):
        return "depth-off-by-one", failed
    if stage == "shared":
        return _in_shared_states(subject, failed)
    if stage == "shared depths" and not subject.failures(to_the_end(t.case.root) for t in failed):
        return "table-ignores-depth", failed
    return "wrong-result", failed


def _in_plain_trees(subject: Subject, failed: list[Trial]) -> Finding:
    if all(t.answer.move == t.expected and among(t.answer.value, t.best_moves) for t in failed):
        return "wrong-shape", failed
    if any(not is_number(t.answer.value) for t in failed):
        return "wrong-shape", [t for t in failed if not is_number(t.answer.value)]
    # With a single choice in the tree, no right pruning is possible to confuse matters.
    pairs = [(2, 3), (-3, -2), (-300, -200)]
    shapes = [s for a, b in pairs for s in ([a, b], [[a], [b]], [[a, b]], [[[a, b]]])]
    roots = [build(shape).rebuilt(_with_odd_estimate) for shape in shapes]
    probes = [subject.trial(case) for case in both_ways(*roots)]
    wrong = [t for t in probes if t.symptom == "value"]
    constants = {t.answer.value for t in wrong if _is_made_up(t)}
    if 0 < len(constants) <= 2 and all(map(_is_made_up, wrong)) and len(wrong) < len(probes):
        return "finite-infinity", wrong
    if wrong and all(not t.case.root.maximizing and not t.game.asked for t in wrong):
        return "assumes-alternation", wrong
    orders = zip(probes[::2], probes[1::2], strict=True)
    if sided := [t for pair in orders if all(map(_takes_wrong_side, pair)) for t in pair]:
        return "wrong-side", sided
    more = failed + subject.failures(trees(random.Random(1), 100, range(-9, 10)), enough=40)
    if wrong := [t for t in more if t.symptom == "value"]:
        chooses = any(len(set(t.game.reads)) > 1 for t in more)
        if subject.check != "check_minimax" and chooses and all(map(_guesses, wrong)):
            return "over-prunes", wrong
        return "wrong-result", wrong
    labelled = [subject.trial(t.case._replace(labelled=True)) for t in more]
    if any(type(t.answer.move) is int and t.answer.move >= 20 for t in labelled):
        return "move-overwritten", failed
    skips = any(
        len(set(t.game.reads)) < sum(not s.children for s in t.case.root.nodes()) for t in more
    )
    if skips and not any(t.symptom for t in probes[:4]):
        legal = [t for t in more if among(t.answer.move, t.game.legal_moves(t.game.initial))]
        if len(legal) == len(more):
            return "bound-as-score", more
    return "wrong-result", failed


def _with_odd_estimate(_old: Node, node: Node) -> Node:
    """An estimate that nobody would use for infinity."""
    return replace(node, value=5.5) if node.children else node


def _is_made_up(trial: Trial) -> bool:
    """Whether the value is from nowhere in the tree, and a number that people use for infinity."""
    size = abs(trial.answer.value) if is_number(trial.answer.value) else inf
    foreign = all(abs(s.value) != size for s in trial.case.root.nodes() if not s.children)
    return foreign and (size % 1 == 0 or size > 100) and size < inf


def _takes_wrong_side(trial: Trial) -> bool:
    return trial.symptom == "value" and trial.answer.value in (2, 3, -2, -3)


def _guesses(trial: Trial) -> bool:
    """Whether the leaves that were read leave the value open."""
    low, high = proven_range(trial.case.root, trial.case.plies, set(trial.game.reads))
    return low < high


def _is_one_ply_out(subject: Subject) -> bool:
    root = random_tree(random.Random(0), 6, lambda: 1, even=True, widths=[2])
    plies = {node: 6 - node.height for node in root.nodes()}
    reads = {depth: subject.trial(Case(root, depth)).game.reads for depth in (2, 3, 4)}
    errors = {max((plies.get(s, 9) for s in read), default=9) - d for d, read in reads.items()}
    return errors in ({1}, {-1}, {0, 1}, {0, -1})


def _in_shared_states(subject: Subject, failed: list[Trial]) -> Finding:
    # S is first searched for a bound, and then asked about with that bound inside the window.
    cut, short = build([4, 1], False), build([[4, 1]])
    for tree in ([[[5, cut], 0], [[cut]]], [[[5, [short]], 0], [[[short]]]]):
        for trial in map(subject.trial, both_ways(tree)):
            nodes = trial.case.root.nodes()
            [shared] = [s for s in nodes if sum(s in p.children for p in nodes) > 1]
            if trial.symptom == "value" and trial.game.expanded[shared] == 1:
                return "bound-as-exact", [trial]
    exact = [build([4, 1], maximizing) for maximizing in (True, False)]
    if subject.failures(both_ways([[exact[0], 0], [exact[0]]], [[[exact[1]], 0], [[exact[1]]]])):
        return "wrong-result", failed
    wrong = [t for t in failed if t.symptom == "value"]
    return ("swapped-bounds", wrong) if wrong else ("wrong-result", failed)
