"""A class's download as the entrants of a tournament."""

import re
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from dicegames.marking.classroom.download import Download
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


class Entry(NamedTuple):
    """One student's entry."""

    label: str
    path: Path | None  # of a copy of their file, with what it needs beside it
    shown: str  # the file's path in the download, or else why they have no entry


def entries_in(typed: str, function: str, scratch: Path) -> list[Entry]:
    """Return each student's entry from a folder or a zip: their latest file with the function."""
    download = Download(scratch)
    download.add(typed)
    entries = []
    for student in download.students():
        latest, _ = latest_and_replaced(student)
        having = [each for each in latest if defines(each, function)]
        if student.is_loose and len(having) > 1:  # these are several students', so each is entered
            entries += [entry_of(each.name.stem, each, latest, scratch) for each in having]
        elif having or not student.is_loose:
            entries.append(entry_among(student, having, latest, function, scratch))
    return entries


def defines(hand_in: HandIn, function: str) -> bool:
    pattern = rf"(?m)^(?:def {function}\b|{function} *=)"
    text = readable_text(hand_in.path) if hand_in.is_program and hand_in.path else ""
    return bool(re.search(pattern, text))


def entry_among(
    student: Student, having: list[HandIn], latest: list[HandIn], function: str, scratch: Path
) -> Entry:
    """Return the entry for the latest of the files that have the function, if that is known."""
    last = [each for each in having if not any(is_later(other, each) for other in having)]
    if not last:
        troubles = [each.trouble for each in latest if each.trouble]
        return Entry(
            student.label, None, troubles[0] if troubles else f"no file defines {function}"
        )
    if len({readable_text(each.path) for each in last if each.path}) > 1:
        files = ", ".join(each.shown for each in last)
        return Entry(student.label, None, f"it can't be told which of these is the entry: {files}")
    return entry_of(student.label, last[0], latest, scratch)


def entry_of(label: str, hand_in: HandIn, latest: list[HandIn], scratch: Path) -> Entry:
    assert hand_in.path
    name = hand_in.name.name
    files = needed_files(name, hand_in.path, files_beside(hand_in, latest))
    return Entry(label, Workspace(files, Path(mkdtemp(dir=scratch))).folder / name, hand_in.shown)
