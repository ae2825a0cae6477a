"""Reads the submissions as Canvas, Moodle, Blackboard or Brightspace hands them over.

Nothing is unpacked, so no name in a zip is ever used as a path.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

MB = 2**20
MAX_FILES, MAX_FILE_SIZE, MAX_TOTAL_SIZE = 10_000, 30 * MB, 1000 * MB
LAYOUTS = [
    r"(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_",  # Moodle
    r"_(?P<id>[^_/]+)_attempt_\d{4}-\d\d-",  # Blackboard
    r"(?:^|/)\d+-\d+ ?- ?(?P<name>[^/]+?) ?- ?\w+ \d+, \d{4}",  # Brightspace
    r"(?:^|/)[^_/]*_(?:LATE_|late_)?(?P<id>\d+)_\d+_",  # Canvas
]
# Left by file managers and Jupyter, and the receipts and lists of course systems.
CLUTTER = r"(^|/)(__MACOSX/|\.|Thumbs\.db$|desktop\.ini$|index\.html$)|_attempt_[\d-]+\.txt$"


class Sender(NamedTuple):
    """What a file's path says of who handed it in."""

    name: str
    ids: tuple[str, ...]
    is_from_a_system: bool


class Submission(NamedTuple):
    """`problem` says why there is no `content`, if there is none."""

    file: str
    content: bytes
    problem: str = ""

    @property
    def sender(self) -> Sender:
        for layout in LAYOUTS:
            if match := re.search(layout, self.file):
                found = match.groupdict()
                return Sender(found.get("name", ""), (found["id"],) if "id" in found else (), True)
        *folders, _ = PurePosixPath(self.file).parts or ("",)
        parts = [*folders, PurePosixPath(self.file).stem]
        words = [word for part in parts for word in re.split(r"[_\s-]+", part)]
        return Sender(parts[0], tuple(dict.fromkeys(parts + words)), False)

    @property
    def is_notebook(self) -> bool:
        """Whether it is meant to be one. Course systems and browsers change files' endings."""
        return ".ipynb" in self.file.lower() or b'"nbformat"' in self.content


def read_submissions(path: Path) -> list[Submission]:
    """The notebooks in a zip or a folder, and one file of each sender who gave no notebook."""
    if path.is_dir():
        files = list(_limited(_unzipped(_in_folder(path))))
    elif zipfile.is_zipfile(path):
        files = list(_limited(_unzipped(_in_zip(path))))
    elif path.exists():
        raise ValueError(f"{path} is neither a zip nor a folder. Is the download complete?")
    else:
        raise ValueError(f"There is no zip or folder {path}.")
    notebooks = [each for each in files if each.is_notebook]
    if not notebooks:
        raise ValueError(f"There are no notebooks in {path}.")

    def owner(submission: Submission) -> object:
        sender = submission.sender
        return sender if sender.is_from_a_system else submission.file.rpartition("/")[0] or sender

    owners = set(map(owner, notebooks))
    others = {owner(each): each for each in reversed(files) if owner(each) not in owners}
    strays = [each._replace(problem=each.problem or "not a notebook") for each in others.values()]
    return sorted(notebooks + strays)


def _limited(submissions: Iterator[Submission]) -> Iterator[Submission]:
    total = 0
    for count, submission in enumerate(submissions, 1):
        total += len(submission.content)
        _require_within_limits(count, total)
        yield submission


def _require_within_limits(count: int, size: int) -> None:
    if count > MAX_FILES or size > MAX_TOTAL_SIZE:
        raise ValueError(
            f"The submissions may have {MAX_FILES:,} files and {MAX_TOTAL_SIZE // MB:,} MB once "
            "unpacked, and these have more. Grade them in parts."
        )


def _too_large(name: str) -> Submission:
    return Submission(name, b"", f"larger than {MAX_FILE_SIZE // MB} MB")


def _in_folder(folder: Path) -> Iterator[Submission]:
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if not path.is_file() or re.search(CLUTTER, name):
            continue
        if path.stat().st_size > MAX_FILE_SIZE:
            yield _too_large(name)
        else:
            yield Submission(name, path.read_bytes())


def _in_zip(source: Path | io.BytesIO, prefix: str = "") -> Iterator[Submission]:
    try:
        archive = zipfile.ZipFile(source)
    except zipfile.BadZipFile as error:
        raise ValueError(f"The zip is damaged ({error}). Download it again.") from None
    with archive:
        entries = archive.infolist()
        sizes = [entry.file_size for entry in entries if entry.file_size <= MAX_FILE_SIZE]
        _require_within_limits(len(entries), sum(sizes))
        for entry in entries:
            parts = entry.filename.replace("\\", "/").split("/")
            name = prefix + "/".join(part for part in parts if part not in ("", ".", ".."))
            if entry.is_dir() or re.search(CLUTTER, name):
                continue
            if entry.file_size > MAX_FILE_SIZE:
                yield _too_large(name)
                continue
            try:
                with archive.open(entry) as file:
                    yield Submission(name, file.read(MAX_FILE_SIZE))
            except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
                yield Submission(name, b"", f"cannot be unpacked: {error}")


def _unzipped(submissions: Iterator[Submission]) -> Iterator[Submission]:
    """A student's own zip gives way to the files in it."""
    for each in submissions:
        if each.problem or not each.file.lower().endswith(".zip"):
            yield each
            continue
        try:
            inside = list(_in_zip(io.BytesIO(each.content), f"{each.file}/"))
        except ValueError:
            inside = [Submission(each.file, b"", "a zip that is damaged or too large")]
        yield from [file for file in inside if file.is_notebook] or inside[:1] or [each]
