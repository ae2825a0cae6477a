"""Worksheets, checked against the engine's own search and by reading the PDFs back."""

import csv
import hashlib
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from math import inf

import pytest
from fontTools.ttLib import TTFont
from pypdf import PdfReader

from minimax_lab import alphabeta, minimax, trace
from minimax_lab.classroom.worksheets import Assignment, files, pen
from minimax_lab.cli import main
from minimax_lab.games import TreeGame

KINDS = [
    Assignment(deep_cutoff=deep, tie=tie, prune_on_tie=rule)
    for deep in (False, True)
    for tie, rule in [(False, True), (True, True), (True, False)]
] + [Assignment(shape=(3, 3), seed="resit"), Assignment(shape=(3, 2, 2), tie=True)]


def traced(game, prune_on_tie=True):
    return trace(partial(alphabeta, prune_on_tie=prune_on_tie), game)


def cut_nodes(t):
    graph = t.to_networkx()
    status = dict(graph.nodes(data="status"))
    cut = {a for a, b in graph.edges if status[b] == "pruned" != status[a]}
    return {graph.nodes[node]["state"] for node in cut}


def pruned_nodes(t):
    nodes = t.to_networkx().nodes.values()
    return [node["state"] for node in nodes if node["status"] == "pruned"]


def shallow_leaves(game, prune_on_tie):
    """The leaves read by a search whose nodes know only their parent's best value."""
    leaves = []

    def search(state, sign, limit):
        if game.is_terminal(state):
            leaves.append(game.evaluate(state))
            return sign * leaves[-1]
        best = -inf
        for move in game.legal_moves(state):
            best = max(best, -search((*state, move), -sign, -best))
            if best > limit or (prune_on_tie and best == limit):
                break
        return best

    search((), 1, inf)
    return leaves


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_problems_differ_and_are_equally_hard(kind):
    games = [kind.problem(f"Student {n}") for n in range(12)]
    traces = [traced(game, kind.prune_on_tie) for game in games]
    assert len(set(map(str, games))) == 12
    assert len({re.sub(r"\d+", "", str(game)) for game in games}) == 1
    assert len({(len(cut_nodes(t)), len(t.leaves)) for t in traces}) == 1
    assert len({tuple(pruned_nodes(t)) for t in traces}) > 1
    for game, t in zip(games, traces, strict=True):
        assert (list(t.leaves) != shallow_leaves(game, kind.prune_on_tie)) == kind.deep_cutoff
        assert (t.leaves != traced(game, not kind.prune_on_tie).leaves) == kind.tie


def test_problems_never_change():
    """Keys already printed depend on these. If this fails, mend the code, not the test."""
    assert str(Assignment().problem("007")) == (
        "[[[[11, 10], [16, 21]], [[29, 30], [46, 58]]], "
        "[[[18, 31], [17, 75]], [[49, 4], [72, 67]]], [[[22, 91], [27, 50]], [[39, 19], [2, 96]]]]"
    )
    trees = [str(kind.problem(student)) for kind in KINDS for student in ("007", "Zoë Test")]
    assert hashlib.sha256("".join(trees).encode()).hexdigest()[:16] == "f1a61a560bf2fc9d"


@pytest.mark.parametrize(
    ("options", "commonest_cuts"),
    [
        ({"deep_cutoff": True}, 0.45),
        ({"shape": (3, 2, 2), "tie": True}, 0.45),
        ({"shape": (2, 2, 2, 2)}, 0.45),
        ({"shape": (3, 3, 3)}, 0.45),
        ({"shape": (4, 3), "tie": True, "prune_on_tie": False}, 0.8),
        ({"shape": (3, 3)}, 0.8),  # Only C and D can cut, and the best move never does.
    ],
    ids=str,
)
def test_edition_2_spreads_the_answers_over_200_students(options, commonest_cuts):
    kind = Assignment(seed="week-3", edition=2, **options)
    games = [kind.problem(str(n)) for n in range(200)]
    traces = [traced(game, kind.prune_on_tie) for game in games]

    def commonest(answers):
        return max(Counter(answers).values()) / 200

    # A fair draw's share has a standard deviation of at most 0.035.
    assert commonest(t.move for t in traces) < 1 / kind.shape[0] + 0.1
    assert commonest(t.value for t in traces) < 0.08
    cuts = [len(cut_nodes(t)) for t in traces]
    assert commonest(cuts) < commonest_cuts
    assert min(cuts) >= 1 and max(cuts) - min(cuts) <= 2
    for game, t in zip(games[:20], traces, strict=False):
        assert (list(t.leaves) != shallow_leaves(game, kind.prune_on_tie)) == kind.deep_cutoff
        assert (t.leaves != traced(game, not kind.prune_on_tie).leaves) == kind.tie


def test_edition_2_never_changes():
    kinds = [replace(KINDS[i], edition=2) for i in (3, 6, 7)]
    trees = [str(kind.problem(student)) for kind in kinds for student in ("007", "Zoë Test")]
    assert hashlib.sha256("".join(trees).encode()).hexdigest()[:16] == "5e99f75fe490a0b6"
    with pytest.raises(ValueError, match="edition is 1 or 2"):
        Assignment(edition=3)


def test_what_decides_a_problem():
    tree = str(Assignment(seed=1).problem("Zoë Test"))
    assert tree == str(Assignment(seed="1").problem(" Zoe\u0308  Test"))
    assert tree != str(Assignment(seed=2).problem("Zoë Test"))


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(rows, *options):
        with open("roster.csv", "w", encoding="utf-8", newline="") as roster:
            csv.writer(roster).writerows([("Name", "ID"), *rows])
        return main(["worksheets", "roster.csv", *options])

    return run


def index():
    with open("worksheets/index.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def text_of(file):
    return " ".join(PdfReader(f"worksheets/{file}").pages[0].extract_text().split())


@pytest.mark.parametrize("rule", [True, False])
def test_sheets_keys_and_index(run, rule):
    options = ["--tie", "--deep-cutoff", "--paper", "letter"] + ["--no-prune-on-tie"] * (not rule)
    assert run([("A Test", "007"), ("A Test", "7")], *options) == 0
    kind = Assignment(tie=True, deep_cutoff=True, prune_on_tie=rule)
    for row, id in zip(index(), ["007", "7"], strict=True):
        game, sheet, key = TreeGame(row["tree"]), text_of(row["sheet"]), text_of(row["key"])
        t, (value, move) = traced(game, rule), minimax(game, ())
        assert (row["id"], row["tree"]) == (id, str(kind.problem(id)))
        assert (row["value"], row["cutoffs"]) == (str(value), str(len(cut_nodes(t))))
        assert f"Name A Test ID {id}" in sheet
        assert ("Cut when α ≥ β" if rule else "Cut only when α > β") in sheet
        assert " ".join(re.findall(r"\d+", row["tree"])) + " Value of A Max moves to" in sheet
        assert "v α β A v α β B" in sheet
        assert f"v {value} α {value} β +∞ A" in key
        assert f"A {value} Max moves to {'BCD'[move]} Leaves read {len(t.leaves)} of 24" in key
        assert key.count("deep cutoff") == 1
    for book in ("all-sheets.pdf", "all-keys.pdf"):
        assert [page.mediabox.height for page in PdfReader(f"worksheets/{book}").pages] == [792] * 2


def test_every_answer_on_a_key_is_true(run):
    assert run([(f"Student {n}", n) for n in range(4)], "--tie") == 0
    for row in index():
        game, graph = TreeGame(row["tree"]), traced(TreeGame(row["tree"])).to_networkx()
        nodes = [node for _, node in graph.nodes(data=True) if node["status"] != "pruned"]
        inner = [node for node in nodes if not game.is_terminal(node["state"])]
        inner.sort(key=lambda node: (len(node["state"]), node["state"]))
        values = {node["state"]: node["value"] for node in inner}
        printed = re.findall(r"v ([≤≥]?) ?(\d+) α (\S+) β (\S+)", text_of(row["key"]))
        for node, (bound, value, *window) in zip(inner, printed, strict=True):
            state, true = node["state"], minimax(game, node["state"])[0]
            assert int(value) == node["value"]
            assert {"": true == int(value), "≤": true <= int(value), "≥": true >= int(value)}[bound]
            # α and β are the best of the node's own value and the earlier moves on its path.
            seen = [[-inf], [inf]]
            seen[len(state) % 2].append(node["value"])
            for ply, move in enumerate(state):
                seen[ply % 2] += [values[(*state[:ply], earlier)] for earlier in range(move)]
            numbers = [float(text.replace("−", "-").replace("∞", "inf")) for text in window]
            assert numbers == [max(seen[0]), min(seen[1])]


def test_a_name_is_only_text(run, tmp_path):
    names = ["../../up", "C:\\nul", "$\\frac{$ <b>", "=1+1", "a;@b", "é" * 300, "A?", "a*"]
    assert run([(name, "") for name in names]) == 0
    assert {path.name for path in tmp_path.iterdir()} == {"roster.csv", "worksheets"}
    assert len({path.name.lower() for path in tmp_path.glob("worksheets/sheets/*")}) == len(names)
    for name, row in zip(names, index(), strict=True):
        assert name in text_of(row["sheet"])
    assert [row["name"] for row in index()[3:5]] == ["'=1+1", "a;'@b"]


def test_a_name_that_no_font_has(run, capsys, monkeypatch):
    monkeypatch.setattr(pen, "_fonts", lambda: [str(pen.BUNDLED / "DejaVuSans.ttf")])
    assert run([("طالب $^$", "001"), ("测试学生", "002")]) == 0
    assert "No font here can print 测试学生" in capsys.readouterr().err
    assert "No. 2 on the roster ID 002" in text_of(index()[1]["sheet"])


@pytest.mark.filterwarnings("error:Glyph")
def test_a_name_that_takes_two_fonts(run, tmp_path, capsys, monkeypatch):
    """Like Droid Sans Fallback, this font has Chinese letters but no comma and no Latin ones."""
    bundled = str(pen.BUNDLED / "DejaVuSans.ttf")
    font = TTFont(bundled)
    for table in font["cmap"].tables:
        table.cmap = dict.fromkeys(map(ord, "王小明"), "W") if table.isUnicode() else {}
    font.save(tmp_path / "han.ttf")
    monkeypatch.setattr(pen, "_fonts", lambda: [bundled, str(tmp_path / "han.ttf")])
    outlined, text_path = {}, pen.TextPath

    def spy(origin, text, *options, **more):
        outlined[text] = text_path(origin, text, *options, **more)
        return outlined[text]

    monkeypatch.setattr(pen, "TextPath", spy)
    assert run([("王, 小明", "1"), ("Wang, Xiaoming (小明)", "2")]) == 0
    assert "No font" not in capsys.readouterr().err
    for name, latin in [("王, 小明", "W, WW"), ("Wang, Xiaoming (小明)", "Wang, Xiaoming (WW)")]:
        expected = text_path((0, 0), latin, prop=pen.font_manager.FontProperties(fname=bundled))
        assert list(outlined[name].codes) == list(expected.codes)


def test_edition_1_is_the_default_and_points_to_edition_2(run, capsys):
    for edition, options in [(1, []), (2, ["--edition", "2"])]:
        assert run([("A Test", "7")], "--shape", "3x3", "--overwrite", *options) == 0
        assert ("--edition 2" in capsys.readouterr().err) == (edition == 1)
        [row] = index()
        assert row["tree"] == str(Assignment(shape=(3, 3), edition=edition).problem("7"))
        assert f"Seed 0, edition {row['edition']}" in text_of(row["key"])
        assert row["edition"] == str(edition)


def test_numbered_versions_with_a_title_and_blank_figures(run):
    options = ["--shape", "3x3", "--edition", "2", "--title", "Resit:\n$5 <b>", "--figures"]
    assert main(["worksheets", "--versions", "3", *options]) == 0
    assert [row["name"] for row in index()] == ["Version 1", "Version 2", "Version 3"]
    for n, row in enumerate(index(), start=1):
        assert row["tree"] == str(Assignment(shape=(3, 3), edition=2).problem(f"Version {n}"))
        assert text_of(row["sheet"]).startswith("Resit: $5 <b> Name ID Search")
        assert f"Version {n}" in text_of(row["sheet"])
        leaves = re.findall(r"\d+", row["tree"])
        assert text_of(f"figures/figure-Version-{n}.pdf").split() == [*"ABCD", *leaves]


@pytest.mark.parametrize(
    ("tree", "value", "answers"),
    [
        # Russell and Norvig's figure
        ("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]", "3", "B Leaves read 7 of 9 * C: α = 3, β = 2"),
        (
            "R: [-1.5, A: [[-9, -2], 0]]",
            "-1.5",
            "leaf −1.5 Leaves read 3 of 4 * A: α = −1.5, β = −2",
        ),
        ("[1, z: 2]", "2", "z Leaves read 2 of 2 * None."),
        ("[[5, [[[7, 1], 9]]]]", "5", "B * E: α = 7, β = 5 (a deep cutoff: β comes from B)"),
    ],
)
def test_an_instructors_own_tree(run, tree, value, answers):
    assert main(["worksheets", "--tree", tree]) == 0
    [row] = index()
    assert (row["value"], row["tree"]) == (value, str(TreeGame(tree)))
    start, end = answers.split(" * ")
    assert f"Max moves to {start}" in text_of(row["key"])
    assert text_of(row["key"]).endswith(f"α and β: {end}")
    assert run([("A Test", "1"), ("B Test", "2")], "--tree", tree, "--overwrite") == 0
    assert [each["tree"] for each in index()] == [row["tree"]] * 2


def test_the_answer_table_has_200_on_a_page(run, monkeypatch):
    monkeypatch.setattr(files.Page, "draw", lambda page, pen, solved: pen.pdf.showPage())
    rows = [(f"Student {n}", f"{n:04}") for n in range(211)]
    assert run(rows, "--shape", "3x3", "--edition", "2", "--paper", "letter") == 0
    assert len(PdfReader("worksheets/answers.pdf").pages) == 2
    table = text_of("answers.pdf")
    for row in index()[:210]:
        t = traced(TreeGame(row["tree"]))
        cuts = " ".join("BCD"[move] for (move,) in sorted(cut_nodes(t)))
        assert (
            f"{row['name']} {row['id']} {t.value} {'BCD'[t.move]} {len(t.leaves)} {cuts}" in table
        )
        assert row["move"] == "BCD"[t.move]


def test_files_are_made_in_a_folder_as_open_as_the_output(run, tmp_path, monkeypatch):
    """On Windows a file keeps the permissions of the folder that it was made in."""
    modes, draw = [], files._draw

    def spy(students, stems, pages, folder, *rest):
        modes.append(folder.stat().st_mode)
        draw(students, stems, pages, folder, *rest)

    monkeypatch.setattr(files, "_draw", spy)
    assert run([("A Test", "1")]) == 0
    assert modes == [(tmp_path / "worksheets").stat().st_mode]
    assert not list(tmp_path.glob("worksheets/.*"))


def test_nothing_is_overwritten_unasked(run, tmp_path, capsys, monkeypatch):
    assert run([("A Test", "1"), ("B Test", "2")]) == 0
    before = index()
    assert run([("B Test", "2")], "--seed", "1") == 1
    assert "--overwrite" in capsys.readouterr().err
    assert index() == before
    assert run([("B Test", "2")], "--overwrite") == 0
    assert "1 older file(s)" in capsys.readouterr().err
    assert index() == before[1:]

    def interrupt(cell):
        raise KeyboardInterrupt

    monkeypatch.setattr(files, "escape_formula", interrupt)
    assert run([("C Test", "3")], "--overwrite") == 130
    assert index() == before[1:]
    assert len(list(tmp_path.rglob("*.pdf"))) == 7


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--shape", "big"], "not a shape"),
        (["--shape", "4x4x4"], "6 to 27 leaves"),
        (["--shape", "3x3", "--deep-cutoff"], "four levels"),
        (["--shape", "2x3", "--edition", "2"], "could be guessed"),
        (["--shape", "3x2", "--edition", "2", "--tie", "--no-prune-on-tie"], "could be guessed"),
        (["--versions", "2"], "place of a roster"),
        (["--title", "\U0010fffd"], "No font here can print the title"),
        (["--tree", "[1, 2]", "--tie"], "--tree takes no"),
        (["--tree", "[1, 2"], "]"),
        (["--tree", "7"], "1 to 5 levels"),
        (["--tree", str([1] * 28)], "up to 27 leaves"),
        (["--tree", str([[1]] * 20)], "too crowded"),
        (["--tree", str([[[[1]]]] * 9)], "more inner nodes"),
        (["--tree", "[Chance([1, 2]), 3]"], "no chance node"),
        (["--tree", "[inf, 3]"], "finite"),
        (["--tree", "[left: [1], 3]"], "cannot be called 'left'"),
        (["--tree", "[B: [1], B: [3]]"], "cannot be called 'B'"),
        (["--id-column", "Badge"], "no column"),
        (["--out", "roster.csv"], "roster.csv"),
    ],
)
def test_an_error_is_one_line(run, capsys, options, cause):
    assert run([("A Test", "1")], *options) != 0
    lines = [line for line in capsys.readouterr().err.splitlines() if "Names:" not in line]
    assert len(lines) == 1
    assert cause in lines[0]


@pytest.mark.parametrize(
    ("options", "cause"), [([], "Give a roster"), (["--versions", "0"], "1 or more")]
)
def test_sheets_for_nobody(run, capsys, options, cause):
    assert main(["worksheets", *options]) == 1
    assert cause in capsys.readouterr().err


def test_help_loads_nothing_heavy():
    code = "import sys, minimax_lab.cli as c; c.main(['worksheets', '-h']); print(*sys.modules)"
    words = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "--overwrite" in words
    assert not {"matplotlib", "reportlab", "tqdm", "bs4"} & set(words)
