"""`minimax-lab tournament`: from the submissions of lab 4 to the standings of their entries."""

import base64
from functools import partial
from pathlib import Path
from typing import Any

from minimax_lab._util import counted
from minimax_lab.classroom import round_robin, swiss
from minimax_lab.classroom.autograde.download import Submission, read_submissions
from minimax_lab.classroom.autograde.entry import Entry
from minimax_lab.classroom.autograde.grade import NO_SANDBOX
from minimax_lab.classroom.autograde.lab import Lab, code_cell, id_of
from minimax_lab.classroom.autograde.marks import for_each
from minimax_lab.classroom.autograde.running import run
from minimax_lab.classroom.roster import Notify
from minimax_lab.games import ConnectFour

# The pickle takes along whatever `entry` uses from the student's other cells.
PACK = """\
import base64, cloudpickle
from minimax_lab.games import ConnectFour
entry(ConnectFour().parse("4453"))
print(base64.b64encode(cloudpickle.dumps(entry)).decode())
"""
PATIENCE = 15  # seconds. A first move also pays for the entry's imports.
SMALL_CLASS = 12
OUTPUTS = ("standings.csv", "games.csv", "left-out.txt")


def hold_tournament(
    lab_name: str,
    download: Path,
    out: Path,
    *,
    rounds: int | None = None,
    workers: int | None = None,
    overwrite: bool = False,
    notify: Notify = print,
    **options: Any,
) -> None:
    """`options` go to `swiss`, or in a small class to `round_robin`."""
    lab = Lab(lab_name)
    if "entry" not in lab.solutions:
        raise ValueError(f"{lab.path.name} asks for no entry to a tournament.")
    if not overwrite and (old := next((n for n in OUTPUTS if (out / n).exists()), None)):
        raise ValueError(f"{out / old} exists. Give --overwrite, or another --out.")
    submissions = read_submissions(download)
    out.mkdir(parents=True, exist_ok=True)
    notify(f"Loading the entries of {counted(len(submissions), 'submission')}. {NO_SANDBOX}")
    entrants, left_out = {}, []
    loaded = for_each(partial(_load, lab), submissions, workers)
    for submission, entry in zip(submissions, loaded, strict=True):
        name = "".join(letter if letter.isprintable() else "?" for letter in submission.file)
        if isinstance(entry, Entry):
            entrants[name.removesuffix(".ipynb")] = entry
        else:
            left_out.append(f"Left out: {name}: {entry}")
            notify(left_out[-1])
    if len(entrants) < 2:
        raise ValueError("A tournament needs two entries that work.")
    options |= {"workers": workers, "patience": PATIENCE}
    if len(entrants) <= SMALL_CLASS and rounds is None:
        result = round_robin(ConnectFour(), entrants, **options)
    else:
        # Fewer than swiss would play, since a heuristic that reads the grid is slow.
        rounds = rounds or len(entrants).bit_length() + 1
        result = swiss(ConnectFour(), entrants, rounds=rounds, **options)
    result.to_csv(out / "standings.csv", overwrite=True)
    result.to_csv(out / "games.csv", games=True, overwrite=True)
    (out / "left-out.txt").write_text("".join(f"{line}\n" for line in left_out), encoding="utf-8")
    notify(f"{result!r}\nWrote {', '.join(OUTPUTS)} to {out}.")


def _load(lab: Lab, submission: Submission) -> Entry | str:
    """The student's entry, or why there is none."""
    if submission.problem:
        return submission.problem
    try:
        work = lab.work_in(submission.content)
        if "entry" not in work.answers:
            return "it has no entry"
        last = code_cell(PACK)
        run([*(cell for cell in work.cells if id_of(cell) not in lab.points), last])
        if errors := [f"{o.ename}: {o.evalue}" for o in last.outputs if o.output_type == "error"]:
            return errors[0][:200]
        printed = "".join(output.text for output in last.outputs if output.get("name") == "stdout")
        return Entry(base64.b64decode(printed.split()[-1]))
    except Exception as error:  # One submission never stops another.
        return str(error)
