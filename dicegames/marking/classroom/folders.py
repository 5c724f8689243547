"""What a folder is, when no system has named it: a student's, or a section that holds students."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from dicegames.marking.classroom.layouts import read_name
from dicegames.marking.classroom.members import Member, entries_of
from dicegames.marking.classroom.names import may_be_same_person, spellings_of
from dicegames.marking.classroom.students import Student, own_name
from dicegames.marking.problems import PROBLEMS
from dicegames.marking.read.source import NUMBERED, number_in_name

# This fits the name of a folder that holds students, such as "Section B" or "L01".
SECTION = re.compile(
    r"(?i)(sec|section|lab|tut|tutorial|group|class|[lt])[ _-]?(\d+|\b[a-z])|sec(tion)?_?[a-z]"
)
LATE_WORK = re.compile(r"(?i)late\b.*|resub.*")  # Such a folder holds students too.
# This fits the name of a folder inside a student's own, such as "problem 4" or "final".
ONE_STUDENTS_FOLDER = re.compile(
    rf"(?i)^(?:{NUMBERED})"
    r"|\b(?:old|new|final|draft|backup|copy|src|(?:v|version|attempt|try) ?\d)\b"
)
EDITORS_FILE_NAME = "main.py"  # Some editors give each program a folder, and call it this.


def is_section(name: str, members: Sequence[Member], is_among_students: bool) -> bool:
    """Return whether a folder holds several students, and not one student's work.

    It does if a system has named what is in it. If not, it must have no programs of its own, and
    be called a section, or else have folders with programs for the same problems.
    """
    if any(read_name(part) for member in members for part in member.parts[:2]):
        return True
    entries = entries_of(members)
    if not entries or has_own_program(members):
        return False
    if any(ONE_STUDENTS_FOLDER.search(entry) for entry in entries):
        return False
    if SECTION.fullmatch(name) or LATE_WORK.fullmatch(name):
        return True
    programs = {(each.parts[0], program_in(each)) for each in members if program_in(each)}
    counts = Counter(program for _, program in programs)
    repeated = {program for program, count in counts.items() if count > 1}
    if repeated & PROBLEMS.keys() or max(counts.values(), default=0) > len(PROBLEMS):
        return True
    # One student may also give every program the same name, in a folder for each problem.
    return bool(repeated - {EDITORS_FILE_NAME}) and not is_among_students


def has_own_program(members: Sequence[Member]) -> bool:
    """Return whether a program lies in a folder itself, and not further down."""
    return any(len(member.parts) == 1 and program_in(member) for member in members)


def program_in(member: Member) -> str | None:
    """Return a member's problem number, or else its name, if it is a program."""
    name = own_name(member.parts[-1:]) if member.parts[-1] else None
    if name is None or name.suffix != ".py" or name.stem == "__init__":
        return None
    return number_in_name(name.name) or name.name


def with_folders_joined(students: Sequence[Student]) -> list[Student]:
    """Return the students, after giving each the folders that were added to the download for them.

    A folder joins a student that a system has named, if nobody else fits its name. Where it isn't
    certain whose a folder is, it stays apart, and each possible owner is linked with it.
    """
    by_spelling = defaultdict(list)
    for student in students:
        for spelling in spellings_of(student.name) | spellings_of(student.id or ""):
            by_spelling[spelling].append(student)
    joined = []
    for folder in students:
        if folder.system or folder.is_loose:
            continue
        fitting = {each for spelling in spellings_of(folder.name) for each in by_spelling[spelling]}
        owners = [each for each in students if each in fitting and may_own(each, folder)]
        if len(owners) == 1 and owners[0].system:
            owners[0].take_over(folder)
            joined.append(folder)
            continue
        if not owners:  # Its name may be a short form, as "Al Po" is of "Albert Po".
            named = [each for each in students if each.system]
            owners = [each for each in named if may_be_same_person(each.name, folder.name)]
        for owner in owners:
            owner.doubtful_folders.append(folder)
    return [student for student in students if student not in joined]


def may_own(namesake: Student, folder: Student) -> bool:
    """Return whether a folder may hold more work of a student who has the same name.

    Two folders of one name are taken for two people, unless one is among the late work.
    """
    is_late_work = any(LATE_WORK.fullmatch(each.place) for each in (namesake, folder))
    return namesake is not folder and (namesake.system is not None or is_late_work)
