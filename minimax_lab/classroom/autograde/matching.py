"""Which student handed in which file. Whoever cannot be told for certain is left unmatched."""

import re
import unicodedata
from collections import defaultdict

from minimax_lab.classroom.autograde.download import Submission
from minimax_lab.classroom.autograde.marks import Mark
from minimax_lab.classroom.roster import Roster


def match(
    roster: Roster, submissions: list[Submission], marks: list[Mark], lab_name: str
) -> dict[str, int]:
    """For each file that can be matched, the student's line of the roster. The rest are flagged."""
    by_id: dict[str, set[int]] = defaultdict(set)
    by_name: dict[tuple[str, ...], set[int]] = defaultdict(set)
    for line, student in roster.students.items():
        by_name[_words(student.name)].add(line)
        for id in roster.ids_on(line):
            # Moodle's worksheet has "Participant 123", and a login is often an address's start.
            for form in (id, id.rpartition(" ")[2], id.partition("@")[0]):
                by_id[form.casefold()].add(line)
    by_name.pop((), None)
    name_words = {word for name in by_name for word in name if word.isalpha()}

    # What people put beside their name: the lab's name, its number, or a download's "(1)".
    extras = re.compile(rf"{re.escape(lab_name)}|(?<![a-z])lab[ _-]?\d+|\(\d+\)", re.IGNORECASE)

    matched = {}
    for submission, mark in zip(submissions, marks, strict=True):
        sender = submission.sender
        ids = {id.casefold() for id in sender.ids}
        if not sender.is_from_a_system:
            # The login "ada" is also a word of "Ada Other", so it counts only where it is alone.
            path = extras.sub("", submission.file.removesuffix(".ipynb"))
            alone = {" ".join(_words(part)) for part in path.split("/")}
            ids = {id for id in ids if id in alone or id not in name_words}
        from_id = set[int]().union(*(by_id[id] for id in ids))
        bare_name = extras.sub("", sender.name)
        from_name = by_name.get(_words(sender.name)) or by_name.get(_words(bare_name), set())
        from_typing = by_id[mark.typed_id.casefold()] if mark.typed_id else set()
        lines = from_id or from_name
        if sender.is_from_a_system and sender.name:
            # Moodle's number may by chance be another student's id.
            lines = (from_id & from_name) or from_name
        if len(lines) > 1:
            lines = (lines & from_typing) or lines
        elif not lines and not sender.is_from_a_system:
            lines = from_typing
        if len(lines) == 1:
            [matched[mark.file]] = lines
            if mark.typed_id and not lines <= from_typing:
                mark.flags.append(f"STUDENT_ID is {mark.typed_id}, which is not this student's")
        elif lines:
            mark.flags.append(f"unmatched: it could be any of {len(lines)} students on the roster")
        else:
            mark.flags.append("unmatched: no one's name or id was found. Put the id in its name")

    for mark in marks:
        own = matched.get(mark.file)
        twins = [file for file, line in matched.items() if line == own and file != mark.file]
        if twins:
            mark.flags.append(f"in twice: the same student handed in {', '.join(twins)}")
    return matched


def _words(name: str) -> tuple[str, ...]:
    """A name whatever its order, case and punctuation."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return tuple(sorted(re.sub(r"""[,_()'’".-]""", " ", plain).split()))
