"""A student, and their *hand-ins*: the files that they handed in.

A *system* is a learning system, such as Canvas or D2L, from which the teacher downloads the files.
"""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from dicegames.marking.classroom.layouts import CANVAS, D2L, Order, System, Upload, upload_named
from dicegames.marking.read.source import number_in_name
from dicegames.marking.run.program import text_of

PROGRAM_ENDING = re.compile(r"(?i)(\.pyw?)+(\.txt)?$")  # Notepad may add ".txt".
# This fits the end of "p4 (1)" or "p4 - Copy".
COPY_SUFFIX = re.compile(r"(?i)( ?\(\d+\)|( -)? copy( \d+)?)+$")
CANVAS_COPY_SUFFIX = re.compile(r"-\d+$")
MAX_COMPANION_BYTES = 2**20  # A *companion* is a file that is copied beside a program.
MAX_COMPANIONS = 100


class HandIn(NamedTuple):
    """One file that was handed in."""

    name: PurePosixPath  # This is its path as the student would know it, such as "a1/p4.py".
    shown: str  # This is its path in the download.
    path: Path | None  # It can be read here. A file that is too large or unreadable has no path.
    order: Order | None = None  # A later upload has a greater order.
    trouble: str = ""  # This says why it couldn't be read.
    checksum: int = 0  # A file with no path has this, to show when it has changed.
    # True if it came in a folder such as "emailed/Ann Roe", not by the system.
    was_emailed: bool = False

    @property
    def is_program(self) -> bool:
        return self.name.suffix == ".py"

    @property
    def file_name(self) -> str:
        """The name that it was uploaded under, such as "p4 (1).py"."""
        entry = self.shown.rpartition("/")[2]
        upload = upload_named(entry)
        return upload.file if upload and upload.file else entry


@dataclass(eq=False)
class Student:
    """One student of a download, with all that they handed in."""

    name: str
    id: str | None = None  # This is their id in the download.
    system: System | None = None
    number: str = ""  # This is the student number, which only some schools' D2L gives.
    place: str = ""  # This is the folder around theirs, such as "L01", to tell namesakes apart.
    # True if this "student" stands for the files that lie loose in a folder.
    is_loose: bool = False
    # True if this stands for loose files that lie beside the work of named students.
    lies_among_students: bool = False
    label: str = ""  # This is their name, made unique if need be, as in "Sam Lee (7)".
    hand_ins: list[HandIn] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    # These files aren't marked, but are there to be imported.
    other_files: dict[str, Path] = field(default_factory=dict)
    joined_folders: list[str] = field(default_factory=list)  # `take_over` adds these names.
    doubtful_folders: list["Student"] = field(default_factory=list)  # The student may own these.
    unpacked_bytes: int = 0

    @property
    def known_as(self) -> list[str]:
        """The student's id (or name), and the names of their extra folders: ["4101", "Ann Roe"]."""
        return list(dict.fromkeys([self.id or self.name, *self.joined_folders]))

    @property
    def has_name(self) -> bool:
        """Whether the download gives a name for them, and not just an id."""
        return self.name != self.id

    @property
    def gradebook_id(self) -> str:
        """The id that a gradebook may know them by, in lower case. It is "" if there is none.

        D2L's gradebook has only the student number. With no id, a folder's name is tried as one.
        """
        return (self.number if self.system is D2L else self.id or self.name).casefold()

    @property
    def submitted(self) -> str:
        """The time of their last upload, or "" if the download doesn't tell."""
        times = [upload.time for upload in self.uploads]
        return max(times) if times and all(times) else ""

    @property
    def is_late(self) -> bool:
        return any(upload.is_late for upload in self.uploads)

    def take_over(self, folder: "Student") -> None:
        """Add the files of a folder that has turned out to be this student's."""
        self.hand_ins += [each._replace(was_emailed=True) for each in folder.hand_ins]
        self.joined_folders.append(folder.name)


def give_labels(students: Sequence[Student]) -> None:
    """Give each student a label that no other has: "Sam Lee", or else "Sam Lee (7)"."""
    names = Counter(student.name.casefold() for student in students)
    taken = Counter[str]()
    for student in students:
        label = student.name
        if names[label.casefold()] > 1:
            label += f" ({student.id or student.place})"
        taken[label.casefold()] += 1
        count = taken[label.casefold()]
        student.label = label if count == 1 else f"{label} ({count})"


def own_name(parts: Sequence[str]) -> PurePosixPath:
    """Return a path without what copying and editors add: "p4 (1).py.txt" becomes "p4.py"."""
    name = PurePosixPath(*parts)
    stem = PROGRAM_ENDING.sub("", name.name)
    if stem == name.name or not stem:
        return name
    return name.with_name(f"{COPY_SUFFIX.sub('', stem) or stem}.py")


def without_canvas_suffixes(hand_ins: Sequence[HandIn]) -> list[HandIn]:
    """Return files without the "-1" that Canvas adds to a second upload of the same name.

    "p4-1.py" loses the "-1", and so does "die-1.py" if `die` is imported. "problem-1.py" keeps its
    "-1", which is the problem's number. So do "ex1-4.py" and "ex1-5.py" if there is no "ex1.py",
    since they may be two programs, and one must not replace the other.
    """
    imported = imported_names(hand_ins)
    stems = {each.name.stem for each in hand_ins if each.is_program}
    without_suffix = Counter(CANVAS_COPY_SUFFIX.sub("", stem) for stem in stems)
    renamed = []
    for hand_in in hand_ins:
        stem = CANVAS_COPY_SUFFIX.sub("", hand_in.name.stem)
        may_be_series = without_suffix[stem] > 1 and stem not in stems
        is_copy = stem in imported or (number_in_name(f"{stem}.py") and not may_be_series)
        if hand_in.is_program and is_copy:
            hand_in = hand_in._replace(name=hand_in.name.with_stem(stem))
        renamed.append(hand_in)
    return renamed


def imported_names(hand_ins: Iterable[HandIn]) -> set[str]:
    """Return every word in the import lines of some files."""
    names = set()
    for hand_in in hand_ins:
        if hand_in.is_program and hand_in.path:
            for line in re.findall(r"(?m)^\s*(?:from|import)\s.*", readable_text(hand_in.path)):
                names.update(re.findall(r"\w+", line))
    return names


def readable_text(path: Path) -> str:
    """Return a file's text, or "" if the file is too large or can't be read."""
    try:
        return text_of(path) if path.stat().st_size <= MAX_COMPANION_BYTES else ""
    except OSError:
        return ""


def is_later(one: HandIn, other: HandIn) -> bool:
    """Return whether one file is known to have been uploaded after another."""
    return one.order is not None and other.order is not None and one.order > other.order


def replaces(one: HandIn, other: HandIn) -> bool:
    """Return whether `one` is a later upload of `other`, and not a backup like "p4 - Copy.py"."""
    is_same_name = str(one.name).casefold() == str(other.name).casefold()
    return is_same_name and is_later(one, other) and "copy" not in one.file_name.lower()


def latest_and_replaced(student: Student) -> tuple[list[HandIn], list[HandIn]]:
    """Return a student's files that may count, and those replaced by later files of the same name.

    Two programs called `main.py` may answer different problems, so both of those may count.
    """
    hand_ins = student.hand_ins
    if student.system is CANVAS:
        hand_ins = without_canvas_suffixes(hand_ins)
    by_name: dict[str, list[HandIn]] = {}
    for hand_in in sorted(hand_ins, key=lambda each: each.name):
        by_name.setdefault(str(hand_in.name).casefold(), []).append(hand_in)
    latest, replaced = list[HandIn](), list[HandIn]()
    for alike in by_name.values():
        for hand_in in alike:
            is_unnumbered = hand_in.is_program and not number_in_name(hand_in.name.name)
            is_replaced = not is_unnumbered and any(replaces(other, hand_in) for other in alike)
            (replaced if is_replaced else latest).append(hand_in)
    return latest, replaced


def files_beside(program: HandIn, hand_ins: Sequence[HandIn]) -> dict[str, Path]:
    """Return the newest files in and under a program's folder, by their paths from that folder.

    A program that was later uploaded again gets the files as they were at its own upload. If a
    helper was both emailed and uploaded, the program gets the copy that came the same way it did.
    """

    def preference(hand_in: HandIn) -> tuple[bool, Order]:
        return hand_in.was_emailed == program.was_emailed, hand_in.order or ()

    if any(each.name == program.name and is_later(each, program) for each in hand_ins):
        hand_ins = [each for each in hand_ins if not is_later(each, program)]
    folder = program.name.parent
    return {
        str(each.name.relative_to(folder)): each.path
        for each in sorted(hand_ins, key=preference)
        if each.path and each.name.is_relative_to(folder)
    }


def needed_files(name: str, path: Path, beside: Mapping[str, Path]) -> dict[str, Path]:
    """Return a program, the small files that it mentions, and the files that those mention."""
    needed, unread = {name: path}, [path]
    while unread:
        words = set(re.findall(r"\w+", readable_text(unread.pop())))
        for other, other_path in beside.items():
            first_word = re.split(r"\W", other)[0]
            if other in needed or first_word not in words or len(needed) > MAX_COMPANIONS:
                continue
            if is_small_file(other_path):
                needed[other] = other_path
                unread += [other_path] if other.endswith(".py") else []
    return needed


def with_other_files(needed: Mapping[str, Path], beside: Mapping[str, Path]) -> dict[str, Path]:
    """Return the files that a program needs, and then the rest of its folder, up to a limit.

    A program can depend on a file that it never names: it may list its folder, or a student's
    `random.py` may hide Python's own module.
    """
    files = dict(needed)
    # A file like `random.py` is taken first, so that the limit on files can't leave it out.
    for name in sorted(beside, key=lambda name: Path(name).stem not in sys.stdlib_module_names):
        if name not in files and len(files) <= MAX_COMPANIONS and is_small_file(beside[name]):
            files[name] = beside[name]
    return files


def is_small_file(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size <= MAX_COMPANION_BYTES
