"""Finding each student's entry for a tournament, in a class's folder or zip of strategies."""

import re
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from dicegames.marking.classroom.download import Download
from dicegames.marking.classroom.owners import with_owners_settled
from dicegames.marking.classroom.students import (
    HandIn,
    Student,
    files_beside,
    is_later,
    latest_and_replaced,
    needed_files,
    readable_text,
)
from dicegames.marking.run.scratch import Workspace


class ContestEntry(NamedTuple):
    """One student's entry."""

    label: str
    path: Path | None  # A copy of their file is here, beside the files that it needs.
    shown: str  # This is the file's path in the download, or else why they have no entry.


def entries_in(typed: str, function: str, scratch: Path) -> list[ContestEntry]:
    """Return each student's entry from a folder or a zip: their latest file with the function."""
    download = Download(scratch)
    download.add(typed)
    entries = []
    for student in with_owners_settled(download.students()):
        files, _ = latest_and_replaced(student)
        with_function = [each for each in files if defines(each, function)]
        if student.is_loose and len(with_function) > 1:
            # These files lie loose in the class's folder, so each gets an entry of its own.
            entries += [entry_of(each.name.stem, each, files, scratch) for each in with_function]
        elif with_function or not student.is_loose:
            entries.append(entry_among(student, with_function, files, function, scratch))
    return entries


def defines(hand_in: HandIn, function: str) -> bool:
    """Return whether a file is a program that defines a function at its top level."""
    pattern = rf"(?m)^(?:def {function}\b|{function} *=)"
    text = readable_text(hand_in.path) if hand_in.is_program and hand_in.path else ""
    return bool(re.search(pattern, text))


def entry_among(
    student: Student, with_function: list[HandIn], files: list[HandIn], function: str, scratch: Path
) -> ContestEntry:
    """Return the entry for the newest of a student's files that have the function."""
    if not with_function:
        troubles = [each.trouble for each in files if each.trouble]  # such as a damaged zip
        why = troubles[0] if troubles else f"no file defines {function}"
        return ContestEntry(student.label, None, why)
    newest = newest_of(with_function)
    different_texts = {readable_text(each.path) for each in newest if each.path}
    if len(different_texts) > 1:
        names = ", ".join(each.shown for each in newest)
        why = f"it can't be told which of these is the entry: {names}"
        return ContestEntry(student.label, None, why)
    return entry_of(student.label, newest[0], files, scratch)


def newest_of(files: list[HandIn]) -> list[HandIn]:
    """Return the latest upload, or several files if none of them is known to be the latest."""
    return [each for each in files if not any(is_later(other, each) for other in files)]


def entry_of(label: str, hand_in: HandIn, files: list[HandIn], scratch: Path) -> ContestEntry:
    """Copy a file, with the student's other files that it needs, and return it as an entry."""
    assert hand_in.path
    file_name = hand_in.name.name
    file_and_helpers = needed_files(file_name, hand_in.path, files_beside(hand_in, files))
    copies = Workspace(file_and_helpers, Path(mkdtemp(dir=scratch)))
    return ContestEntry(label, copies.folder / file_name, hand_in.shown)
