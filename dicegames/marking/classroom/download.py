"""Sorting a download, the folder or zip with a class's work, into students.

An *upload* is a file or a folder that a learning system such as Canvas has named, so its name says
whose it is. A *member* is any file under a folder or a zip, and an *entry* is a file or a folder at
the top of one. Nothing here changes the teacher's files.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dicegames.engine.errors import DiceGamesError
from dicegames.marking.classroom.assessments import Task
from dicegames.marking.classroom.folders import has_own_program, is_section
from dicegames.marking.classroom.layouts import BLACKBOARD, Order, Upload, upload_named
from dicegames.marking.classroom.members import (
    Member,
    checksum_of,
    entries_of,
    members_of_folder,
    members_of_zip,
    path_of,
)
from dicegames.marking.classroom.students import (
    MAX_COMPANION_BYTES,
    HandIn,
    Student,
    own_name,
    readable_text,
)

MAX_UNPACKED_MIB = 256  # This limit is for one student.
MAX_FILES_OF_A_STUDENT = 500
MAX_ZIP_DEPTH = 3  # A student's zips may be nested this deep.
INDEX = "index.html"  # The learning system D2L adds this list of the download's files.


class ClassFolder(NamedTuple):
    """A folder that holds students."""

    name: str
    path: str  # Two folders may have the same name, but not the same path.
    has_students: bool  # True if at least one of its entries is plainly one student's work.


class Download:
    """The students of one or more folders and zips."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.by_key: dict[tuple[str, str], Student] = {}

    def students(self) -> list[Student]:
        """Return everyone found so far. A folder like "emailed/Ann" counts as another student."""
        students = list(self.by_key.values())
        remove_title_from_ids([each for each in students if each.system is BLACKBOARD])
        for student in students:
            student.name = student.name or student.id or ""
        return students

    def add(self, typed: str) -> None:
        """Add the students of a folder or a zip, given its path as the teacher typed it."""
        shown = typed.replace(os.sep, "/").rstrip("/")
        name = Path(os.path.abspath(typed)).name
        if os.path.isdir(typed):
            self.add_class(members_of_folder(Path(typed), shown), name, shown)
            return
        with members_of_zip(Path(typed), shown) as members:
            entries = entries_of(members)
            # A zip of a folder holds that one folder, with the class in it.
            if len(entries) == 1 and is_folder(members) and not upload_named(members[0].parts[0]):
                name, members = members[0].parts[0], [member.inside() for member in members]
            self.add_class(members, without_zip(name), shown)

    def add_program(self, task: Task) -> bool:
        """Add a program from the command line if it is an upload, and return whether it is."""
        hand_in = task.hand_in
        upload = upload_named(hand_in.shown.rpartition("/")[2])
        if upload is None or not hand_in.is_program:
            return False
        student = self.student_of(upload)
        student.hand_ins.append(hand_in._replace(order=upload.order))
        student.other_files.update(task.beside)
        return True

    def add_class(self, members: Sequence[Member], name: str, where: str) -> None:
        """Add the students in a folder, which is called `name` and has the path `where`."""
        entries = entries_of(members)
        place = ClassFolder(
            name, where, any(is_one_students_work(*each) for each in entries.items())
        )
        for entry, inside in entries.items():
            upload = upload_named(entry)
            if upload:
                self.add_upload(upload, inside)
            elif is_folder(inside):
                self.add_folder(entry, [member.inside() for member in inside], place)
            elif is_zip(entry):
                self.add_zip(inside[0], place)
            elif entry != INDEX:  # Files with no known owner share one stand-in student.
                student = self.student((where, ""), Student(name, place=where, is_loose=True))
                student.lies_among_students = place.has_students
                self.add_files(student, inside, None)

    def add_folder(self, name: str, members: Sequence[Member], place: ClassFolder) -> None:
        """Add a folder that no system has named. It holds the work of one student or several."""
        if is_section(name, members, place.has_students):
            self.add_class(members, name, f"{place.path}/{name}")
        else:
            student = self.student((place.path, name), Student(name, place=place.name))
            self.add_files(student, members, None)

    def add_zip(self, member: Member, place: ClassFolder) -> None:
        """Add a zip that no system has named, as if it were a folder."""
        name = without_zip(member.parts[0])
        try:
            with members_of_zip(self.unpack(Student(name), member), member.shown) as members:
                self.add_folder(name, members, place)
        except DiceGamesError as error:
            self.add_folder(name, [member._replace(source=None, trouble=str(error))], place)

    def add_upload(self, upload: Upload, members: Sequence[Member]) -> None:
        """Add a file or a folder that a system has named."""
        student = self.student_of(upload)
        if is_folder(members):
            self.add_files(student, [member.inside() for member in members], upload.order)
        elif upload.file or upload.system is not BLACKBOARD:
            named = [each._replace(parts=(upload.file or each.parts[0],)) for each in members]
            self.add_files(student, named, upload.order)
        elif members[0].source and members[0].size <= MAX_COMPANION_BYTES:
            with suppress(DiceGamesError):  # This is Blackboard's receipt, which only gives a name.
                student.name = name_in_receipt(self.unpack(student, members[0])) or student.name

    def student_of(self, upload: Upload) -> Student:
        """Return the student who made an upload, and add the upload to their list."""
        new = Student(upload.name, upload.id, upload.system, upload.number)
        student = self.student((upload.system.name, f"{upload.id} {upload.name}"), new)
        student.uploads.append(upload)
        return student

    def student(self, key: tuple[str, str], new: Student) -> Student:
        """Return the student with this key. If there is none yet, `new` becomes that student."""
        return self.by_key.setdefault(key, new)

    def add_files(
        self, student: Student, members: Sequence[Member], order: Order | None, depth: int = 0
    ) -> None:
        """Add a student's files, and open any zips. `depth` counts the zips around the files."""
        for member in members:
            if len(student.hand_ins) > MAX_FILES_OF_A_STUDENT:
                return  # The last file's `trouble` already says that there were too many.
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
            if hand_in.path is None:
                hand_in = hand_in._replace(checksum=checksum_of(member))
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
        """Return a path at which a member can be read. Raise an error if there can be none."""
        if member.source is None:
            raise DiceGamesError(member.trouble)
        if not isinstance(member.source, Path):
            if student.unpacked_bytes + member.size > MAX_UNPACKED_MIB * 2**20:
                raise DiceGamesError(f"this student's files unpack to over {MAX_UNPACKED_MIB} MiB")
            student.unpacked_bytes += member.size
        return path_of(member, self.scratch)


def is_one_students_work(entry: str, members: Sequence[Member]) -> bool:
    """Return whether an entry is plainly one student's: an upload, or a folder with a program."""
    is_own_folder = is_folder(members) and has_own_program([each.inside() for each in members])
    return is_own_folder or upload_named(entry) is not None


def is_folder(members: Sequence[Member]) -> bool:
    """Return whether the entry that these members come from is a folder, and not a file."""
    return len(members[-1].parts) > 1


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def without_zip(name: str) -> str:
    return name[: -len(".zip")] if is_zip(name) else name


def name_in_receipt(path: Path) -> str:
    """Return the student's name from Blackboard's receipt, which has "Name: Ann Roe (aroe1)"."""
    found = re.search(r"(?m)^Name: (.+) \(", readable_text(path))
    return found[1] if found else ""


def remove_title_from_ids(students: Sequence[Student]) -> None:
    """Take the assignment's title off the front of each id, so "Pig_aroe1" becomes "aroe1".

    Titles and ids may both hold "_", so the title is found as the start that all the ids share.
    """
    ids = [student.id or "" for student in students]
    title = ids[0][: ids[0].rfind("_") + 1] if ids else ""
    while not all(each.startswith(title) for each in ids):
        title = title[: title.rfind("_", 0, -1) + 1]
    for student in students:
        student.id = (student.id or "").removeprefix(title)
