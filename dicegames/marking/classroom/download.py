"""Sorting a download into students. Nothing here changes the teacher's files."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from dicegames.engine.errors import DiceGamesError
from dicegames.marking.classroom.layouts import BLACKBOARD, Order, Upload, read_name
from dicegames.marking.classroom.marks import Task
from dicegames.marking.classroom.members import Member, members_of_folder, members_of_zip, path_of
from dicegames.marking.classroom.students import (
    MAX_COMPANION_BYTES,
    HandIn,
    Student,
    give_labels,
    own_name,
    readable_text,
)
from dicegames.marking.read.source import NUMBERED, number_in_name

MAX_UNPACKED_MIB = 256  # that are unpacked for one student
MAX_FILES_OF_A_STUDENT = 500  # of one student
MAX_ZIP_DEPTH = 3  # zips within zips, under the download itself
# The name of a folder that holds students, such as "Section B", "L01" or "late".
SECTION = re.compile(
    r"(?i)(sec|section|lab|tut|tutorial|group|class|[lt])[ _-]?(\d+|\b[a-z])"
    r"|sec(tion)?_?[a-z]|late\b.*|resub.*"
)
# The name of a folder inside a student's own, such as "problem 4" or "final".
ONE_STUDENTS_FOLDER = re.compile(
    rf"(?i)^(?:{NUMBERED})"
    r"|\b(?:old|new|final|draft|backup|copy|src|(?:v|version|attempt|try) ?\d)\b"
)
INDEX = "index.html"  # D2L's list of the download


class Download:
    """The students of one or more folders and zips."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.by_key: dict[tuple[str, str], Student] = {}

    def students(self) -> list[Student]:
        """Return everyone, labelled, in the order of their names."""
        students = list(self.by_key.values())
        name_blackboard_students([each for each in students if each.system is BLACKBOARD])
        students.sort(key=lambda student: (student.name.casefold(), student.id or ""))
        give_labels(students)
        return students

    def add(self, typed: str) -> None:
        """Add the students of a folder or a zip."""
        shown = typed.replace(os.sep, "/").rstrip("/")
        name = Path(os.path.abspath(typed)).name
        if os.path.isdir(typed):
            self.add_class(members_of_folder(Path(typed), shown), name, shown)
            return
        with members_of_zip(Path(typed), shown) as members:
            entries = entries_of(members)
            # A zip of a folder holds that one folder, with the class in it.
            if len(entries) == 1 and is_folder(members) and not read_name(members[0].parts[0]):
                name, members = members[0].parts[0], [member.inside() for member in members]
            self.add_class(members, without_zip(name), shown)

    def add_program(self, task: Task) -> bool:
        """Add a lone program if its name says whose it is, and return whether it does."""
        hand_in = task.hand_in
        upload = read_name(hand_in.shown.rpartition("/")[2])
        if upload is None or not hand_in.is_program:
            return False
        student = self.student_of(upload)
        student.hand_ins.append(hand_in._replace(order=upload.order))
        student.other_files.update(task.beside)
        return True

    def add_class(self, members: Sequence[Member], name: str, where: str) -> None:
        """Add the students in a folder of this name. `where` tells it from others of that name."""
        for entry, inside in entries_of(members).items():
            upload = read_name(entry)
            if upload:
                self.add_upload(upload, inside)
            elif is_folder(inside):
                self.add_folder(entry, [member.inside() for member in inside], name, where)
            elif is_zip(entry):
                self.add_zip(inside[0], name, where)
            elif entry != INDEX:
                student = self.student((where, ""), Student(name, place=where, is_loose=True))
                self.add_files(student, inside, None)

    def add_folder(self, name: str, members: Sequence[Member], place: str, where: str) -> None:
        """Add a folder that no system has named. It is one student's, or else holds a section."""
        if is_section(name, members):
            self.add_class(members, name, f"{where}/{name}")
        else:
            self.add_files(self.student((where, name), Student(name, place=place)), members, None)

    def add_zip(self, member: Member, place: str, where: str) -> None:
        """Add a zip that no system has named, as if it were a folder."""
        name = without_zip(member.parts[0])
        try:
            with members_of_zip(self.unpack(Student(name), member), member.shown) as members:
                self.add_folder(name, members, place, where)
        except DiceGamesError as error:
            self.add_folder(name, [member._replace(source=None, trouble=str(error))], place, where)

    def add_upload(self, upload: Upload, members: Sequence[Member]) -> None:
        """Add a file or a folder that a system has named."""
        student = self.student_of(upload)
        if is_folder(members):
            self.add_files(student, [member.inside() for member in members], upload.order)
        elif upload.file or upload.system is not BLACKBOARD:
            named = [each._replace(parts=(upload.file or each.parts[0],)) for each in members]
            self.add_files(student, named, upload.order)
        elif members[0].source and members[0].size <= MAX_COMPANION_BYTES:
            with suppress(DiceGamesError):  # a receipt only adds the student's name
                student.name = name_in_receipt(self.unpack(student, members[0])) or student.name

    def student_of(self, upload: Upload) -> Student:
        new = Student(upload.name, upload.id, upload.system, upload.number)
        return self.student((upload.system.name, f"{upload.id} {upload.name}"), new)

    def student(self, key: tuple[str, str], new: Student) -> Student:
        """Return the student with this key, who is the new one if there is none yet."""
        return self.by_key.setdefault(key, new)

    def add_files(
        self, student: Student, members: Sequence[Member], order: Order | None, depth: int = 0
    ) -> None:
        """Add a student's files, with what is in any zips. `depth` counts the zips around them."""
        for member in members:
            if (
                len(student.hand_ins) > MAX_FILES_OF_A_STUDENT
            ):  # the last one says that there were too many
                return
            is_just_a_folder = member.parts[-1] == "" and not member.trouble
            if is_just_a_folder:
                continue
            hand_in = HandIn(own_name(member.parts), member.shown, None, order)
            try:
                if len(student.hand_ins) == MAX_FILES_OF_A_STUDENT:
                    raise DiceGamesError(
                        f"it and any more were left, after {MAX_FILES_OF_A_STUDENT} files"
                    )
                if is_zip(member.parts[-1]):
                    self.add_zipped_files(student, member, order, depth + 1)
                    continue
                if hand_in.is_program or member.size <= MAX_COMPANION_BYTES:
                    hand_in = hand_in._replace(path=self.unpack(student, member))
            except DiceGamesError as error:
                hand_in = hand_in._replace(trouble=str(error))
            student.hand_ins.append(hand_in)

    def add_zipped_files(
        self, student: Student, member: Member, order: Order | None, depth: int
    ) -> None:
        """Add the files of a student's zip, as if it had been unpacked where it lies."""
        if depth > MAX_ZIP_DEPTH:
            raise DiceGamesError("it is a zip within too many others")
        with members_of_zip(self.unpack(student, member), member.shown) as members:
            placed = [each._replace(parts=(*member.parts[:-1], *each.parts)) for each in members]
            self.add_files(student, placed, order, depth)

    def unpack(self, student: Student, member: Member) -> Path:
        """Return a path at which a member can be read, if the student has room left for it."""
        if member.source is None:
            raise DiceGamesError(member.trouble)
        if not isinstance(member.source, Path):
            if student.unpacked_bytes + member.size > MAX_UNPACKED_MIB * 2**20:
                raise DiceGamesError(f"this student's files unpack to over {MAX_UNPACKED_MIB} MiB")
            student.unpacked_bytes += member.size
        return path_of(member, self.scratch)


def entries_of(members: Sequence[Member]) -> dict[str, list[Member]]:
    """Return members by the file or the folder at the top that they are, or are in."""
    entries = defaultdict(list)
    for member in members:
        if member.parts[0]:
            entries[member.parts[0]].append(member)
    return entries


def is_folder(members: Sequence[Member]) -> bool:
    """Return whether the members of one entry are in a folder, and aren't a single file."""
    return len(members[-1].parts) > 1


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def without_zip(name: str) -> str:
    return name[: -len(".zip")] if is_zip(name) else name


def is_section(name: str, members: Sequence[Member]) -> bool:
    """Return whether a folder holds several students, and not one student's work.

    It does if a system has named what is in it. If not, it must have no programs of its own, and
    be called a section, or else have folders with programs for the same problems.
    """
    if any(read_name(part) for member in members for part in member.parts[:2]):
        return True
    entries = entries_of(members)
    if not entries or any(own_name([entry]).suffix == ".py" for entry in entries):
        return False
    if any(ONE_STUDENTS_FOLDER.search(entry) for entry in entries):
        return False
    programs = {(each.parts[0], program_in(each)) for each in members if program_in(each)}
    is_repeated = any(count > 1 for count in Counter(name for _, name in programs).values())
    return is_repeated or SECTION.fullmatch(name) is not None


def program_in(member: Member) -> str | None:
    """Return a member's problem number, or else its name, if it is a program."""
    name = own_name(member.parts[-1:]) if member.parts[-1] else None
    if name is None or name.suffix != ".py" or name.stem == "__init__":
        return None
    return number_in_name(name.name) or name.name


def name_in_receipt(path: Path) -> str:
    """Return the student's name from Blackboard's receipt, which has "Name: Ann Roe (aroe1)"."""
    found = re.search(r"(?m)^Name: (.+) \(", readable_text(path))
    return found[1] if found else ""


def name_blackboard_students(students: Sequence[Student]) -> None:
    """Take the assignment's title off the front of each id. It is what all of them start with."""
    ids = [student.id or "" for student in students]
    title = ids[0][: ids[0].rfind("_") + 1] if ids else ""
    while not all(each.startswith(title) for each in ids):
        title = title[: title.rfind("_", 0, -1) + 1]
    for student in students:
        student.id = (student.id or "").removeprefix(title)
        student.name = student.name or student.id
