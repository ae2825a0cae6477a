"""Whether a right search also saves the work that it should: by pruning, or with its table."""

from collections import Counter
from dataclasses import replace
from math import inf

from minimax_lab.classroom.checks.cases import Case, both_ways, pad_leaves, to_the_end
from minimax_lab.classroom.checks.trees import Node, build
from minimax_lab.classroom.checks.trials import SearchSubject, Trial

PADDING = 4  # plies, which is further than a look ahead for move ordering will reach
FLAWS = ("root-window", "no-deep-cutoff")


def leaves_read(trial: Trial, times: int = 1) -> list[Node]:
    """The leaves read at least `times` times, in the order in which that happened."""
    level = [trial.case.root]
    for _ in range(int(min(trial.case.plies, trial.case.root.height))):
        level = [below for node in level for below in node.children or [node]]
    leaves, counts, found = set(level), Counter[Node](), []
    for node in trial.game.reads:
        counts[node] += 1
        if node in leaves and counts[node] == times:
            found.append(node)
    return found


def needed(trial: Trial, read: list[Node], flaw: str = "", lazy: bool = False) -> list[Node]:
    """The leaves that alpha-beta reads, when it takes the moves in the learner's order.

    `flaw` gives it that mistake. `lazy` is fail-hard with α > β, the right style that reads most.
    """
    rank, found = {leaf: i for i, leaf in enumerate(read)}, []
    first: dict[Node, float] = {}
    for node in reversed(trial.case.root.nodes()):
        first[node] = min([rank.get(node, inf), *(first[child] for child in node.children)])

    def search(node: Node, ply: int, alpha: float, beta: float) -> float:
        if ply == trial.case.plies or not node.children:
            found.append(node)
            return node.value
        low, high, values = alpha, beta, list[float]()
        for child in sorted(node.children, key=first.__getitem__):
            window = low, high
            if flaw == "root-window" and ply == 0:
                window = -inf, inf
            elif flaw == "no-deep-cutoff":
                own = max(values, default=-inf) if node.maximizing else min(values, default=inf)
                window = (own, inf) if node.maximizing else (-inf, own)
            values.append(search(child, ply + 1, *window))
            if node.maximizing:
                low = max(low, values[-1])
            else:
                high = min(high, values[-1])
            if low > high or (low == high and not lazy):
                break
        best = max(values) if node.maximizing else min(values)
        return min(max(best, alpha), beta) if lazy else best

    search(trial.case.root, 0, -inf, inf)
    return found


def prunes_fully(trial: Trial, flaw: str = "", lazy: bool = False, times: int = 1) -> bool:
    read = leaves_read(trial, times)
    return bool(read) and set(read) <= set(needed(trial, read, flaw, lazy))


def pruning_trials(subject: SearchSubject, cases: list[Case]) -> tuple[list[Trial], bool]:
    """The trials by which to judge the pruning, and whether its style is the lazy one."""
    trials = [subject.trial(case) for case in cases]
    if all(map(prunes_fully, trials)):
        return [], False
    # A search that orders its moves with evaluate may read each leaf twice.
    if any(all(prunes_fully(t, lazy=True, times=times) for t in trials) for times in (1, 2)):
        return [], not all(prunes_fully(t, times=2) for t in trials)
    if any(set(t.game.reads) - set(leaves_read(t)) for t in trials):
        # It reads inner nodes too, so it may glance at leaves. Padding hides them from that.
        padded = (pad_leaves(case.root, PADDING, lambda _: 0) for case in cases)
        trials = [subject.trial(to_the_end(root)) for root in padded]
    for lazy in (False, True):
        if any(all(prunes_fully(t, flaw, lazy) for t in trials) for flaw in FLAWS):
            return trials, lazy
    return trials, False


def pruning_fault(trials: list[Trial], with_ties: list[Trial], lazy: bool) -> str | None:
    """The mistake that explains which leaves were read, if one does."""
    players_who_skip = sum(any(_skips(t, side) for t in trials) for side in (True, False))
    if players_who_skip == 0:
        skips_at_ties = any(_skips(t, side) for t in with_ties for side in (True, False))
        return "wrong-cut-test" if skips_at_ties else "never-prunes"
    if players_who_skip == 1:
        return "one-sided-pruning"
    return next((f for f in FLAWS if all(prunes_fully(t, f, lazy) for t in trials)), None)


def _skips(trial: Trial, maximizing: bool) -> bool:
    """Whether that player ever left a move unsearched."""
    reached = set(leaves_read(trial))
    for node in reversed(trial.case.root.nodes()):
        searched = [child in reached for child in node.children]
        if any(searched):
            reached.add(node)
        if node.maximizing == maximizing and any(searched) and not all(searched):
            return True
    return False


def judge_table(subject: SearchSubject) -> tuple[str | None, Case]:
    """A state is met twice, under different windows. Does the second visit cost less?"""

    def unshared(node: Node) -> Node:
        return replace(node, children=tuple(map(unshared, node.children)))

    def saves(case: Case) -> bool:
        apart = case._replace(root=unshared(case.root))
        return subject.trial(case).game.moves < subject.trial(apart).game.moves

    def twice(shared: Node, between: list[int]) -> list[Case]:
        step = shared if shared.maximizing else [shared]
        ends = [replace(build([step], False), value=estimate) for estimate in (20, -20)]
        return [c._replace(depth=9) for c in both_ways([ends[0], *between, ends[1]])]

    choices = [build([4, 1], maximizing) for maximizing in (True, False)]
    long = build([[[[4, 1]]]])
    example = twice(choices[0], [])[0]
    ties = [case for shared in (*choices, long) for case in twice(shared, [])]
    if not any(map(saves, ties)) and not all(map(saves, twice(long, [9]))):
        return "table-never-hits", example
    # An exact value answers a window above it and one below it. A bound answers only one.
    for shared, other in (choices, choices[::-1]):
        above = [twice(shared, between)[0] for between in ([], [9])]
        below = [twice(other, between)[2] for between in ([], [9])]
        for one, another in ((above, below), (below, above)):
            if all(map(saves, one)) and not any(map(saves, another)):
                return "swapped-bounds", another[0]
    return None, example
