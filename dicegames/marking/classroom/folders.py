"""What a folder is, when no system has named it: a student's, or a section that holds students."""

import re
from collections import Counter
from collections.abc import Sequence

from dicegames.marking.classroom.layouts import CANVAS, read_name
from dicegames.marking.classroom.members import Member, entries_of
from dicegames.marking.classroom.students import own_name
from dicegames.marking.problems import PROBLEMS
from dicegames.marking.read.source import NUMBERED, number_in_name

# This fits the name of a folder that holds students, such as "Section B" or "L01".
SECTION = re.compile(
    r"(?i)(sec|section|lab|tut|tutorial|group|class|[lt])[ _-]?(\d+|\b[a-z])|sec(tion)?_?[a-z]"
)
LATE_WORK = re.compile(r"(?i)late\b.*|resub.*|e-?mail.*")  # Such a folder holds students too.
# This fits the name of a folder inside a student's own, such as "problem 4" or "final".
ONE_STUDENTS_FOLDER = re.compile(
    rf"(?i)^(?:{NUMBERED})"
    r"|\b(?:old|new|final|draft|backup|copy|src|(?:v|version|attempt|try) ?\d)\b"
)
EDITORS_FILE_NAME = "main.py"  # Some editors give each program a folder, and call it this.


def is_section(name: str, members: Sequence[Member], is_among_students: bool) -> bool:
    """Return whether a folder holds several students, and not one student's work.

    It does if a system has surely named what is in it. If not, it must have no programs of its own,
    and be called a section, or else have folders with programs for the same problems.
    """
    is_called_so = bool(SECTION.fullmatch(name) or LATE_WORK.fullmatch(name))
    uploads = [each for member in members for part in member.parts[:2] if (each := read_name(part))]
    # A student's own "cpsc_231_2026_p2.py" has the form of Canvas's names, so one proves nothing.
    is_sure = any(each.system is not CANVAS or each.name == "anon" for each in uploads)
    if is_sure or len({each.name for each in uploads}) > 1 or (uploads and is_called_so):
        return True
    entries = entries_of(members)
    if not entries or has_own_program(members):
        return False
    if any(ONE_STUDENTS_FOLDER.search(entry) for entry in entries):
        return False
    if is_called_so:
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
