"""The mark of one submission, and of them all. Each is kept, so that a run can be resumed."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from minimax_lab.classroom.autograde.download import Submission
from minimax_lab.classroom.autograde.lab import Lab, id_of
from minimax_lab.classroom.autograde.running import TestResult, result_of, run

Result = TypeVar("Result")
STUDENT_ID = re.compile(r"""^STUDENT_ID\s*=\s*["']?([^"'#\n]*)""", re.MULTILINE)


@dataclass
class Mark:
    """`tests` is empty if the submission could not be graded, and `flags` then say why."""

    file: str
    flags: list[str]
    tests: dict[str, TestResult] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)

    @property
    def score(self) -> float | None:
        return round(sum(test.points for test in self.tests.values()), 2) if self.tests else None

    @property
    def mistakes(self) -> list[str]:
        return sorted({name for test in self.tests.values() for name in test.mistakes})

    @property
    def typed_id(self) -> str:
        """The id that the student gave, in a lab whose tasks depend on it."""
        found = STUDENT_ID.findall(self.answers.get("student_id", ""))
        return found[-1].strip() if found else ""


def record_of(lab: Lab, submission: Submission, folder: Path) -> Path:
    """Where the mark is kept. A change to the lab or to the submission gives another place."""
    digest = hashlib.sha256(lab.path.read_bytes() + submission.content)
    digest.update(ascii((submission.file, submission.problem)).encode())
    return folder / f"{digest.hexdigest()[:32]}.json"


def mark_all(
    lab: Lab, submissions: Sequence[Submission], folder: Path, workers: int | None
) -> list[Mark]:
    folder.mkdir(parents=True, exist_ok=True)
    return for_each(partial(_kept_mark, lab, folder), submissions, workers)


def for_each(
    work: Callable[[Submission], Result], submissions: Sequence[Submission], workers: int | None
) -> list[Result]:
    """`work` on each, several at a time, with a progress bar."""
    pool = ThreadPoolExecutor(workers or min(8, os.cpu_count() or 1))
    try:
        futures = [pool.submit(work, submission) for submission in submissions]
        for future in tqdm(as_completed(futures), total=len(futures), unit="file", ncols=80):
            future.result()
    finally:
        pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


def _kept_mark(lab: Lab, folder: Path, submission: Submission) -> Mark:
    record = record_of(lab, submission, folder)
    if record.exists():
        mark = Mark(**json.loads(record.read_bytes()))
        mark.tests = {id: TestResult(*fields) for id, fields in mark.tests.items()}
        return mark
    mark = _mark(lab, submission)
    if mark.tests:  # A failure may be the machine's, and is tried again next time.
        unfinished = record.with_suffix(".partial")
        unfinished.write_text(json.dumps(asdict(mark)))
        unfinished.replace(record)
    return mark


def _mark(lab: Lab, submission: Submission) -> Mark:
    if submission.problem:
        return Mark(submission.file, [submission.problem])
    try:
        cells, answers, flags = lab.work_in(submission.content)
        flags += run(cells)
        tests = {id_of(cell): result_of(cell) for cell in cells if id_of(cell) in lab.points}
    except ValueError as error:
        return Mark(submission.file, [str(error)])
    except Exception as error:  # One submission never stops another.
        return Mark(submission.file, [f"it could not be run: {error}"])
    return Mark(submission.file, flags, tests, answers)
